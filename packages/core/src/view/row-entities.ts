import { search } from '../math/order.js';
import type { RowIdentity } from './api.js';

/** The rows of one class in key order, in arrays that may be longer than `count`. Entity 0 is none. */
class Rows {
  count = 0;
  keys = new Float64Array();
  entities = new Uint32Array();
  readonly identities: RowIdentity[] = [];

  reset(keys: Float64Array): void {
    if (keys.length > this.keys.length) {
      this.keys = new Float64Array(2 * keys.length);
      this.entities = new Uint32Array(2 * keys.length);
    }
    this.count = keys.length;
    this.keys.set(keys);
  }
}

/** Decides which entity stands for which row of a class. Its two sets of buffers take turns. */
export class RowEntities {
  shown = new Rows();
  private next = new Rows();
  private hasForgotten = false;

  entityOf(key: number): number {
    const { keys, entities, count } = this.shown;
    const row = search(keys, 0, count, key);
    return row < 0 ? 0 : entities[row]!;
  }

  /** Leaves a shown row with no entity, so that the next match treats it as new. */
  forget(key: number): void {
    const { keys, entities, count } = this.shown;
    entities[search(keys, 0, count, key)] = 0;
    this.hasForgotten = true;
  }

  /**
   * Passes each entity on to its row among `keys`, and adds those that have none to `gone`. `shown` is as it was
   * until `advance`.
   */
  match(keys: Float64Array, identify: ((key: number) => RowIdentity) | undefined, gone: number[]): void {
    const { shown, next } = this;
    next.reset(keys);
    if (identify) for (let row = 0; row < keys.length; row++) next.identities[row] = identify(keys[row]!);
    const { keys: oldKeys, entities: oldEntities, count: oldCount } = shown;
    const { entities } = next;
    let displaced: Map<RowIdentity, number> | undefined;

    function release(oldRow: number): void {
      const entity = oldEntities[oldRow]!;
      const identity = shown.identities[oldRow];
      if (entity === 0) return;
      if (identity === undefined || displaced?.has(identity)) gone.push(entity);
      else (displaced ??= new Map()).set(identity, entity);
    }

    let old = 0;
    for (let row = 0; row < keys.length; row++) {
      const key = keys[row]!;
      while (old < oldCount && oldKeys[old]! < key) release(old++);
      const stays =
        old < oldCount && oldKeys[old] === key && (!identify || shown.identities[old] === next.identities[row]);
      entities[row] = stays ? oldEntities[old++]! : 0;
    }
    while (old < oldCount) release(old++);
    if (!displaced) return;
    for (let row = 0; row < keys.length; row++) {
      if (entities[row] !== 0) continue;
      entities[row] = displaced.get(next.identities[row]) ?? 0;
      displaced.delete(next.identities[row]);
    }
    for (const entity of displaced.values()) gone.push(entity);
  }

  /** Shows the rows that were matched. An entity that has lost its key since then is not theirs any more. */
  advance(keyOfEntity: Float64Array): void {
    const { entities, count } = this.next;
    if (this.hasForgotten)
      for (let row = 0; row < count; row++) if (keyOfEntity[entities[row]!] === 0) entities[row] = 0;
    this.hasForgotten = false;
    [this.shown, this.next] = [this.next, this.shown];
  }
}
