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

/** What is shown of a row. */
export interface Stencil {
  /** The places of the words that go through, in rising order, so the marks come first. */
  readonly words: Int32Array;
  /** For each of a whole row's words: its place among those, or -1. */
  readonly slots: Int32Array;
  /** 1 for each blob that goes through. */
  readonly blobs: Int32Array;
}

export function stencilOf(width: number, words: readonly number[], blobs: Int32Array): Stencil {
  const slots = new Int32Array(width).fill(-1);
  words.forEach((place, slot) => (slots[place] = slot));
  return { words: Int32Array.from(words), slots, blobs };
}

/**
 * A sight's table as the server holds it: row by row, in the 32-bit words that travel. A row has only the words that its
 * stencil shows, and the rest count as zero. A server makes a sheet for every class, viewer and patch, so they are filled
 * again and not made anew. The arrays may be longer than `count` needs.
 */
export class Sheet {
  /** The words of a whole row. */
  readonly width: number;
  count = 0;
  keys = new Float64Array();
  /** Where each row's words begin. */
  starts = new Int32Array();
  words = new Int32Array();
  readonly stencils: Stencil[] = [];
  readonly blobs: Blob[][];
  /** Only a sheet that many viewers share has this: its delta from each base so far. Such a sheet is never filled again. */
  deltas: WeakMap<Sheet, Uint8Array> | undefined;

  constructor(layout: ClassLayout) {
    this.width = wordPlaces(layout).at(-1)!;
    this.blobs = layout.blobKinds.map(() => []);
  }

  static shared(layout: ClassLayout): Sheet {
    return Object.assign(new Sheet(layout), { deltas: new WeakMap() });
  }

  /** Makes room for this many rows and words, and leaves rubbish in them. */
  resize(count: number, wordCount = count * this.width): this {
    if (count > this.keys.length) {
      this.keys = new Float64Array(Math.ceil(count * HEADROOM));
      this.starts = new Int32Array(this.keys.length);
    }
    if (wordCount > this.words.length) this.words = new Int32Array(Math.ceil(wordCount * HEADROOM));
    for (const blobs of this.blobs) blobs.length = count;
    this.stencils.length = this.count = count;
    return this;
  }

  /** This sheet must have room for whole rows. */
  copyRow(row: number, source: Sheet, sourceRow: number): void {
    const [start, from] = [row * this.width, source.starts[sourceRow]!];
    this.placeRow(row, start, source, sourceRow);
    for (let i = 0; i < this.stencils[row]!.words.length; i++) this.words[start + i] = source.words[from + i]!;
  }

  /** Takes out the rows that hold nothing but zeros. */
  dropBlankRows(): void {
    const { count, starts, stencils, words, blobs } = this;
    let kept = 0;
    for (let row = 0; row < count; row++) {
      let isBlank = true;
      for (let i = 0; isBlank && i < stencils[row]!.words.length; i++) isBlank = words[starts[row]! + i] === 0;
      for (let i = 0; isBlank && i < blobs.length; i++) isBlank = blobs[i]![row]!.length === 0;
      if (!isBlank && kept++ < row) this.placeRow(kept - 1, starts[row]!, this, row);
    }
    if (kept < count) this.resize(kept, 0);
  }

  /** Takes whole rows. */
  fill(layout: ClassLayout, { keys, lanes, blobs }: SightTable): this {
    const { width, starts, words, count } = this.resize(keys.length);
    this.stencils.fill(stencilOf(width, [...Array(width).keys()], new Int32Array(blobs.length).fill(1)));
    for (let row = 0; row < count; row++) starts[row] = row * width;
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

  private placeRow(row: number, start: number, source: Sheet, sourceRow: number): void {
    const { blobs } = this;
    this.keys[row] = source.keys[sourceRow]!;
    this.starts[row] = start;
    this.stencils[row] = source.stencils[sourceRow]!;
    for (let i = 0; i < blobs.length; i++) blobs[i]![row] = source.blobs[i]![sourceRow]!;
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
