import { changedRows } from './delta.js';
import { matchRows, OWN_LANE, pickRows, type Sight } from './sight.js';

/** Rows that wait for their turn, in a ring by key. */
class Ring {
  keys: number[] = [];
  lastKey = 0;

  take(count: number): number[] {
    const start = Math.max(
      0,
      this.keys.findIndex((key) => key > this.lastKey),
    );
    return Array.from(
      { length: Math.min(count, this.keys.length) },
      (_, i) => this.keys[(start + i) % this.keys.length]!,
    );
  }
}

const SHRINK = 0.9;

/**
 * Chooses which changes go when all would not fit the budget. Removals and globals always go. The viewer's own rows get
 * up to half of the rest, and rows take turns, so none waits for ever.
 */
export class Ration {
  private readonly own = new Ring();
  private readonly others = new Ring();

  /** Returns a sight between `base` and `next` that `encode` makes at most `mostBytes` of, or else one row's worth. */
  fit(base: Sight, next: Sight, wholeBytes: number, mostBytes: number, encode: (sight: Sight) => Uint8Array) {
    const { own, others } = this;
    const froms = next.tables.map((table, i) => matchRows(table.keys, base.tables[i]!.keys));
    [own.keys, others.keys] = [[], []];
    next.tables.forEach((table, i) =>
      changedRows(base.tables[i]!, table, froms[i]!).forEach((isChanged, row) => {
        if (isChanged && table.keys[row]) (table.lanes[OWN_LANE]![row] ? own : others).keys.push(table.keys[row]);
      }),
    );
    for (const { keys } of [own, others]) keys.sort((a, b) => a - b);
    for (let [count, size] = [own.keys.length + others.keys.length, wholeBytes]; ;) {
      count = Math.floor((SHRINK * count * mostBytes) / size);
      const ownTaken = own.take(Math.max(1, count >> 1, count - others.keys.length));
      const othersTaken = others.take(Math.max(1, count - ownTaken.length));
      const chosen = new Set([0, ...ownTaken, ...othersTaken]);
      const tables = next.tables.map((table, i) => {
        const picks: number[] = [];
        froms[i]!.forEach((old, row) =>
          chosen.has(table.keys[row]!) ? picks.push(row) : old >= 0 && picks.push(~old),
        );
        return pickRows(picks, table, base.tables[i]);
      });
      const sight = { tick: next.tick, tables };
      const bytes = encode(sight);
      size = bytes.length;
      if (size > mostBytes && count > 1) continue;
      own.lastKey = ownTaken.at(-1) ?? own.lastKey;
      others.lastKey = othersTaken.at(-1) ?? others.lastKey;
      return { sight, bytes };
    }
  }
}
