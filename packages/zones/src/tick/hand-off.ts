import { KEY_SLOT, READ_ONLY_SLOT, search, type Table } from '@tercio/core/executor';
import type { Holdings } from './holdings.js';
import type { PacketReader, PacketWriter } from './packet.js';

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

/**
 * The end of a tick. A row's owner sends it to each zone that holds its new place, however far that is, so one batch
 * both hands rows off and renews the copies. Of a class with no position, only what changed or is new is sent.
 */
export class HandOff {
  private readonly holdings: Holdings;
  private readonly lastKey: number;
  private readonly changing = new Map<Table, number[]>();
  private tables: { table: Table; own: number[]; copies: number[] }[] | undefined;

  /** Make it before the commit. */
  constructor(holdings: Holdings) {
    const { state, map } = (this.holdings = holdings);
    this.lastKey = state.lastKey;
    for (const table of state.tables.values()) {
      const mayChange = table.layout.definition.rules.length > 0 && table.readOnlyCount < table.count && map.count > 1;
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
      const batches = others.map((packet) => holdings.read(packet, table));
      holdings.reseat(table, own);
      const kept = new Set(holdings.within(table, own, holdings.zone, 'halos'));
      const isRenewed = (key: number): boolean => batches.some(([keys]) => search(keys!, 0, keys!.length, key) >= 0);
      const stale = copies.filter((row) => !isRenewed(table.at(KEY_SLOT, row)));
      table.delete([...stale, ...own.filter((row) => !kept.has(row))].sort((a, b) => a - b));
      for (const batch of batches) table.insert(batch);
    }
  }

  private sort(table: Table): { table: Table; own: number[]; copies: number[] } {
    const flags = table.view(READ_ONLY_SLOT);
    const changed = this.changing.get(table);
    if (!changed) {
      const rows = this.holdings.border(table);
      return { table, own: rows.filter((row) => flags[row] === 0), copies: rows.filter((row) => flags[row] === 1) };
    }
    const own = changed.map((key) => table.find(key)).filter((row) => row >= 0);
    let born = table.count;
    while (born > 0 && table.at(KEY_SLOT, born - 1) > this.lastKey) born--;
    while (born < table.count) own.push(born++);
    return { table, own, copies: [] };
  }
}
