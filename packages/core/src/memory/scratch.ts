import { blockWords, type Arena, type FloatColumn, type IntColumn } from './arena.js';

/** Small blocks are cut from one page that is kept, which is far quicker than asking the arena for each. */
const PAGE_WORDS = 4096;
const MAX_SMALL_WORDS = 256;

/** Blocks of an arena that are given back together. Their contents start out as anything. */
export class Scratch {
  readonly arena: Arena;
  private readonly blocks: number[] = [];
  private page = 0;
  private pageEnd = 0;
  private top = 0;

  constructor(arena: Arena) {
    this.arena = arena;
  }

  floats(count: number): FloatColumn {
    const words = blockWords(count);
    if (this.page === 0) {
      this.top = this.page = this.arena.allocate(PAGE_WORDS);
      this.pageEnd = this.page + PAGE_WORDS;
    }
    const isSmall = words <= MAX_SMALL_WORDS && this.top + words <= this.pageEnd;
    const at = isSmall ? (this.top += words) - words : this.arena.allocate(count);
    this.blocks.push(at);
    return at;
  }

  ints(count: number): IntColumn {
    return 2 * this.floats(Math.ceil(count / 2));
  }

  /** Names the blocks held now, for `release`. */
  mark(): number {
    return this.blocks.length;
  }

  /** Frees every block taken since `mark`. */
  release(mark = 0): void {
    while (this.blocks.length > mark) {
      const at = this.blocks.pop()!;
      if (at >= this.page && at < this.pageEnd) this.top = at;
      else this.arena.free(at);
    }
  }
}
