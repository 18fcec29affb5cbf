import type { Moving } from '../workloads/scatter.js';

/** Seconds in a tick, at SGL's default rate. */
export const DT = 1 / 20;
/** A peer's index looks this much further than asked, so that rounding at the edge loses no row. */
export const SLACK = 1.0001;
const ROUNDER = 1.5 * 2 ** 32;

/** A game that is ready to run. */
export interface Simulation {
  tick(): void;
  /** Every state column of every class, as the script declares them, with rows in key order. */
  state(): Iterable<Float64Array>;
}

export type Column = Float64Array | Int32Array | Uint8Array | number[];
export type StartColumns<Field extends string> = Readonly<Record<Field, Exclude<Column, number[]>>>;

export interface Table<Field extends string> {
  /** Indexed by id. The start's rows have ascending ids. */
  readonly columns: Readonly<Record<Field, Column>>;
  ids(): ArrayLike<number>;
  /** The caller writes every column of the new row. */
  add(): number;
  /** Takes ids in the order of `ids()`. The rows that are left may get other ids. */
  remove(ids: readonly number[]): void;
}

/** Candidates near a point. After `find` gives n, they are in `rows`, from `runs[i]` to `runs[i + 1]` for even i < n. */
export interface Neighbours {
  readonly rows: Int32Array;
  readonly runs: Int32Array;
  build(ids: ArrayLike<number>, x: Column, y: Column): void;
  find(x: number, y: number, range: number): number;
}

/**
 * How a peer stores rows and finds neighbours. The rules of each workload are written once, over this. A process runs
 * one kit, so the compiler sees one type at every call and column.
 */
export interface Kit {
  /** Whether rows are entities, or else plain positions in arrays. */
  readonly hasEntities: boolean;
  /** Every id is below `capacity`, which must exceed the rows of all tables together. */
  table<Field extends string>(start: StartColumns<Field>, capacity: number): Table<Field>;
  neighbours(capacity: number, greatestRange: number): Neighbours;
  /** This loop is nothing but access to storage, so each kit writes it in its library's own way. */
  particles(start: Moving): Simulation;
}

/** Rounds a term of a sum to a multiple of 2^-20, as SGL does; exact below 2^31. */
export function term(value: number): number {
  return value + ROUNDER - ROUNDER;
}

/** For `Simulation.state`. Adding zero turns -0 into 0, as SGL's state does. */
export function gather(ids: ArrayLike<number>, columns: readonly Column[]): Float64Array[] {
  return columns.map((column) => new Float64Array(ids.length).map((_, i) => column[ids[i]!]! + 0));
}

export function fieldsOf<Field extends string>(start: StartColumns<Field>): Field[] {
  return Object.keys(start) as Field[];
}

/** Typed arrays like the start's, with its rows from `firstId` on. */
export function typedColumns<Field extends string>(start: StartColumns<Field>, capacity: number, firstId: number) {
  const entries = fieldsOf(start).map((field) => {
    const column = new (start[field].constructor as Float64ArrayConstructor)(capacity);
    column.set(start[field], firstId);
    return [field, column];
  });
  return Object.fromEntries(entries) as StartColumns<Field>;
}

export function rowCount<Field extends string>(start: StartColumns<Field>): number {
  return start[fieldsOf(start)[0]!].length;
}
