import { KEY_SLOT, READ_ONLY_SLOT, type RowBatch, type Table, type WorldState } from '@tercio/core/executor';
import type { Positions } from '../settings.js';
import { contains, LEAD, type ZoneMap } from '../zone-map.js';
import type { PacketReader, PacketWriter } from './packet.js';

/** Ascending rows of one table. */
export type Rows = Int32Array;

export function pick(column: Float64Array, rows: Rows): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = column[rows[i]!]!;
  return picked;
}

/** Those of the rows that have, or that lack, a 0 in a column. */
export function whereZero(column: Float64Array, rows: Rows, isZero: boolean): Rows {
  const found = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if ((column[rows[i]!] === 0) === isZero) found[count++] = rows[i]!;
  return found.subarray(0, count);
}

/** One zone's rows. A row's owner follows from its position alone, so it has exactly one at every moment. */
export class Holdings {
  readonly state: WorldState;
  readonly map: ZoneMap;
  readonly zone: number;
  private readonly positions: Positions;
  /** The `y` of a game with one axis. */
  private zeros = new Float64Array();
  /** Room for `border` to work in. */
  private found = new Int32Array();

  constructor(state: WorldState, positions: Positions, map: ZoneMap, zone: number) {
    this.state = state;
    this.positions = positions;
    this.map = map;
    this.zone = zone;
  }

  /** The columns of a table's position, if it has one. They are good until the arena next grows. */
  places(table: Table): readonly [xs: Float64Array, ys: Float64Array] | undefined {
    const { definition, fields } = table.layout;
    const coordinates = this.positions.get(definition.name);
    const [xs, ys] = coordinates?.map(({ field, lane }) => table.view(fields.get(field.name)!.slot + lane)) ?? [];
    if (xs && !ys && this.zeros.length < table.count) this.zeros = new Float64Array(2 * table.count);
    return xs && [xs, ys ?? this.zeros];
  }

  /** The rows that another zone may also hold: the copies, and all that lie near a border or past one. */
  border(table: Table): Rows {
    const places = this.places(table);
    if (!places) return new Int32Array(table.count).map((_, row) => row);
    const [xs, ys] = places;
    const flags = table.view(READ_ONLY_SLOT);
    const { left, right, top, bottom } = this.map.interiors[this.zone]!;
    if (this.found.length < flags.length) this.found = new Int32Array(2 * flags.length);
    const { found } = this;
    let count = 0;
    for (let row = 0; row < flags.length; row++) {
      const x = xs[row]!;
      const y = ys[row]!;
      if (x < left || x >= right || y < top || y >= bottom || flags[row] === 1) found[count++] = row;
    }
    return found.slice(0, count);
  }

  /** Those of the rows that a zone holds, or that it owns. */
  within(table: Table, rows: Rows, zone: number, which: 'halos' | 'areas'): Rows {
    const places = this.places(table);
    if (!places) return which === 'halos' || zone === LEAD ? rows : new Int32Array();
    const [xs, ys] = places;
    const area = this.map[which][zone]!;
    const found = new Int32Array(rows.length);
    let count = 0;
    for (let i = 0; i < rows.length; i++) if (contains(area, xs[rows[i]!]!, ys[rows[i]!]!)) found[count++] = rows[i]!;
    return found.subarray(0, count);
  }

  /** Marks these rows as this zone's own or as copies, by where they are now. */
  reseat(table: Table, rows: Rows): void {
    if (rows.length === 0) return;
    const flags = table.view(READ_ONLY_SLOT);
    let change = rows.length;
    for (let i = 0; i < rows.length; i++) {
      change -= flags[rows[i]!]!;
      flags[rows[i]!] = 1;
    }
    const own = this.within(table, rows, this.zone, 'areas');
    for (let i = 0; i < own.length; i++) flags[own[i]!] = 0;
    table.readOnlyCount += change - own.length;
  }

  /** Writes ascending rows, a column at a time. */
  write(packet: PacketWriter, table: Table, rows: Rows): void {
    const { strings, sets } = this.state;
    packet.column(pick(table.view(KEY_SLOT), rows));
    if (rows.length === 0) return;
    for (const { field, slot, lanes } of table.layout.fields.values()) {
      const first = pick(table.view(slot), rows);
      if (field.type.kind === 'string') packet.json(Array.from(first, (id) => strings.text(id)));
      else if (field.type.kind === 'set') {
        const members = Array.from(first, (handle) => sets.read(handle));
        packet.column(Float64Array.from(members, ({ length }) => length)).column(Float64Array.from(members.flat()));
      } else {
        packet.column(first);
        for (let lane = 1; lane < lanes; lane++) packet.column(pick(table.view(slot + lane), rows));
      }
    }
  }

  /** Reads what `write` wrote, and marks each row by its position. */
  read(packet: PacketReader, table: Table): RowBatch {
    const { strings, sets } = this.state;
    const keys = packet.column();
    if (keys.length === 0) return table.newBatch(0);
    const batch: Float64Array[] = [keys];
    const { definition, fields } = table.layout;
    for (const { field, slot, lanes } of fields.values()) {
      if (field.type.kind === 'string')
        batch[slot] = Float64Array.from(packet.json<string[]>(), (text) => strings.intern(text));
      else if (field.type.kind === 'set') {
        const [sizes, members] = [packet.column(), packet.column()];
        let used = 0;
        batch[slot] = sizes.map((size) => sets.store(members.subarray(used, (used += size))));
      } else for (let lane = 0; lane < lanes; lane++) batch[slot + lane] = packet.column();
    }
    const [xs, ys] =
      this.positions.get(definition.name)?.map(({ field, lane }) => batch[fields.get(field.name)!.slot + lane]!) ?? [];
    const area = this.map.areas[this.zone]!;
    const flags = (batch[READ_ONLY_SLOT] = new Float64Array(keys.length));
    for (let row = 0; row < keys.length; row++)
      flags[row] = (xs ? contains(area, xs[row]!, ys ? ys[row]! : 0) : this.zone === LEAD) ? 0 : 1;
    return batch;
  }
}
