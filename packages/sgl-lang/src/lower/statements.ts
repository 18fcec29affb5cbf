import type { Assignment, Expression, Position } from '@tercio/core';
import type { DraftStatement } from '@tercio/core/expand';
import { suggest } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import { positionOf, type Span } from '../syntax/source-file.js';
import { HOLE, lowerTimed } from './behaviors.js';
import { bindTerm } from './convert.js';
import { lowerAs, lowerExpression } from './expression.js';
import { checkArguments, enterCall, skipCall } from './inline.js';
import { lowerMatchStatement } from './match.js';
import { lowerOver } from './over.js';
import type { ClassInfo } from './schema.js';
import type { RoutineKind, Scope } from './scope.js';
import { lowerSelectAction } from './select.js';
import { BOOL, follow, memberType, variable, type Let, type Term } from './term.js';
import { lowerGive, lowerSet, stateField } from './writes.js';

/** What not every routine may do: the rule, the fix, and who may. */
const PERMISSIONS = {
  give: [
    'Only scripts and commands can give effects',
    'Spawn a row whose script gives the effect.',
    'script',
    'command',
  ],
  emit: [
    'Events cannot be emitted before the first tick',
    'Emit it from a script, under `if (tick == 0)`.',
    'script',
    'command',
    'onRemove',
  ],
  set: ['Only a command can `set` state', 'Give an effect, and have a rule apply it.', 'command'],
  require: ['Only a command can `require`', 'Use `if`.', 'command'],
} as const satisfies Record<string, readonly [string, string, ...RoutineKind[]]>;

export function isPermitted(action: keyof typeof PERMISSIONS, { span }: Ast.Statement, scope: Scope): boolean {
  const [rule, fix, ...kinds] = PERMISSIONS[action];
  const { kind } = scope.routine;
  if (kind === 'uncalled' || (kinds as RoutineKind[]).includes(kind)) return true;
  const place = kind === 'script' ? 'a script' : kind === 'start' ? '`start`' : '`on remove`';
  scope.error(span, `${rule}, and this is in ${place}.`, fix);
  return false;
}

/** Lowers a block, adding to `out`. */
export function lowerBlock(block: Ast.Block, outer: Scope, out: DraftStatement[] = []): DraftStatement[] {
  const scope = outer.nested();
  const { budget } = scope.schema;
  for (const node of block) {
    budget.enter(node.span);
    lowerStatement(node, scope, out);
    budget.leave();
  }
  return out;
}

export function addLets(lets: readonly Let[], at: Position, out: DraftStatement[]): void {
  for (const each of lets) out.push({ kind: 'let', ...each, at });
}

/** A bag is read where it is used. In a command a `set` may come first, so its values are kept in a column now. */
function keepValues(term: Term, { span }: Pick<Ast.Name, 'span'>, scope: Scope, out: DraftStatement[]): Term {
  if (term.op !== 'bag' || scope.routine.kind !== 'command') return term;
  const { from, steps } = term;
  const at = positionOf(span);
  if (memberType(from).kind !== 'ref') {
    if (steps.every(({ op }) => op !== 'field')) return term;
    const message = "A command cannot name a field of a list's rows, which a `set` might change.";
    return scope.error(span, message, 'Name the list, and read the field where it is needed.');
  }
  const [row, name] = [scope.fresh('row'), scope.fresh('kept')];
  const value = follow(variable(row, memberType(from)), steps);
  out.push({
    kind: 'over',
    variable: row,
    from,
    columns: [{ name, type: value.type }],
    body: [{ kind: 'fill', name, value, at }],
    at,
  });
  return { op: 'bag', from, steps: [{ op: 'column', name, type: value.type }] };
}

function lowerStatement(node: Ast.Statement, scope: Scope, out: DraftStatement[]): void {
  const at = positionOf(node.span);
  switch (node.kind) {
    case 'let': {
      const lets: Let[] = [];
      const term = bindTerm(scope.fresh(node.name.text), lowerExpression(node.value, scope), lets);
      addLets(lets, at, out);
      if (term.op === 'bag') scope.routine.behavior?.fleeting.set(lets.at(-1)!.name, node.name);
      scope.declare(node.name, keepValues(term, node, scope, out));
      return;
    }
    case 'if':
      return lowerIf(node, scope, out);
    case 'over':
      return lowerOver(node, scope, out);
    case 'block':
      return void lowerBlock(node.body, scope, out);
    case 'match':
      return lowerMatchStatement(node, scope, out);
    case 'select':
      return lowerSelectAction(node, scope, out);
    case 'give':
      return lowerGive(node, scope, out);
    case 'set':
      return lowerSet(node, scope, out);
    case 'spawn':
      return lowerSpawn(node, scope, out);
    case 'emit':
      return lowerEmit(node, scope, out);
    case 'perform':
      return lowerPerform(node, scope, out);
    case 'require': {
      const condition = lowerAs(node.condition, BOOL, 'the condition', scope);
      if (isPermitted('require', node, scope) && condition)
        out.push({ kind: 'require', condition, reason: node.reason?.text, at });
      return;
    }
    default:
      return lowerTimed(node, scope, out);
  }
}

