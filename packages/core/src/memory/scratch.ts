import type { Arena, FloatColumn, IntColumn } from './arena.js';

/** Blocks of an arena that are given back together. Their contents start out as anything. */
export class Scratch {
  readonly arena: Arena;
  private readonly blocks: number[] = [];

  constructor(arena: Arena) {
    this.arena = arena;
  }

  floats(count: number): FloatColumn {
    const at = this.arena.allocate(count);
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
    while (this.blocks.length > mark) this.arena.free(this.blocks.pop()!);
  }
}
