import type { WorldState } from '../state/world-state.js';

/** One program running in one world. Neither phase acts for a read-only row, or changes a state column. */
export interface Execution {
  /** Runs the scripts: adds to `state.effects`, which may already hold values, and to `state.outputs`. */
  query(): void;
  /**
   * Runs the rules, `remove` and `on remove`: fills each table's next and removed columns, with no -0, and adds to
   * `state.outputs`. Returns true only if it has checked that every value written may be stored.
   */
  update(): boolean;
  close(): void;
}

/** Runs the query and update phases. Whatever it does, the result is the reference executor's, bit for bit. */
export interface Executor {
  readonly name: string;
  /** Whether the arena must be memory that threads can share. */
  readonly sharesMemory?: boolean;
  prepare(state: WorldState): Execution | Promise<Execution>;
}
