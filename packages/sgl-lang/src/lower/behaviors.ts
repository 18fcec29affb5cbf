// `when`, and the statements of behaviors. Core expands them; this checks what the designer wrote.
import type { Expression } from '@tercio/core';
import { instantLoops, namesHeld, type DraftStatement } from '@tercio/core/expand';
import type * as Ast from '../syntax/ast.js';
import { positionOf, textOf, type Span } from '../syntax/source-file.js';
import { bindTerm } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { lowerOver } from './over.js';
import type { Behavior, Scope } from './scope.js';
import { addLets, lowerBlock } from './statements.js';
import { apply, BOOL, describe, INT, isTyped, literal, UNKNOWN, variable, type Let, type Term } from './term.js';

export type TimedStatement = Ast.StatementOf<'when' | 'wait' | 'until' | 'while' | 'for' | 'abort'>;

/** Stands in for a value that has an error, so that the paths through a behavior can still be checked. */
export const HOLE = variable('#hole', BOOL);

export function lowerBehavior(block: Ast.Block, scope: Scope): DraftStatement[] {
  const behavior: Behavior = (scope.routine.behavior = { loops: new Map(), fleeting: new Map() });
  const body = lowerBlock(block, scope);
  // A wait that could not be read is missing from its loop.
  const { damagedNames } = scope.schema.game;
  for (const loop of damagedNames.has('wait') || damagedNames.has('yield') ? [] : instantLoops(body)) {
    scope.error(
      behavior.loops.get(loop)!,
      'This loop can go round without waiting.',
      'Put `yield;` or `wait n;` on every path through it. `wait until`, `while` and `abort when` may take no time.',
    );
  }
  for (const held of namesHeld(body)) {
    const name = behavior.fleeting.get(held);
    if (!name) continue;
    scope.error(
      name.span,
      `\`${name.text}\` has a value for each member of a set, so it cannot be kept across a wait.`,
      'Keep the set, or an aggregate of the values, or work them out again after the wait.',
    );
  }
  return body;
}

function waits(block: Ast.Block): boolean {
  return block.some((node) => {
    if (node.kind === 'if') return waits(node.then) || waits(node.else);
    if (node.kind === 'match') return node.arms.some(({ body }) => waits(body));
    return /^(wait|until|while|abort)$/.test(node.kind) || ('body' in node && waits(node.body));
  });
}

function firstWord({ span }: Ast.Statement): Span {
  return span.file.span({ from: span.from, to: span.from + textOf(span).search(/\W/) });
}

function checkPlace(node: TimedStatement, scope: Scope): void {
  const span = firstWord(node);
  const word = textOf(span);
  const { kind, behavior, checks } = scope.routine;
  if (node.kind === 'when' && kind !== 'script' && kind !== 'uncalled') {
    scope.error(span, '`when` belongs in a script or a behavior.', 'Use `if`.');
  } else if (node.kind !== 'when' && (!behavior || scope.frame.caller)) {
    const fix =
      node.kind === 'for'
        ? 'Write `over u in set where condition { … }`.'
        : checks || scope.frame.caller
          ? 'An action cannot wait. Wait in the behavior that performs it.'
          : 'Write `behavior Class name { … }`, which keeps its place from tick to tick.';
    scope.error(span, `\`${word}\` belongs in a behavior.`, fix);
  } else if (scope.isInOver && (node.kind !== 'for' || waits(node.body))) {
    scope.error(
      span,
      `\`${word}\` cannot go inside \`over\`, or inside a \`for\` that never waits.`,
      'Those run for all members at once. Put it in a script or a behavior of the rows themselves.',
    );
  }
}

export function lowerTimed(node: TimedStatement, scope: Scope, out: DraftStatement[]): void {
  checkPlace(node, scope);
  const at = positionOf(node.span);
  if (node.kind === 'for') return waits(node.body) ? lowerFor(node, scope, out) : lowerOver(node, scope, out);
  if (node.kind === 'wait') {
    const ticks = node.ticks ? lowerAs(node.ticks, INT, 'the ticks to wait', scope) : literal(1, INT);
    return void out.push({ kind: 'wait', ticks: ticks ?? HOLE, at });
  }
  const test = () =>
    node.condition ? (lowerAs(node.condition, BOOL, 'the condition', scope) ?? HOLE) : literal(true, BOOL);
  if (node.kind === 'until') return void out.push({ kind: 'until', condition: test(), at });
  if (node.kind === 'abort')
    return void out.push({ kind: 'abort', body: lowerBlock(node.body, scope), condition: test(), at });
  const statement = { kind: node.kind, condition: test(), body: lowerBlock(node.body, scope), at };
  addLoop(statement, node, scope, out);
}

function addLoop(loop: DraftStatement, node: Ast.Statement, scope: Scope, out: DraftStatement[]): void {
  scope.routine.behavior?.loops.set(loop, firstWord(node));
  out.push(loop);
}

/** A `for` that waits goes through `range(n)` or a list, one member at a time. */
function lowerFor(node: Ast.StatementOf<'for'>, scope: Scope, out: DraftStatement[]): void {
  const { name, from, where } = node.binder;
  const at = positionOf(node.span);
  const source = lowerExpression(from, scope);
  const counter = scope.fresh(name.text);
  const inner = scope.nested();
  const lets: Let[] = [];
  let [count, member]: [Expression, Term] = [literal(1, INT), UNKNOWN];
  if (source.op === 'apply' && source.operator === 'range') [count, member] = [source.args[0]!, variable(counter, INT)];
  else if (isTyped(source) && source.type.kind === 'list') {
    const list = source.op === 'variable' ? source : (bindTerm(scope.fresh('list'), source, lets) as Expression);
    const isLiteral = source.op === 'apply' && source.operator === 'list';
    count = isLiteral ? literal(source.args.length, INT) : apply('size', INT, list);
    member = apply('item', source.type.element, list, variable(counter, INT));
  } else if (source.op !== 'unknown') {
    const fix = 'Write `range(n)`, or keep the members in a list.';
    scope.error(from.span, `A \`for\` that waits takes \`range(n)\` or a list, but got ${describe(source)}.`, fix);
  }
  if (where) scope.error(where.span, 'A `for` that waits takes no `where`.', 'Use `if` inside it.');
  inner.declare(name, member);
  addLets(lets, at, out);
  addLoop({ kind: 'for', variable: counter, count, body: lowerBlock(node.body, inner), at }, node, scope, out);
}
