import type { Arena, FloatColumn } from '../memory/arena.js';

const MIN_CHUNK_WORDS = 1024;
const MAX_CHUNK_WORDS = 1 << 20;
/** Garbage below this is not worth a collection. */
const MIN_GARBAGE_WORDS = 1 << 14;

/** Where sets can be read. The size of one is at `words[placeOf(handle)]`, and its members follow. */
export interface SetSource {
  readonly words: Float64Array;
  placeOf(handle: number): number;
}

/** A block of the arena, filled from `start` up to `end`. */
interface Chunk {
  readonly start: number;
  end: number;
}

/**
 * Holds sets in the arena. A set is its size followed by its members, and only `prune` changes it. A column holds its address, the
 * *handle*, so copying a set copies one number. Handle 0 is the empty set, since word 0 of an arena is zero.
 */
export class SetHeap {
  private readonly arena: Arena;
  private chunks: Chunk[] = [];
  private next = 0;
  private end = 0;
  private usedWords = 0;
  private collectAt = MIN_GARBAGE_WORDS;

  constructor(arena: Arena) {
    this.arena = arena;
  }

  /** Stores ascending members, which must not be a view of the arena: it may grow. */
  store(members: ArrayLike<number>): number {
    const handle = this.reserve(members.length);
    this.arena.f64.set(members, handle + 1);
    return handle;
  }

  read(handle: number): number[] {
    const { f64 } = this.arena;
    const members = [];
    for (let i = 1; i <= f64[handle]!; i++) members.push(f64[handle + i]!);
    return members;
  }

  /** Good until the arena next changes. */
  peek(): SetSource {
    return { words: this.arena.f64, placeOf: (handle) => handle };
  }

  /** The sets as they are now, garbage and all, in one copy for each chunk. */
  copy(allocate: (length: number) => Float64Array): SetSource {
    const words = allocate(1 + this.usedWords).fill(0, 0, 1);
    const moves = [{ start: 0, shift: 0 }];
    let filled = 1;
    for (const { start, end } of this.chunks.toSorted((a, b) => b.start - a.start)) {
      words.set(this.arena.f64.subarray(start, end), filled);
      moves.splice(-1, 0, { start, shift: filled - start });
      filled += end - start;
    }
    // Chunks double in size, so there are few.
    return { words, placeOf: (handle) => handle + moves.find(({ start }) => start <= handle)!.shift };
  }

  /** Deletes members in place, for every row that shares the set. It needs no memory, so it cannot fail. */
  prune(handle: number, isGone: (member: number) => boolean): void {
    const { f64 } = this.arena;
    let size = 0;
    for (let i = 1; i <= f64[handle]!; i++) if (!isGone(f64[handle + i]!)) f64[handle + ++size] = f64[handle + i]!;
    f64[handle] = size;
  }

  get wantsCollection(): boolean {
    return this.usedWords > this.collectAt;
  }

  /** Moves the sets that these columns hold, and frees all others. */
  collect(columns: readonly { readonly at: FloatColumn; readonly count: number }[]): void {
    const { arena, chunks } = this;
    this.chunks = [];
    this.next = this.end = this.usedWords = 0;
    let rows = 0;
    for (const { at, count } of columns) {
      rows += count;
      for (let place = at; place < at + count; place++) {
        const old = arena.f64[place]!;
        const size = arena.f64[old]!;
        if (size > 0) {
          const handle = this.reserve(size);
          arena.f64.copyWithin(handle + 1, old + 1, old + 1 + size);
          // A negative size forwards other rows that share the set.
          arena.f64[old] = -handle;
        }
        arena.f64[place] = 0 - arena.f64[old]!;
      }
    }
    for (const { start } of chunks) arena.free(start);
    this.collectAt = 2 * this.usedWords + rows + MIN_GARBAGE_WORDS;
  }

  private reserve(size: number): number {
    if (size === 0) return 0;
    if (this.next + size + 1 > this.end) {
      const words = Math.max(size + 1, MIN_CHUNK_WORDS, Math.min(this.usedWords, MAX_CHUNK_WORDS));
      this.next = this.arena.allocate(words);
      this.end = this.next + words;
      this.chunks.push({ start: this.next, end: this.next });
    }
    const handle = this.next;
    this.chunks.at(-1)!.end = this.next += size + 1;
    this.usedWords += size + 1;
    this.arena.f64[handle] = size;
    return handle;
  }
}
