import type { FloatColumn, IntColumn, Memory } from '../memory/arena.js';

/**
 * What stays the same about a query from tick to tick.
 *
 * Each row is a point in a group. Each probe has a region and picks a group. A row *matches* a probe when:
 * 1. it is in the picked group;
 * 2. `low <= coordinate <= high` on every axis;
 * 3. if `roundAxes > 0`, its squared distance from the centre is at most `radiusSquared`; and
 * 4. it is not the probe's `skip` row.
 *
 * The squared distance is `dx * dx + dy * dy + …` over the first `roundAxes` axes, in doubles, from left to right, where
 * `dx` is the coordinate minus the centre. It may overflow to infinity or underflow to zero.
 */
export interface QueryShape {
  readonly axes: number;
  readonly roundAxes: number;
  /** False when every box is infinite on all sides. `low` and `high` then hold anything, and must not be read. */
  readonly boxed: boolean;
  /** False when every `skip` is -1. */
  readonly skips: boolean;
  /** How many `sums` and `leasts` the rows carry. Both are 0 unless answers are wanted. */
  readonly sums: number;
  readonly leasts: number;
  /** How many groups each probe picks, one after another, in the same region. */
  readonly picks: number;
}

/** This tick's data, estimated from a sample. It may be wrong, and must never change a result. */
export interface QueryStatistics {
  /** How many rows are in some group, and how many probes pick one. */
  readonly rows: number;
  readonly probes: number;
  readonly groups: number;
  /** The mean number of rows that match one pick of one probe, with a disc taken as its box. */
  readonly matches: number;
  /** For each axis, the interval that holds the rows, outliers aside. */
  readonly extent: readonly { readonly low: number; readonly high: number }[];
  /** For each axis, the median width of the probes' regions. It may be 0 or infinite. */
  readonly width: readonly number[];
  /** How many rows a nearest search wants for each probe; 0 for other queries. */
  readonly wanted: number;
}

/**
 * Columns of `count` entries, which the plugin must not change, and which last as long as the index. Entries of rows in no
 * group hold anything.
 */
export interface IndexRows {
  readonly count: number;
  /** From 0 to `groups - 1`, or -1 for a row to leave out. A group may be empty, and there may be one for each row. */
  readonly group: IntColumn;
  readonly groups: number;
  /** One column for each axis. Coordinates are finite. */
  readonly coordinates: readonly FloatColumn[];
  /** Terms to add. Any of a column's terms, each added or subtracted once in any order, total exactly in doubles. */
  readonly sums: readonly FloatColumn[];
  /** Values to find the least of, infinities included. NaN leaves the row out of that one column. */
  readonly leasts: readonly FloatColumn[];
}

/** Columns of `count` entries, which the plugin must not change. Entries of probes that pick no group hold anything. */
export interface IndexProbes {
  readonly count: number;
  /** One column for each axis. Bounds may be infinite but never NaN, and `low <= high`. */
  readonly low: readonly FloatColumn[];
  readonly high: readonly FloatColumn[];
  /** One column for each round axis. Centres are finite. */
  readonly centre: readonly FloatColumn[];
  /** From 0 to infinity. Read it only if `roundAxes > 0`. */
  readonly radiusSquared: FloatColumn;
  /** A row that does not match, or -1. Read it only if `skips`. */
  readonly skip: IntColumn;
}

/** The group that each probe picks, or -1 for a probe to leave out. */
export interface GroupPick {
  readonly group: IntColumn;
}

/** Where one pick's answers go, by probe. The columns arrive holding the answers for no rows: 0 and -1. */
export interface AnswerPick extends GroupPick {
  /** For each column of `IndexRows.sums`, the total over the matching rows. */
  readonly sums: readonly FloatColumn[];
  /** For each column of `IndexRows.leasts`, the matching row with the least value. Ties go to the lowest row. */
  readonly leasts: readonly IntColumn[];
}

export interface NearestRequest extends GroupPick {
  /** How many rows to find for each probe, at least 1. */
  readonly wanted: number;
  /** Rank by the square root of the squared distance. It can tie rows whose squared distances differ. */
  readonly rooted: boolean;
}

