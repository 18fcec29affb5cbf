/** Lines of cells, in columns. Those from `firstNumberColumn` on are set to the right. */
export function aligned(rows: readonly (readonly string[])[], firstNumberColumn = Infinity): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  const pad = (cell: string, i: number) =>
    i < firstNumberColumn ? cell.padEnd(widths[i]!) : cell.padStart(widths[i]!);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
