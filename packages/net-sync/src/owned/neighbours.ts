import { TercioError, type Snapshot, type World, type WorldData } from '@tercio/core';
import { Violation } from '../wire/bytes.js';
import type { GameCodec, RowData, Sighting } from './codec.js';
import { KEYS_PER_BLOCK, LAST_BLOCK } from './description.js';
import type { Keyed } from './messages.js';

export function byClass(rows: Iterable<Pick<Sighting, 'class' | 'row'>>): Record<string, RowData[]> {
  const data = new Map<string, RowData[]>();
  for (const { class: name, row } of rows) if (!data.get(name)?.push(row)) data.set(name, [row]);
  return Object.fromEntries(data);
}

/**
 * Other owners' rows. Each is run on from its owner's last word in a scratch world, whose effects, spawns and events go
 * nowhere: the owner sends the real ones. A prediction starts afresh in every tick, so a new word corrects it.
 */
export class Neighbours {
  private readonly scratch: World;
  private readonly codec: GameCodec;
  private readonly mostTicks: number;
  private readonly sightings = new Map<number, Sighting>();

  constructor(scratch: World, codec: GameCodec, mostTicks: number) {
    this.scratch = scratch;
    this.codec = codec;
    this.mostTicks = mostTicks;
    scratch.setFaultPolicy('keep');
  }

  get keys(): Iterable<number> {
    return this.sightings.keys();
  }

  /** Returns its class, if the row was known. */
  forget(key: number): string | undefined {
    const name = this.sightings.get(key)?.class;
    this.sightings.delete(key);
    return name;
  }

  /** Throws a `Violation` if no world could hold the data. */
  check(data: WorldData): void {
    try {
      this.scratch.put(data, { readOnly: true });
    } catch (error) {
      throw error instanceof TercioError && error.problem.code === 'data' ? new Violation(error.message) : error;
    }
  }

  /** Takes all of these rows, or throws a `Violation` and takes none. */
  hear(rows: readonly Keyed[]): void {
    const sightings = rows.map((row) => this.codec.decodeRow(row));
    const changeling = sightings.find(({ class: name, row }) => (this.sightings.get(row.key)?.class ?? name) !== name);
    if (changeling) throw new Violation(`The row with the key ${changeling.row.key} has changed its class.`);
    this.check(byClass(sightings));
    for (const sighting of sightings) this.sightings.set(sighting.row.key, sighting);
  }

  /**
   * The rows as they should be at the start of `tick`, and how many ticks that took. `own` stands still meanwhile. A row
   * that the prediction removes is given as it was last heard of, since only its owner can remove it.
   */
  predict(tick: number, scenery: Snapshot, own: WorldData): { rows: Record<string, RowData[]>; ticks: number } {
    const { scratch } = this;
    const all = [...this.sightings.values()];
    const startOf = (sighting: Sighting): number =>
      sighting.isResting ? tick : Math.max(sighting.tick, tick - this.mostTicks);
    const first = all.reduce((least, sighting) => Math.min(least, startOf(sighting)), tick);
    // Predicted spawns get keys that no owner's row will ever have.
    scratch.restore({ ...scenery, tick: Math.max(0, first), lastKey: (LAST_BLOCK + 1) * KEYS_PER_BLOCK });
    if (first === tick) return { rows: byClass(all), ticks: 0 };
    scratch.put(own, { readOnly: true });
    scratch.put(byClass(all.filter((sighting) => startOf(sighting) > first)), { readOnly: true });
    const predicted = new Map<number, RowData>();
    for (let now = first; now < tick; now++) {
      const starting = all.filter((sighting) => startOf(sighting) === now);
      if (starting.length > 0) scratch.put(byClass(starting));
      scratch.step();
    }
    const state = scratch.dump({ fromKey: KEYS_PER_BLOCK });
    for (const { name } of this.codec.classes) for (const row of state[name] as RowData[]) predicted.set(row.key, row);
    const rows = all.map((sighting) => ({ ...sighting, row: predicted.get(sighting.row.key) ?? sighting.row }));
    return { rows: byClass(rows), ticks: tick - first };
  }

  close(): void {
    this.scratch.close();
  }
}
