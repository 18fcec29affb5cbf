import type { DataRecord } from '@tercio/core';
import type { Address, Arrival, Transport } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import { closureFor, closureIn, Link, sendClose, type Delivery } from '../link/link.js';
import { between, misuse, whole } from '../options.js';
import { ByteReader } from '../wire/bytes.js';
import { decodePacket, versionClosure, type CloseReason, type Closure, type Packet } from '../wire/packet.js';
import { encodeWelcome, fingerprintClosure, MAX_PLAYER, readGreeting, readHello, serviceClosure } from './handshake.js';
import type { GameDescription, Hello, Service } from './handshake.js';

export interface Applicant {
  readonly address: Address;
  readonly credentials: string;
  readonly spectator: boolean;
  readonly joinArgs: DataRecord;
}

/** Leave `player` out for the next unused number. A player who is already seated loses the seat to the newcomer. */
export type Admission = { readonly player?: number } | { readonly refuse: string };

export interface ReceptionOptions {
  /** The default is 64. A player who may still come back counts. */
  readonly maxPlayers?: number;
  /** The default is 16. */
  readonly maxSpectators?: number;
  /** A client that is silent, or acknowledges nothing, for this long is dropped. The default is 10,000. */
  readonly timeoutMs?: number;
  /** A dropped player's seat is kept for this long. The default is 120,000. */
  readonly rejoinMs?: number;
  /** Asked about each client that holds no seat. The default admits all. */
  readonly admit?: (applicant: Applicant) => Admission;
  /** If false, a client's token gives it no seat: `admit` is asked at every connection, and must name the player. */
  readonly trustTokens?: boolean;
}

/** A client's place in a session. It outlasts a connection. */
export interface Seat {
  /** 0 for a spectator. */
  readonly player: number;
  readonly joinArgs: DataRecord;
  readonly hello: Hello;
  /** Absent while the client is away. */
  readonly link: Link | undefined;
}

export type SeatEvent =
  | { readonly kind: 'joined' | 'rejoined'; readonly player: number }
  /** `dropped` may come back; `left` is final. */
  | ({ readonly kind: 'dropped' | 'left'; readonly player: number } & Closure)
  /** `error` is what `admit` threw, or what was wrong with its answer. The client is not told of it. */
  | ({ readonly kind: 'turned-away'; readonly address: Address; readonly error?: unknown } & Closure);

/** What a server does about its clients. `received` may throw a `Violation`, which expels that client. */
interface Host {
  /** The seat has a new link, on which nothing but the welcome was sent. Set its limits with `Link.allow`. */
  seated(seat: Seat, link: Link, returning: boolean): void;
  received(seat: Seat, delivery: Delivery): void;
  left(seat: Seat): void;
  /** Whether the client should take up its commands where it left off. The default is whether it had the seat. */
  continues?(seat: Seat): boolean;
  report(event: SeatEvent): void;
}

interface OwnSeat extends Seat {
  link: Link | undefined;
  hello: Hello;
  attempt: number;
  droppedAtMs: number;
}

interface Visitor {
  readonly attempt: number;
  readonly openedAtMs: number;
  link?: Link;
  seat?: OwnSeat;
  /** Once the link is closed: the reason is repeated for a while, since it may be lost. */
  closed?: { readonly closure: Closure; readonly atMs: number; toldAtMs: number };
}

const LINGER_MS = 2000;
const RETELL_MS = 50;
const OFFENCES: readonly CloseReason[] = ['malformed', 'oversized', 'flood'];
const RECOVERABLE: readonly CloseReason[] = ['reset', 'timeout', 'slow'];
const RESET: Closure = { reason: 'reset', message: 'The connection was lost.' };

export const isRecoverable = ({ reason }: Closure): boolean => RECOVERABLE.includes(reason);

function checkAdmission(answer: unknown): Admission {
  if (answer instanceof Promise) {
    // Nobody else will hear of its failure, and Node would exit.
    answer.catch(() => {});
    misuse('admit must answer at once, but it returned a promise.');
  }
  const isAdmission =
    typeof answer === 'object' && answer !== null && (!('refuse' in answer) || typeof answer.refuse === 'string');
  return isAdmission ? answer : misuse('admit must return {}, { player } or { refuse } with a message.');
}

/** A server's door: it turns packets into seats and their messages, and keeps one client's faults from the rest. */
export class Reception {
  private readonly transport: Transport;
  private readonly service: Service;
  private readonly game: Pick<GameDescription, 'fingerprint' | 'onFault'>;
  private readonly host: Host;
  private readonly options: Required<ReceptionOptions>;
  private readonly visitors = new Map<Address, Visitor>();
  /** The addresses of visitors with no seat, oldest first. */
  private readonly strangers = new Set<Address>();
  private readonly seatsByToken = new Map<string, OwnSeat>();
  private lastPlayer = 0;
  private nowMs = 0;

