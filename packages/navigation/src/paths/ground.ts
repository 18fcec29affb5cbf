import { gapSquared, squared, touches } from '../geometry.js';
import { NAVIGATION_LIMITS } from '../limits.js';
import type { Walls } from '../walls.js';

// Directions 0 to 3 are +x, -x, +y and -y, and 4 to 7 the diagonals. Flipping the lowest bit gives the opposite.
const STEP_X = [1, -1, 0, 0, 1, -1, -1, 1] as const;
const STEP_Y = [0, 0, 1, -1, 1, -1, 1, -1] as const;
export const ALL_OPEN = 0xff;

/** The disc does not fit at the cell's centre. */
const BLOCKED = 1;
/** A wall may pass between the cell's centre and a point in the cell. */
const CUT = 2;
/** The square of half a cell's diagonal. */
const CUT_REACH_SQUARED = 0.5;

export interface Area {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The whole cells that cover the walls, of which there must be one. Undefined if they pass the limits. */
export function areaOf({ count, ax, ay, bx, by }: Walls): Area | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let wall = 0; wall < count; wall++) {
    left = Math.min(left, ax[wall]!, bx[wall]!);
    top = Math.min(top, ay[wall]!, by[wall]!);
    right = Math.max(right, ax[wall]!, bx[wall]!);
    bottom = Math.max(bottom, ay[wall]!, by[wall]!);
  }
  [left, top] = [Math.floor(left), Math.floor(top)];
  const [width, height] = [Math.max(Math.ceil(right) - left, 1), Math.max(Math.ceil(bottom) - top, 1)];
  const fits = Math.max(-left, -top, right, bottom) <= NAVIGATION_LIMITS.coordinate;
  return fits && width * height <= NAVIGATION_LIMITS.cells ? { left, top, width, height } : undefined;
}

