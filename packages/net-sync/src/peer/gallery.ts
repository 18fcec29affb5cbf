import type { Arrival } from '@tercio/core/network';
import type { Entry, Game, Saved } from '../game/game.js';
import { decodeRequest } from '../hosting/requests.js';
import { Reception, type ReceptionOptions, type Seat } from '../hosting/reception.js';
import { NET_LIMITS } from '../limits.js';
import type { Link } from '../link/link.js';
import { encodeTicks, sendBegin, type LoggedTick } from '../sequencer/log-messages.js';
import type { Ports } from '../session.js';
import { Violation } from '../wire/bytes.js';

const MAX_REQUEST_BYTES = 64;

/** A peer's spectators. To them it is a sequencer: they get its confirmed state, and then its confirmed commands. */
export class Gallery {
  private readonly game: Game;
  private readonly reception: Reception;
  private readonly fed = new WeakSet<Link>();
  private saved: Saved;
  private encoded: Uint8Array | undefined;
  private unsent: LoggedTick[] = [];
  private sentTick: number;

  constructor(game: Game, saved: Saved, options: Ports & ReceptionOptions) {
    this.game = game;
    this.saved = saved;
    this.sentTick = saved.tick;
    // The fault policy is not known until the session starts.
    const description = {
      get onFault() {
        return game.onFault;
      },
      get fingerprint() {
        return game.fingerprints[game.onFault];
      },
    };
    this.reception = new Reception(
      options.transport,
      'log',
      description,
      {
        seated: (_seat, link) => link.allow('main', MAX_REQUEST_BYTES),
        received: (seat, { bytes }) => this.serve(seat, bytes),
        left() {},
        report() {},
      },
      { ...options, maxPlayers: 0 },
    );
  }

  receive(arrivals: readonly Arrival[], nowMs: number): void {
    this.reception.receive(arrivals, nowMs);
  }

  confirmed(entries: readonly Entry[], after: Saved): void {
    if (entries.length > 0) this.unsent.push({ tick: this.saved.tick, entries });
    this.saved = after;
    this.encoded = undefined;
  }

  flush(nowMs: number): void {
    const messages = this.saved.tick > this.sentTick ? encodeTicks(this.unsent.splice(0), this.saved.tick) : [];
    this.sentTick = this.saved.tick;
    for (const { link } of this.reception.seats)
      if (link && this.fed.has(link)) for (const message of messages) link.send('main', message);
    this.reception.flush(nowMs);
  }

  close(): void {
    this.reception.close('The peer that was being watched has left.');
  }

  private serve(seat: Seat, bytes: Uint8Array): void {
    const link = seat.link!;
    if (decodeRequest(bytes).kind !== 'want' || this.fed.has(link)) throw new Violation('A spectator may only watch.');
    this.encoded ??= this.game.encode(this.saved);
    if (this.encoded.length > NET_LIMITS.snapshotBytes) {
      const message = `The game's state takes more than ${NET_LIMITS.snapshotBytes} bytes, too many to send.`;
      return this.reception.dismiss(seat, { reason: 'denied', message });
    }
    this.fed.add(link);
    sendBegin(link, this.saved.tick, 0, this.encoded);
  }
}
