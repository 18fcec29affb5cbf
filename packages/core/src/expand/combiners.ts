// A game's own combiner is a formula over the values given. If it only sums, counts or bounds them, each such part
// becomes a hidden effect, which the planner can index. Otherwise the values are gathered, and the formula visits them.
import { TercioError } from '../errors.js';
import type { AggregateFunction, Binding, Expression } from '../program/expression.js';
import type { Combiner, Effect, EnumDefinition, Program, Statement } from '../program/program.js';
import { typeName, type Type } from '../program/types.js';
import { BOOL, INT, isElement, NUMBER } from '../program/typing.js';
import type { CustomEffect, Draft, DraftClass } from './draft.js';
import { apply, bound, choose, eachExpression, literal, namesRead, rewrite, variable, whole } from './nodes.js';
import { constant, placesUpTo, type Values } from './values.js';

const [PLACES, VALUES, VALUE, ROW] = ['places#given', 'values#given', 'value#given', 'row#given'];
const PLACE_SET: Type = { kind: 'set', element: INT };

// prettier-ignore
const PARTS: Partial<Record<AggregateFunction, Combiner>> = {
  count: 'sum', sum: 'sum', avg: 'avg', min: 'min', max: 'max', product: 'product',
};

/** The values given to an effect of this type, for its formula to read. */
export const givenValues = (type: Type): Values => ({
  places: variable(PLACES, PLACE_SET),
  at: (place) => apply('item', type, variable(VALUES, type), apply('sub', INT, place, whole(1))),
});

interface Plan {
  /** The first is given whenever the effect is. */
  readonly effects: readonly Effect[];
  /** Reads `ROW`. */
  readonly result: Expression;
  /** Reads `ROW` and `VALUE`. */
  readonly gives: readonly Statement[];
}

const isVariable = (node: Expression | undefined, name: string): boolean =>
  node?.op === 'variable' && node.name === name;

/** Whether it depends on nothing but the given value and these names, so that the giver can work it out. */
function isClosed(piece: object, names: readonly string[]): boolean {
  const known = new Set([VALUES, ...names]);
  let readsRows = false;
  eachExpression(piece, (node) => {
    if (node.op === 'let' || 'variable' in node) known.add(node.op === 'let' ? node.name : node.variable);
    readsRows ||= 'row' in node;
  });
  return !readsRows && [...namesRead(piece)].every((name) => known.has(name));
}

function inParts({ name, type, formula, at }: CustomEffect, row: Expression): Plan | undefined {
  const effects: Effect[] = [{ name: `${name}#count`, type: INT, combiner: 'sum', at }];
  const gives: Statement[] = [{ kind: 'give', row, name: effects[0]!.name, value: whole(1) }];
  const selections = new Map<string, Binding[]>([[PLACES, []]]);

  /** The filters that lead from the given values to this set, if it is some of them. */
  function selectionOf(set: Expression): Binding[] | undefined {
    if (set.op !== 'filter') return set.op === 'variable' ? selections.get(set.name) : undefined;
    const outer = selectionOf(set.from);
    return outer && [...outer, set];
  }

  const ofValue = <Piece extends object>(piece: Piece): Piece =>
    rewrite(piece, (part) =>
      isVariable((part as { args?: Expression[] }).args?.[0], VALUES) ? variable(VALUE, type) : undefined,
    );

  function part(node: Extract<Expression, { op: 'aggregate' }>): Expression | undefined {
    const [filters, combiner] = [selectionOf(node.from), PARTS[node.function]];
    if (!filters || !combiner || node.within) return undefined;
    if (filters.length === 0 && !node.where && !node.value)
      return { op: 'effect', row, name: effects[0]!.name, type: INT };
    const bindings = [...filters, node];
    const names = bindings.map((each) => each.variable);
    const pieces = [node.value ?? whole(1), ...bindings.flatMap(({ where }) => where ?? [])];
    // This comes before `ofValue`, which drops each place: one that ARGMIN picks is not the giver's own.
    if (!isClosed(pieces, names)) return undefined;
    const [value, ...conditions] = ofValue(pieces);

    const hidden = `${name}#${effects.length}`;
    effects.push({ name: hidden, type: node.type, combiner, at });
    gives.push(
      ...names.map((each): Statement => ({ kind: 'let', name: each, value: whole(1) })),
      conditions.reduceRight<Statement>((inner, condition) => ({ kind: 'if', condition, then: [inner], else: [] }), {
        kind: 'give',
        row,
        name: hidden,
        value: value!,
      }),
    );
    const read: Expression = { op: 'effect', row, name: hidden, type: node.type };
    if (combiner !== 'min' && combiner !== 'max') return read;
    const infinity = apply('div', NUMBER, whole(combiner === 'min' ? 1 : -1), whole(0));
    return choose({ op: 'assigned', row, name: hidden, type: BOOL }, read, apply('floor', INT, infinity));
  }

  function replace(piece: object): Expression | undefined {
    const node = piece as Expression;
    if (node.op === 'aggregate') return part(node);
    const selection = node.op === 'let' && selectionOf(node.value);
    if (!selection) return undefined;
    selections.set(node.name, selection);
    return rewrite(node.body, replace);
  }

  const result = rewrite(formula, replace);
  const isLeft = (each: string): boolean => each === VALUES || selections.has(each);
  return [...namesRead(result)].some(isLeft) ? undefined : { effects, gives, result };
}