export function widened({ left, top, width, height }: Area, margin: number): Area {
  return { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function isIn({ left, top, width, height }: Area, x: number, y: number): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/**
 * Where a disc of one radius can go: a grid of unit cells, row by row, and the moves between their centres. Its area must
 * leave room for the disc to go all round the walls' box.
 */
export class Ground {
  readonly area: Area;
  readonly cells: number;
  /** What each direction adds to a cell's number. */
  readonly offsets: Int32Array;
  /** For each cell, a bit for each direction that is open. */
  readonly links: Uint8Array;
  /** Cells have one number here if a path joins them. */
  readonly regions: Int32Array;
  private readonly walls: Walls;
  private readonly box: Area;
  private readonly radius: number;
  private readonly marks: Uint8Array;

  constructor(walls: Walls, box: Area, area: Area, radius: number) {
    this.walls = walls;
    this.box = box;
    this.area = area;
    this.radius = radius;
    this.cells = area.width * area.height;
    this.offsets = Int32Array.from(STEP_X, (x, direction) => x + STEP_Y[direction]! * area.width);
    this.links = new Uint8Array(this.cells).fill(ALL_OPEN);
    this.marks = new Uint8Array(this.cells);
    this.regions = new Int32Array(this.cells);
    this.closeRim();
    for (let wall = 0; wall < walls.count; wall++) if (!this.closeGridLine(wall)) this.closeAlong(wall);
    this.closeCorners();
    this.numberRegions();
  }

  x(cell: number): number {
    return this.area.left + (cell % this.area.width) + 0.5;
  }

  y(cell: number): number {
    return this.area.top + Math.floor(cell / this.area.width) + 0.5;
  }

  contains(x: number, y: number): boolean {
    return isIn(this.area, x, y);
  }

  /** Whether no path leads from the cell to the open plane beyond the walls. */
  isShutIn(cell: number): boolean {
    return this.regions[cell] !== this.regions[0];
  }

  /** The cell that the point is in, or the nearest to a point outside. A point on a fence is inside it. */
  cellUnder(x: number, y: number): number {
    const { left, top, width, height } = this.area;
    const column = x === this.box.left + this.box.width ? x - 1 : Math.floor(x);
    const row = y === this.box.top + this.box.height ? y - 1 : Math.floor(y);
    return clamp(row - top, 0, height - 1) * width + clamp(column - left, 0, width - 1);
  }

  /** The cell that a point belongs to: its own, or else the nearest that it can see and the disc fits, or else -1. */
  cellOf(x: number, y: number): number {
    if (!this.contains(x, y)) return -1;
    const own = this.cellUnder(x, y);
    if (this.marks[own] === 0) return own;
    const serves = (cell: number): boolean =>
      (this.marks[cell]! & BLOCKED) === 0 && !this.walls.separate(x, y, this.x(cell), this.y(cell));
    if (serves(own)) return own;
    const rings = Math.ceil(this.radius) + 1;
    const servesInBox = (cell: number): boolean => isIn(this.box, this.x(cell), this.y(cell)) && serves(cell);
    const inBox = isIn(this.box, x, y) ? this.nearest(x, y, rings, servesInBox) : -1;
    return inBox >= 0 ? inBox : this.nearest(x, y, rings, serves);
  }

  /** True only if no wall can be between a point and the centre of the cell that an open move from its own leads to. */
  isPlain(x: number, y: number, cell: number, direction: number): boolean {
    const { marks } = this;
    const across = STEP_X[direction]!;
    const down = STEP_Y[direction]! * this.area.width;
    const isMarked = marks[cell]! | marks[cell + across]! | marks[cell + down]! | marks[cell + across + down]!;
    return !isMarked && this.contains(x, y) && this.cellUnder(x, y) === cell;
  }

  /** The nearest cell that passes the test, up to `rings` cells away. Ties go to the first. -1 if there is none. */
  nearest(x: number, y: number, rings: number, passes: (cell: number) => boolean): number {
    const { left, top, width, height } = this.area;
    const middle = this.cellUnder(x, y);
    const [column, row] = [middle % width, Math.floor(middle / width)];
    const outside = squared(x - clamp(x, left, left + width), y - clamp(y, top, top + height));
    let [best, least] = [-1, Infinity];
    const last = Math.min(rings, Math.max(width, height));
    for (let ring = 0; ring <= last && (ring === 0 || outside + squared(ring - 0.5, 0) <= least); ring++) {
      for (let r = Math.max(row - ring, 0); r <= Math.min(row + ring, height - 1); r++) {
        const stride = Math.abs(r - row) === ring ? 1 : 2 * ring;
        for (let c = column - ring; c <= column + ring; c += stride) {
          if (c < 0 || c >= width) continue;
          const cell = r * width + c;
          const gap = squared(left + c + 0.5 - x, top + r + 0.5 - y);
          if ((gap < least || (gap === least && cell < best)) && passes(cell)) [best, least] = [cell, gap];
        }
      }
    }
    return best;
  }

  private closeRim(): void {
    const { width, height } = this.area;
    const close = (column: number, row: number): void => {
      for (let direction = 0; direction < 8; direction++) {
        const [c, r] = [column + STEP_X[direction]!, row + STEP_Y[direction]!];
        if (c < 0 || c >= width || r < 0 || r >= height) this.links[row * width + column]! &= ~(1 << direction);
      }
    };
    for (let column = 0; column < width; column++) for (const row of [0, height - 1]) close(column, row);
    for (let row = 0; row < height; row++) for (const column of [0, width - 1]) close(column, row);
  }

  /**
   * The quick way for a tile map. A wall between cells closes just the moves across it, for a disc that fits in a cell, and
   * cuts no cell. Returns false for any other wall.
   */
  private closeGridLine(wall: number): boolean {
    const { walls, links } = this;
    const { left, top, width } = this.area;
    const x = Math.min(walls.ax[wall]!, walls.bx[wall]!);
    const y = Math.min(walls.ay[wall]!, walls.by[wall]!);
    const endX = Math.max(walls.ax[wall]!, walls.bx[wall]!);
    const endY = Math.max(walls.ay[wall]!, walls.by[wall]!);
    const isWhole = Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(endX) && Number.isInteger(endY);
    if (this.radius > 0.5 || !isWhole || (x === endX) === (y === endY)) return false;
    const isUpright = x === endX;
    const direction = isUpright ? 0 : 2;
    const across = isUpright ? 1 : width;
    const along = isUpright ? width : 1;
    let cell = (y - top) * width + x - left;
    for (let rest = endX - x + endY - y; rest > 0; rest--, cell += along) {
      links[cell - across]! &= ~(1 << direction);
      links[cell]! &= ~(2 << direction);
    }
    return true;
  }

  /** Closes each move that touches the wall, or passes nearer to it than the radius. */
  private closeAlong(wall: number): void {
    const { walls, links, marks, offsets } = this;
    const { left, top, width, height } = this.area;
    const [ax, ay, bx, by] = [walls.ax[wall]!, walls.ay[wall]!, walls.bx[wall]!, walls.by[wall]!];
    const clearance = this.radius * this.radius;
    // A move ends a cell away on each axis; the rest is for rounding.
    const reach = this.radius + 1.125;
    const xAt = (y: number): number => ax + (bx - ax) * clamp((y - ay) / (by - ay), 0, 1);
    const lastRow = Math.min(Math.floor(Math.max(ay, by) + reach - top - 0.5), height - 1);
    for (let row = Math.max(Math.ceil(Math.min(ay, by) - reach - top - 0.5), 0); row <= lastRow; row++) {
      const y = top + row + 0.5;
      const one = ay === by ? ax : xAt(y - reach);
      const other = ay === by ? bx : xAt(y + reach);
      const first = Math.max(Math.ceil(Math.min(one, other) - reach - left - 0.5), 0);
      const last = Math.min(Math.floor(Math.max(one, other) + reach - left - 0.5), width - 1);
      for (let column = first; column <= last; column++) {
        const cell = row * width + column;
        const x = left + column + 0.5;
        const gap = gapSquared(x, y, ax, ay, bx, by);
        const isBlocked = gap < clearance || touches(x, y, x, y, ax, ay, bx, by);
        marks[cell]! |= (isBlocked ? BLOCKED : 0) | (gap <= CUT_REACH_SQUARED ? CUT : 0);
        for (let direction = 0; direction < 8; direction += 2) {
          if ((links[cell]! & (1 << direction)) === 0) continue;
          const toX = x + STEP_X[direction]!;
          const toY = y + STEP_Y[direction]!;
          const isClosed =
            isBlocked ||
            touches(x, y, toX, toY, ax, ay, bx, by) ||
            (clearance > 0 &&
              (gapSquared(toX, toY, ax, ay, bx, by) < clearance ||
                gapSquared(ax, ay, x, y, toX, toY) < clearance ||
                gapSquared(bx, by, x, y, toX, toY) < clearance));
          if (!isClosed) continue;
          links[cell]! &= ~(1 << direction);
          links[cell + offsets[direction]!]! &= ~(2 << direction);
        }
      }
    }
  }

  /** No corner is cut: both diagonals of a square of four cells need all its sides open. */
  private closeCorners(): void {
    const { links } = this;
    const { width, height } = this.area;
    for (let row = 0; row + 1 < height; row++) {
      for (let cell = row * width; cell < (row + 1) * width - 1; cell++) {
        if ((links[cell]! & 0b0101) === 0b0101 && (links[cell + width + 1]! & 0b1010) === 0b1010) continue;
        links[cell]! &= ~(1 << 4);
        links[cell + width + 1]! &= ~(1 << 5);
        links[cell + 1]! &= ~(1 << 6);
        links[cell + width]! &= ~(1 << 7);
      }
    }
  }

  /** A diagonal joins no cells that the four other directions do not. */
  private numberRegions(): void {
    const { links, regions, offsets } = this;
    const stack = new Int32Array(this.cells);
    for (let seed = 0; seed < this.cells; seed++) {
      if (regions[seed] !== 0) continue;
      regions[seed] = seed + 1;
      stack[0] = seed;
      for (let size = 1; size > 0;) {
        const cell = stack[--size]!;
        for (let direction = 0; direction < 4; direction++) {
          const next = cell + offsets[direction]!;
          if ((links[cell]! & (1 << direction)) === 0 || regions[next] !== 0) continue;
          regions[next] = seed + 1;
          stack[size++] = next;
        }
      }
    }
  }
}
