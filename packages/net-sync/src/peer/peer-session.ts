import type { DataRecord, GameEvent, GameTypes } from '@tercio/core';
import type { Address, Transport } from '@tercio/core/network';
import type { PeerEvent } from '../events.js';
import type { Entry, Game, Outgoing } from '../game/game.js';
import { expectTravels, gameOf, type Playable } from '../game/playable.js';
import { MAX_PLAYER } from '../hosting/handshake.js';
import type { ReceptionOptions } from '../hosting/reception.js';
import { NET_LIMITS } from '../limits.js';
import { between, misuse, whole } from '../options.js';
import { CommandQueue } from '../rollback/command-queue.js';
import { Pacer } from '../rollback/pacer.js';
import { Timeline } from '../rollback/timeline.js';
import type { RowId } from '../rows/row-ids.js';
import { BaseSession, totalStats } from '../session.js';
import type { Given, Ports, PredictionOptions, Session, SessionStats } from '../session.js';
import { sessionEntry, type Order } from '../wire/commands.js';
import type { Closure } from '../wire/packet.js';
import { Gallery } from './gallery.js';
import { Mesh } from './mesh.js';

export interface PeerOptions extends Ports, PredictionOptions, Pick<ReceptionOptions, 'admit'> {
  /** This end's number, from 1. */
  readonly player: number;
  /** Every player's address, by number. This end's own may be left out. */
  readonly peers: Readonly<Record<number, Address>>;
  /** The arguments of the game's `Join`. */
  readonly joinArgs?: DataRecord;
  /** After this much silence the others go on without a peer. The default is 10,000. */
  readonly timeoutMs?: number;
  /** How long to wait for a peer's first word. The default is 120,000. */
  readonly giveUpMs?: number;
  /** How many may watch through this peer, with `spectate`. The default is 0. */
  readonly maxSpectators?: number;
}

const MIN_CATCH_UP_TICKS = 8;

/** Plays with up to seven others and no server. All must start from the same state. */
export function peerSession<Types extends GameTypes, Event = GameEvent<Types>>(
  playable: Playable<Types, Event>,
  options: PeerOptions,
): Session<Types, PeerEvent<Event>> {
  return new PeerSession(gameOf(playable), options) as Session<Types, PeerEvent<Event>>;
}

function otherPeers({ player, peers }: PeerOptions): Map<number, Address> {
  const others = new Map(
    Object.entries(peers ?? {}).map(([number, address]) => [whole('A peer', Number(number), 1, MAX_PLAYER), address]),
  );
  others.delete(player);
  if (others.size < 1 || others.size >= NET_LIMITS.peers)
    misuse(`A peer session has 2 to ${NET_LIMITS.peers} players, but peers makes it ${others.size + 1}.`);
  if (new Set(others.values()).size < others.size) misuse('Two peers have one address.');
  return others;
}

class PeerSession extends BaseSession<PeerEvent> {
  readonly player: number;
  private readonly game: Game;
  private readonly transport: Transport;
  private readonly mesh: Mesh;
  private readonly gallery: Gallery | undefined;
  private readonly timeline: Timeline;
  private readonly pacer: Pacer;
  private readonly waiting = new CommandQueue<Entry>();
  private isStarted = false;

