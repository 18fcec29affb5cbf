import wrapAnsi from 'wrap-ansi';

/** Wraps at spaces. The text follows `lead`, and lines after the first hang `hang` columns further in. */
export function wrap(lead: string, text: string, columns: number, hang = 2): string[] {
  if (lead.length + text.length <= columns) return [lead + text];
  // However deep the indentation, half the columns are left for text.
  const head = lead.slice(0, columns >> 1);
  const indent = ' '.repeat(head.length + hang);
  const lines = wrapAnsi(text, columns - indent.length, { hard: true }).split('\n');
  return lines.map((line, i) => (i === 0 ? head : indent) + line);
}
