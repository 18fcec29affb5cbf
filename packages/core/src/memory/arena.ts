import { misuse, TercioError } from '../errors.js';

/** Where a run of doubles starts in `f64`. */
export type FloatColumn = number;
/** Where a run of 32-bit integers starts in `i32`. */
export type IntColumn = number;

/** Two views of one memory. Growth replaces them, so read them again after anything that may allocate. */
export interface Memory {
  /** What the views are of, for `wasmModule`. */
  readonly memory: WebAssembly.Memory;
  readonly f64: Float64Array;
  readonly i32: Int32Array;
}

const PAGE_WORDS = 8192;
const MAX_PAGES = 65_536;
/** Blocks start on a cache line, so vector loads are aligned and two threads' blocks never share a line. */
const ALIGN_WORDS = 8;

/** The words that a block of `count` takes up. */
export const blockWords = (count: number): number => Math.ceil(Math.max(count, 1) / ALIGN_WORDS) * ALIGN_WORDS;

/**
 * One world's memory: WebAssembly memory, handed out in blocks of 8-byte words. It grows in place, so an address stays
 * good when a view does not. Word 0 is never handed out and stays zero.
 */
export class Arena implements Memory {
  memory: WebAssembly.Memory;
  f64: Float64Array;
  i32: Int32Array;
  /** The most words that were ever in use, gaps included. */
  peakWords = ALIGN_WORDS;
  private top = ALIGN_WORDS;
  private readonly sizes = new Map<number, number>();
  /** Free blocks below `top`, by address, none touching another. */
  private readonly gaps: { at: number; words: number }[] = [];

  constructor({ shared = false }: { shared?: boolean } = {}) {
    this.memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared });
    this.f64 = new Float64Array(this.memory.buffer);
    this.i32 = new Int32Array(this.memory.buffer);
  }

  /** A block of at least `count` words, with whatever an earlier user left in it. */
  allocate(count: number): FloatColumn {
    const words = blockWords(count);
    const at = this.takeGap(words) ?? this.takeTop(words);
    this.sizes.set(at, words);
    return at;
  }

  free(at: FloatColumn): void {
    const words = this.sizes.get(at);
    if (words === undefined) misuse(`No block starts at word ${at}.`);
    this.sizes.delete(at);
    const { gaps } = this;
    let place = 0;
    while (place < gaps.length && gaps[place]!.at < at) place++;
    const gap = { at, words };
    if (gaps[place]?.at === at + words) gap.words += gaps.splice(place, 1)[0]!.words;
    const before = gaps[place - 1];
    if (before && before.at + before.words === at) {
      gap.at = before.at;
      gap.words += before.words;
      gaps.splice(--place, 1);
    }
    if (gap.at + gap.words === this.top) this.top = gap.at;
    else gaps.splice(place, 0, gap);
  }

  /** Adds pages and replaces the views. */
  grow(pages: number): void {
    try {
      this.memory.grow(pages);
    } catch {
      const megabytes = Math.ceil((this.f64.length / PAGE_WORDS + pages) / 16);
      throw new TercioError(`The world needs ${megabytes} MB and cannot get it; the most is 4096 MB.`, {
        code: 'memory',
      });
    }
    this.f64 = new Float64Array(this.memory.buffer);
    this.i32 = new Int32Array(this.memory.buffer);
  }

  private takeGap(words: number): number | undefined {
    const place = this.gaps.findIndex((gap) => gap.words >= words);
    const gap = this.gaps[place];
    if (!gap) return undefined;
    gap.at += words;
    gap.words -= words;
    if (gap.words === 0) this.gaps.splice(place, 1);
    return gap.at - words;
  }

  private takeTop(words: number): number {
    const pages = this.f64.length / PAGE_WORDS;
    // A spare line lets a vector load read just past the last block.
    const missing = Math.ceil((this.top + words + ALIGN_WORDS) / PAGE_WORDS) - pages;
    // Pages that are never touched cost nothing, so growing by half keeps growth rare for free.
    if (missing > 0) this.grow(Math.max(missing, Math.min(Math.ceil(pages / 2), MAX_PAGES - pages)));
    this.top += words;
    this.peakWords = Math.max(this.peakWords, this.top);
    return this.top - words;
  }
}
