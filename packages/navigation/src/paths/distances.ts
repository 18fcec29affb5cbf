import { squared } from '../geometry.js';
import type { Ground } from './ground.js';

/** √2 to 30 binary places. Sums of it and of ones are exact below 2^23, so no length depends on the order of its steps. */
const DIAGONAL = Math.round(Math.SQRT2 * 2 ** 30) / 2 ** 30;
const costOf = (direction: number): number => (direction < 4 ? 1 : DIAGONAL);

/** Cells with their lengths, which never fall from one to the next. */
class Queue {
  private cells = new Int32Array(64);
  private lengths = new Float64Array(64);
  private from = 0;
  private to = 0;

  get least(): number {
    return this.from < this.to ? this.lengths[this.from]! : Infinity;
  }

  push(cell: number, length: number): void {
    if (this.to === this.cells.length) this.makeRoom();
    this.cells[this.to] = cell;
    this.lengths[this.to++] = length;
  }

  pop(): number {
    return this.cells[this.from++]!;
  }

  private makeRoom(): void {
    const [cells, lengths] = [this.cells.subarray(this.from), this.lengths.subarray(this.from)];
    if (2 * cells.length > this.to)
      [this.cells, this.lengths] = [new Int32Array(2 * this.to), new Float64Array(2 * this.to)];
    this.cells.set(cells);
    this.lengths.set(lengths);
    [this.from, this.to] = [0, cells.length];
  }
}

/**
 * The shortest paths to one cell, by Dijkstra's algorithm with a plain queue for each of the two costs. It searches only
 * as far as it has been asked, and an answer never depends on how far that is. Cells must be in the goal's region.
 */
export class Distances {
  private readonly ground: Ground;
  private readonly goal: number;
  /** Each is one more than the length, so that fresh memory reads as unreached. */
  private readonly lengths: Float64Array;
  /** For each cell that `next` was asked about, one more than the direction that it chose. */
  private readonly chosen: Uint8Array;
  private readonly straight = new Queue();
  private readonly diagonal = new Queue();

  constructor(ground: Ground, goal: number) {
    this.ground = ground;
    this.goal = goal;
    this.lengths = new Float64Array(ground.cells);
    this.chosen = new Uint8Array(ground.cells);
    this.straight.push(goal, (this.lengths[goal] = 1));
  }

  lengthFrom(start: number): number {
    const { lengths, straight, diagonal } = this;
    const { links, offsets } = this.ground;
    for (;;) {
      const queue = straight.least <= diagonal.least ? straight : diagonal;
      const length = queue.least;
      if (lengths[start] !== 0 && lengths[start]! <= length) return lengths[start]! - 1;
      const cell = queue.pop();
      if (lengths[cell] !== length) continue;
      const open = links[cell]!;
      for (let direction = 0; direction < 8; direction++) {
        if ((open & (1 << direction)) === 0) continue;
        const next = cell + offsets[direction]!;
        const longer = length + costOf(direction);
        if (lengths[next] === 0 || longer < lengths[next]!)
          (direction < 4 ? straight : diagonal).push(next, (lengths[next] = longer));
      }
    }
  }

  /** The next cell on a shortest path, from any but the goal. */
  next(cell: number): number {
    return cell + this.ground.offsets[(this.chosen[cell] ||= this.choose(cell) + 1) - 1]!;
  }

  /** Of the directions that are as short, the one that ends nearest to the goal, and then the first. */
  private choose(cell: number): number {
    const { ground, lengths, goal } = this;
    const length = this.lengthFrom(cell) + 1;
    let best = 0;
    let least = Infinity;
    for (let direction = 0; direction < 8; direction++) {
      const next = cell + ground.offsets[direction]!;
      if ((ground.links[cell]! & (1 << direction)) === 0 || lengths[next]! + costOf(direction) !== length) continue;
      const gap = squared(ground.x(next) - ground.x(goal), ground.y(next) - ground.y(goal));
      if (gap >= least) continue;
      best = direction;
      least = gap;
    }
    return best;
  }
}
