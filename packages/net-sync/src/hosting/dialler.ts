import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { DataRecord } from '@tercio/core';
import type { Address, Transport } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import { closureFor, closureIn, Link, MAX_GAP_MS, type Delivery } from '../link/link.js';
import { between, misuse } from '../options.js';
import { Violation } from '../wire/bytes.js';
import { decodePacket, versionClosure, type Closure } from '../wire/packet.js';
import { decodeWelcome, encodeHello, type Fingerprints, type Service, type Welcome } from './handshake.js';
import { isRecoverable } from './reception.js';

/** What a transport with one connection calls its other end. */
export const SERVER: Address = 'server';

export interface DiallerOptions {
  /** The server's address. The default is `'server'`. */
  readonly server?: Address;
  /** An earlier client's `token`, to take its seat, as after a page is loaded again. */
  readonly token?: string;
  /** For the server's `admit`. */
  readonly credentials?: string;
  /** The arguments of the game's `Join`. */
  readonly joinArgs?: DataRecord;
  readonly spectator?: boolean;
  /** After this much silence the client dials again. The default is 5,000. */
  readonly timeoutMs?: number;
  /** After this long with no seat it gives up. The default is 120,000. */
  readonly giveUpMs?: number;
}

/** What a client does about its server. `received` may throw a `Violation`, which ends the session. */
export interface Guest {
  /** A new link: nothing sent on an earlier one can be taken to have arrived. Set its limits with `Link.allow`. */
  welcomed(welcome: Welcome, link: Link): void;
  received(delivery: Delivery): void;
  /** The link is gone, and the dialler is trying again. */
  dropped(closure: Closure): void;
  /** The server is ending the session. What came just before that is still to be taken in. */
  ending?(nowMs: number): void;
  ended(closure: Closure): void;
}

const SECRET_BYTES = 16;
/** What follows the welcome may come in the same packet, before `Guest.welcomed` has set a limit. */
const FIRST_MESSAGE_BYTES = NET_LIMITS.backlogBytes;
const NO_WELCOME: Closure = { reason: 'timeout', message: 'No welcome came.' };

/** A client's side of the door: it says hello, and dials again whenever the link is lost. */
export class Dialler {
  readonly token: string;
  private readonly transport: Transport;
  private readonly guest: Guest;
  private readonly server: Address;
  private readonly hello: Uint8Array;
  private readonly timeoutMs: number;
  private readonly giveUpMs: number;
  private current: Link | undefined;
  private seated = false;
  private unseatedMs = 0;
  private attemptMs = 0;
  private flushedAtMs: number | undefined;

  constructor(
    transport: Transport,
    service: Service,
    fingerprints: Fingerprints,
    guest: Guest,
    options: DiallerOptions,
  ) {
    const { server = SERVER, credentials = '', joinArgs = {}, spectator = false } = options;
    const [token, run] = [options.token || bytesToHex(randomBytes(SECRET_BYTES)), bytesToHex(randomBytes(4))];
    this.transport = transport;
    this.guest = guest;
    this.server = server;
    this.token = token;
    this.timeoutMs = between('timeoutMs', options.timeoutMs ?? 5000, 1);
    this.giveUpMs = between('giveUpMs', options.giveUpMs ?? 120_000, 1);
    this.hello = encodeHello(service, { fingerprints, token, run, spectator, credentials, joinArgs });
    if (this.hello.length > NET_LIMITS.helloBytes)
      misuse(
        `The token, credentials and joinArgs make a hello of ${this.hello.length} bytes; the limit is ${NET_LIMITS.helloBytes}.`,
      );
    this.dial(1);
  }

  /** Present while the client has a seat. */
  get link(): Link | undefined {
    return this.seated ? this.current : undefined;
  }

  /** Reads the transport, and calls the guest. */
  receive(nowMs: number): void {
    for (const arrival of this.transport.receive()) {
      if (!this.current || arrival.from !== this.server) continue;
      try {
        if (arrival.kind === 'message') this.read(this.current, arrival.bytes, nowMs);
        else this.redial({ reason: 'reset', message: 'The connection was lost.' });
      } catch (error) {
        this.end(closureFor(error));
      }
    }
  }

  flush(nowMs: number): void {
    const gapMs = Math.min(nowMs - (this.flushedAtMs ?? nowMs), MAX_GAP_MS);
    this.flushedAtMs = nowMs;
    this.unseatedMs = this.seated ? 0 : this.unseatedMs + gapMs;
    if (this.unseatedMs > this.giveUpMs)
      this.end({ reason: 'timeout', message: `The server did not answer within ${this.giveUpMs} ms.` });
    this.current?.flush(nowMs);
    this.attemptMs += gapMs;
    const unanswered = !this.seated && this.attemptMs > this.timeoutMs;
    const failure = unanswered ? NO_WELCOME : this.current?.failure(this.timeoutMs);
    if (!failure || !this.current) return;
    // The connection itself may be dead with no word of it.
    this.transport.disconnect?.(this.server);
    this.redial(failure);
  }

  /** Gives up this link, keeping the seat, and makes another. */
  redial(closure: Closure): void {
    if (!this.current) return;
    const { seated } = this;
    this.dial(this.current.attempt + 1);
    if (seated) this.guest.dropped(closure);
  }

  /** Gives up the seat for good. */
  end(closure: Closure): void {
    if (!this.current) return;
    this.current.close({ reason: 'left', message: '' });
    this.current = undefined;
    this.guest.ended(closure);
  }

  private dial(attempt: number): void {
    this.seated = false;
    this.attemptMs = 0;
    this.current = new Link(this.transport, this.server, attempt);
    this.current.allow('main', FIRST_MESSAGE_BYTES);
    this.current.send('main', this.hello);
  }

  private read(link: Link, bytes: Uint8Array, nowMs: number): void {
    const packet = decodePacket(bytes);
    if (typeof packet === 'number') return this.end(versionClosure(packet));
    if (packet.attempt !== link.attempt) return;
    const closure = closureIn(packet);
    if (closure && isRecoverable(closure)) return this.redial(closure);
    if (closure) {
      this.guest.ending?.(nowMs);
      return this.end(closure);
    }
    for (const delivery of link.accept(packet, bytes.length, nowMs)) {
      if (link !== this.current) return;
      if (this.seated) this.guest.received(delivery);
      else if (delivery.channel === 'bulk') throw new Violation('Data came before the welcome.');
      else if (delivery.channel === 'main') {
        const welcome = decodeWelcome(delivery.bytes);
        this.seated = true;
        this.guest.welcomed(welcome, link);
      }
    }
  }
}