  constructor(transport: Transport, service: Service, game: Reception['game'], host: Host, options: ReceptionOptions) {
    this.transport = transport;
    this.service = service;
    this.game = game;
    this.host = host;
    this.options = {
      maxPlayers: whole('maxPlayers', options.maxPlayers ?? 64, 0),
      maxSpectators: whole('maxSpectators', options.maxSpectators ?? 16, 0),
      timeoutMs: between('timeoutMs', options.timeoutMs ?? 10_000, 1),
      rejoinMs: between('rejoinMs', options.rejoinMs ?? 120_000, 0),
      admit: options.admit ?? (() => ({})),
      trustTokens: options.trustTokens ?? true,
    };
  }

  get seats(): Seat[] {
    return [...this.seatsByToken.values()];
  }

  /** Takes what the transport received, and calls the host. */
  receive(arrivals: readonly Arrival[], nowMs: number): void {
    this.nowMs = nowMs;
    for (const arrival of arrivals) {
      try {
        if (arrival.kind === 'message') this.read(arrival.from, arrival.bytes);
        else this.forget(arrival.from, RESET);
      } catch (error) {
        this.shut(arrival.from, closureFor(error));
      }
    }
  }

  /** Sends what is due, and gives up on links and seats whose time has run out. */
  flush(nowMs: number): void {
    this.nowMs = nowMs;
    const { timeoutMs, rejoinMs } = this.options;
    for (const [address, { link, seat, closed, openedAtMs }] of this.visitors) {
      link?.flush(nowMs);
      const failure = link?.failure(timeoutMs);
      if (failure) this.shut(address, failure);
      else if (closed && nowMs - closed.atMs > LINGER_MS) this.hangUp(address);
      else if (link && !seat && nowMs - openedAtMs > timeoutMs) this.hangUp(address);
    }
    for (const seat of this.seatsByToken.values()) {
      if (seat.link || nowMs - seat.droppedAtMs < rejoinMs) continue;
      this.vacate(seat, { reason: 'timeout', message: `The player did not come back within ${rejoinMs} ms.` });
    }
  }

  /** Ends a seat's link. The client comes back if the reason is `reset`, `timeout` or `slow`; otherwise the seat goes. */
  dismiss(seat: Seat, closure: Closure): void {
    if (seat.link) this.shut(seat.link.address, closure);
    else if (!isRecoverable(closure)) this.vacate(seat as OwnSeat, closure);
  }

  expel(player: number, message = 'The server has taken your seat away.'): void {
    if (typeof message !== 'string') misuse("expel takes a player's number and a message for that player.");
    for (const seat of this.seats) if (seat.player === player) this.dismiss(seat, { reason: 'expelled', message });
  }

  turnAway(address: Address, message: string): void {
    this.shut(address, { reason: 'denied', message });
  }

  close(message: string, reason: CloseReason = 'left'): void {
    for (const { link } of this.visitors.values()) link?.close({ reason, message });
    for (const collection of [this.visitors, this.strangers, this.seatsByToken]) collection.clear();
  }

  private read(address: Address, bytes: Uint8Array): void {
    const known = this.visitors.get(address);
    if (known?.closed && OFFENCES.includes(known.closed.closure.reason)) return this.retell(address, known);
    const packet = decodePacket(bytes);
    if (typeof packet === 'number') return this.shut(address, versionClosure(packet));
    if (known && packet.attempt < known.attempt) return;
    const visitor = known?.attempt === packet.attempt ? known : this.open(address, packet);
    const { link } = visitor;
    const closure = closureIn(packet);
    if (!link) return closure ? undefined : this.retell(address, visitor);
    if (closure)
      return this.shut(address, closure.reason === 'left' ? { ...closure, message: 'The client left.' } : RESET);
    for (const delivery of link.accept(packet, bytes.length, this.nowMs)) {
      if (visitor.closed) return;
      if (visitor.seat) this.host.received(visitor.seat, delivery);
      else if (delivery.channel === 'main') this.greet(visitor, link, new ByteReader(delivery.bytes));
    }
  }

  private open(address: Address, { attempt, frames }: Packet): Visitor {
    this.forget(address, RESET);
    const visitor = this.addStranger(address, { attempt, openedAtMs: this.nowMs });
    // An acknowledgement of something that this link never sent: it continues one that has been forgotten.
    if (frames.some(({ kind }) => kind === 'ack')) {
      visitor.closed = { closure: RESET, atMs: this.nowMs, toldAtMs: -Infinity };
    } else {
      visitor.link = new Link(this.transport, address, attempt);
      visitor.link.allow('main', NET_LIMITS.helloBytes);
    }
    return visitor;
  }

  private addStranger(address: Address, visitor: Visitor): Visitor {
    const [oldest] = this.strangers;
    if (this.strangers.size >= NET_LIMITS.strangers && !this.strangers.has(address)) this.hangUp(oldest!);
    this.strangers.add(address);
    this.visitors.set(address, visitor);
    return visitor;
  }

