import Flatbush from 'flatbush';
import { squared } from '../geometry.js';
import { NAVIGATION_LIMITS } from '../limits.js';
import type { Point } from '../walls.js';
import { SKIN } from './contact.js';

/** Longer lists are found again each time, so that a pile or a fast crowd does not take memory for every pair. */
const KEPT_NEIGHBOURS = 64;
/** Covers the rounding of a box's edges, as a share of their size. */
const BOX_SLACK = 2 ** -40;

/** Discs as columns, in key order, with the moves that they have been granted so far. */
export class Crowd {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly stepX: Float64Array;
  readonly stepY: Float64Array;
  readonly moveX: Float64Array;
  readonly moveY: Float64Array;
  /** How far from its start any part of each disc can get. */
  readonly reach: Float64Array;
  private readonly index: Flatbush;
  private readonly lists: (readonly number[] | undefined)[];

  /** There must be a disc, and every number must be finite. */
  constructor(places: readonly Point[], steps: readonly Point[], radii: readonly number[]) {
    const count = (this.count = places.length);
    const column = (): Float64Array => new Float64Array(count);
    [this.x, this.y, this.radius, this.reach] = [column(), column(), column(), column()];
    [this.stepX, this.stepY, this.moveX, this.moveY] = [column(), column(), column(), column()];
    this.lists = new Array<undefined>(count).fill(undefined);
    this.index = new Flatbush(count);
    for (let disc = 0; disc < count; disc++) {
      const x = (this.x[disc] = places[disc]![0]);
      const y = (this.y[disc] = places[disc]![1]);
      const radius = (this.radius[disc] = Math.max(radii[disc]!, 0));
      const step = steps[disc]!;
      const excess = Math.max(Math.max(Math.abs(step[0]), Math.abs(step[1])) / NAVIGATION_LIMITS.coordinate, 1);
      const stepX = (this.stepX[disc] = step[0] / excess);
      const stepY = (this.stepY[disc] = step[1] / excess);
      const bare = radius + Math.sqrt(squared(stepX, stepY)) + SKIN;
      const reach = (this.reach[disc] = bare + BOX_SLACK * (bare + Math.abs(x) + Math.abs(y)));
      this.index.add(x - reach, y - reach, x + reach, y + reach);
    }
    this.index.finish();
  }

  /** The discs that this one could meet, in no set order. Two that overlap at the start pass through each other. */
  neighbours(disc: number): readonly number[] {
    const kept = this.lists[disc];
    if (kept) return kept;
    const { x, y, radius, reach } = this;
    const found: number[] = [];
    const atX = x[disc]!;
    const atY = y[disc]!;
    const range = reach[disc]!;
    for (const other of this.index.search(atX - range, atY - range, atX + range, atY + range)) {
      const gap = Math.sqrt(squared(atX - x[other]!, atY - y[other]!));
      if (gap >= radius[disc]! + radius[other]! && gap <= range + reach[other]! && other !== disc) found.push(other);
    }
    if (found.length <= KEPT_NEIGHBOURS) this.lists[disc] = found;
    return found;
  }

  /** Whether the disc, at this point, is clear of where the other's move ends. It rounds as a script's `dist` does. */
  isClearOf(disc: number, x: number, y: number, other: number): boolean {
    const gap = Math.sqrt(
      squared(x - (this.x[other]! + this.moveX[other]!), y - (this.y[other]! + this.moveY[other]!)),
    );
    return gap >= this.radius[disc]! + this.radius[other]!;
  }

  isMoving(disc: number): boolean {
    return this.moveX[disc] !== 0 || this.moveY[disc] !== 0;
  }
}
