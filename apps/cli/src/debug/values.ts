import type { DataValue, Type } from '@tercio/core';
import { grouped } from '../report.js';

/** A value much as SGL writes it. A row is its class and key. Only the first `most` members of a set are shown. */
export function spell(value: DataValue, type: Type, most: number): string {
  switch (type.kind) {
    case 'vec2':
    case 'vec3':
      return `(${(value as readonly number[]).join(', ')})`;
    case 'set':
    case 'list': {
      const items = value as readonly DataValue[];
      const shown = items.slice(0, most).map((item) => spell(item, type.element, most));
      const text = [...shown, ...(items.length > most ? [`and ${grouped(items.length - most)} more`] : [])].join(', ');
      return type.kind === 'set' ? `{${text}}` : `[${text}]`;
    }
    case 'ref':
      return value === null ? 'null' : `${type.class} ${String(value)}`;
    case 'string':
      return JSON.stringify(value);
    default:
      return String(value);
  }
}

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
