import { LINE_BREAK, type Source } from '../text/source.js';
import { counted, refuse } from '../report.js';
import { GameMap } from './game-map.js';

const OPEN = '.GS';
/** Water is blocked, as it is for anything that starts on land. */
const BLOCKED = '@OTW';

/** Reads `type octile`, `height`, `width` and `map`, and then a line of characters for each row. */
export function readMovingAi({ file, text }: Source): GameMap {
  const lines = text
    .split(LINE_BREAK)
    .map((line, i) => ({ text: line.trim(), at: { file, line: i + 1, column: Math.max(line.search(/\S/), 0) + 1 } }))
    .filter((line) => line.text !== '');
  const end = lines.at(-1)?.at ?? { file, line: 1, column: 1 };
  const header = new Map<string, string>();
  let next = 0;
  for (; lines[next]?.text.toLowerCase() !== 'map'; next++) {
    const { text: line, at } =
      lines[next] ?? refuse(end, 'Expected "type octile", "height N", "width N" and "map", each on a line.');
    const [, name, value] = /^(type(?=\s+octile$)|(?:height|width)(?=\s+\d+$))\s+(.*)$/.exec(line.toLowerCase()) ?? [];
    if (!name)
      refuse(
        at,
        `Expected "type octile", "height N", "width N" or "map", but got ${JSON.stringify(line.slice(0, 30))}.`,
      );
    if (header.has(name)) refuse(at, `The ${name} is given twice.`);
    header.set(name, value!);
  }
  const { at } = lines[next]!;
  const size = (name: string): number =>
    Number(header.get(name) ?? refuse(at, `Expected "${name} N" before this line.`));
  const [height, width] = [size('height'), size('width')];
  const map = new GameMap({ left: 0, top: 0, width, height }, at);
  const rows = lines.slice(next + 1);
  if (rows.length !== height)
    refuse(rows[height]?.at ?? end, `The height is ${height}, but the map has ${counted(rows.length, 'row')}.`);
  rows.forEach(({ text: row, at }, y) => {
    for (let x = 0; x < row.length; x++) {
      if (BLOCKED.includes(row[x]!)) map.block(x, y);
      else if (!OPEN.includes(row[x]!)) {
        const got = JSON.stringify(String.fromCodePoint(row.codePointAt(x)!));
        refuse(
          { ...at, column: at.column + x },
          `Expected one of ${OPEN} for open ground or ${BLOCKED} for a blocked cell, but got ${got}.`,
        );
      }
    }
    if (row.length !== width) refuse(at, `The width is ${width}, but this row has ${counted(row.length, 'cell')}.`);
  });
  return map;
}
