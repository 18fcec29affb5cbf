import type { Point } from '../frame/chart.js';
import { duration, times } from '../frame/format.js';
import { CONTENDERS, type ContenderName } from '../trials/contenders.js';
import type { Cell, Heat } from '../trials/heat.js';

export function labelOf(contender: ContenderName): string {
  return CONTENDERS[contender].label;
}

/** The median tick, or why there is none. */
export function medianText(cell: Cell | undefined): string {
  if (!cell) return '';
  if (cell.status === 'measured') return duration(cell.medianMs);
  return cell.status === 'skipped'
    ? `skipped (about ${duration(Number(cell.predictedMs.toPrecision(1)))})`
    : '**failed**';
}

/** Our time against another's. A loss is in bold. */
export function verdict(oursMs: number | undefined, theirsMs: number | undefined): string {
  if (oursMs === undefined || theirsMs === undefined) return '';
  return oursMs <= theirsMs ? `${times(theirsMs / oursMs)} faster` : `**${times(oursMs / theirsMs)} slower**`;
}

/** A line for each contender, through the cells to which `place` gives a height. */
export function linesOf(
  heats: readonly Heat[],
  contenders: readonly ContenderName[],
  place: (cell: Cell) => Omit<Point, 'x'> | undefined,
): Record<string, Point[]> {
  const line = (contender: ContenderName) =>
    heats.flatMap(({ rows, cells }) => {
      const point = cells[contender] && place(cells[contender]);
      return point ? [{ x: rows, ...point }] : [];
    });
  return Object.fromEntries(contenders.map((contender) => [labelOf(contender), line(contender)]));
}
