import { squared } from '../geometry.js';
import type { Walls } from '../walls.js';

/** A disc stops this far short of what it meets, so that rounding cannot leave it inside. */
export const SKIN = 2 ** -20;
/** A move that heads in by less than this share of its length is sliding along, but for rounding. */
const GRAZE = 2 ** -40;

/** The first thing that a point meets on a straight move. */
export class Contact {
  /** The share of the move that comes before it; 1 if it meets nothing. */
  share = 1;
  /** The unit vector that points out of what it met. */
  normalX = 0;
  normalY = 0;
  private x = 0;
  private y = 0;
  private moveX = 0;
  private moveY = 0;
  private length = 0;

  begin(x: number, y: number, moveX: number, moveY: number): void {
    this.share = 1;
    this.x = x;
    this.y = y;
    this.moveX = moveX;
    this.moveY = moveY;
    this.length = Math.sqrt(squared(moveX, moveY));
  }

  /** A point that is inside already meets the circle at once, unless it is on its way out. */
  meetCircle(centreX: number, centreY: number, radius: number): void {
    const { moveX, moveY, length } = this;
    const x = this.x - centreX;
    const y = this.y - centreY;
    const ahead = -(x * moveX + y * moveY) / length;
    if (!(ahead > GRAZE * radius)) return;
    const aside = (x * moveY - y * moveX) / length;
    const share = Math.max(ahead - Math.sqrt(radius * radius - aside * aside), 0) / length;
    if (!(share <= this.share)) return;
    const outX = x + share * moveX;
    const outY = y + share * moveY;
    const size = Math.sqrt(squared(outX, outY));
    this.note(share, outX / size, outY / size);
  }

  meetWall(walls: Walls, wall: number, radius: number): void {
    const { moveX, moveY } = this;
    const ax = walls.ax[wall]!;
    const ay = walls.ay[wall]!;
    // With a thinner skin than the faces have, the joint of two walls in line does not catch a sliding disc.
    this.meetCircle(ax, ay, radius + SKIN / 2);
    this.meetCircle(walls.bx[wall]!, walls.by[wall]!, radius + SKIN / 2);
    const length = Math.sqrt(squared(walls.bx[wall]! - ax, walls.by[wall]! - ay));
    const alongX = (walls.bx[wall]! - ax) / length;
    const alongY = (walls.by[wall]! - ay) / length;
    const height = (this.y - ay) * alongX - (this.x - ax) * alongY;
    const side = Math.sign(height);
    const approach = side * (moveX * alongY - moveY * alongX);
    if (!(approach > GRAZE * this.length)) return;
    const share = Math.max(Math.abs(height) - radius - SKIN, 0) / approach;
    const along = (this.x + share * moveX - ax) * alongX + (this.y + share * moveY - ay) * alongY;
    if (along >= 0 && along <= length) this.note(share, -side * alongY, side * alongX);
  }

  /** Of two at once, the one that opposes the move most. So the order in which things are met changes nothing. */
  private note(share: number, normalX: number, normalY: number): void {
    const { moveX, moveY } = this;
    const tie = normalX * moveX + normalY * moveY - (this.normalX * moveX + this.normalY * moveY);
    if (
      Number.isNaN(share + tie) ||
      !((share - this.share || tie || normalX - this.normalX || normalY - this.normalY) < 0)
    )
      return;
    this.share = share;
    this.normalX = normalX;
    this.normalY = normalY;
  }
}
