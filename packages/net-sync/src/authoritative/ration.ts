import type { PatchWriter } from './patch-writer.js';
import { OWN_WORD, type Sheet, type Shown } from './sheet.js';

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

  /**
   * Fills `mixed` with rows of `base` and `next`, such that `encode` makes at most `mostBytes` of it or else one row's
   * worth, and returns those bytes.
   */
  fit(
    writer: PatchWriter,
    [base, next, mixed]: readonly [Shown, Shown, Shown],
    wholeBytes: number,
    mostBytes: number,
    encode: (shown: Shown) => Uint8Array,
  ): Uint8Array {
    const { own, others } = this;
    const [changed, owned] = [new Set<number>(), new Set<number>()];
    const froms = next.sheets.map((sheet, i) => {
      writer.compare(base.sheets[i]!, sheet);
      const { keys, starts, words, count } = sheet;
      for (let row = 0; row < count; row++) {
        if (writer.changed[row] && keys[row]) changed.add(keys[row]!);
        if (words[starts[row]! + OWN_WORD]) owned.add(keys[row]!);
      }
      return writer.from.slice(0, count);
    });
    [own.keys, others.keys] = [[], []];
    for (const key of Float64Array.from(changed).sort()) (owned.has(key) ? own : others).keys.push(key);
    for (let [count, size] = [own.keys.length + others.keys.length, wholeBytes]; ;) {
      count = Math.floor((SHRINK * count * mostBytes) / size);
      const ownTaken = own.take(Math.max(1, count >> 1, count - others.keys.length));
      const othersTaken = others.take(Math.max(1, count - ownTaken.length));
      const chosen = new Set([0, ...ownTaken, ...othersTaken]);
      mixed.sheets.forEach((sheet, i) => mix(sheet, base.sheets[i]!, next.sheets[i]!, froms[i]!, chosen));
      const bytes = encode(mixed);
      size = bytes.length;
      if (size > mostBytes && count > 1) continue;
      own.lastKey = ownTaken.at(-1) ?? own.lastKey;
      others.lastKey = othersTaken.at(-1) ?? others.lastKey;
      return bytes;
    }
  }
}

function mix(mixed: Sheet, base: Sheet, next: Sheet, from: Int32Array, chosen: ReadonlySet<number>): void {
  let count = 0;
  mixed.resize(next.count);
  for (let row = 0; row < next.count; row++) {
    if (chosen.has(next.keys[row]!)) mixed.copyRow(count++, next, row);
    else if (from[row]! >= 0) mixed.copyRow(count++, base, from[row]!);
  }
  mixed.resize(count);
}
