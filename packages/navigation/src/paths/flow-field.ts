import FlatQueue from 'flatqueue';
import type { Point } from '../walls.js';
import type { Ground } from './ground.js';

/**
 * When a wave from one cell reaches each other, by fast marching. Its slope points along the straight way round walls, at
 * any angle, where shortest paths on the grid would herd a crowd into eight lanes. The wave spreads only as far as it has
 * been asked, and an answer never depends on how far that is. Cells must be in the goal's region.
 */
export class FlowField {
  private readonly ground: Ground;
  /** Zero until the wave is near, then negative while it may still fall, and from 1 up once it is settled. */
  private readonly times: Float64Array;
  private readonly front = new FlatQueue<number>();

  constructor(ground: Ground, goal: number) {
    this.ground = ground;
    this.times = new Float64Array(ground.cells);
    this.times[goal] = -1;
    this.front.push(goal, 1);
  }

  /** How much sooner the wave came to the best neighbour on each axis, signed by its side. Zero only at the goal. */
  slope(cell: number): Point {
    this.spreadTo(cell);
    const time = this.times[cell]!;
    const along = (direction: number): number => {
      const [ahead, behind] = [this.settled(cell, direction), this.settled(cell, direction + 1)];
      return Math.min(ahead, behind) >= time ? 0 : ahead <= behind ? time - ahead : behind - time;
    };
    return [along(0), along(2)];
  }

  private settled(cell: number, direction: number): number {
    if ((this.ground.links[cell]! & (1 << direction)) === 0) return Infinity;
    const time = this.times[cell + this.ground.offsets[direction]!]!;
    return time > 0 ? time : Infinity;
  }

  private spreadTo(wanted: number): void {
    const { times, front } = this;
    const { links, offsets } = this.ground;
    while (times[wanted]! <= 0) {
      const cell = front.pop()!;
      if (times[cell]! > 0) continue;
      const now = (times[cell] = -times[cell]!);
      for (let direction = 0; direction < 4; direction++) {
        const next = cell + offsets[direction]!;
        if ((links[cell]! & (1 << direction)) === 0 || times[next]! > 0) continue;
        const x = Math.min(this.settled(next, 0), this.settled(next, 1));
        const y = Math.min(this.settled(next, 2), this.settled(next, 3));
        const skew = Math.abs(x - y);
        // Rounding must not settle a later cell at an earlier time, or a slope would depend on how far the wave has gone.
        const time = Math.max(skew >= 1 ? Math.min(x, y) + 1 : (x + y + Math.sqrt(2 - skew * skew)) / 2, now);
        if (times[next] !== 0 && time >= -times[next]!) continue;
        times[next] = -time;
        front.push(next, time);
      }
    }
  }
}
