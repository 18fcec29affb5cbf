import type { FaultPolicy, GameTypes } from '@tercio/core';
import type { ClientEvent } from '../events.js';
import type { Delivery, Link, LinkStats } from '../link/link.js';
import { misuse } from '../options.js';
import { Pacer } from '../rollback/pacer.js';
import { BaseSession, totalStats, type Given, type Ports, type PredictionOptions, type Session } from '../session.js';
import { Dialler, type DiallerOptions } from './dialler.js';
import type { Fingerprints, Service } from './handshake.js';
import { Pending } from './pending.js';
import { ServerTime } from './server-time.js';

export type ClientOptions = Ports & PredictionOptions & DiallerOptions;

export interface Client<Types extends GameTypes = GameTypes, Event = unknown> extends Session<
  Types,
  ClientEvent<Event>
> {
  /** A secret. A later client that is given it takes this one's seat. */
  readonly token: string;
}

/** A command should reach the server this long before its tick, beside an allowance for jitter. */
const MARGIN_TICKS = 2;
/** Further behind than this, a client jumps ahead where it would otherwise run a little faster. */
const JUMP_MS = 250;
const UNSEATED = 'The seat was lost before the command was known to have run.';

/** What the clients of both kinds of server have in common: the seat, their own commands, and keeping time. */
export abstract class BaseClient extends BaseSession<ClientEvent> {
  abstract readonly tick: number;
  player = 0;
  protected readonly dialler: Dialler;
  protected readonly pending = new Pending();
  protected readonly time: ServerTime;
  protected readonly isSpectator: boolean;
  /** Whether the world has ever held the session's state. */
  protected isStarted = false;
  private readonly pacer: Pacer;
  private seat = { player: 0, isNew: true };
  private link: Link | undefined;
  private earlierLinks = totalStats([]);
  private shouldJump = false;

  constructor(service: Service, game: { fingerprints: Fingerprints; tickrate: number }, options: ClientOptions) {
    super(options, game.tickrate);
    this.isSpectator = options.spectator ?? false;
    this.time = new ServerTime(game.tickrate);
    this.pacer = new Pacer(game.tickrate, Infinity);
    this.dialler = new Dialler(
      options.transport,
      service,
      game.fingerprints,
      {
        welcomed: ({ player, onFault, returning }, link) => {
          this.seat = { player, isNew: this.seat.isNew || !returning };
          this.earlierLinks = { ...this.linkStats, pingMs: 0, backlogBytes: 0 };
          this.link = link;
          this.welcomed(link, onFault);
        },
        received: (delivery) => this.received(delivery),
        dropped: (closure) => {
          this.pending.pause();
          this.report({ kind: 'dropped', ...closure });
        },
        ending: (nowMs) => this.catchUp(nowMs),
        ended: (closure) => {
          this.isOver = true;
          this.report({ kind: 'ended', ...closure });
        },
      },
      options,
    );
  }

  get token(): string {
    return this.dialler.token;
  }

  get alpha(): number {
    return this.pacer.alpha;
  }

  protected get linkStats(): LinkStats {
    return totalStats(this.link ? [this.earlierLinks, this.link.stats] : []);
  }

  /** Whether the world holds nothing of this seat's game. The server may have restarted since the last seat. */
  protected get isNewSeat(): boolean {
    return this.seat.isNew;
  }

  /** The tick of the other players' rows on the screen. */
  protected get seenTick(): number {
    return this.tick;
  }

  close(): void {
    this.dialler.end({ reason: 'left', message: 'The client left.' });
  }

  protected queue(given: Given): boolean {
    if (this.isSpectator) misuse('A spectator cannot give commands.');
    return this.pending.add(given, this.isStarted ? this.tick + this.inputDelayTicks : 0, this.seenTick);
  }

  protected turn(nowMs: number): void {
    this.dialler.receive(nowMs);
    if (!this.isOver) this.catchUp(nowMs);
    this.dialler.flush(nowMs);
  }

  protected catchUp(nowMs: number): void {
    if (this.isStarted) this.advance(nowMs);
  }

  /** Call it once on each link, when the session's state has come. */
  protected started(tick: number, placedSerial: number): void {
    // Commands that were given in a seat that has been lost may be about another game altogether.
    for (const { sender, order } of this.isStarted && this.seat.isNew ? this.pending.placed(Infinity) : [])
      this.report({ kind: 'refused', command: { sender, ...order }, cause: 'unseated', reason: UNSEATED });
    this.player = this.seat.player;
    this.pending.resume(this.link!, this.player, placedSerial, this.seat.isNew);
    this.seat.isNew = false;
    this.isStarted = this.shouldJump = true;
    this.report({ kind: 'started', player: this.player, tick });
  }

  /** How many ticks should have run by now, so that a command given next reaches the server just in time. */
  protected targetTick(nowMs: number, knownTick: number): number {
    const { time, tick, link } = this;
    const predicts = !this.isSpectator && this.predictionTicks > 0;
    const neededTicks = time.ticksIn(link!.pingMs + 2 * link!.jitterMs) + MARGIN_TICKS - this.inputDelayTicks;
    const leadTicks = this.isSpectator ? -MARGIN_TICKS : Math.max(neededTicks, predicts ? 0 : -Infinity);
    const goal = time.arrivingTick(nowMs) + leadTicks;
    const behindTicks = goal - tick - this.alpha;
    const paced = tick + this.pacer.due(nowMs, behindTicks);
    const jumps = this.shouldJump || behindTicks > time.ticksIn(JUMP_MS);
    this.shouldJump = false;
    const dueTick = jumps ? Math.max(tick, Math.floor(goal)) : paced;
    if (!predicts) return Math.min(dueTick, knownTick);
    // A command that is late for its tick is predicted in the first open one, which must then run for it to show.
    const leastTick = knownTick + (this.pending.isOverdue(knownTick) ? 1 : 0);
    return Math.min(Math.max(dueTick, leastTick), knownTick + this.predictionTicks);
  }

  /** A new link, on which nothing has been said but hello and welcome. */
  protected abstract welcomed(link: Link, onFault: FaultPolicy): void;
  /** May throw a `Violation`, which ends the session. */
  protected abstract received(delivery: Delivery): void;
  protected abstract advance(nowMs: number): void;
}
