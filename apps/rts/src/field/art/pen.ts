export const INK = '#171a21';

/** A picture is a square of this many strokes of the pen, in which a row of size 1 is 50 wide. */
const PICTURE = 120;
/** The side of a picture, in sizes of its row. */
export const SPAN = PICTURE / 50;
/** How far down the picture the feet of an upright figure are. Flat pictures are centred. */
export const FEET = 0.82;

export type Paint = (pen: Pen) => void;

/** Draws outlined shapes. Paths are spelled as in SVG. */
export class Pen {
  readonly context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
    context.lineJoin = context.lineCap = 'round';
  }

  shape(path: string | Path2D, fill: string | CanvasGradient, outline = 3): void {
    const { context } = this;
    const traced = new Path2D(path);
    if (outline > 0) this.stroke(traced, INK, outline * 2);
    context.fillStyle = fill;
    context.fill(traced);
  }

  /** A shape with no outline. */
  patch(path: string, fill: string): void {
    this.shape(path, fill, 0);
  }

  oval(x: number, y: number, across: number, down: number, fill: string | CanvasGradient, outline = 0): void {
    const path = new Path2D();
    path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    this.shape(path, fill, outline);
  }

  line(path: string, color: string, width: number, outline = 0): void {
    if (outline > 0) this.stroke(new Path2D(path), INK, width + outline * 2);
    this.stroke(new Path2D(path), color, width);
  }

  glow(x: number, y: number, radius: number, color: string): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, color);
    gradient.addColorStop(1, `${color.slice(0, 7)}00`);
    this.oval(x, y, radius, radius, gradient);
  }

  /** Draws about another origin, turned clockwise. */
  at(x: number, y: number, degrees: number, draw: () => void, scale = 1): void {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate((degrees * Math.PI) / 180);
    context.scale(scale, scale);
    draw();
    context.restore();
  }

  private stroke(path: Path2D, color: string, width: number): void {
    const { context } = this;
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke(path);
  }
}

/** Paints one picture into a square of a canvas. */
export function paintAt(context: CanvasRenderingContext2D, x: number, y: number, side: number, paint: Paint): void {
  context.save();
  context.translate(x + side / 2, y + side / 2);
  context.scale(side / PICTURE, side / PICTURE);
  context.beginPath();
  context.rect(1 - PICTURE / 2, 1 - PICTURE / 2, PICTURE - 2, PICTURE - 2);
  context.clip();
  paint(new Pen(context));
  context.restore();
}

/** Moves the origin from the middle of the picture to the feet. */
export const upright =
  (paint: Paint): Paint =>
  (pen) =>
    pen.at(0, (FEET - 0.5) * PICTURE, 0, () => paint(pen));