/** Lowers blocks of which at most one runs. Each may fill a column that another fills too. */
export function lowerBranches(blocks: readonly Ast.Block[], span: Span, scope: Scope): DraftStatement[][] {
  const { over } = scope;
  const before = over?.filled ?? new Set();
  const after = new Set(before);
  const branches = blocks.map((block) => {
    scope.schema.budget.spend(span, before.size);
    if (over) over.filled = new Set(before);
    const statements = lowerBlock(block, scope);
    for (const name of over?.filled ?? []) after.add(name);
    return statements;
  });
  if (over) over.filled = after;
  return branches;
}

function lowerIf(node: Ast.StatementOf<'if'>, scope: Scope, out: DraftStatement[]): void {
  const condition = lowerAs(node.condition, BOOL, 'the condition', scope) ?? HOLE;
  const [then, otherwise] = lowerBranches([node.then, node.else], node.span, scope);
  out.push({ kind: 'if', condition, then: then!, else: otherwise!, at: positionOf(node.span) });
}

/** Rules, or the fields of a spawn. */
export function lowerAssignments(
  nodes: readonly Ast.Assignment[],
  scopeOf: (node: Ast.Assignment) => Scope,
  info: ClassInfo | undefined,
): Assignment[] {
  return nodes.flatMap((node) => {
    const { name } = node;
    const scope = scopeOf(node);
    const value = lowerAs(node.value, info && stateField(info, name, scope), `\`${name.text}\``, scope);
    return value ? [{ name: name.text, value, at: positionOf(name.span) }] : [];
  });
}

function lowerSpawn(node: Ast.StatementOf<'spawn'>, scope: Scope, out: DraftStatement[]): void {
  const info = scope.schema.class(node.class);
  if (info?.syntax.global)
    scope.error(
      node.class.span,
      `The global ${info.name} cannot be spawned.`,
      'Make it a `class` to have more rows than one.',
    );
  scope.schema.index(node.fields, 'given');
  const fields = lowerAssignments(node.fields, () => scope, info);
  out.push({ kind: 'spawn', class: node.class.text, fields, at: positionOf(node.span) });
}

function lowerEmit(node: Ast.StatementOf<'emit' | 'perform'>, scope: Scope, out: DraftStatement[]): void {
  const { events } = scope.schema;
  const { text } = node.callee;
  const parameters = events.get(text);
  if (!parameters) {
    scope.missing(node.callee, `There is no event \`${text}\`.`, () =>
      suggest(text, events.keys(), `Declare it with \`event ${text}(…);\`.`),
    );
    return skipCall(node, scope);
  }
  if (
    !checkArguments(
      node,
      parameters.map(({ name }) => name.text),
      scope,
    )
  )
    return;
  const args = parameters.map(({ name, type }, i) =>
    lowerAs(node.args[i]!.value, type, `the parameter \`${name.text}\``, scope),
  );
  if (isPermitted('emit', node, scope))
    out.push({ kind: 'emit', event: text, args: args as Expression[], at: positionOf(node.span) });
}

function lowerPerform(node: Ast.StatementOf<'emit' | 'perform'>, scope: Scope, out: DraftStatement[]): void {
  const { callables } = scope.schema;
  const { text, span } = node.callee;
  const callable = callables.get(text);
  if (callable?.syntax.kind !== 'action') {
    const actions = (): string[] =>
      [...callables].filter(([, { syntax }]) => syntax.kind === 'action').map(([name]) => name);
    if (callable)
      scope.error(
        span,
        `\`${text}\` is a function, so it cannot be performed.`,
        `Use its value, as in \`let value = ${text}(…);\`.`,
      );
    else
      scope.missing(node.callee, `There is no action \`${text}\`.`, () =>
        suggest(text, actions(), `Declare it with \`action ${text}(…) { … }\`.`),
      );
    return skipCall(node, scope);
  }
  const entered = enterCall(callable, node, scope);
  if (!entered) return;
  const at = positionOf(node.span);
  addLets(entered.lets, at, out);
  for (const { name } of callable.parameters)
    entered.scope.rebind(name.text, keepValues(entered.scope.local(name.text)!, node, scope, out));
  lowerBlock(callable.syntax.body, entered.scope, out);
}
