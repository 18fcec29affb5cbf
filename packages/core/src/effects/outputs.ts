import { TercioError } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Position } from '../program/expression.js';
import type { Statement } from '../program/program.js';
import type { Value } from '../state/value.js';

/** The first number of a spawn's or an event's place in source order. */
export const STAGE = { command: 0, script: 1, onRemove: 2 } as const;

export type OutputStatement = Extract<Statement, { kind: 'spawn' | 'emit' }>;

/** One run of a `spawn` or an `emit`. */
export interface Output<Kind extends OutputStatement['kind'] = OutputStatement['kind']> {
  readonly statement: Extract<OutputStatement, { kind: Kind }>;
  /** One for each of the statement's fields or arguments. */
  readonly values: readonly Value[];
  /** The stage, the actor's key, the statement's number, and the keys of the enclosing `over` rows. */
  readonly order: readonly number[];
}

export function limitFault(tick: number, message: string, at?: Position): TercioError {
  return new TercioError(message, { code: 'fault', fault: { kind: 'limit', tick, message, at } });
}

/** The statement that ran most often. The one that happened to pass a limit may be blameless. */
function busiest(outputs: readonly { statement: OutputStatement }[]): OutputStatement {
  const counts = new Map<OutputStatement, number>();
  for (const { statement } of outputs) counts.set(statement, (counts.get(statement) ?? 0) + 1);
  return [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

/** A tick's spawns and events, in any order. */
export class Outputs {
  readonly spawns: Output<'spawn'>[] = [];
  readonly events: Output<'emit'>[] = [];
  private tick = 0;

  clear(tick: number): void {
    this.tick = tick;
    this.spawns.length = this.events.length = 0;
  }

  add(statement: OutputStatement, values: readonly Value[], order: readonly number[]): void {
    if (statement.kind === 'spawn') this.spawns.push({ statement, values, order });
    else this.events.push({ statement, values, order });
    if (this.spawns.length > LIMITS.rows || this.events.length > LIMITS.events) {
      const limits = `${LIMITS.rows} rows and emit at most ${LIMITS.events} events`;
      const { at } = busiest(statement.kind === 'spawn' ? this.spawns : this.events);
      throw limitFault(this.tick, `Tick ${this.tick} passed a limit: one tick may spawn at most ${limits}.`, at);
    }
  }
}
