import { CanvasSource } from 'pixi.js';
import type { Badge, Shape } from '../../interface/description.js';
import { BADGE_ART, MARKS } from '../art/marks.js';
import { paintAt, type Paint } from '../art/pen.js';
import { SCENERY, TOKENS } from '../art/props.js';
import { isSoldier, pictureOf } from '../art/shapes.js';
import { POSES } from '../art/soldiers.js';
import type { Team } from '../teams.js';

const SIDE = 2048;
export const CELLS_ACROSS = 14;

type Cells<Name extends string> = Readonly<Record<Name, number>>;

/** One texture with every picture, each painted when it is first needed. A picture is known by its cell's number. */
export class Atlas {
  readonly source: CanvasSource;
  readonly marks: Cells<keyof typeof MARKS>;
  readonly badges: Cells<Badge>;
  readonly scenery: Cells<keyof typeof SCENERY>;
  private readonly context: CanvasRenderingContext2D;
  private readonly figures = new Map<string, readonly number[]>();
  private readonly fixedCount: number;
  private count = 0;
  private isStale = false;

  constructor() {
    const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
    this.context = canvas.getContext('2d', { willReadFrequently: true })!;
    this.source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true, scaleMode: 'linear' });
    // Cell 0 stands in for whatever finds the atlas full.
    this.add((pen) => TOKENS.dot(pen, { color: '#ffffff', isDark: false }));
    const addAll = <Name extends string>(art: Record<Name, Paint>) =>
      Object.fromEntries(Object.entries<Paint>(art).map(([name, paint]) => [name, this.add(paint)])) as Cells<Name>;
    this.marks = addAll(MARKS);
    this.badges = addAll(BADGE_ART);
    this.scenery = addAll(SCENERY);
    this.fixedCount = this.count;
  }

  /** A cell for each of `POSES`. */
  poses(shape: Shape, team: Team): readonly number[] {
    const name = `${shape} ${team.color} ${team.isDark}`;
    let cells = this.figures.get(name);
    if (!cells) {
      const painted = POSES.slice(0, isSoldier(shape) ? POSES.length : shape === 'banner' ? 3 : 1);
      const own = painted.map((pose) => this.add(pictureOf(shape, team, pose)));
      this.figures.set(name, (cells = POSES.map((_, i) => own[i] ?? own[0]!)));
    }
    return cells;
  }

  /** Frees the figures' cells if most are taken. Call it only when nobody holds one. */
  tidy(): void {
    if (this.count < CELLS_ACROSS ** 2 / 2) return;
    this.figures.clear();
    this.count = this.fixedCount;
  }

  upload(): void {
    if (this.isStale) this.source.update();
    this.isStale = false;
  }

  private add(paint: Paint): number {
    if (this.count === CELLS_ACROSS ** 2) return 0;
    const side = SIDE / CELLS_ACROSS;
    const [x, y] = [(this.count % CELLS_ACROSS) * side, Math.floor(this.count / CELLS_ACROSS) * side];
    this.context.clearRect(x, y, side, side);
    paintAt(this.context, x, y, side, paint);
    this.isStale = true;
    return this.count++;
  }
}
