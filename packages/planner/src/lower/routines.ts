import { typing, type Combiner, type Position, type Statement } from '@tercio/core';
import {
  numberStatements,
  READ_ONLY_SLOT,
  STAGE,
  type EffectLayout,
  type OutputStatement,
  type TableLayout,
} from '@tercio/core/executor';
import type { Rewrite } from '../plan/plan.js';
import { assuming, tidyConditions } from '../terms/loops.js';
import type { Selection, Term } from '../terms/term.js';
import { bind, classOf, lookUp, type Lowered, type Lowering, type Scope } from './expressions.js';
import type { Lanes } from './operators.js';

export interface Give {
  readonly table: string;
  readonly layout: EffectLayout;
  readonly row: Term;
  /** How many given values this one stands for. */
  readonly count: Term;
}

/**
 * One `give`, `spawn` or `emit`, with every `if` and `over` around it. It carries its place in source order, so actions
 * may run in any order.
 */
export interface Action {
  /** The class whose rows it runs for. */
  readonly actor: string;
  readonly statement: Extract<Statement, { kind: 'give' }> | OutputStatement;
  readonly loops: readonly Omit<Selection, 'where'>[];
  /** Each is needed only where those before it hold. */
  readonly conditions: readonly Term[];
  readonly values: Lanes;
  /** Core's place in source order. For a `give` it starts with the rank, and is empty unless the combiner needs it. */
  readonly order: readonly Term[];
  readonly give?: Give;
  /** Where the outermost `over` is. */
  readonly overAt?: Position;
  /** Each `if` and `over` around it, outermost first, with the conditions that it adds. */
  readonly branches: readonly { readonly at?: Position; readonly conditions: readonly Term[] }[];
  readonly rewrite?: Rewrite;
  /** It runs only for sums too great for doubles, so it gets no index. */
  readonly isRare?: boolean;
}

/** What the update phase writes for one class. */
export interface Update {
  readonly table: string;
  readonly writes: readonly { readonly slot: number; readonly value: Term }[];
  /** True for a surviving row with a value that may be a fault. */
  readonly suspect: Term;
  readonly owned: Term;
}

export interface Phase {
  readonly actions: readonly Action[];
  readonly updates: readonly Update[];
}

interface Context extends Pick<Action, 'actor' | 'loops' | 'conditions' | 'overAt' | 'branches'> {
  readonly stage: number;
  /** How many of the conditions lie outside the innermost `over`. */
  readonly outerConditions: number;
}

export function termsOf({ conditions, loops, values, order, give }: Action): Term[] {
  return [
    ...conditions,
    ...loops.flatMap(({ source }) => source ?? []),
    ...values,
    ...order,
    ...(give ? [give.row, give.count] : []),
  ];
}

/** Whether core combines the values itself, once it has them all. */
export const isCombinedByCore = (combiner: Combiner): boolean =>
  ['product', 'union', 'append', 'gather'].includes(combiner);

const INT_LIMIT = 0x7fff_ffff;

