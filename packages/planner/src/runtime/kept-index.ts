import {
  Scratch,
  type IndexMethod,
  type IndexRows,
  type Memory,
  type QueryShape,
  type QueryStatistics,
} from '@tercio/core';
import type { Machine } from './machine.js';

/** How many rows are compared with the last tick's before the rest are. */
const GLANCE_ROWS = 16;
/** An index that was laid out for ranges this many times wider or narrower is built again. */
const MAX_WIDTH_RATIO = 2;

const floatColumns = ({ coordinates, sums, leasts }: IndexRows): number[] => [...coordinates, ...sums, ...leasts];

/** A number that differs when a few chosen rows do. */
function glance({ f64, i32 }: Memory, rows: IndexRows): number {
  let total = rows.count;
  const columns = floatColumns(rows);
  for (let row = 0; row < rows.count; row += Math.ceil(rows.count / GLANCE_ROWS)) {
    total += i32[rows.group + row]! * (row + 1);
    if (i32[rows.group + row]! >= 0)
      for (const column of columns) total += Math.max(-1e100, Math.min(f64[column + row]! || 0, 1e100));
  }
  return total;
}

function isSame({ f64, i32 }: Memory, a: IndexRows, b: IndexRows): boolean {
  const [ours, theirs] = [floatColumns(a), floatColumns(b)];
  if (a.count !== b.count || a.groups !== b.groups || ours.length !== theirs.length) return false;
  for (let row = 0; row < a.count; row++) if (i32[a.group + row] !== i32[b.group + row]) return false;
  return ours.every((column, i) => {
    const other = theirs[i]!;
    for (let row = 0; row < a.count; row++) {
      const [x, y] = [f64[column + row]!, f64[other + row]!];
      if (x !== y && (x === x || y === y) && i32[a.group + row]! >= 0) return false;
    }
    return true;
  });
}

interface Kept {
  readonly method: unknown;
  readonly picks: number;
  readonly width: readonly number[];
  readonly rows: IndexRows;
  readonly index: unknown;
}

/**
 * One pass's index, kept between ticks while its rows do not change. It compares the rows themselves, so no write, restore
 * or rollback can leave it stale. Rows that are seen to change are not copied, and cost nothing here.
 */
export class KeptIndex {
  private readonly machine: Machine;
  private readonly scratch: Scratch;
  private lastGlance = NaN;
  private kept: Kept | undefined;

  constructor(machine: Machine) {
    this.machine = machine;
    this.scratch = new Scratch(machine.memory);
  }

  build<Index>(
    method: IndexMethod<Index, never, unknown>,
    shape: QueryShape,
    given: QueryStatistics,
    rows: IndexRows,
  ): Index {
    const { machine, kept, lastGlance } = this;
    const statistics = { ...given, groups: rows.groups };
    const { width } = statistics;
    this.lastGlance = glance(machine.memory, rows);
    const looksSame = this.lastGlance === lastGlance;
    const suits =
      kept?.method === method &&
      kept.picks === shape.picks &&
      kept.width.every((old, i) => old <= width[i]! * MAX_WIDTH_RATIO && width[i]! <= old * MAX_WIDTH_RATIO);
    if (looksSame && suits && isSame(machine.memory, kept.rows, rows)) return kept.index as Index;
    this.kept = undefined;
    this.scratch.release();
    if (!looksSame) return method.build(machine, shape, statistics, rows);

    this.kept = machine.withScratch(this.scratch, () => {
      const copy = this.copy(rows);
      return { method, picks: shape.picks, width, rows: copy, index: method.build(machine, shape, statistics, copy) };
    });
    return this.kept.index as Index;
  }

  private copy(rows: IndexRows): IndexRows {
    const { machine } = this;
    const copies = (columns: readonly number[]): number[] =>
      columns.map((column) => machine.copyOf(column, rows.count));
    return {
      ...rows,
      group: machine.copyOf(rows.group, rows.count, 'i32'),
      coordinates: copies(rows.coordinates),
      sums: copies(rows.sums),
      leasts: copies(rows.leasts),
    };
  }
}
