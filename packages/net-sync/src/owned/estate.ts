import type { Seat } from '../hosting/reception.js';
import { NET_LIMITS } from '../limits.js';
import { Violation } from '../wire/bytes.js';
import { KEYS_PER_BLOCK } from './description.js';
import type { Keyed, Parcel, Turn } from './messages.js';

const OVERHEAD_BYTES = 64;
const sizeOf = (bytes: Uint8Array | undefined): number => (bytes ? OVERHEAD_BYTES + bytes.length : 0);
const sizeOfAll = (items: readonly Keyed[]): number => items.reduce((total, { bytes }) => total + sizeOf(bytes), 0);

export const blockOf = (key: number): number => Math.floor(key / KEYS_PER_BLOCK);

/** What a relay holds for one seat: its rows as last published, and the effects that they have yet to have. */
export class Estate {
  readonly seat: Seat;
  readonly blocks = new Set<number>();
  readonly rows = new Map<number, Uint8Array>();
  /** Those after `applied`, in order. */
  readonly parcels: Parcel[] = [];
  turns = 0;
  applied = 0;
  private rowBytes = 0;
  private parcelBytes = 0;

  constructor(seat: Seat) {
    this.seat = seat;
  }

  get isSwamped(): boolean {
    return this.parcelBytes > NET_LIMITS.effectBytes * (this.seat.link ? 4 : 1);
  }

  post(effects: readonly Keyed[]): void {
    this.parcels.push({ serial: this.applied + this.parcels.length + 1, effects });
    this.parcelBytes += sizeOfAll(effects);
  }

  /** Records a turn, or throws a `Violation` before anyone else has heard of it. */
  take({ number, applied, rows, removed, effects, events }: Turn): void {
    if (number !== this.turns + 1) throw new Violation(`Expected turn ${this.turns + 1}, but got ${number}.`);
    if (applied < this.applied || applied > this.applied + this.parcels.length)
      throw new Violation(`A client claims to have had parcel ${applied}, which was not due.`);
    if (this.seat.player === 0 && effects.length + events.length > 0)
      throw new Violation('A spectator may only watch.');
    const stolen = [...rows.map(({ key }) => key), ...removed].find((key) => !this.blocks.has(blockOf(key)));
    if (stolen !== undefined) throw new Violation(`The key ${stolen} is not this client's.`);
    for (const { key, bytes } of rows) this.keep(key, bytes);
    for (const key of removed) this.keep(key, undefined);
    if (this.rowBytes > NET_LIMITS.ownedBytes) {
      // The seat is about to go, and with it whatever is listed here.
      for (const key of removed) this.rows.set(key, new Uint8Array());
      throw new Violation(`A player's rows take at most ${NET_LIMITS.ownedBytes} bytes.`, 'oversized');
    }
    for (const parcel of this.parcels.splice(0, applied - this.applied)) this.parcelBytes -= sizeOfAll(parcel.effects);
    [this.turns, this.applied] = [number, applied];
  }

  private keep(key: number, bytes: Uint8Array | undefined): void {
    this.rowBytes += sizeOf(bytes) - sizeOf(this.rows.get(key));
    if (bytes) this.rows.set(key, bytes);
    else this.rows.delete(key);
  }
}
