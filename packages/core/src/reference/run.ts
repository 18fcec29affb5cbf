import type { OutputStatement } from '../effects/outputs.js';
import type { Statement } from '../program/program.js';
import type { Value } from '../state/value.js';
import { bind, evaluate, lookUp, select, type Scope } from './evaluate.js';

/** Where a routine's effects, spawns and events go, and how it orders them. */
export interface Sink {
  readonly stage: number;
  /** The actor's key, the statement's number and the keys of the enclosing rows. */
  place(statement: Statement, scope: Scope): number[];
  /** Does something that a refused command must leave undone. */
  perform(action: () => void): void;
  /** Only a command has this. It also makes an `over` run row by row. */
  transact?(statement: Extract<Statement, { kind: 'set' | 'require' }>, scope: Scope): void;
}

/** The sink of `start`, scripts and `on remove`. */
export function directSink(stage: number): Sink {
  return {
    stage,
    place: (statement, { actor, path }) => [actor.keys[0]!, actor.state.statementNumbers.get(statement)!, ...path],
    perform: (action) => action(),
  };
}

/** Runs each statement for all the scopes before the next: the rows of an `over` act at once. */
export function run(body: readonly Statement[], scopes: readonly Scope[], sink: Sink): void {
  for (const statement of body) {
    if (scopes.length === 0) return;
    switch (statement.kind) {
      case 'let':
        scopes = scopes.map((scope) => bind(scope, statement.name, evaluate(statement.value, scope)));
        break;
      case 'if': {
        const branches: [Scope[], Scope[]] = [[], []];
        for (const scope of scopes) branches[evaluate(statement.condition, scope) ? 0 : 1].push(scope);
        run(statement.then, branches[0], sink);
        run(statement.else, branches[1], sink);
        break;
      }
      case 'over': {
        for (const { name } of statement.columns) {
          scopes = scopes.map((outer) => ({ actor: outer.actor, path: outer.path, name, column: new Map(), outer }));
        }
        // Outer rows share no column, so nested loops never need all their pairs in memory together.
        for (const scope of scopes) {
          const rows = select(statement, scope);
          if (sink.transact) for (const row of rows) run(statement.body, [row], sink);
          else run(statement.body, rows, sink);
        }
        break;
      }
      case 'fill': {
        const values = scopes.map((scope) => evaluate(statement.value, scope));
        scopes.forEach((scope, i) =>
          lookUp(scope, statement.name, 'column').column!.set(scope.path.at(-1)!, values[i]!),
        );
        break;
      }
      case 'give':
        for (const scope of scopes) give(statement, scope, sink);
        break;
      case 'spawn':
      case 'emit':
        for (const scope of scopes) output(statement, scope, sink);
        break;
      case 'set':
      case 'require':
        for (const scope of scopes) sink.transact!(statement, scope);
    }
  }
}

function give(statement: Extract<Statement, { kind: 'give' }>, scope: Scope, sink: Sink): void {
  const { state } = scope.actor;
  const table = state.tableOf(statement.row.type);
  const row = table.find(evaluate(statement.row, scope) as number);
  if (row < 0) return;
  const store = state.effect(table, statement.name);
  const value = evaluate(statement.value, scope);
  const rank = statement.rank ? (evaluate(statement.rank, scope) as number) : 0;
  const order = [store.layout.effect.combiner === 'argmax' ? -rank : rank, ...sink.place(statement, scope)];
  sink.perform(() => store.give(row, value, order));
}

function output(statement: OutputStatement, scope: Scope, sink: Sink): void {
  const expressions = statement.kind === 'emit' ? statement.args : statement.fields.map((field) => field.value);
  const values: Value[] = expressions.map((expression) => evaluate(expression, scope));
  const order = [sink.stage, ...sink.place(statement, scope)];
  sink.perform(() => scope.actor.state.outputs.add(statement, values, order));
}
