// The best rows that one probe has found so far, in order.
import { Ints } from '@tercio/core/assembly/column';

@unmanaged
class Entry {
  rank: f64;
  row: i32;
}

const ENTRY_BYTES: usize = 16;
/** Squared distances with one square root differ by less than this factor. */
const ROOT_SLACK: f64 = 1 + 1e-15;

let first: usize = 0;
let last: usize = 0;
let end: usize = 0;
let rooted = false;
let slack: f64 = 1;

/** By squared distance: a row beyond `bound` loses, one nearer than `sure` wins, and one between may tie. */
export let bound: f64 = 0;
let sure: f64 = 0;

function entryAt(address: usize): Entry {
  return changetype<Entry>(address);
}

/** `entries` has room for one more than is wanted. */
export function prepareBest(entries: usize, wanted: i32, isRooted: bool): void {
  // Nothing beats this first entry, so it ends every insertion.
  entryAt(entries).rank = -1;
  first = entries + ENTRY_BYTES;
  last = entries + wanted * ENTRY_BYTES;
  rooted = isRooted;
  slack = isRooted ? ROOT_SLACK : 1;
}

export function clearBest(radiusSquared: f64): void {
  end = first;
  bound = radiusSquared;
  sure = Infinity;
}

function rankOf(squared: f64): f64 {
  return rooted ? sqrt(squared) : squared;
}

function beats(rank: f64, row: i32, entry: Entry): bool {
  return rank < entry.rank || (rank == entry.rank && row < entry.row);
}

/** Whether a matching row would be kept. A distance of NaN never is. */
export function wins(squared: f64, row: i32): bool {
  return squared <= bound && (squared < sure || end <= last || beats(rankOf(squared), row, entryAt(last)));
}

/** Notes that a matching row at this distance is about to be offered. */
export function foresee(squared: f64): void {
  if (first == last && squared * slack < bound) bound = squared * slack;
}

/** Keeps a row that wins. */
export function keep(squared: f64, row: i32): void {
  const rank = rankOf(squared);
  let hole = end > last ? last : end;
  end = hole + ENTRY_BYTES;
  for (; beats(rank, row, entryAt(hole - ENTRY_BYTES)); hole -= ENTRY_BYTES) {
    v128.store(hole, v128.load(hole - ENTRY_BYTES));
  }
  entryAt(hole).rank = rank;
  entryAt(hole).row = row;
  if (end <= last) return;
  const worst = entryAt(last).rank;
  const worstSquared = rooted ? worst * worst : worst;
  if (worstSquared * slack < bound) bound = worstSquared * slack;
  sure = worstSquared * (2 - slack);
}

/** Writes the rows, then -1 in the places left over. */
export function writeBest(found: Ints): void {
  for (let place = 0, at = first; at <= last; place++, at += ENTRY_BYTES)
    found[place] = at < end ? entryAt(at).row : -1;
}
