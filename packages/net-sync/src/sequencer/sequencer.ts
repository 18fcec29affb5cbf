import type { GameTypes } from '@tercio/core';
import type { ServerEvent } from '../events.js';
import { expectTravels, gameOf, type Playable } from '../game/playable.js';
import type { GameDescription } from '../hosting/handshake.js';
import { Intake } from '../hosting/intake.js';
import { Reception, type ReceptionOptions, type Seat } from '../hosting/reception.js';
import { decodeRequest, type Request } from '../hosting/requests.js';
import { MAX_SERVER_CATCH_UP_MS, seatedPlayers, type Server } from '../hosting/server.js';
import { NET_LIMITS } from '../limits.js';
import type { Delivery, Link } from '../link/link.js';
import { between, misuse } from '../options.js';
import { Pacer } from '../rollback/pacer.js';
import { checkPorts, type Ports } from '../session.js';
import { Violation } from '../wire/bytes.js';
import { bytesOf, encodeTicks, sendBegin, type LoggedEntry, type LoggedTick } from './log-messages.js';
import { Poll, type EncodedState } from './poll.js';

/** All that a sequencer knows of a game. It is plain data, so the server needs neither the scripts nor an executor. */
export interface SequencedGame extends GameDescription {
  readonly start: EncodedState;
}

export interface SequencerOptions extends Ports, ReceptionOptions {
  /** A joiner who would replay more than this much of the game gets a new snapshot instead. The default is 3,000. */
  readonly replayMs?: number;
  /** How long a client may take to upload a snapshot before another is asked. The default is 15,000. */
  readonly uploadMs?: number;
}

/** Describes a game, in the state from which it is to start, for `sequencer`. */
export function describeGame<Types extends GameTypes>(playable: Playable<Types, unknown>): SequencedGame {
  const game = gameOf(playable);
  expectTravels(game, 'A sequencer');
  const { fingerprints, onFault, tickrate, tick } = game;
  return { fingerprint: fingerprints[onFault], onFault, tickrate, start: { tick, bytes: game.encode(game.save()) } };
}

/** A server that gives commands their ticks, by its own clock, and runs no game logic. */
export function sequencer(game: SequencedGame, options: SequencerOptions): Server<ServerEvent> {
  if (!game?.start?.bytes) misuse('A sequencer takes what describeGame(world) returns.');
  if (!ArrayBuffer.isView(game.start.bytes))
    misuse("A game's start.bytes must be a Uint8Array. JSON does not keep one; v8.serialize and structuredClone do.");
  if (game.start.bytes.length > NET_LIMITS.snapshotBytes)
    misuse(`The game's state takes ${game.start.bytes.length} bytes; the limit is ${NET_LIMITS.snapshotBytes}.`);
  checkPorts(options);
  return new Sequencer(game, options);
}

type Want = Extract<Request, { kind: 'want' }>;

class Sequencer implements Server<ServerEvent> {
  tick: number;
  private readonly ports: Ports;
  private readonly reception: Reception;
  private readonly intake: Intake;
  private readonly pacer: Pacer;
  private readonly replayTicks: number;
  private readonly uploadMs: number;
  /** A state that can be trusted. The log holds every command since. */
  private checkpoint: EncodedState;
  /** A later state for which only one client vouched. */
  private unchecked: EncodedState | undefined;
  private log: LoggedTick<LoggedEntry>[] = [];
  private logBytes = 0;
  private poll: Poll | undefined;
  private concluded: Poll | undefined;
  private concludedTick = -Infinity;
  private readonly wants = new Map<Link, Want>();
  private readonly fed = new WeakSet<Link>();
  /** Seats whose own state lost a vote, and must be replaced. */
  private readonly astray = new WeakSet<Seat>();
  private reports: ServerEvent[] = [];
  private isOver = false;

  constructor(game: SequencedGame, options: SequencerOptions) {
    const tickrate = between('tickrate', game.tickrate, Number.MIN_VALUE);
    this.ports = options;
    this.checkpoint = game.start;
    this.tick = game.start.tick;
    this.replayTicks = (between('replayMs', options.replayMs ?? 3000, 0) * tickrate) / 1000;
    this.uploadMs = between('uploadMs', options.uploadMs ?? 15_000, 1);
    this.intake = new Intake(tickrate);
    this.pacer = new Pacer(tickrate, Math.ceil((MAX_SERVER_CATCH_UP_MS * tickrate) / 1000));
    this.reception = new Reception(
      options.transport,
      'log',
      game,
      {
        seated: (seat, link) => this.intake.seated(seat, link),
        received: (seat, delivery) => this.received(seat, seat.link!, delivery),
        left: (seat) => this.intake.left(seat),
        report: (event) => this.reports.push(event),
      },
      options,
    );
  }

  get players(): number[] {
    return seatedPlayers(this.reception);
  }

  update(): ServerEvent[] {
    if (this.isOver) return [];
    const nowMs = this.ports.clock.nowMs();
    this.reception.receive(this.ports.transport.receive(), nowMs);
    this.runTicks(this.pacer.due(nowMs));
    this.runPoll(nowMs);
    this.reception.flush(nowMs);
    const { reports } = this;
    this.reports = [];
    return reports;
  }

