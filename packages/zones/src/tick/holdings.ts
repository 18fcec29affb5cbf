import { KEY_SLOT, READ_ONLY_SLOT, type RowBatch, type Table, type WorldState } from '@tercio/core/executor';
import type { Positions } from '../settings.js';
import { contains, LEAD, type ZoneMap } from '../zone-map.js';
import type { PacketReader, PacketWriter } from './packet.js';
import { except, inside, NO_ROWS, outside, pick, type Rows } from './rows.js';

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

  /** The rows that another zone may also hold: all that lie near a border or past one, as every copy does. */
  border(table: Table): Rows {
    const places = this.places(table);
    if (!places) return new Int32Array(table.count).map((_, row) => row);
    if (this.found.length < table.count) this.found = new Int32Array(2 * table.count);
    return outside(this.map.interiors[this.zone]!, ...places, this.found);
  }

  /** Those of the rows that a zone holds, or that it owns. */
  within(table: Table, rows: Rows, zone: number, which: 'halos' | 'areas'): Rows {
    const places = this.places(table);
    if (places) return inside(this.map[which][zone]!, ...places, rows);
    return which === 'halos' || zone === LEAD ? rows : NO_ROWS;
  }

  /** Those of the rows that this zone does not hold, or does not own. */
  beyond(table: Table, rows: Rows, which: 'halos' | 'areas'): Rows {
    return except(rows, this.within(table, rows, this.zone, which));
  }

  /** Writes ascending rows, a column at a time. */
  write(packet: PacketWriter, table: Table, rows: Rows): void {
    const { strings, sets } = this.state;
    packet.column(table.view(KEY_SLOT), rows);
    if (rows.length === 0) return;
    for (const { field, slot, lanes } of table.layout.fields.values()) {
      const stored = () => pick(table.view(slot), rows);
      if (field.type.kind === 'string') packet.json(Array.from(stored(), (id) => strings.text(id)));
      else if (field.type.kind === 'set') {
        const members = Array.from(stored(), (handle) => sets.read(handle));
        packet.column(Float64Array.from(members, ({ length }) => length)).column(Float64Array.from(members.flat()));
      } else for (let lane = 0; lane < lanes; lane++) packet.column(table.view(slot + lane), rows);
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
