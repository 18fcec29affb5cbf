import { grouped } from '../report.js';

/** JSON has no NaN or infinity, and `null` would read as a reference. These are often the very thing looked for. */
export const toJson = (data: unknown): string =>
  JSON.stringify(data, (_, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? String(value) : value,
  );

/** Lines of cells, in columns. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i]!))
      .join('  ')
      .trimEnd(),
  );
}

export const unlisted = (count: number): string[] =>
  count > 0 ? [`… and ${grouped(count)} more; --all lists them`] : [];
