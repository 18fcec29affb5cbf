import type { FieldSnapshot, TableSnapshot } from '@tercio/core';
import { findRow } from './sight.js';

/** Where each row's members begin, and then where the last one's end. */
export function startsOf(sizes: Float64Array): Int32Array {
  const starts = new Int32Array(sizes.length + 1);
  for (let row = 0; row < sizes.length; row++) starts[row + 1] = starts[row]! + sizes[row]!;
  return starts;
}

/** The rows of a table that have these keys, which are ascending, with only the fields that are wanted. */
export function excerptOf(
  table: TableSnapshot,
  keys: Float64Array,
  isWanted: (field: string) => boolean,
): TableSnapshot {
  const rows: number[] = [];
  for (const key of table.keys.length > 0 ? keys : []) {
    const row = findRow(table.keys, key);
    if (row >= 0) rows.push(row);
  }
  const pick = (lane: Float64Array): Float64Array => new Float64Array(rows.map((row) => lane[row]!));
  const pickField = (field: FieldSnapshot): FieldSnapshot => {
    const [{ elements }, lanes] = [field, field.lanes.map(pick)];
    if (!elements) return { ...field, lanes };
    const starts = startsOf(field.lanes[0]!);
    const members = rows.flatMap((row) => [...elements.subarray(starts[row], starts[row + 1])]);
    return { ...field, lanes, elements: new Float64Array(members) };
  };
  const fields = table.fields.filter(({ name }) => isWanted(name)).map(pickField);
  return { name: table.name, global: table.global, keys: pick(table.keys), fields };
}
