import { squared } from '../geometry.js';
import { NAVIGATION_LIMITS } from '../limits.js';
import { SKIN } from './contact.js';
import { nearbyOf, type Nearby } from './nearby.js';

/** Longer lists are found again each time, so that a pile or a fast crowd does not take memory for every pair. */
const KEPT_NEIGHBOURS = 64;
/** Covers the rounding of a box's edges, as a share of their size. */
const BOX_SLACK = 2 ** -40;

export type DiscColumns = readonly [
  x: Float64Array,
  y: Float64Array,
  stepX: Float64Array,
  stepY: Float64Array,
  radius: Float64Array,
];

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
  /** Lists of neighbours, each its length and then its discs. The one at 0 is empty. */
  lists: Int32Array;
  private listsEnd = 1;
  /** Where each disc's list is, or 0 if it is not kept. */
  private readonly places: Int32Array;
  private readonly nearby: Nearby;

  /** There must be a disc, and every number must be finite. */
  constructor([x, y, stepsX, stepsY, radii]: DiscColumns) {
    const count = (this.count = x.length);
    const block = new Float64Array(6 * count);
    const column = (i: number): Float64Array => block.subarray(i * count, (i + 1) * count);
    [this.x, this.y, this.radius, this.reach] = [x, y, column(0), column(1)];
    [this.stepX, this.stepY, this.moveX, this.moveY] = [column(2), column(3), column(4), column(5)];
    this.lists = new Int32Array(6 * count + 2);
    this.places = new Int32Array(count);
    for (let disc = 0; disc < count; disc++) {
      const radius = (this.radius[disc] = Math.max(radii[disc]!, 0));
      const longer = Math.max(Math.abs(stepsX[disc]!), Math.abs(stepsY[disc]!));
      const excess = longer / NAVIGATION_LIMITS.coordinate;
      const stepX = (this.stepX[disc] = excess > 1 ? stepsX[disc]! / excess : stepsX[disc]!);
      const stepY = (this.stepY[disc] = excess > 1 ? stepsY[disc]! / excess : stepsY[disc]!);
      const bare = radius + Math.sqrt(squared(stepX, stepY)) + SKIN;
      this.reach[disc] = bare + BOX_SLACK * (bare + Math.abs(x[disc]!) + Math.abs(y[disc]!));
    }
    this.nearby = nearbyOf(this);
  }

  /**
   * Where in `lists` the discs are that this one could meet, in no set order. Both are good until the next call. Two discs
   * that overlap at the start pass through each other.
   */
  neighbours(disc: number): number {
    return this.places[disc] || this.findNeighbours(disc);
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

  private findNeighbours(disc: number): number {
    const place = this.listsEnd;
    if (place + this.count >= this.lists.length) {
      const longer = new Int32Array(2 * this.lists.length);
      longer.set(this.lists);
      this.lists = longer;
    }
    const { x, y, radius, reach, lists } = this;
    const atX = x[disc]!;
    const atY = y[disc]!;
    let end = place + 1;
    for (let i = end, last = this.nearby.find(disc, lists, i); i < last; i++) {
      const other = lists[i]!;
      const gap = Math.sqrt(squared(atX - x[other]!, atY - y[other]!));
      // Without a branch, which could not be foretold.
      lists[end] = other;
      end += +(gap >= radius[disc]! + radius[other]!) & +(gap <= reach[disc]! + reach[other]!) & +(other !== disc);
    }
    if ((lists[place] = end - place - 1) <= KEPT_NEIGHBOURS) {
      this.places[disc] = place;
      this.listsEnd = end;
    }
    return place;
  }
}
