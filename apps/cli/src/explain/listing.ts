import { LINE_BREAK, type MeasuredOperator } from '../composition.js';
import { quadraticCause } from './explanation.js';
import { wrap } from './wrap.js';

/** Narrower than this, two columns would wrap most lines of both, so operators go under their lines. */
const SIDE_BY_SIDE_COLUMNS = 140;
const LEGEND = 'Operators run in the order of their numbers, and ← marks what each reads.';
const TAB = '  ';

interface Layout {
  readonly columns: number;
  readonly full: boolean;
}

function operatorLines(operator: MeasuredOperator, { columns, full }: Layout): string[] {
  const { id, kind, text, details, inputs, origins, rewrites } = operator;
  const cause = quadraticCause(operator);
  const lead = `#${id} `;
  const indent = ' '.repeat(lead.length);
  const reads = inputs.length > 0 ? ` ← ${inputs.map((input) => `#${input}`).join(' ')}` : '';
  // Inlined and split into lanes, a plain condition or value says at length what the script beside it says briefly.
  const brief = !full && kind !== 'aggregate' && kind !== 'join' && cause === undefined;
  const room = Math.max(columns - `${lead}${kind}: ${reads}`.length, 1);
  const heading = brief && text.length > room ? `${text.slice(0, room - 1).trimEnd()}…` : text;

  const notes = details.filter((detail) => !brief || indent.length + detail.length <= columns);
  const lines = new Set(origins.flatMap(({ at }) => (at ? [at.line] : [])));
  if (lines.size > 1 && !brief) notes.push(`for lines ${[...lines].sort((a, b) => a - b).join(', ')}`);
  if (rewrites.length > 0) notes.push(`rewrites: ${rewrites.join(', ')}`);
  if (cause !== undefined) notes.push('QUADRATIC: see the warning below');
  return [
    ...wrap(lead, `${kind}: ${heading}${reads}`, columns),
    ...notes.flatMap((note) => wrap(indent, note, columns)),
  ];
}

function fileListing(
  text: string,
  byLine: ReadonlyMap<number, MeasuredOperator[]>,
  { columns, full }: Layout,
): string[] {
  const lines = text.trimEnd().split(LINE_BREAK);
  const numberColumns = String(lines.length).length;
  const beside = columns >= SIDE_BY_SIDE_COLUMNS;
  const margin = beside ? columns >> 1 : numberColumns + 6;
  const script: string[] = [];
  const plan: string[] = [];
  lines.forEach((line, i) => {
    const code = line.replaceAll('\t', TAB).trimEnd();
    const lead = `${String(i + 1).padStart(numberColumns)}  ${' '.repeat(code.length - code.trimStart().length)}`;
    const notes = (byLine.get(i + 1) ?? [])
      .flatMap((operator) => operatorLines(operator, { columns: columns - margin - 2, full }))
      .map((note, row) => (row > 0 ? '│ ' : '├ ') + note);
    if (beside && notes.length > 0) {
      // A line's operators may run on beside the lines below it, until one of those has its own.
      while (script.length < plan.length) script.push('');
      while (plan.length < script.length) plan.push('│');
      plan.push(...notes);
    }
    script.push(...wrap(lead, code.trimStart(), beside ? margin - 1 : columns, 4));
    if (!beside) script.push(...notes.map((note) => ' '.repeat(margin) + note));
  });
  if (!beside) return script;
  const length = Math.max(script.length, plan.length);
  return Array.from({ length }, (_, row) => (script[row] ?? '').padEnd(margin) + (plan[row] ?? '│'));
}

/** Each file of the script, with the plan's operators beside or under the lines that they came from. */
export function listing(
  operators: readonly MeasuredOperator[],
  sources: ReadonlyMap<string, string>,
  layout: Layout,
): string[] {
  const byFile = new Map([...sources.keys()].map((file) => [file, new Map<number, MeasuredOperator[]>()]));
  const unplaced: string[] = [];
  for (const operator of operators) {
    const { at } = operator;
    const byLine = at && byFile.get(at.file);
    if (byLine) byLine.set(at.line, [...(byLine.get(at.line) ?? []), operator]);
    else unplaced.push(...operatorLines(operator, layout));
  }
  const files = [...sources].flatMap(([file, text]) => [file, ...fileListing(text, byFile.get(file)!, layout), '']);
  const legend = layout.full ? LEGEND : `${LEGEND} --full spells out long conditions and values.`;
  return [...files, ...unplaced, ...wrap('', legend, layout.columns, 0), ''];
}
