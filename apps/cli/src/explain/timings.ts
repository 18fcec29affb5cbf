import path from 'node:path';
import { aligned } from '../output/columns.js';
import { counted, grouped, located, median, milliseconds, startOf } from '../report.js';
import { quadraticCause, quadraticWarning, type Explanation } from './explanation.js';
import { wrap } from './wrap.js';

const HEADINGS = ['Operator', 'Line', 'Index', 'Form', 'Rows', 'Probes', 'Time'];
const FIRST_NUMBER_COLUMN = HEADINGS.indexOf('Rows');

/** What each kernel cost, and which queries are quadratic. `world` says how many rows there are. */
export function timings({ file, operators, tickMs, rows }: Explanation, world: string, columns: number): string[] {
  const lines: string[] = [];
  const say = (text: string) => lines.push(...wrap('', text, columns));

  const cells = operators.flatMap(({ id, kind, at, measured }) => {
    if (!measured) return [];
    const line = at ? `${at.file === file ? '' : `${path.basename(at.file)}:`}${at.line}` : '';
    const { index = '', form = '', rows, probes, timeMs } = measured;
    return [
      [
        `#${id} ${kind}`,
        line,
        index,
        form,
        rows === undefined ? '' : grouped(rows),
        grouped(probes),
        milliseconds(timeMs),
      ],
    ];
  });
  if (cells.length > 0) lines.push(...aligned([HEADINGS, ...cells], FIRST_NUMBER_COLUMN), '');

  if (tickMs.length === 0) say('No tick ran, so nothing was measured.');
  else
    say(
      `A whole tick takes ${milliseconds(median(tickMs))}: the median of ${counted(tickMs.length, 'tick')}, with ${world}.`,
    );
  if (Object.values(rows).every((count) => count === 0)) say('The world is empty. Give --start to measure a real one.');

  const slow = operators.filter((operator) => quadraticCause(operator) !== undefined);
  if (slow.length === 0) say('No query is quadratic.');
  for (const operator of slow) say(located(operator.at ?? startOf(file), quadraticWarning(quadraticCause(operator)!)));
  return lines;
}
