// What the origin sees of the square from -1 to 1. In the quarter that faces along x, a direction is a slope `y / x` from
// -1 to 1, and a wall's nearness `1 / x` is a straight line in the slope. So the outline is the upper envelope of lines.
import type { Point, Wall } from './walls.js';

/** From one slope to another, the nearness is `level + tilt * slope`. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly level: number;
  readonly tilt: number;
}

const SQUARE: Stretch = { from: -1, to: 1, level: 1, tilt: 0 };
/** Corners nearer than this are one. */
const SAME_CORNER = 1e-12;

const turnLeft = ([x, y]: Point): Point => [-y, x];
const turnRight = ([x, y]: Point): Point => [y, -x];

/** The wall as it shows in the quarter, if it does. */
function stretchOf({ a, b }: Wall): Stretch | undefined {
  const turn = a[0] * b[1] - a[1] * b[0];
  const [first, last] = turn > 0 ? [a, b] : [b, a];
  const slope = ([x, y]: Point, behind: number): number => (x > 0 ? y / x : behind);
  const [from, to] = [Math.max(-1, slope(first, -1)), Math.min(1, slope(last, 1))];
  if (turn === 0 || (a[0] <= 0 && b[0] <= 0) || !(from < to)) return undefined;
  return { from, to, level: (b[1] - a[1]) / turn, tilt: (a[0] - b[0]) / turn };
}

function raise(envelope: readonly Stretch[], wall: Stretch): Stretch[] {
  const raised: Stretch[] = [];
  const add = ({ level, tilt }: Stretch, from: number, to: number): void => {
    if (!(from < to)) return;
    const previous = raised.at(-1);
    if (previous?.level === level && previous.tilt === tilt) from = raised.pop()!.from;
    raised.push({ from, to, level, tilt });
  };
  for (const old of envelope) {
    let [from, to] = [Math.max(old.from, wall.from), Math.min(old.to, wall.to)];
    const [gain, gainTilt] = [wall.level - old.level, wall.tilt - old.tilt];
    if (gainTilt > 0) from = Math.max(from, -gain / gainTilt);
    else if (gainTilt < 0) to = Math.min(to, -gain / gainTilt);
    if (from < to && (gainTilt !== 0 || gain > 0)) {
      add(old, old.from, from);
      add(wall, from, to);
      add(old, to, old.to);
    } else add(old, old.from, old.to);
  }
  return raised;
}

/** The corners, anticlockwise. It is quickest if near walls come first. */
export function outline(walls: readonly Wall[]): Point[] {
  const corners: Point[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const envelope = walls.flatMap((wall) => stretchOf(wall) ?? []).reduce(raise, [SQUARE]);
    for (const { from, to, level, tilt } of envelope) {
      for (const slope of [from, to]) {
        const nearness = Math.max(1, level + tilt * slope);
        let corner: Point = [1 / nearness, slope / nearness];
        for (let turn = 0; turn < quarter; turn++) corner = turnLeft(corner);
        corners.push(corner);
      }
    }
    walls = walls.map(({ a, b }) => ({ a: turnRight(a), b: turnRight(b) }));
  }
  return corners.filter(([x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length]!;
    return Math.abs(nextX - x) + Math.abs(nextY - y) > SAME_CORNER;
  });
}
