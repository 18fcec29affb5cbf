import type { Snapshot } from '@tercio/core';
import { MAX_BUS_MESSAGE_BYTES, type Bus } from '@tercio/core/network';
import type { Positions } from '../settings.js';

interface WhereaboutsOptions {
  readonly bus: Bus;
  readonly subject: string;
  readonly zone: number;
  readonly positions: Positions;
  readonly ownerField: string;
  readonly signal: AbortSignal;
}

/** A message is little-endian 32-bit words: the zone, and then each player who has rows there and how many. */
const WORD_BYTES = 4;

/** How many rows each player has in each zone that serves clients. Zones repeat it, so a lost message only delays a move. */
export class Whereabouts {
  private readonly options: WhereaboutsOptions;
  /** By zone, and then by player. */
  private readonly counts = new Map<number, Map<number, number>>();

  constructor(options: WhereaboutsOptions) {
    const { bus, subject, signal } = (this.options = options);
    const stop = bus.subscribe(subject, (bytes) => this.hear(bytes));
    signal.addEventListener('abort', stop);
  }

  homeOf(player: number): number {
    let home = this.options.zone;
    let most = this.counts.get(home)?.get(player) ?? 0;
    for (const [zone, counts] of this.counts) {
      const count = counts.get(player) ?? 0;
      if (count > most) [home, most] = [zone, count];
    }
    return home;
  }

  /** Counts this zone's own rows of those who `isPlayer`, and tells the others. */
  count({ tables }: Snapshot, isPlayer: (player: number) => boolean): void {
    const { bus, subject, zone, positions, ownerField } = this.options;
    const counts = new Map<number, number>();
    for (const { name, fields, readOnly } of tables) {
      const owners = fields.find((field) => field.name === ownerField && field.type.kind === 'int')?.lanes[0];
      if (!owners || !positions.has(name)) continue;
      // A player's rows often lie together, and a run of them costs one look in the map.
      for (let row = 0; row < owners.length;) {
        const owner = owners[row]!;
        let own = 0;
        for (; row < owners.length && owners[row] === owner; row++) own += 1 - (readOnly?.[row] ?? 0);
        if (own > 0 && isPlayer(owner)) counts.set(owner, (counts.get(owner) ?? 0) + own);
      }
    }
    this.counts.set(zone, counts);
    const words = Int32Array.from([zone, ...[...counts].flat()]);
    bus.publish(subject, new Uint8Array(words.buffer, 0, Math.min(words.byteLength, MAX_BUS_MESSAGE_BYTES)));
  }

  private hear(bytes: Uint8Array): void {
    const words = new Int32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / WORD_BYTES));
    const zone = words[0];
    if (zone === undefined || zone === this.options.zone) return;
    const counts = new Map<number, number>();
    for (let i = 1; i + 1 < words.length; i += 2) counts.set(words[i]!, words[i + 1]!);
    this.counts.set(zone, counts);
  }
}
