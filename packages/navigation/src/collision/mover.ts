import { gapSquared, squared } from '../geometry.js';
import type { Walls } from '../walls.js';
import { Contact, SKIN } from './contact.js';
import type { Crowd } from './crowd.js';

/** How many things one move may slide along. */
const MAX_CONTACTS = 4;
/** What rounding may take from a clearance that is only met in passing, or that was too small already. */
const LEEWAY = 1 - 2 ** -30;

const NONE: readonly number[] = [];

/**
 * Moves one disc at a time. Sliding only proposes places: each is granted after a check of its own, on the very numbers
 * that a script will get, so no rounding in a slide can break a guarantee.
 */
export class Mover {
  private readonly crowd: Crowd;
  private readonly walls: Walls;
  private readonly contact = new Contact();
  /** Marks the discs that are known to have no wall in reach. */
  private readonly inTheOpen: Uint8Array;

  constructor(crowd: Crowd, walls: Walls) {
    this.crowd = crowd;
    this.walls = walls;
    this.inTheOpen = new Uint8Array(crowd.count);
  }

  /** Grants as much more of the disc's step as the walls allow, and the others in this list of the crowd's, standing where their moves end. */
  advance(disc: number, others: number): void {
    const { crowd, contact } = this;
    const { moveX, moveY, lists } = crowd;
    const x = crowd.x[disc]!;
    const y = crowd.y[disc]!;
    const stepX = crowd.stepX[disc]!;
    const stepY = crowd.stepY[disc]!;
    let restX = stepX - moveX[disc]!;
    let restY = stepY - moveY[disc]!;
    if (restX === 0 && restY === 0) return;
    const radius = crowd.radius[disc]!;
    const walls = this.wallsNear(disc);
    if (walls.length === 0 && others === 0) {
      moveX[disc] = stepX;
      moveY[disc] = stepY;
      return;
    }
    for (let contacts = 0; contacts < MAX_CONTACTS; contacts++) {
      contact.begin(x + moveX[disc]!, y + moveY[disc]!, restX, restY);
      for (let i = others + lists[others]!; i > others; i--) {
        const other = lists[i]!;
        contact.meetCircle(
          crowd.x[other]! + moveX[other]!,
          crowd.y[other]! + moveY[other]!,
          radius + crowd.radius[other]! + SKIN,
        );
      }
      // A step that only grazes a wall is whole, though it would meet the skin.
      if (contacts === 0 && contact.share === 1 && this.grant(disc, stepX, stepY, walls, others)) return;
      for (const wall of walls) contact.meetWall(this.walls, wall, radius);
      const { share, normalX, normalY } = contact;
      if (share > 0 && !this.grant(disc, moveX[disc]! + share * restX, moveY[disc]! + share * restY, walls, others))
        return;
      const inward = restX * normalX + restY * normalY;
      restX = (1 - share) * (restX - inward * normalX);
      restY = (1 - share) * (restY - inward * normalY);
      if (!(restX * stepX + restY * stepY > 0)) return;
    }
  }

  /** A wall that the disc's centre is on does not hold it. */
  private wallsNear(disc: number): readonly number[] {
    if (this.inTheOpen[disc]) return NONE;
    const x = this.crowd.x[disc]!;
    const y = this.crowd.y[disc]!;
    const reach = this.crowd.reach[disc]!;
    const isClear = this.walls.isPlainlyClear(x - reach, y - reach, x + reach, y + reach);
    const found = isClear ? NONE : this.walls.near(x - reach, y - reach, x + reach, y + reach);
    if (found.length > 0) return found.filter((wall) => !this.walls.touches(wall, x, y, x, y));
    this.inTheOpen[disc] = 1;
    return NONE;
  }

  private grant(disc: number, moveX: number, moveY: number, walls: readonly number[], others: number): boolean {
    const { crowd } = this;
    if (!(squared(moveX, moveY) <= squared(crowd.stepX[disc]!, crowd.stepY[disc]!))) return false;
    const x = crowd.x[disc]! + moveX;
    const y = crowd.y[disc]! + moveY;
    const { lists } = crowd;
    for (let i = others + lists[others]!; i > others; i--) if (!crowd.isClearOf(disc, x, y, lists[i]!)) return false;
    for (const wall of walls) if (!this.passes(disc, x, y, wall)) return false;
    crowd.moveX[disc] = moveX;
    crowd.moveY[disc] = moveY;
    return true;
  }

  /** Whether the disc can go straight from its start to this point. One that overlaps the wall may go no deeper. */
  private passes(disc: number, toX: number, toY: number, wall: number): boolean {
    const { crowd, walls } = this;
    const x = crowd.x[disc]!;
    const y = crowd.y[disc]!;
    const ax = walls.ax[wall]!;
    const ay = walls.ay[wall]!;
    const bx = walls.bx[wall]!;
    const by = walls.by[wall]!;
    const [before, clearance] = [gapSquared(x, y, ax, ay, bx, by), squared(crowd.radius[disc]!, 0)];
    const least = before >= clearance ? clearance : before * LEEWAY;
    return (
      gapSquared(toX, toY, ax, ay, bx, by) >= least &&
      gapSquared(ax, ay, x, y, toX, toY) >= least * LEEWAY &&
      gapSquared(bx, by, x, y, toX, toY) >= least * LEEWAY &&
      !walls.touches(wall, x, y, toX, toY)
    );
  }
}
