import { NET_LIMITS } from '../limits.js';
import type { Brood, OriginName } from './origin-names.js';

/** Names one row on one machine for as long as it lives, whatever rollbacks do to its key. It is no key itself. */
export type RowId = number;

const MIN_SWEEP_SIZE = 1024;

/**
 * Gives rows their ids. A row's id is its first key unless another row has had that, so only rows that were shifted or
 * are unconfirmed take any memory.
 */
export class RowIds {
  /** Rows that have been predicted and not confirmed, which includes those that a rollback has taken away for now. */
  private readonly predicted = new Map<OriginName, { readonly id: RowId; tick: number }>();
  private readonly idsByKey = new Map<number, RowId>();
  private readonly keysById = new Map<RowId, number>();
  /** Keys up to this one are confirmed. */
  private settledKey: number;
  /** Numbers up to this one have been somebody's id. */
  private spentKey: number;
  private lastSpare = 0;
  private sweepAtSize = MIN_SWEEP_SIZE;

  constructor(lastKey: number) {
    this.settledKey = this.spentKey = lastKey;
  }

  idOf(key: number): RowId {
    return this.idsByKey.get(key) ?? key;
  }

  /** The key that the row has now, or had when it was removed. Nothing if a rollback took the row away. */
  keyOf(id: RowId): number | undefined {
    return this.keysById.get(id) ?? (id > 0 && id <= this.settledKey && !this.idsByKey.has(id) ? id : undefined);
  }

  isSettled(key: number): boolean {
    return key <= this.settledKey;
  }

  add({ tick, firstKey, names }: Brood): void {
    names.forEach((name, i) => {
      const key = firstKey + i;
      const entry = this.predicted.get(name) ?? { id: key > this.spentKey ? key : --this.lastSpare, tick };
      entry.tick = tick;
      this.predicted.set(name, entry);
      this.spentKey = Math.max(this.spentKey, key);
      this.pair(key, entry.id);
    });
  }

  remove({ firstKey, names }: Brood): void {
    for (let key = firstKey; key < firstKey + names.length; key++) this.unpair(key);
  }

  confirm({ firstKey, names }: Brood): void {
    names.forEach((name, i) => {
      this.predicted.delete(name);
      if (this.idOf(firstKey + i) === firstKey + i) this.unpair(firstKey + i);
    });
    this.settledKey = firstKey + names.length - 1;
  }

  /** Frees what belongs to predictions that did not come true, and to confirmed rows that are gone. */
  sweep(confirmedTick: number, isAlive: (key: number) => boolean): void {
    if (this.idsByKey.size + this.predicted.size < this.sweepAtSize) return;
    for (const [name, { tick }] of this.predicted)
      if (confirmedTick - tick > NET_LIMITS.originTicks) this.predicted.delete(name);
    for (const [key, id] of this.idsByKey) {
      if (!this.isSettled(key) || isAlive(key)) continue;
      this.keysById.delete(id);
      this.idsByKey.delete(key);
    }
    this.sweepAtSize = Math.max(MIN_SWEEP_SIZE, 2 * (this.idsByKey.size + this.predicted.size));
  }

  /**
   * Goes on from a confirmed state that came from elsewhere, once every prediction has been removed. `nameOf` knows the
   * origins of its recent rows, so those that were predicted here keep their ids.
   */
  jump(lastKey: number, nameOf: (key: number) => OriginName | undefined, recentFrom: number): void {
    const adopt = (key: number): void => {
      const name = nameOf(key) ?? 0;
      const id = this.predicted.get(name)?.id ?? (key > this.spentKey ? key : --this.lastSpare);
      this.predicted.delete(name);
      if (id !== key) this.pair(key, id);
    };
    const spent = Math.min(lastKey, this.spentKey);
    for (let key = this.settledKey + 1; key <= spent; key++) adopt(key);
    for (let key = Math.max(spent + 1, recentFrom); key <= lastKey; key++) adopt(key);
    for (const key of this.idsByKey.keys()) if (key > lastKey) this.unpair(key);
    this.settledKey = lastKey;
    this.spentKey = Math.max(this.spentKey, lastKey);
  }

  private pair(key: number, id: RowId): void {
    this.idsByKey.set(key, id);
    this.keysById.set(id, key);
  }

  private unpair(key: number): void {
    this.keysById.delete(this.idOf(key));
    this.idsByKey.delete(key);
  }
}
