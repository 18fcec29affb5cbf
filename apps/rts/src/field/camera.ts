export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Place = readonly [x: number, y: number];

/** The furthest view leaves this much of the window to the field. */
const LEAST_FILL = 0.72;
/** At the nearest view, a row of the usual size is this many pixels wide. */
const MOST_ROW_PIXELS = 60;

export const emptyBox = (): Box => ({ left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });

export function include(box: Box, x: number, y: number): void {
  if (x < box.left) box.left = x;
  if (x > box.right) box.right = x;
  if (y < box.top) box.top = y;
  if (y > box.bottom) box.bottom = y;
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Which part of the field is on show. The screen is measured in CSS pixels from the field's top left corner. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit of the field. */
  zoom = 10;
  width = 1;
  height = 1;
  /** Rises whenever the view changes. */
  version = 0;
  private bounds: Box = { left: -50, top: -50, right: 50, bottom: 50 };
  private rowSize = 1;

  resize(width: number, height: number): void {
    [this.width, this.height] = [Math.max(width, 1), Math.max(height, 1)];
    this.moveTo(this.x, this.y);
  }

  confine(bounds: Box, rowSize: number): void {
    [this.bounds, this.rowSize] = [bounds, rowSize];
  }

  /** The zoom at which a box just fits. */
  zoomFor({ left, top, right, bottom }: Box): number {
    return Math.min(this.width / (right - left), this.height / (bottom - top));
  }

  moveTo(x: number, y: number, zoom = this.zoom): void {
    const { left, top, right, bottom } = this.bounds;
    this.zoom = this.limited(zoom);
    this.x = clamp(x, left, right);
    this.y = clamp(y, top, bottom);
    this.version++;
  }

  panBy(screenX: number, screenY: number): void {
    this.moveTo(this.x + screenX / this.zoom, this.y + screenY / this.zoom);
  }

  /** Keeps the place under that point of the screen where it is. */
  zoomBy(factor: number, screenX = this.width / 2, screenY = this.height / 2): void {
    const [x, y] = this.toField(screenX, screenY);
    const zoom = this.limited(this.zoom * factor);
    this.moveTo(x - (screenX - this.width / 2) / zoom, y - (screenY - this.height / 2) / zoom, zoom);
  }

  toField(screenX: number, screenY: number): Place {
    return [this.x + (screenX - this.width / 2) / this.zoom, this.y + (screenY - this.height / 2) / this.zoom];
  }

  toScreen(x: number, y: number): Place {
    return [(x - this.x) * this.zoom + this.width / 2, (y - this.y) * this.zoom + this.height / 2];
  }

  /** What is on show, and a margin round it in units of the field. */
  box(margin = 0): Box {
    const [across, down] = [this.width / 2 / this.zoom + margin, this.height / 2 / this.zoom + margin];
    return { left: this.x - across, top: this.y - down, right: this.x + across, bottom: this.y + down };
  }

  private limited(zoom: number): number {
    const least = this.zoomFor(this.bounds) * LEAST_FILL;
    return clamp(zoom, Math.min(least, MOST_ROW_PIXELS / this.rowSize / 4), MOST_ROW_PIXELS / this.rowSize);
  }
}
