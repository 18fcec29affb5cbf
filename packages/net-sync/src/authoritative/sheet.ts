import { WORD, wordsPerValue, type Blob, type ClassLayout, type SightTable } from './sight.js';

const MAX_FLOAT32 = 3.4028234663852886e38;
const HEADROOM = 1.25;
/** Columns are turned into rows this many at a time, which stay in the processor's cache. */
const BLOCK_ROWS = 256;

/** Where the first lanes of every table lie among a row's words. */
export const [OWN_WORD, NAME_WORD] = [0, 1];
export const MARK_WORDS = [OWN_WORD, NAME_WORD, NAME_WORD + 1];

/** The place of each lane's first word in a row, and then the number of words. */
export function wordPlaces({ forms }: ClassLayout): number[] {
  const places = [0];
  for (const form of forms) places.push(places.at(-1)! + wordsPerValue(form));
  return places;
}

/**
 * A sight's table as the server holds it: row by row, in the 32-bit words that travel. A server makes one for every
 * class, viewer and patch, so they are filled again and not made anew. The arrays may be longer than `count` needs.
 */
export class Sheet {
  readonly width: number;
  count = 0;
  keys = new Float64Array();
  words = new Int32Array();
  readonly blobs: Blob[][];
  /** For each row, the places of the words that may not be zero. Without them, any may. */
  readonly shown: (Int32Array | undefined)[] = [];
  /** Only a sheet that many viewers share has this: its delta from each base so far. Such a sheet is never filled again. */
  deltas: WeakMap<Sheet, Uint8Array> | undefined;

  constructor(layout: ClassLayout) {
    this.width = wordPlaces(layout).at(-1)!;
    this.blobs = layout.blobKinds.map(() => []);
  }

  static shared(layout: ClassLayout): Sheet {
    return Object.assign(new Sheet(layout), { deltas: new WeakMap() });
  }

  /** Makes room for this many rows, and leaves rubbish in them. */
  resize(count: number): this {
    if (count > this.keys.length) {
      this.keys = new Float64Array(Math.ceil(count * HEADROOM));
      this.words = new Int32Array(this.keys.length * this.width);
    }
    for (const blobs of this.blobs) blobs.length = count;
    this.shown.length = this.count = count;
    return this;
  }

  copyRow(row: number, source: Sheet, sourceRow: number): void {
    const { width, words, blobs } = this;
    this.keys[row] = source.keys[sourceRow]!;
    this.shown[row] = source.shown[sourceRow];
    for (let i = 0; i < width; i++) words[row * width + i] = source.words[sourceRow * width + i]!;
    for (let i = 0; i < blobs.length; i++) blobs[i]![row] = source.blobs[i]![sourceRow]!;
  }

  /** Takes out the rows that hold nothing but zeros. */
  dropBlankRows(): void {
    const { count, width, words, blobs } = this;
    let kept = 0;
    for (let row = 0; row < count; row++) {
      let isBlank = true;
      for (let at = row * width; isBlank && at < (row + 1) * width; at++) isBlank = words[at] === 0;
      for (let i = 0; isBlank && i < blobs.length; i++) isBlank = blobs[i]![row]!.length === 0;
      if (!isBlank && kept++ < row) this.copyRow(kept - 1, this, row);
    }
    if (kept < count) this.resize(kept);
  }

  fill(layout: ClassLayout, { keys, lanes, blobs }: SightTable): this {
    const { width, words, count } = this.resize(keys.length);
    const floats = new Float32Array(words.buffer);
    this.keys.set(keys);
    blobs.forEach((column, i) => (this.blobs[i] = column as Blob[]));
    const places = wordPlaces(layout);
    for (let start = 0; start < count; start += BLOCK_ROWS) {
      layout.forms.forEach((form, i) => {
        const [lane, at] = [lanes[i]!.subarray(start, Math.min(count, start + BLOCK_ROWS)), start * width + places[i]!];
        if (form === 'int') spreadInts(lane, words, at, width);
        else if (form === 'float32') spreadRounded(lane, floats, at, width);
        else if (form === 'key') spreadKeys(lane, words, at, width);
        else spreadPairs(new Int32Array(lane.buffer, lane.byteOffset, 2 * lane.length), words, at, width);
      });
    }
    return this;
  }
}

function spreadInts(lane: Float64Array, words: Int32Array, at: number, width: number): void {
  for (let row = 0; row < lane.length; row++, at += width) words[at] = lane[row]!;
}

/** A world can hold neither an infinity nor -0. */
function spreadRounded(lane: Float64Array, floats: Float32Array, at: number, width: number): void {
  for (let row = 0; row < lane.length; row++, at += width)
    floats[at] = Math.fround(Math.max(-MAX_FLOAT32, Math.min(MAX_FLOAT32, lane[row]!))) + 0;
}

function spreadKeys(lane: Float64Array, words: Int32Array, at: number, width: number): void {
  for (let row = 0; row < lane.length; row++, at += width) {
    words[at] = lane[row]!;
    words[at + 1] = lane[row]! / WORD;
  }
}

function spreadPairs(pairs: Int32Array, words: Int32Array, at: number, width: number): void {
  for (let i = 0; i < pairs.length; i += 2, at += width) {
    words[at] = pairs[i]!;
    words[at + 1] = pairs[i + 1]!;
  }
}

/** What the server has shown one client of a tick: a sheet for each of `layersOf`. */
export interface Shown {
  readonly tick: number;
  readonly sheets: readonly Sheet[];
}
