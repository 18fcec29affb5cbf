import { KEY_SLOT, type Table } from '@tercio/core/executor';
import type { Holdings } from './holdings.js';
import type { PacketReader, PacketWriter } from './packet.js';
import { except, joinBatches, NO_ROWS, union, type Rows } from './rows.js';

/** The keys of the own rows whose rules change them. Call it before the commit. */
function changingKeys(table: Table): number[] {
  const isChanging = new Uint8Array(table.count);
  for (const { slot, nextSlot, lanes } of table.layout.fields.values()) {
    for (let lane = 0; nextSlot !== undefined && lane < lanes; lane++) {
      const [now, next] = [table.view(slot + lane), table.view(nextSlot + lane)];
      for (let row = 0; row < now.length; row++) if (now[row] !== next[row]) isChanging[row] = 1;
    }
  }
  return Array.from(table.view(KEY_SLOT).filter((_, row) => isChanging[row] === 1));
}

/** A table's rows that may be sent, and its copies, which go unless they are renewed. */
interface Sorted {
  readonly table: Table;
  readonly own: Rows;
  readonly copies: Rows;
}

/**
 * The end of a tick. A row's owner sends it to each zone that holds its new place, however far that is, so one batch
 * both hands rows off and renews the copies. Of a class with no position, only what changed or is new is sent.
 */
export class HandOff {
  private readonly holdings: Holdings;
  private readonly lastKey: number;
  private readonly changing = new Map<Table, number[]>();
  private tables: Sorted[] | undefined;

  /** Make it before the commit. */
  constructor(holdings: Holdings) {
    const { state, map } = (this.holdings = holdings);
    this.lastKey = state.lastKey;
    for (const table of state.tables.values()) {
      const mayChange =
        table.layout.definition.rules.length > 0 && table.readOnlyRows.length < table.count && map.count > 1;
      if (!holdings.places(table)) this.changing.set(table, mayChange ? changingKeys(table) : []);
    }
  }

  /** Call it after the commit. */
  write(packet: PacketWriter, zone: number): void {
    const { holdings } = this;
    if (zone === holdings.zone) return;
    this.tables ??= [...holdings.state.tables.values()].map((table) => this.sort(table));
    for (const { table, own } of this.tables) holdings.write(packet, table, holdings.within(table, own, zone, 'halos'));
  }

  read(packets: readonly PacketReader[]): void {
    const { holdings } = this;
    const others = packets.filter((_, zone) => zone !== holdings.zone);
    for (const { table, own, copies } of this.tables ?? []) {
      const arrived = others.map((packet) => holdings.read(packet, table)).reduce(joinBatches);
      const handed = holdings.beyond(table, own, 'areas');
      for (const row of handed) table.setReadOnly(row, true);
      table.splice(union(copies, holdings.beyond(table, handed, 'halos')), arrived);
    }
  }

  private sort(table: Table): Sorted {
    const changed = this.changing.get(table);
    const copies = table.readOnlyRows;
    if (!changed) return { table, own: except(this.holdings.border(table), copies), copies };
    const own = changed.map((key) => table.find(key)).filter((row) => row >= 0);
    let born = table.count;
    while (born > 0 && table.at(KEY_SLOT, born - 1) > this.lastKey) born--;
    while (born < table.count) own.push(born++);
    return { table, own: Int32Array.from(own), copies: NO_ROWS };
  }
}
