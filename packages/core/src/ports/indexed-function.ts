import type { FloatColumn, IntColumn, Memory } from '../memory/arena.js';
import type { CandidateRuns, IndexContext, IndexProbes, QueryShape, RowOrder, TaskModule } from './index-plugin.js';

/** The rows of a `rows` argument, in key order. They are finite, and last as long as the index. */
export interface RowLanes {
  readonly count: number;
  /** A column for each lane of each field, in the order of the parameter's `fields`. */
  readonly lanes: readonly FloatColumn[];
}

/** One lane of an argument: a column by probe, or by row. It may hold any double. */
export interface ArgumentLane {
  readonly of: 'probe' | 'row';
  readonly column: FloatColumn;
}

/** A search whose rows must also make the function true. */
export interface SieveRequest {
  /** The lanes of every argument but the `rows` one. */
  readonly args: readonly ArgumentLane[];
  readonly order: RowOrder;
  readonly candidates: CandidateRuns;
  /** The search's region. Where a column of `coordinates` is also one of `args`, the region bounds that argument. */
  readonly shape: QueryShape;
  readonly coordinates: readonly FloatColumn[];
  readonly probes: IndexProbes;
  /** By probe. It arrives holding 0. The sieve writes 1 for each probe whose runs it has settled. */
  readonly settled: IntColumn;
}

/**
 * A quick way to the results of `evaluate`, bit for bit, for a function with one `rows` parameter whose fields and other
 * parameters are numbers, bools and vectors. A planner uses it where that argument is the same for every row.
 */
export interface IndexedFunction extends TaskModule {
  /** Returns the address of an index, which is kept until the rows change. Functions with the same `build` share it. */
  build(context: IndexContext, rows: RowLanes): FloatColumn;
  /**
   * Reads the lanes of the other arguments from `values` on, and writes the result's lanes over them, with 1 for true. It
   * runs on any thread, so it is one of `tasks`, and writes nothing else in `memory`.
   */
  readonly call: (memory: Memory, index: FloatColumn, values: FloatColumn) => void;
  /**
   * For a function that returns a bool: narrows a search's candidates, so that whole groups of rows pass or fail at once.
   * The result keeps each candidate that is in the probe's region and makes the function true. A settled probe has no
   * candidate in its region that makes it false; the planner calls `call` for the candidates of the others. Declines with
   * undefined.
   */
  sieve?(context: IndexContext, index: FloatColumn, request: SieveRequest): CandidateRuns | undefined;
}