/** Lowers the scripts, and the rules with `remove` and `on remove`. */
export function lowerProgram(lowering: Lowering): { query: Phase; update: Phase } {
  const { terms, layouts } = lowering;
  const numbers = numberStatements(lowering.program);

  function action(statement: Action['statement'], scope: Scope, context: Context): Action {
    const place = [scope.me, terms.number(numbers.get(statement)!), ...scope.path];
    const { actor, loops, overAt, branches } = context;
    const finish = (extra: Term, given: Lanes, order: Lanes, give?: Give): Action => {
      const conditions = tidyConditions(terms, [...context.conditions, extra]);
      const simplify = assuming(terms, conditions);
      return {
        actor,
        loops,
        overAt,
        branches,
        statement,
        conditions,
        values: given.map(simplify),
        order: order.map(simplify),
        give,
      };
    };
    const lanesOf = (node: Parameters<Lowering['lower']>[0]): Lanes => lowering.toColumns(lowering.lower(node, scope));
    if (statement.kind !== 'give') {
      const nodes = statement.kind === 'emit' ? statement.args : statement.fields.map((field) => field.value);
      return finish(terms.true, nodes.flatMap(lanesOf), [terms.number(context.stage), ...place]);
    }
    const table = classOf(statement.row.type)!;
    const layout = layouts.get(table)!.effects.get(statement.name)!;
    const row = lowering.rowOf(table, lowering.scalar(statement.row, scope));
    const rank = statement.rank ? lowering.scalar(statement.rank, scope) : terms.zero;
    const { combiner } = layout.effect;
    const order = typing.takesRank(combiner) ? [combiner === 'argmax' ? terms.apply('neg', rank) : rank, ...place] : [];
    return finish(terms.present(row), lanesOf(statement.value), order, { table, layout, row, count: terms.one });
  }

  function block(body: readonly Statement[], scope: Scope, context: Context, actions: Action[]): void {
    for (const statement of body) {
      const where = (...more: Term[]): Context => {
        const conditions = more.flatMap((condition) => terms.conjuncts(condition));
        const branches = [...context.branches, { at: statement.at, conditions }];
        return { ...context, conditions: [...context.conditions, ...more], branches };
      };
      switch (statement.kind) {
        case 'let':
          scope = bind(scope, { name: statement.name, value: lowering.lower(statement.value, scope) });
          break;
        case 'if': {
          const condition = lowering.scalar(statement.condition, scope);
          block(statement.then, scope, where(condition), actions);
          block(statement.else, scope, where(terms.not(condition)), actions);
          break;
        }
        case 'over': {
          for (const { name } of statement.columns) scope = bind(scope, { name, fills: [] });
          const { selection, inner } = lowering.enter(statement, scope);
          const loop = { loops: [...context.loops, selection], overAt: context.overAt ?? statement.at };
          block(
            statement.body,
            inner,
            { ...where(...selection.where), ...loop, outerConditions: context.conditions.length },
            actions,
          );
          break;
        }
        case 'fill':
          lookUp(scope, statement.name, 'fills').fills!.push({
            variable: context.loops.at(-1)!.variable,
            condition: terms.all(context.conditions.slice(context.outerConditions)),
            lanes: lowering.toColumns(lowering.lower(statement.value, scope)),
          });
          break;
        case 'give':
        case 'spawn':
        case 'emit': {
          const made = action(statement, scope, context);
          if (!made.conditions.includes(terms.false)) actions.push(made);
        }
      }
    }
  }

  function rules(
    { definition, fields, removedSlot }: TableLayout,
    row: Term,
    actor: Scope,
    owned: Term,
  ): [Update, Term] {
    const table = definition.name;
    const scope = definition.lets.reduce(
      (outer, { name, value }) => bind(outer, { name, value: lowering.lower(value, outer) }),
      actor,
    );
    const next = new Map<string, Lanes>();
    const writes: { slot: number; value: Term }[] = [];
    const fits: Term[] = [];
    for (const rule of definition.rules) {
      const { field, nextSlot } = fields.get(rule.name)!;
      const { kind } = 'element' in field.type ? field.type.element : field.type;
      const isNumeric = kind === 'number' || kind === 'int' || kind === 'vec2' || kind === 'vec3';
      let lanes = lowering.toColumns(lowering.lower(rule.value, scope));
      if (isNumeric) {
        if (field.type.kind !== 'set') lanes = lanes.map((lane) => terms.apply('add', lane, terms.zero));
        // A set is in order, so its first and last members tell of all.
        const ends = (set: Term): Term[] =>
          [terms.one, terms.make('size', 'f64', [set])].map((place) => terms.make('member', 'f64', [set, place]));
        const most = terms.number(kind === 'int' ? INT_LIMIT : Number.MAX_VALUE);
        for (const value of field.type.kind === 'set' ? ends(lanes[0]!) : lanes)
          fits.push(terms.compare('le', terms.apply('abs', value), most));
      }
      next.set(rule.name, lanes);
      writes.push(...lanes.map((value, lane) => ({ slot: nextSlot! + lane, value })));
    }
    const nextOf = (name: string): Lowered => {
      const { field, slot } = fields.get(name)!;
      return next.has(name)
        ? lowering.fromColumns(field.type, next.get(name)!)
        : lowering.read(table, field.type, slot, row);
    };
    const removed = definition.remove ? lowering.scalar(definition.remove, { ...scope, next: nextOf }) : terms.false;
    if (removedSlot !== undefined) writes.push({ slot: removedSlot, value: terms.toNumber(removed) });
    return [
      { table, writes, owned, suspect: terms.logic('and', terms.not(terms.all(fits)), terms.not(removed)) },
      removed,
    ];
  }

  const [scripts, onRemove, updates]: [Action[], Action[], Update[]] = [[], [], []];
  for (const [actor, layout] of layouts) {
    const { definition } = layout;
    const row = definition.global ? terms.onlyRow : terms.me(actor);
    const scope = { me: definition.global ? terms.zero : terms.keyOf(row), path: [] };
    const owned = ownedCondition(lowering, actor, row);
    const context = { actor, loops: [], branches: [], conditions: [owned], outerConditions: 0, stage: STAGE.script };
    for (const { body } of definition.scripts) block(body, scope, context, scripts);
    const [update, removed] = rules(layout, row, scope, owned);
    if (update.writes.length > 0) updates.push(update);
    for (const { body } of definition.onRemove) {
      block(body, scope, { ...context, conditions: [owned, removed], stage: STAGE.onRemove }, onRemove);
    }
  }
  return { query: { actions: scripts, updates: [] }, update: { actions: onRemove, updates } };
}

function ownedCondition({ terms }: Lowering, table: string, row: Term): Term {
  return terms.compare('eq', terms.load(table, READ_ONLY_SLOT, row), terms.zero);
}