  expel(player: number, message?: string): void {
    this.reception.expel(player, message);
  }

  close(): void {
    this.isOver = true;
    this.reception.close('The server has closed.');
  }

  private received(seat: Seat, link: Link, { channel, bytes }: Delivery): void {
    if (channel === 'bulk') {
      link.allow('bulk', 0);
      return this.poll?.upload(link, bytes);
    }
    const request = decodeRequest(bytes);
    if (channel === 'loose' || request.kind === 'ack') throw new Violation('A sequencer takes no such message.');
    if (request.kind === 'command') this.intake.receive(seat, request, this.tick);
    else if (request.kind === 'vote') {
      if (request.tick === this.poll?.tick) this.poll.vote(link, request.digest);
    } else if (this.fed.has(link) || this.wants.has(link)) throw new Violation('A client asked for the log twice.');
    else this.wants.set(link, this.astray.has(seat) ? { ...request, haveTick: undefined } : request);
  }

  private runTicks(count: number): void {
    const [firstTick, firstPlace] = [this.tick, this.log.length];
    for (; count > 0 && !this.intake.isIdle; count--, this.tick++) {
      // With no snapshot to be had the log cannot be cut, so commands wait.
      const placed = this.intake.take(this.tick, this.logBytes < 2 * NET_LIMITS.logBytes);
      if (placed.length === 0) continue;
      const entries = placed.map(({ sender, serial, bytes }) => ({ sender, serial, bytes }));
      this.log.push({ tick: this.tick, entries });
      this.logBytes += bytesOf(this.log.at(-1)!);
    }
    if (this.tick === firstTick) return;
    const messages = encodeTicks(this.log.slice(firstPlace), this.tick);
    for (const { link } of this.reception.seats)
      if (link && this.fed.has(link)) for (const message of messages) link.send('main', message);
  }

  /** Serves those who want the log, after a poll if they would have too much of it to replay. */
  private runPoll(nowMs: number): void {
    const seats = new Map(this.reception.seats.flatMap((seat) => (seat.link ? [[seat.link, seat] as const] : [])));
    const isLogFull = this.logBytes > NET_LIMITS.logBytes;
    this.poll?.advance(nowMs, (link) => seats.has(link));
    if (this.poll?.isOver) this.conclude(this.poll, seats, isLogFull);
    const isPolling = this.poll?.isOver === false;
    const voters = [...seats].filter(([link, { player }]) => player > 0 && this.fed.has(link)).map(([link]) => link);
    const mayPoll = !isPolling && voters.length > 0 && this.tick > this.concludedTick + this.replayTicks;
    for (const [link, want] of this.wants) {
      const seat = seats.get(link);
      const start = this.startFor(want);
      if (seat && this.tick - start.tick > this.replayTicks && (isPolling || mayPoll)) continue;
      this.wants.delete(link);
      if (seat) this.feed(seat, link, start);
    }
    if (mayPoll && (this.wants.size > 0 || isLogFull))
      this.poll = new Poll(this.tick, voters, nowMs, this.uploadMs, isLogFull);
  }

  private conclude(poll: Poll, seats: ReadonlyMap<Link, Seat>, isLogFull: boolean): void {
    const { state, verdict, tick } = poll;
    if (poll !== this.concluded) {
      [this.concluded, this.concludedTick] = [poll, this.tick];
      if (state && (verdict!.isChecked || isLogFull)) {
        [this.checkpoint, this.unchecked] = [state, undefined];
        this.log = this.log.filter((logged) => logged.tick >= tick);
        this.logBytes = this.log.reduce((total, logged) => total + bytesOf(logged), 0);
      } else this.unchecked = state;
      if (!verdict && poll.votes.size > 1) this.reports.push({ kind: 'disputed', tick });
    }
    // Votes that come late are judged too.
    for (const [link, digest] of state === this.checkpoint ? poll.votes : []) {
      const seat = seats.get(link);
      if (!seat || digest === verdict!.digest) continue;
      this.astray.add(seat);
      this.reports.push({ kind: 'outvoted', player: seat.player, tick });
      this.reception.dismiss(seat, { reason: 'reset', message: `The others have another state of tick ${tick}.` });
    }
  }

  /** The latest point from which this client can follow the log. */
  private startFor({ haveTick = -1, isCareful }: Want): { readonly tick: number; readonly bytes?: Uint8Array } {
    const state = (isCareful ? undefined : this.unchecked) ?? this.checkpoint;
    const canGoOn = haveTick >= this.checkpoint.tick && haveTick <= this.tick;
    return canGoOn && haveTick + this.replayTicks >= state.tick ? { tick: haveTick } : state;
  }

  private feed(seat: Seat, link: Link, { tick, bytes }: ReturnType<Sequencer['startFor']>): void {
    this.fed.add(link);
    this.astray.delete(seat);
    sendBegin(link, tick, this.intake.placedSerial(seat), bytes);
    const tail = this.log.filter((logged) => logged.tick >= tick);
    for (const message of encodeTicks(tail, this.tick)) link.send('main', message);
  }
}
