import { diskFiles, findPath, gameFiles } from '../composition.js';
import type { GameFlags } from '../input/game.js';
import { refuse, startOf, type Terminal } from '../report.js';

export interface PathFlags extends Pick<GameFlags, 'solid'> {
  readonly radius?: number;
  readonly json?: boolean;
}

type Cell = readonly [x: number, y: number];

/** Prints the length of a shortest path between two cells, and then each cell on it. */
export function path(
  file: string,
  from: Cell,
  to: Cell,
  { solid, radius, json }: PathFlags,
  { stdout, stderr }: Terminal,
): void {
  const map = gameFiles.openMap(diskFiles, file, solid);
  for (const warning of map.warnings) stderr.write(`${warning}\n`);
  const { left, top, width, height } = map.bounds;
  if (!map.contains(...from))
    refuse(
      startOf(file),
      `The start ${from.join(' ')} is off the map, whose cells go from ${left} ${top} to ${left + width - 1} ${top + height - 1}.`,
    );
  if (map.isBlocked(...from)) refuse(startOf(file), `The start ${from.join(' ')} is a blocked cell.`);

  const { length, points, reachesGoal } = findPath(
    map.walls(),
    [from[0] + 0.5, from[1] + 0.5],
    [to[0] + 0.5, to[1] + 0.5],
    radius,
  );
  const cells = points.map((point) => point.map(Math.floor));
  const lines = cells.map((cell) => cell.join(' '));
  if (lines[0] !== from.join(' '))
    refuse(startOf(file), `The start ${from.join(' ')} is too near a wall. The nearest cell with room is ${lines[0]}.`);
  // A disc that does not fit in the goal's own cell stops beside it.
  const arrives = reachesGoal && lines.at(-1) === to.join(' ');
  if (json) return void stdout.write(`${JSON.stringify({ length, reachesGoal: arrives, path: cells })}\n`);
  if (!arrives)
    stderr.write(`No path leads to ${to.join(' ')}. This one ends at the nearest cell that can be reached.\n`);
  stdout.write(`length ${Number(length.toFixed(5))}\n${lines.join('\n')}\n`);
}
