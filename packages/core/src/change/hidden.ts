// How the hidden fields of behaviors and triggers meet a new program.
import { readHiddenName } from '../expand/names.js';
import type { Field } from '../program/program.js';
import type { Type } from '../program/types.js';
import type { FieldSnapshot } from '../snapshot/snapshot.js';
import { convert, type Columns, type Conversion, type Misfit } from './convert.js';

type Named = { readonly name: string };

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}

const ownerOf = ({ name }: Named): string => readHiddenName(name).owner;
const conditionOf = ({ name }: Named): string => readHiddenName(name).condition ?? '';

/** Hidden fields, less the triggers', by the name of their behavior. */
export function byBehavior<Item extends Named>(fields: readonly Item[]): Map<string, Item[]> {
  const own = fields.filter((field) => !conditionOf(field));
  return groupBy(own, ownerOf);
}

/**
 * The saved memory of each trigger. It goes by the condition, so that adding or moving one trigger sets off no other.
 * Those left over are taken to have been edited, where a script has as many of them as it had.
 */
export function matchTriggers(saved: readonly FieldSnapshot[], declared: readonly Field[]): Map<Field, FieldSnapshot> {
  const matches = new Map<Field, FieldSnapshot>();
  const unmatched = new Set(saved.filter(conditionOf));
  for (const keyOf of [(field: Named) => `${ownerOf(field)} ${conditionOf(field)}`, conditionOf, ownerOf]) {
    const olds = groupBy([...unmatched], keyOf);
    const waiting = declared.filter((field) => conditionOf(field) && !matches.has(field));
    for (const [key, fields] of groupBy(waiting, keyOf)) {
      const candidates = olds.get(key) ?? [];
      if (keyOf === ownerOf && candidates.length !== fields.length) continue;
      candidates.slice(0, fields.length).forEach((old, i) => {
        matches.set(fields[i]!, old);
        unmatched.delete(old);
      });
    }
  }
  return matches;
}

/** Converts the rows that are chosen, and gives the others zeros. */
function convertRows(old: FieldSnapshot, isChosen: (row: number) => boolean, to: Type, conversion: Conversion) {
  const first = old.lanes[0]!;
  const rows = [...first.keys()].filter(isChosen);
  let [owner, end] = [-1, 0];
  const elements = old.elements?.filter((_, i) => {
    while (i >= end) end += first[++owner]!;
    return isChosen(owner);
  });
  const lanes = old.lanes.map((lane) => Float64Array.from(rows, (row) => lane[row]!));
  const result: Columns | Misfit = convert({ ...old, lanes, elements }, to, conversion);
  if ('reason' in result) return result;
  const spread = result.lanes.map((values) => {
    const lane = new Float64Array(first.length);
    rows.forEach((row, i) => (lane[row] = values[i]!));
    return lane;
  });
  return { ...result, lanes: spread };
}

/**
 * A behavior's place and kept values go on together or not at all. Undefined if it has another shape now, and a misfit if
 * a row has yet to read a value that cannot be carried over.
 */
export function carryBehavior(
  saved: readonly FieldSnapshot[],
  declared: readonly Field[],
  conversion: Conversion,
): Map<Field, Columns> | Misfit | undefined {
  const olds = new Map(saved.map((field) => [field.name, field]));
  const place = saved.find(({ name }) => readHiddenName(name).isPlace);
  if (place && !declared.some(({ name }) => name === place.name)) return undefined;
  const carried = new Map<Field, Columns>();
  let misfit: Misfit | undefined;
  for (const field of declared) {
    const old = olds.get(field.name);
    if (!old) continue;
    let result: Columns | Misfit = convert(old, field.type, conversion);
    if ('reason' in result) {
      const { places } = readHiddenName(field.name);
      if (!place || !places || 'reason' in convertRows(old, () => false, field.type, conversion)) return undefined;
      result = convertRows(old, (row) => places.includes(place.lanes[0]![row]!), field.type, conversion);
    }
    if ('reason' in result) misfit ??= result;
    else carried.set(field, result);
  }
  return misfit ?? carried;
}