  constructor(game: Game, options: PeerOptions) {
    super(options, game.tickrate / 3);
    const { transport, joinArgs, maxSpectators = 0 } = options;
    const player = (this.player = whole('player', options.player, 1, MAX_PLAYER));
    const peers = otherPeers(options);
    if (maxSpectators > 0) expectTravels(game, 'A spectator');
    this.game = game;
    this.transport = transport;
    this.pacer = new Pacer(game.tickrate, Math.max(MIN_CATCH_UP_TICKS, this.predictionTicks));
    this.timeline = new Timeline(game, {
      entriesAt: (tick) => this.mesh.inputs.flatMap((inputs) => inputs.at(tick)),
      confirmed: (entries, after) => {
        this.mesh.confirmed(after);
        this.gallery?.confirmed(entries, after);
      },
      report: this.report,
    });
    this.timeline.player = player;
    const { fingerprints, onFault, tick } = game;
    const players = [player, ...peers.keys()].sort((a, b) => a - b);
    const { inputDelayTicks } = this;
    const hash = this.timeline.confirmed.hash();
    this.mesh = new Mesh(
      game,
      { fingerprints, player, players, onFault, inputDelayTicks, tick, hash },
      {
        transport,
        peers,
        timeoutMs: between('timeoutMs', options.timeoutMs ?? 10_000, 1),
        giveUpMs: between('giveUpMs', options.giveUpMs ?? 120_000, 1),
        report: this.report,
        end: (closure) => this.end(closure),
      },
    );
    this.gallery = maxSpectators > 0 ? new Gallery(game, this.timeline.confirmed, options) : undefined;
    this.waiting.add(sessionEntry(player, 'Join', joinArgs));
  }

  get tick(): number {
    return this.timeline.tick;
  }

  get confirmedTick(): number {
    return this.timeline.confirmed.tick;
  }

  get alpha(): number {
    return this.pacer.alpha;
  }

  get stats(): SessionStats {
    return { ...this.timeline.stats, ...totalStats(this.mesh.links.map(({ stats }) => stats)) };
  }

  idOf(key: number): RowId {
    return this.game.idOf(key);
  }

  keyOf(id: RowId): number | undefined {
    return this.game.keyOf(id);
  }

  close(): void {
    this.end({ reason: 'left', message: `Player ${this.player} left.` });
  }

  protected outgoing(order: Order): Outgoing {
    return this.game.outgoing(order);
  }

  protected queue({ order, bytes }: Given): boolean {
    return this.waiting.add({ sender: this.player, serial: 0, order, bytes });
  }

  protected turn(nowMs: number): void {
    const { mesh, gallery } = this;
    const others = this.transport.receive().filter((arrival) => !this.isOver && !mesh.receive(arrival, nowMs));
    if (this.isOver) return;
    mesh.settleDepartures();
    if (!this.isStarted) this.start();
    if (this.isStarted) {
      gallery?.receive(others, nowMs);
      this.advance(nowMs);
    }
    if (this.isOver) return;
    mesh.flush(nowMs);
    gallery?.flush(nowMs);
  }

  private start(): void {
    const { agreed } = this.mesh;
    if (!agreed) return;
    this.isStarted = true;
    this.game.takePolicy(agreed.onFault);
    this.seal(this.tick + this.inputDelayTicks);
    this.report({ kind: 'started', player: this.player, tick: this.tick });
  }

  private advance(nowMs: number): void {
    const { mesh, inputDelayTicks, predictionTicks } = this;
    const dueTick = this.tick + this.pacer.due(nowMs, -mesh.leadTicks);
    const targetTick = Math.min(dueTick, mesh.finalTick + predictionTicks);
    // With neither delay nor prediction, each would wait for the other to go first.
    const headStart = inputDelayTicks + predictionTicks === 0 && dueTick > targetTick ? 1 : 0;
    this.seal(targetTick + inputDelayTicks + headStart);
    const fault = this.timeline.run(targetTick, Math.min(mesh.finalTick, mesh.own.end));
    if (!fault) return;
    // The others need our last commands to come to the same fault.
    mesh.flush(nowMs);
    this.end({ reason: 'fault', message: fault.message });
  }

  /** Fixes this player's commands for every tick before that one. Those that wait go into the first. */
  private seal(endTick: number): void {
    const { own } = this.mesh;
    while (own.end < endTick) own.add(this.waiting.takeWhile(({ bytes }) => own.meter.admits(own.end, bytes.length)));
  }

  private end(closure: Closure): void {
    if (this.isOver) return;
    this.isOver = true;
    const isExpelled = !['fault', 'fingerprint', 'settings', 'version'].includes(closure.reason);
    this.mesh.close(isExpelled ? { reason: 'left', message: `Player ${this.player} left.` } : closure);
    this.gallery?.close();
    this.report({ kind: 'ended', ...closure });
  }
}