  private greet(visitor: Visitor, link: Link, reader: ByteReader): void {
    const { address } = link;
    const { fingerprint, onFault } = this.game;
    const { service, fingerprints } = readGreeting(reader);
    if (service !== this.service) return this.shut(address, serviceClosure(this.service, service));
    if (fingerprints[onFault] !== fingerprint)
      return this.shut(address, fingerprintClosure(fingerprint, fingerprints[onFault].slice(0, 64)));
    let hello = readHello(reader, fingerprints);
    const named = this.options.trustTokens ? undefined : this.admit(address, hello);
    if (typeof named === 'object') return this.shut(address, named);
    if (named !== undefined) hello = { ...hello, token: named > 0 ? String(named) : `at ${address}` };
    const held = this.seatsByToken.get(hello.token);
    // The hello of an attempt that the client has since given up.
    if (held?.hello.run === hello.run && link.attempt <= held.attempt) return this.shut(address, RESET);
    const place = held ?? this.findPlace(named ?? this.admit(address, hello), hello);
    if (typeof place === 'object' && 'reason' in place) return this.shut(address, place);
    const returning = typeof place === 'object';
    const seat = returning
      ? place
      : { player: place, joinArgs: hello.joinArgs, hello, link, attempt: 0, droppedAtMs: 0 };
    if (returning && seat.link) {
      const replaced = { reason: 'replaced', message: 'The same player joined from somewhere else.' } as const;
      this.visitors.get(seat.link.address)!.seat = undefined;
      this.shut(seat.link.address, seat.hello.run === hello.run ? RESET : replaced, true);
    }
    if (seat.hello.token !== hello.token) this.seatsByToken.delete(seat.hello.token);
    this.seatsByToken.set(hello.token, Object.assign(seat, { hello, link, attempt: link.attempt }));
    this.strangers.delete(address);
    visitor.seat = seat;
    link.send(
      'main',
      encodeWelcome({ player: seat.player, onFault, returning: this.host.continues?.(seat) ?? returning }),
    );
    this.host.report({ kind: returning ? 'rejoined' : 'joined', player: seat.player });
    this.host.seated(seat, link, returning);
  }

  /** A new seat's number, the seat that this player already holds, or a refusal. */
  private findPlace(player: number | Closure, { spectator }: Hello): number | OwnSeat | Closure {
    if (typeof player === 'object') return player;
    const alike = [...this.seatsByToken.values()].filter((seat) => (seat.player === 0) === spectator);
    const held = spectator ? undefined : alike.find((seat) => seat.player === player);
    if (held) return held;
    const [most, what] = spectator ? [this.options.maxSpectators, 'spectators'] : [this.options.maxPlayers, 'players'];
    if (alike.length >= most) return { reason: 'full', message: `The session takes at most ${most} ${what}.` };
    this.lastPlayer = Math.max(this.lastPlayer, player);
    return player;
  }

  /** Credentials are a stranger's text, so nothing that they make `admit` throw or return may stop the server. */
  private admit(
    address: Address,
    { credentials, spectator, joinArgs }: Hello,
  ): number | (Closure & { error?: unknown }) {
    try {
      const admission = checkAdmission(this.options.admit({ address, credentials, spectator, joinArgs }));
      if ('refuse' in admission) return { reason: 'denied', message: admission.refuse };
      if (spectator) return 0;
      return whole('The player that admit() returns', admission.player ?? this.lastPlayer + 1, 1, MAX_PLAYER);
    } catch (error) {
      return { reason: 'denied', message: 'The server could not check the credentials.', error };
    }
  }

  /** Closes a visitor's link and tells it why. */
  private shut(address: Address, closure: Closure, quietly = false): void {
    const visitor = this.visitors.get(address) ?? { attempt: 0, openedAtMs: this.nowMs };
    if (!visitor.closed) {
      const { seat } = visitor;
      visitor.link = visitor.seat = undefined;
      visitor.closed = { closure, atMs: this.nowMs, toldAtMs: -Infinity };
      this.addStranger(address, visitor);
      if (seat) this.unseat(seat, closure);
      else if (!quietly && closure !== RESET) this.host.report({ kind: 'turned-away', address, ...closure });
    }
    this.retell(address, visitor);
  }

  private retell(address: Address, { attempt, closed }: Visitor): void {
    if (this.nowMs - closed!.toldAtMs < RETELL_MS) return;
    closed!.toldAtMs = this.nowMs;
    sendClose(this.transport, address, attempt, closed!.closure);
  }

  private hangUp(address: Address): void {
    this.forget(address, RESET);
    this.transport.disconnect?.(address);
  }

  private forget(address: Address, closure: Closure): void {
    const seat = this.visitors.get(address)?.seat;
    this.visitors.delete(address);
    this.strangers.delete(address);
    if (seat) this.unseat(seat, closure);
  }

  private unseat(seat: OwnSeat, closure: Closure): void {
    seat.link = undefined;
    seat.droppedAtMs = this.nowMs;
    if (isRecoverable(closure) && seat.player > 0)
      this.host.report({ kind: 'dropped', player: seat.player, ...closure });
    else this.vacate(seat, closure);
  }

  private vacate(seat: OwnSeat, closure: Closure): void {
    if (!this.seatsByToken.delete(seat.hello.token)) return;
    this.host.report({ kind: 'left', player: seat.player, ...closure });
    this.host.left(seat);
  }
}
