import Flatbush from 'flatbush';

/** Discs as columns, each with the reach within which it can meet another. */
interface Discs {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly reach: Float64Array;
}

export interface Nearby {
  /** Writes the discs whose reach may meet this one's, each once, from `found[at]` on. Returns where they end. */
  find(disc: number, found: Int32Array, at: number): number;
}

/** A grid's cells must suit the furthest reach, so it serves only while that is within this many times the mean. */
const MAX_REACH_RATIO = 4;
/** Beyond this many cells from the origin, rounding could put near discs in cells that are not next to each other. */
const MAX_CELL = 2 ** 29;
const CELL_SLACK = 1 + 2 ** -10;
const MIN_BUCKETS = 64;

/** The plane's rows of cells, wound round one ring of buckets, so that its size does not depend on the crowd's extent. */
class Grid implements Nearby {
  private readonly mask: number;
  private readonly stride: number;
  private readonly buckets: Int32Array;
  /** Where each bucket starts in `order`. */
  private readonly starts: Int32Array;
  private readonly order: Int32Array;

  constructor({ count, x, y }: Discs, cell: number) {
    const size = Math.max(2 << (32 - Math.clz32(count)), MIN_BUCKETS);
    const mask = (this.mask = size - 1);
    const stride = (this.stride = Math.floor(Math.sqrt(size)) | 1);
    const buckets = (this.buckets = new Int32Array(count));
    const starts = (this.starts = new Int32Array(size + 1));
    const order = (this.order = new Int32Array(count));
    for (let disc = 0; disc < count; disc++) {
      const bucket = (Math.imul(Math.floor(y[disc]! / cell), stride) + Math.floor(x[disc]! / cell)) & mask;
      starts[(buckets[disc] = bucket)]!++;
    }
    for (let bucket = 1; bucket <= size; bucket++) starts[bucket]! += starts[bucket - 1]!;
    for (let disc = count - 1; disc >= 0; disc--) order[--starts[buckets[disc]!]!] = disc;
  }

  find(disc: number, found: Int32Array, at: number): number {
    const { mask, stride, starts, order } = this;
    for (let row = -1; row <= 1; row++) {
      const first = (this.buckets[disc]! + row * stride - 1) & mask;
      const last = (first + 2) & mask;
      const end = starts[last + 1]!;
      let i = starts[first]!;
      if (last < first) {
        while (i < order.length) found[at++] = order[i++]!;
        i = 0;
      }
      while (i < end) found[at++] = order[i++]!;
    }
    return at;
  }
}

function treeOf({ count, x, y, reach }: Discs): Nearby {
  const boxOf = (disc: number): [number, number, number, number] => {
    const [atX, atY, range] = [x[disc]!, y[disc]!, reach[disc]!];
    return [atX - range, atY - range, atX + range, atY + range];
  };
  const index = new Flatbush(count);
  for (let disc = 0; disc < count; disc++) index.add(...boxOf(disc));
  index.finish();
  return {
    find(disc, found, at) {
      for (const other of index.search(...boxOf(disc))) found[at++] = other;
      return at;
    },
  };
}

/** A grid for discs of like size and speed, and otherwise a tree. There must be a disc. */
export function nearbyOf(discs: Discs): Nearby {
  const { count, x, y, reach } = discs;
  let total = 0;
  let most = 0;
  let furthest = 0;
  for (let disc = 0; disc < count; disc++) {
    total += reach[disc]!;
    if (reach[disc]! > most) most = reach[disc]!;
    const out = Math.abs(x[disc]!) + Math.abs(y[disc]!);
    if (out > furthest) furthest = out;
  }
  const cell = 2 * most * CELL_SLACK;
  const suitsGrid = most * count <= MAX_REACH_RATIO * total && furthest / cell < MAX_CELL;
  return suitsGrid ? new Grid(discs, cell) : treeOf(discs);
}
