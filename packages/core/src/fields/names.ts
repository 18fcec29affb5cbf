// The names in scope at a place in a program, and what each one's value varies with.
import type { Binding, Expression } from '../program/expression.js';

/** The actor, or the member that a binding is at. */
export interface Source {
  readonly isRow: boolean;
}

const ACTOR: Source = { isRow: true };

/** Innermost first. */
export interface Names {
  readonly name: string;
  readonly outer?: Names;
  /** For a `let`: its value, which sees the `outer` names. */
  readonly value?: Expression;
  /** For a binding: what binds it. */
  readonly binder?: 'statement' | 'expression';
  /** Worked out on first use, for a `let`. */
  sources?: ReadonlySet<Source>;
}

export const NO_NAMES: Names = { name: '' };

export const withLet = (outer: Names, name: string, value: Expression): Names => ({ name, outer, value });

export function withMember(outer: Names, { variable, from }: Binding, binder: Names['binder'] = 'expression'): Names {
  const isRow = from.type.kind === 'set' && from.type.element.kind === 'ref';
  return { name: variable, outer, binder, sources: new Set([{ isRow }]) };
}

export function* outward(names: Names | undefined): Generator<Names> {
  for (; names?.outer; names = names.outer) yield names;
}

export function find(names: Names, name: string): Names | undefined {
  for (const entry of outward(names)) if (entry.name === name) return entry;
  return undefined;
}

/** Calls `visit` for each operand of a node, with the names that it sees. */
export function eachOperand(node: Expression, names: Names, visit: (operand: Expression, names: Names) => void): void {
  if (node.op === 'let') {
    visit(node.value, names);
    visit(node.body, withLet(names, node.name, node.value));
  } else if (node.op === 'filter' || node.op === 'aggregate') {
    const inner = withMember(names, node);
    visit(node.from, names);
    if (node.where) visit(node.where, inner);
    if (node.op === 'aggregate' && node.value) visit(node.value, inner);
    if (node.op === 'aggregate' && node.limit) visit(node.limit, names);
  } else if ('row' in node) visit(node.row, names);
  else
    for (const operand of 'args' in node ? node.args : node.op === 'draw' ? (node.keys ?? []) : [])
      visit(operand, names);
}

function sourcesOfName(entry: Names): ReadonlySet<Source> {
  return (entry.sources ??= sourcesOf(entry.value!, entry.outer!));
}

/** What a value varies with, within one phase. */
export function sourcesOf(root: Expression, outside: Names): Set<Source> {
  const found = new Set<Source>();
  const visible = new Set(outward(outside));
  const add = (entry: Names): void => sourcesOfName(entry).forEach((source) => found.add(source));
  const visit = (node: Expression, names: Names): void => {
    if (node.op === 'variable') {
      const entry = find(names, node.name)!;
      if (visible.has(entry)) add(entry);
    } else if (node.op === 'me' || node.op === 'sender' || node.op === 'next') found.add(ACTOR);
    else if (node.op === 'column' || (node.op === 'draw' && !node.keys)) {
      // A draw varies with every binding round it, and a temporary column may have been filled from any `over`'s row.
      found.add(ACTOR);
      for (const entry of visible) if (node.op === 'draw' ? entry.binder : entry.binder === 'statement') add(entry);
    }
    eachOperand(node, names, visit);
  };
  visit(root, outside);
  return found;
}
