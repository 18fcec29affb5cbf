/** To three significant digits, with thousands separated. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function count(value: number): string {
  return value.toLocaleString('en-US');
}

export function duration(timeMs: number): string {
  const rounded = Number(timeMs.toPrecision(3));
  if (Math.abs(rounded) < 1) return `${figure(rounded * 1000)} µs`;
  return Math.abs(rounded) < 1000 ? `${figure(rounded)} ms` : `${figure(rounded / 1000)} s`;
}

/** In powers of 1,000. */
export function size(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = [1e3, 1e6, 1e9].filter((unit) => rounded >= unit).length;
  return `${figure(rounded / 1000 ** power)} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

export function times(ratio: number): string {
  return `${figure(ratio)}x`;
}

/** A Markdown table whose first `textColumns` columns are aligned left, and the rest right. */
export function table(header: readonly string[], rows: readonly (readonly string[])[], textColumns = 1): string {
  const line = (cells: readonly string[]) =>
    `| ${header.map((_, i) => (cells[i] ?? '').replaceAll('|', '\\|').replaceAll(/\s+/g, ' ')).join(' | ')} |`;
  return [header, header.map((_, i) => (i < textColumns ? '---' : '--:')), ...rows].map(line).join('\n');
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
