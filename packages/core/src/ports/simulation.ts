import type { DataRecord } from '../program/program.js';

export interface Command {
  /** The player's number, set by the host. */
  readonly sender: number;
  readonly name: string;
  readonly args: DataRecord;
}

/** A deterministic game as rollback and storage see it. A world is one; a simulation from elsewhere can be too. */
export interface Simulation<State = unknown, Input = Command, Output = unknown> {
  /** How many ticks have run. */
  readonly tick: number;
  step(commands: readonly Input[]): Output;
  /** A copy that later steps do not change, and that may be restored any number of times. */
  snapshot(): State;
  restore(snapshot: State): void;
  /** Equal states give equal hashes. */
  hash(): string;
}
