import { KEY_SLOT, type Contribution, type EffectStore, type Table, type WorldState } from '@tercio/core/executor';
import type { Crossing } from '../reach/plan.js';
import type { Holdings } from './holdings.js';
import type { PacketReader, PacketWriter, Trade, Trading } from './packet.js';
import { whereNonZero, type Rows } from './rows.js';

/** Zones number their strings differently, so a string effect's one value travels as text. */
type Given = Contribution & { readonly text?: string };

function write(packet: PacketWriter, { strings }: WorldState, table: Table, store: EffectStore, rows: Rows): void {
  const { effect, countSlot, slot, lanes } = store.layout;
  packet.column(table.view(KEY_SLOT), rows);
  if (rows.length === 0) return;
  if (store.isColumnar) {
    packet.column(table.view(countSlot), rows);
    for (let lane = 0; lane < lanes; lane++) packet.column(table.view(slot + lane), rows);
    return;
  }
  const withText = (given: Contribution): Given =>
    effect.type.kind === 'string' ? { ...given, text: strings.text(given.values[0] as number) } : given;
  packet.column(new Float64Array()).json(Array.from(rows, (row) => withText(store.contribution(row)!)));
}

function merge(packet: PacketReader, { strings }: WorldState, table: Table, store: EffectStore): void {
  const keys = packet.column();
  if (keys.length === 0) return;
  const counts = packet.column();
  if (counts.length === 0) {
    packet.json<Given[]>().forEach(({ text, ...given }, i) => {
      store.merge(table.find(keys[i]!), text === undefined ? given : { ...given, values: [strings.intern(text)] });
    });
    return;
  }
  const lanes = Array.from({ length: store.layout.lanes }, () => packet.column());
  for (let i = 0; i < keys.length; i++) {
    const value = lanes.length === 1 ? lanes[0]![i]! : lanes.map((lane) => lane[i]!);
    store.give(table.find(keys[i]!), value, undefined, counts[i]);
  }
}

/** Sends what was given to each border row to its owner, or to all who hold it, and takes in what others gave. */
export function* tradeEffects(holdings: Holdings, crossings: readonly Crossing[], trade: Trade): Trading {
  const { state } = holdings;
  const borders = new Map<Table, Rows>();
  const effects = crossings.map(({ class: name, effect, isRead }) => {
    const table = state.tables.get(name)!;
    const store = state.effect(table, effect);
    if (isRead && !borders.has(table)) borders.set(table, holdings.border(table));
    const rows = isRead ? borders.get(table)! : table.readOnlyRows;
    return { table, store, isRead, rows: whereNonZero(table.view(store.layout.countSlot), rows) };
  });
  const packets = yield* trade((packet, zone) => {
    if (zone === holdings.zone) return;
    for (const { table, store, isRead, rows } of effects)
      write(packet, state, table, store, holdings.within(table, rows, zone, isRead ? 'halos' : 'areas'));
  });
  for (const [zone, packet] of packets.entries())
    if (zone !== holdings.zone) for (const { table, store } of effects) merge(packet, state, table, store);
}
