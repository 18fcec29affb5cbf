// Sorts the 2007 declarations into those that the rest of the compiler knows.
import type { Reporter } from '../diagnostics/reporter.js';
import { suggest } from '../diagnostics/suggest.js';
import type { Call, Declaration, DeclarationOf, Expression, Game, Name, Query } from './ast.js';

const SQL_AGGREGATE = /^(count|sum|avg|min|max|product)$/i;
/** No game can write this name. */
const STAYS = 'stays#select';

/** Whether this is `Sum(x)` as SQL has it, with no set of its own to visit. */
export function isSqlAggregate({ callee, args }: Call, isOwnAggregate: (name: string) => boolean): boolean {
  const [first] = args;
  if (!first || first.where || (first.value.kind === 'binary' && first.value.operator.text === 'in')) return false;
  return SQL_AGGREGATE.test(callee.text) ? args.length === 1 : isOwnAggregate(callee.text);
}

function someCall(part: object, test: (call: Call) => boolean): boolean {
  if ('callee' in part && test(part as Call)) return true;
  return Object.entries(part).some(
    ([name, inner]: [string, unknown]) =>
      name !== 'span' && typeof inner === 'object' && !!inner && someCall(inner, test),
  );
}

export const hasAggregates = ({ items }: Query, isOwnAggregate: (name: string) => boolean): boolean =>
  someCall(items, (call) => isSqlAggregate(call, isOwnAggregate));

/** The class that `E` and `main` stand for. */
export function onlyClass({ declarations }: Game): DeclarationOf<'class'> | undefined {
  const classes = declarations.filter((each): each is DeclarationOf<'class'> => each.kind === 'class' && !each.global);
  return classes.length === 1 ? classes[0] : undefined;
}

/** Adds the top-level SELECT to its class's `Update:`. */
function withUpdate(owner: DeclarationOf<'class'>, query: Query, game: Game, reporter: Reporter): Declaration {
  const selected = (value: Expression): Expression => ({ kind: 'selected', query, value, span: value.span });
  const state = owner.fields.flatMap(({ section, names }) =>
    section === 'State' ? names.map(({ name }) => name.text) : [],
  );
  const others = ['key', ...owner.fields.flatMap(({ names }) => names.map(({ name }) => name.text))];
  const [lets, rules, removes] = [[...owner.lets], [...owner.rules], [...owner.removes]];
  const addLet = (label: string, value: Expression): Name => {
    const name = { text: `${label} ${lets.length}`, span: value.span };
    lets.push({ name, value: selected(value) });
    return name;
  };
  for (const { name, value } of query.items) {
    if (name && state.includes(name.text)) rules.push({ name, value: selected(value) });
    // The item gives nothing, but a slip in it is still an error.
    else addLet('item#select', value);
    if (name && !others.includes(name.text) && !game.damagedNames.has(name.text)) {
      const fix = suggest(name.text, state, `Declare it under \`State:\` in ${owner.name.text}.`);
      reporter.error(name.span, `${owner.name.text} has no state field \`${name.text}\`.`, fix);
    }
  }
  if (query.where) {
    // A `let` reads the old fields, where `remove when` would read the new.
    const name = addLet(STAYS, query.where);
    removes.push({
      kind: 'unary',
      operator: { ...name, text: '!' },
      operand: { kind: 'name', ...name },
      span: name.span,
    });
  }
  return { ...owner, lets, rules, removes };
}

/** Afterwards there is no `main` or top-level SELECT, and each SELECT without aggregates is an action. */
export function resolveQueries(game: Game, reporter: Reporter): void {
  const { declarations } = game;
  const only = onlyClass(game);
  const own = new Set(declarations.flatMap((each) => (each.kind === 'aggregate' ? each.name.text : [])));
  const places = new Map(
    declarations.flatMap((each, i) => (each.kind === 'class' ? [[each.name.text, i] as const] : [])),
  );
  const lacksClass = ({ span }: Pick<Name, 'span'>, message: string, fix: string): void => {
    if (!game.incomplete && !game.damagedNames.has('class')) reporter.error(span, message, fix);
  };
  declarations.forEach((node, i) => {
    const { span } = node;
    if (node.kind === 'main') {
      const head = span.file.span({ from: span.from, to: node.row.span.to + 1 });
      if (!only) return lacksClass({ span: head }, '`main` is for a game of one class.', 'Write `script Class { … }`.');
      const me = {
        kind: 'let',
        name: node.row,
        value: { kind: 'keyword', text: 'me', span: head },
        span: head,
      } as const;
      declarations[i] = { kind: 'script', class: only.name, body: [me, ...node.body], span };
    } else if (node.kind === 'function' && node.value.kind === 'select') {
      const { query } = node.value;
      if (hasAggregates(query, (name) => own.has(name))) return;
      const body = [{ kind: 'select', query, span: node.value.span }] as const;
      declarations[i] = { kind: 'action', name: node.name, parameters: node.parameters, body, span };
    } else if (node.kind === 'select') {
      const { table } = node.query;
      const place = places.get(table.text) ?? (table.text === 'E' && only ? places.get(only.name.text) : undefined);
      const fix = suggest(table.text, places.keys(), 'Declare a class first.');
      if (place === undefined) return lacksClass(table, `There is no class \`${table.text}\`.`, fix);
      declarations[place] = withUpdate(declarations[place] as DeclarationOf<'class'>, node.query, game, reporter);
    }
  });
}
