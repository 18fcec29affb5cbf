// A zone's snapshot has the game's own schema: its rows, and read-only copies of others.
import { laneCount, TercioError, type FieldSnapshot, type Snapshot, type TableSnapshot } from '@tercio/core';
import type { ZonePlan } from '../reach/plan.js';
import { contains, LEAD, placesIn, type ZoneMap } from '../zone-map.js';

/** A row of one of several tables of a class. */
type Pick = readonly [source: number, row: number];

/** `stringsBefore` is how far each source's strings are moved along. */
function pickRows(sources: readonly TableSnapshot[], picks: readonly Pick[], stringsBefore = [0]): TableSnapshot {
  function column(of: (table: TableSnapshot) => Float64Array): Float64Array {
    const [columns, picked] = [sources.map(of), new Float64Array(picks.length)];
    for (let i = 0; i < picks.length; i++) picked[i] = columns[picks[i]![0]]![picks[i]![1]]!;
    return picked;
  }
  const { name, global } = sources[0]!;
  const fields = sources[0]!.fields.map(({ name, type, lanes: model }, place): FieldSnapshot => {
    const lanes = model.map((_, lane) => column(({ fields }) => fields[place]!.lanes[lane]!));
    if (type.kind === 'string')
      return { name, type, lanes: [lanes[0]!.map((id, i) => id + stringsBefore[picks[i]![0]]!)] };
    if (type.kind !== 'set') return { name, type, lanes };
    const starts = column(({ fields }) => {
      let used = 0;
      return fields[place]!.lanes[0]!.map((size) => (used += size) - size);
    });
    const elements = new Float64Array(lanes[0]!.reduce((total, size) => total + size, 0));
    lanes[0]!.reduce((filled, size, i) => {
      elements.set(sources[picks[i]![0]]!.fields[place]!.elements!.subarray(starts[i], starts[i]! + size), filled);
      return filled + size;
    }, 0);
    return { name, type, lanes, elements };
  });
  return { name, global, keys: column(({ keys }) => keys), fields };
}

/** What one zone holds of a whole world. */
export function zonePart(whole: Snapshot, { positions }: ZonePlan, map: ZoneMap, zone: number): Snapshot {
  const tables = whole.tables.map((table): TableSnapshot => {
    const coordinates = positions.get(table.name);
    if (!coordinates) return { ...table, readOnly: new Uint8Array(table.keys.length).fill(Number(zone !== LEAD)) };
    const [xs, ys] = placesIn(whole, table.name, coordinates);
    const rows = [...xs.keys()].filter((row) => contains(map.halos[zone]!, xs[row]!, ys[row]!));
    const readOnly = Uint8Array.from(rows, (row) => Number(!contains(map.areas[zone]!, xs[row]!, ys[row]!)));
    return {
      ...pickRows(
        [table],
        rows.map((row) => [0, row]),
      ),
      readOnly,
    };
  });
  return { ...whole, tables };
}

/** The rows that the zones own, at one tick. Its strings may repeat, so restore it before taking a hash. */
export function joinParts(parts: readonly Snapshot[]): Snapshot {
  let strings = 0;
  const stringsBefore = parts.map((part) => (strings += part.strings.length) - part.strings.length);
  const tables = parts[0]!.tables.map((_, place) => {
    const sources = parts.map(({ tables }) => tables[place]!);
    const picks = sources.flatMap(({ keys, readOnly }, zone) =>
      [...keys.keys()].filter((row) => !readOnly?.[row]).map((row): Pick => [zone, row]),
    );
    const keyOf = ([zone, row]: Pick): number => sources[zone]!.keys[row]!;
    const table = pickRows(
      sources,
      picks.sort((a, b) => keyOf(a) - keyOf(b)),
      stringsBefore,
    );
    const twice = table.keys.find((key, row) => key === table.keys[row - 1]);
    if (twice === undefined) return table;
    throw new TercioError(`Two zones own the ${table.name} with key ${twice}.`, { code: 'snapshot' });
  });
  return { ...parts[0]!, strings: parts.flatMap((part) => part.strings), tables };
}

/** With the hidden fields that a zone's program adds. They hold nothing from one tick to the next. */
export function widen(snapshot: Snapshot, { program }: ZonePlan, zone: number): Snapshot {
  const tables = program.classes.map(({ name, global, fields }, place): TableSnapshot => {
    const readOnly = Uint8Array.of(Number(zone !== LEAD));
    const table = snapshot.tables[place] ?? { name, global, keys: new Float64Array(1), readOnly, fields: [] };
    const zeros = new Float64Array(table.keys.length);
    const added = fields.slice(table.fields.length).map(({ name, type }) => {
      return { name, type, lanes: new Array<Float64Array>(laneCount(type)).fill(zeros) };
    });
    return { ...table, fields: [...table.fields, ...added] };
  });
  return { ...snapshot, tables };
}

export function narrow(snapshot: Snapshot, { game }: ZonePlan, fingerprint: string): Snapshot {
  const tables = game.classes.map(({ fields }, place) => {
    const table = snapshot.tables[place]!;
    return { ...table, fields: table.fields.slice(0, fields.length) };
  });
  return { ...snapshot, fingerprint, tables };
}