function gathered({ name, type, formula, at }: CustomEffect, row: Expression): Plan {
  if (!isElement(type)) {
    const limit = `A combiner of ${typeName(type)} values can use only COUNT, SUM, AVG, MIN, MAX and PRODUCT of them`;
    const fix = 'Collect them in a list with APPEND, and call the aggregate in a rule.';
    throw new TercioError(`${limit}. ${fix}`, { code: 'program', at });
  }
  const effect: Effect = { name: `${name}#all`, type: { kind: 'set', element: type }, combiner: 'gather', at };
  const values = variable(VALUES, effect.type);
  const visit = rewrite(formula, (part) => (isVariable(part as Expression, VALUES) ? values : undefined));
  const places = bound(PLACES, placesUpTo(apply('size', INT, values)), visit);
  return {
    effects: [effect],
    gives: [{ kind: 'give', row, name: effect.name, value: apply('set', effect.type, variable(VALUE, type)) }],
    result: bound(VALUES, { op: 'effect', row, name: effect.name, type: effect.type }, places),
  };
}

function plan(effect: CustomEffect, owner: DraftClass, enums: readonly EnumDefinition[]): Plan {
  const row = variable(ROW, { kind: 'ref', class: owner.name });
  const made = inParts(effect, row) ?? gathered(effect, row);
  const isGiven: Expression = { op: 'assigned', row, name: made.effects[0]!.name, type: BOOL };
  // Reading through null gives the type's zero, not the default. A global's key is null's, but it is always there.
  const isNull = apply('eq', BOOL, { op: 'key', row, type: NUMBER }, literal(0, NUMBER));
  const [none, given] = [undefined, effect.default].map((value) => constant(value, effect.type, enums));
  const fallback = effect.default === undefined || owner.global ? given! : choose(isNull, none!, given!);
  return { ...made, result: choose(isGiven, made.result, fallback, effect.type) };
}

/** In an expanded program, the value for `me` of the own combiner that has this hidden effect, if anything reads it. */
export function combinedValue(program: Program, owner: string, hidden: string): Expression | undefined {
  const me: Expression = { op: 'me', type: { kind: 'ref', class: owner } };
  let found: Expression | undefined;
  eachExpression(program.classes, (node) => {
    if (node.op !== 'let' || node.name !== ROW || typeName(node.value.type) !== owner) return;
    eachExpression(node.body, (part) => {
      if (part.op === 'assigned' && part.name === hidden) found = { ...node, value: me };
    });
  });
  return found;
}

/** The draft with no custom effect left. */
export function expandCombiners(draft: Draft): Draft {
  const plans = new Map<string, Plan>();
  const classes = draft.classes.map((definition) => ({
    ...definition,
    effects: definition.effects.flatMap((effect) => {
      if (!('formula' in effect)) return effect;
      const made = plan(effect, definition, draft.enums);
      plans.set(`${definition.name}.${effect.name}`, made);
      return made.effects;
    }),
  }));

  function replace(part: object): object | undefined {
    const node = part as Extract<Expression | Statement, { row: Expression; name: string }>;
    const made = node.row?.type.kind === 'ref' && plans.get(`${node.row.type.class}.${node.name}`);
    if (!made) return undefined;
    const row = rewrite(node.row, replace);
    if ('op' in node)
      return node.op === 'assigned' ? { ...node, row, name: made.effects[0]!.name } : bound(ROW, row, made.result);
    if (node.kind !== 'give') return undefined;
    const { at } = node;
    if (node.rank) throw new TercioError(`${node.name} takes no rank.`, { code: 'program', at });
    const then = [
      { kind: 'let', name: ROW, value: row, at },
      { kind: 'let', name: VALUE, value: rewrite(node.value, replace), at },
      ...rewrite(made.gives, (each) => ('kind' in each && each.kind === 'give' ? { ...each, at } : undefined)),
    ];
    return { kind: 'if', condition: literal(true, BOOL), then, else: [], at };
  }

  return plans.size === 0 ? draft : rewrite({ ...draft, classes }, replace);
}
