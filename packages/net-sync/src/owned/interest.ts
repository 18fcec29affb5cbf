import { NET_LIMITS } from '../limits.js';
import type { Box, Point } from './messages.js';

/** Edges lie on multiples of this share of the reach, so that a box need not move in every tick. */
const GRAIN = 1 / 8;
/** Points share a box until it is this many reaches across. */
const SPREAD = 2;

const widened = (box: Box, [x, y]: Point): Box => [
  Math.min(box[0], x),
  Math.min(box[1], y),
  Math.max(box[2], x),
  Math.max(box[3], y),
];
const across = (box: Box): number => Math.max(box[2] - box[0], box[3] - box[1]);
const finite = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value));

/** A few boxes that hold all within `reach` of any point, on each axis. A scout far from its army gets its own. */
export function boxesRound(points: readonly Point[], reach: number): Box[] {
  const boxes: Box[] = [];
  for (const point of points) {
    const sizes = boxes.map((box) => across(widened(box, point)));
    const least = Math.min(...sizes);
    if (least > SPREAD * reach && boxes.length < NET_LIMITS.interestBoxes) boxes.push([...point, ...point]);
    else boxes[sizes.indexOf(least)] = widened(boxes[sizes.indexOf(least)]!, point);
  }
  const grain = GRAIN * reach;
  const below = (value: number): number => finite(Math.floor((value - reach) / grain) * grain);
  const above = (value: number): number => finite(Math.ceil((value + reach) / grain) * grain);
  return boxes.map(([left, top, right, bottom]) => [below(left), below(top), above(right), above(bottom)]);
}
