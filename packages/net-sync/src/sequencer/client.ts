import { sha256 } from '@noble/hashes/sha2.js';
import type { FaultPolicy, GameEvent, GameTypes } from '@tercio/core';
import type { Entry, Game, Outgoing, Saved } from '../game/game.js';
import { expectTravels, gameOf, type Playable } from '../game/playable.js';
import { BaseClient, type Client, type ClientOptions } from '../hosting/base-client.js';
import { encodeRequest } from '../hosting/requests.js';
import { NET_LIMITS } from '../limits.js';
import type { Delivery, Link } from '../link/link.js';
import { Timeline } from '../rollback/timeline.js';
import type { RowId } from '../rows/row-ids.js';
import type { SessionStats } from '../session.js';
import { Violation } from '../wire/bytes.js';
import type { Order } from '../wire/commands.js';
import { bytesOf, decodeLogMessage, type LoggedTick, type LogMessage } from './log-messages.js';
import type { EncodedState } from './poll.js';

/** The most new ticks that one update runs, so that catching up never freezes a page. */
const CATCH_UP_TICKS = 64;

/** Plays through a `sequencer`. The world's own state is replaced by the session's. */
export function sequencerClient<Types extends GameTypes, Event = GameEvent<Types>>(
  playable: Playable<Types, Event>,
  options: ClientOptions,
): Client<Types, Event> {
  const game = gameOf(playable);
  expectTravels(game, 'A client of a sequencer');
  return new LogClient(game, options) as Client<Types, Event>;
}

/** Watches confirmed ticks through a sequencer, or through a peer that has `maxSpectators`. */
export function spectate<Types extends GameTypes, Event = GameEvent<Types>>(
  playable: Playable<Types, Event>,
  options: ClientOptions,
): Client<Types, Event> {
  return sequencerClient(playable, { ...options, spectator: true });
}

type Begin = Extract<LogMessage, { kind: 'begin' }>;

class LogClient extends BaseClient {
  private readonly game: Game;
  private readonly timeline: Timeline;
  /** The final ticks that have not been confirmed here. */
  private readonly log = new Map<number, LoggedTick>();
  private logBytes = 0;
  private logEnd = 0;
  private hasNews = false;
  /** What this link's next message must be. */
  private expects: 'begin' | Begin | 'log' = 'begin';
  private isCareful = false;
  private pollTick: number | undefined;
  private votedOn: EncodedState | undefined;

  constructor(game: Game, options: ClientOptions) {
    super('log', game, options);
    this.game = game;
    this.timeline = new Timeline(game, {
      entriesAt: (tick) => (tick < this.logEnd ? (this.log.get(tick)?.entries ?? []) : this.pending.at(tick)),
      confirmed: (_entries, after) => this.confirmed(after),
      report: this.report,
    });
  }

  get tick(): number {
    return this.timeline.tick;
  }

  get confirmedTick(): number {
    return this.timeline.confirmed.tick;
  }

  get stats(): SessionStats {
    return { ...this.timeline.stats, ...this.linkStats };
  }

  idOf(key: number): RowId {
    return this.game.idOf(key);
  }

  keyOf(id: RowId): number | undefined {
    return this.game.keyOf(id);
  }

  protected outgoing(order: Order): Outgoing {
    return this.game.outgoing(order);
  }

  protected welcomed(link: Link, onFault: FaultPolicy): void {
    this.game.takePolicy(onFault);
    this.expects = 'begin';
    this.pollTick = this.votedOn = undefined;
    const haveTick = !this.isNewSeat && this.logBytes <= NET_LIMITS.backlogBytes ? this.logEnd : undefined;
    link.send('main', encodeRequest({ kind: 'want', haveTick, isCareful: this.isCareful }));
  }

  protected received({ channel, bytes }: Delivery): void {
    if (channel !== 'main') throw new Violation('A sequencer sent a message outside its log.');
    if (typeof this.expects === 'object') return this.adopt(this.expects, bytes);
    const message = decodeLogMessage(bytes);
    if ((message.kind === 'begin') !== (this.expects === 'begin')) throw new Violation('The log began out of turn.');
    if (message.kind === 'ticks') this.append(message.ticks, message.tick);
    else if (message.kind === 'begin') {
      if (message.hasState) this.expects = message;
      else if (!this.isNewSeat && message.tick === this.logEnd) this.begin(message);
      else throw new Violation(`The log goes on from tick ${message.tick}, which this client does not have.`);
    } else if (message.kind === 'poll') {
      this.pollTick = message.tick;
      this.vote(this.timeline.confirmed);
    } else if (this.votedOn?.tick === message.tick) {
      this.dialler.link!.send('bulk', this.votedOn.bytes);
      this.votedOn = undefined;
    }
  }

  protected advance(nowMs: number): void {
    if (this.hasNews) this.time.observe(this.logEnd, nowMs);
    this.hasNews = false;
    this.pending.plan(this.logEnd);
    const targetTick = Math.min(this.targetTick(nowMs, this.logEnd), this.tick + CATCH_UP_TICKS);
    const fault = this.timeline.run(targetTick, this.logEnd);
    if (fault) this.dialler.end({ reason: 'fault', message: fault.message });
    else if (this.logBytes > NET_LIMITS.backlogBytes && this.expects === 'log' && this.dialler.link)
      this.dialler.redial({ reason: 'slow', message: 'This client has fallen too far behind the log.' });
  }

  private adopt(begin: Begin, state: Uint8Array): void {
    try {
      this.timeline.adopt(state, begin.tick, this.isNewSeat);
    } catch (error) {
      if (this.isCareful || !(error instanceof Violation)) throw error;
      // It was one client's word alone. The sequencer also has a state that it trusts, and the log since.
      this.isCareful = true;
      return this.dialler.redial({ reason: 'reset', message: error.message });
    }
    this.log.clear();
    [this.logBytes, this.logEnd] = [0, begin.tick];
    this.begin(begin);
  }

  private begin({ tick, placedSerial }: Begin): void {
    this.expects = 'log';
    this.hasNews = true;
    this.started(tick, placedSerial);
    this.timeline.player = this.player;
  }

  private append(ticks: readonly LoggedTick[], endTick: number): void {
    // A command that is the object that was predicted costs no rollback, if it got the tick that was predicted.
    const reuse = (entry: Entry): Entry =>
      (entry.sender === this.player ? this.pending.placed(entry.serial).at(-1) : undefined) ?? entry;
    if (endTick < this.logEnd) throw new Violation('The log went backwards.');
    for (const { tick, entries } of ticks) {
      if (tick < this.logEnd) throw new Violation('The log went backwards.');
      const logged = { tick, entries: entries.map(reuse) };
      this.log.set(tick, logged);
      this.logBytes += bytesOf(logged);
      this.logEnd = tick + 1;
    }
    this.logEnd = endTick;
    this.hasNews = true;
  }

  private confirmed(after: Saved): void {
    const logged = this.log.get(after.tick - 1);
    if (logged) this.logBytes -= bytesOf(logged);
    this.log.delete(after.tick - 1);
    this.vote(after);
  }

  private vote(saved: Saved): void {
    const { tick } = saved;
    if (tick !== this.pollTick) return;
    this.pollTick = undefined;
    const bytes = this.game.encode(saved);
    if (bytes.length > NET_LIMITS.snapshotBytes) return;
    this.votedOn = { tick, bytes };
    this.dialler.link?.send('main', encodeRequest({ kind: 'vote', tick, digest: sha256(bytes) }));
  }
}
