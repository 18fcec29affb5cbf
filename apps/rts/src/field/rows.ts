// Draws the rows of a class that stand at one place: near, as figures, or far, as dots.
import { FEET, SPAN } from './art/pen.js';
import type { Box } from './camera.js';
import { amountOf } from './columns.js';
import type { Atlas } from './gpu/atlas.js';
import type { Dots } from './gpu/dots.js';
import { PLAIN, tint } from './gpu/lens.js';
import type { Sprites } from './gpu/sprites.js';
import type { Layer } from './layer.js';

/** How rows are marked, by entity. */
export interface Marks {
  readonly selected: Uint8Array;
  /** Whether so few are selected that each can show its health, even when whole. */
  readonly isFew: boolean;
  /** A tint for each highlighted row, while there are any. */
  readonly lit: Uint32Array | undefined;
}

export interface Sheet {
  readonly atlas: Atlas;
  readonly under: Sprites;
  readonly standing: Sprites;
  readonly over: Sprites;
  readonly view: Box;
  readonly zoom: number;
  readonly alpha: number;
  readonly time: number;
}

const LEAST_BAR_PIXELS = 8;
/** What cannot be selected is a landmark, and is never drawn smaller than this. */
const LEAST_LANDMARK_PIXELS = 15;
const FLASH_SECONDS = 0.18;
const STRIKE_SECONDS = 0.3;
const STEPS_A_SECOND = 6;
const DIMMED = tint(0x9098a8, 0.4);
const SELECTED = tint(0xffffff, 0.95);
const SELECTED_FILL = tint(0xffffff, 0.3);
const BAR_BACK = tint(0x10131a, 0.85);
const [WELL, HURT, DYING] = [tint(0xc8f7c0), tint(0xffd34d), tint(0xff4d45)];

export function drawFigures(layer: Layer, { selected, isFew, lit }: Marks, sheet: Sheet): void {
  const { atlas, under, standing, over, view, zoom, alpha, time } = sheet;
  const { look, dresses, dress, component } = layer;
  const { fromX, fromY, x, y, size, angle, flip, health, fullHealth, hurtAt, struckAt } = layer.floats;
  const pixel = 1 / zoom;
  const leastSize = look.selectable ? 0 : LEAST_LANDMARK_PIXELS * pixel;
  for (const entity of layer.shown) {
    const across = x[entity]! - fromX[entity]!;
    const down = y[entity]! - fromY[entity]!;
    const atX = fromX[entity]! + across * alpha;
    const atY = fromY[entity]! + down * alpha;
    const width = Math.max(size[entity]!, leastSize);
    const radius = look.radius === undefined ? 0 : amountOf(component, look.radius, entity);
    const reach = Math.max(width * SPAN, radius);
    if (atX < view.left - reach || atX > view.right + reach || atY < view.top - reach || atY > view.bottom + reach)
      continue;

    const style = dresses[dress[entity]!]!;
    const cells = (style.cells ??= atlas.poses(style.shape, style.team));
    const isDimmed = lit !== undefined && lit[entity] === 0;
    const color = isDimmed ? DIMMED : cells[0] === 0 ? tint(style.rgb) : PLAIN;
    const flash = Math.max(0, Math.min(1, 1 - (time - hurtAt[entity]!) / FLASH_SECONDS)) * 0.6;
    const side = width * SPAN;
    const squash = style.isUpright ? 0.62 : 1;
    if (radius > 0) {
      under.circle(atX, atY, radius, radius * 2, tint(style.rgb, 0.12));
      under.circle(atX, atY, radius, Math.max(2 * pixel, radius * 0.015), tint(style.rgb, 0.75));
    }
    if (lit?.[entity]) under.circle(atX, atY, width * 0.8, width, lit[entity], squash);
    // A selected row's ring would cover its light.
    if (selected[entity] && !lit) {
      if (style.isUpright) under.circle(atX, atY, width * 0.62, width, SELECTED_FILL, squash);
      under.circle(
        atX,
        atY,
        width * (style.isUpright ? 0.62 : 0.8),
        Math.max(1.2 * pixel, width * 0.07),
        SELECTED,
        squash,
      );
      if (style.isSoldier && width * zoom > 18) {
        const [tipX, tipY] = [Math.cos(angle[entity]!), Math.sin(angle[entity]!) * squash];
        const [tip, turn] = [width * 0.42, Math.atan2(tipY, tipX)];
        under.add(atlas.marks.chevron, atX + tipX * width * 0.7, atY + tipY * width * 0.7, tip, tip, SELECTED, turn);
      }
    }

    if (style.isUpright) {
      const stride = time * STEPS_A_SECOND + entity * 0.37;
      const isWalking = style.isSoldier ? Math.abs(across) + Math.abs(down) > width * 0.04 : style.shape === 'banner';
      const isStriking = time - struckAt[entity]! < STRIKE_SECONDS;
      const pose = isStriking ? 3 : isWalking ? 1 + ((style.isSoldier ? stride : stride / 2) & 1) : 0;
      const hop = isWalking && style.isSoldier ? Math.abs(Math.sin(stride * Math.PI)) * 0.025 : 0;
      standing.add(cells[pose]!, atX, atY, side * flip[entity]!, side, color, 0, FEET + hop, flash);
    } else {
      standing.add(cells[0]!, atX, atY, side, side, color, style.shape === 'dart' ? angle[entity]! : 0, 0.5, flash);
    }

    if (isDimmed) continue;
    const top = atY - width * (style.isSoldier ? 1.72 : style.isUpright ? 2 : 0.75);
    if (style.badge) over.add(atlas.badges[style.badge], atX, top - width * 0.4, width * 0.85, width * 0.85);
    const share = Math.max(0, Math.min(1, health[entity]! / fullHealth[entity]!));
    const isTold = look.selectable ? share < 1 || (isFew && selected[entity]) : share > 0 && share < 1;
    if (!look.health || !isTold || width * zoom < LEAST_BAR_PIXELS || Number.isNaN(share)) continue;
    const [length, thickness] = [width * 0.7, Math.max(2 * pixel, width * 0.075)];
    over.bar(atX, top, length + 2 * pixel, thickness + 2 * pixel, BAR_BACK);
    const fill = !look.selectable || share > 0.6 ? WELL : share > 0.3 ? HURT : DYING;
    over.bar(atX - (length * (1 - share)) / 2, top, length * share, thickness, fill);
  }
}

export function drawDots(layer: Layer, { selected, lit }: Marks, dots: Dots): void {
  const { fromX, fromY, x, y, size } = layer.floats;
  const { dress, dresses } = layer;
  const tints = dresses.map(({ rgb, badge }) => tint(rgb, lit ? 0.22 : badge === 'flag' ? 0.55 : 1));
  // A selected dot is nearly white, and keeps a little of its colour.
  const chosen = dresses.map(({ rgb }) => tint(((rgb >> 2) & 0x3f3f3f) + 0xc0c0c0));
  for (const entity of layer.shown) {
    const place = dress[entity]!;
    const color = lit ? lit[entity] || tints[place]! : selected[entity] ? chosen[place]! : tints[place]!;
    const width = dresses[place]!.team.isDark ? -size[entity]! : size[entity]!;
    dots.add(fromX[entity]!, fromY[entity]!, x[entity]!, y[entity]!, width, color);
  }
}

export function countIn({ shown, floats: { x, y } }: Layer, { left, top, right, bottom }: Box): number {
  let count = 0;
  for (const entity of shown)
    if (x[entity]! > left && x[entity]! < right && y[entity]! > top && y[entity]! < bottom) count++;
  return count;
}