/**
 * The `wanted` nearest matching rows of each probe that picks a group. Probe `probes[v]`, for `v < probeCount`, has
 * them from `rows[v * wanted]` on: nearest first, ties to the lowest row, and -1 in the places left over.
 */
export interface NearestRows {
  readonly probeCount: number;
  readonly probes: IntColumn;
  readonly rows: IntColumn;
}

/** Rows in an index's own order. The planner copies the columns that it reads into this order. */
export interface RowOrder {
  /** Each row that is in a group, once. */
  readonly order: IntColumn;
  readonly count: number;
}

/**
 * Candidates for one pick, as *visits*. A visit serves the two probes `probes[2 * v]` and `probes[2 * v + 1]`, which pick
 * one group; the second is -1 if the first is alone. Two cost the planner no more than one, so pair up neighbours.
 *
 * Visit `v` has the runs `r` from `spans[2 * v]` up to `spans[2 * v + 1]`, and run `r` is the places from `runs[2 * r]` up
 * to `runs[2 * r + 1]` of the `RowOrder`. The runs hold each row that matches either probe, and may hold other rows of
 * the group, but none twice. A probe appears at most once, and one with no match may be absent. List nearby visits
 * together: they read the same memory.
 */
export interface CandidateRuns {
  readonly visits: number;
  readonly probes: IntColumn;
  readonly spans: IntColumn;
  readonly runs: IntColumn;
}

/**
 * One slice of a step of work. It may run on any thread, before, after or beside the step's other slices, so it keeps
 * nothing between calls, and writes only memory that no other slice of the step touches.
 */
export type IndexTask<Input> = (memory: Memory, input: Input, slice: number, slices: number) => void;

/** What the planner lends to a plugin while it builds and probes. */
export interface IndexContext {
  /** The views are replaced by `floats`, `ints` and `run`. */
  readonly memory: Memory;
  /** How many slices can run at once. */
  readonly threads: number;
  /** Memory that holds anything at first. From `build` it lasts as long as the index; from `probe`, as its result. */
  floats(count: number): FloatColumn;
  ints(count: number): IntColumn;
  /** Runs every slice of one of the plugin's `tasks`, and returns when all are done. `input` is plain data. */
  run<Input>(task: IndexTask<Input>, input: Input, slices: number): void;
}

export interface IndexCost {
  /** One build and all its probes, on one thread of a current desktop. */
  readonly timeNs: number;
  /** For candidates: the mean length of the runs of one visit. The planner adds its own cost for them. */
  readonly candidates?: number;
}

/** One way to serve a query. `Index` is plain data that says where things lie in memory; it may be probed many times. */
export interface IndexMethod<Index, Request, Result> {
  /** Declines with undefined, or names a cost. */
  estimate(shape: QueryShape, statistics: QueryStatistics): IndexCost | undefined;
  build(context: IndexContext, shape: QueryShape, statistics: QueryStatistics, rows: IndexRows): Index;
  probe(context: IndexContext, index: Index, probes: IndexProbes, request: Request): Result;
}

export type AnswerMethod<Index = unknown> = IndexMethod<Index, readonly AnswerPick[], void>;
export type CandidateMethod<Index extends RowOrder = RowOrder> = IndexMethod<Index, GroupPick, CandidateRuns>;
export type NearestMethod<Index = unknown> = IndexMethod<Index, NearestRequest, NearestRows>;

/** Code that worker threads load for themselves. */
export interface TaskModule {
  readonly name: string;
  /** The URL of a module that exports these `tasks`, for a worker to load. */
  readonly module: string;
  /** Everything that the plugin passes to `IndexContext.run`. A worker finds a task by its name here. */
  readonly tasks: Readonly<Record<string, IndexTask<never>>>;
}

/** An index. It holds no state of its own, so one plugin serves any number of queries, worlds and threads. */
export interface IndexPlugin extends TaskModule {
  readonly answers?: AnswerMethod;
  readonly candidates?: CandidateMethod;
  readonly nearest?: NearestMethod;
}
