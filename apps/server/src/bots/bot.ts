import type { DataRecord, GameEvent, Program, Snapshot, World } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import { thinClient, type ClosableTransport, type ThinClient } from '../composition/bots.js';

const MAX_EVENTS = 1000;
const clock = { nowMs: () => performance.now() };

/** What a bot knows at its turn. It is good until the turn returns. */
export interface BotView {
  /** Its place among the bots, from 0, and its number in the game. */
  readonly index: number;
  readonly player: number;
  readonly tick: number;
  readonly program: Program;
  /** What the server shows it, in columns. Its own rows are those that are not read-only. */
  readonly snapshot: Snapshot;
  /** Since its last turn. */
  readonly events: readonly GameEvent[];
  readonly acknowledged: readonly Command[];
  /** Its own, from turn to turn of one game. */
  readonly memory: Record<string, unknown>;
  rows: World['rows'];
  global: World['global'];
  /** Seeded, from 0 up to 1. */
  random(): number;
  send(name: string, args?: DataRecord): void;
}

export type Turn = (bot: BotView) => void;

/** What all the bots have done. */
export interface Tally {
  sent: number;
  acknowledged: number;
  /** By the game. These count as acknowledged too. */
  refused: number;
  /** Never sent, as too many were waiting, or with their fate unknown, as the game ended first. */
  unanswered: number;
  drops: number;
  games: number;
  receivedBytes: number;
  sentBytes: number;
  /** The time for which each has been in a game, added up. */
  playedSeconds: number;
  waited(waitMs: number): void;
}

/** One bot in one game. */
export class Bot {
  isPlaying = false;
  /** Why its game is over. */
  ending: { readonly reason: string; readonly message: string } | undefined;
  private readonly world: World;
  private readonly tally: Tally;
  private readonly transport: ClosableTransport;
  private readonly client: ThinClient;
  private readonly memory = {};
  /** When each command that has no answer was given. */
  private readonly sentAtMs: number[] = [];
  private events: GameEvent[] = [];
  private acknowledged: Command[] = [];
  private counted = { receivedBytes: 0, sentBytes: 0, atMs: clock.nowMs() };

  constructor(world: World, transport: ClosableTransport, tally: Tally) {
    this.world = world;
    this.tally = tally;
    this.transport = transport;
    this.client = thinClient(world, { transport: this.transport, clock, inputDelayTicks: 0 });
  }

  get isWaiting(): boolean {
    return this.sentAtMs.length > 0 && !this.ending;
  }

  /** Reads what has come, and sends what has been given. */
  update(): void {
    const { tally, sentAtMs, counted } = this;
    const [reports, atMs] = [this.client.update(), clock.nowMs()];
    const { receivedBytes, sentBytes } = this.client.stats;
    tally.receivedBytes += receivedBytes - counted.receivedBytes;
    tally.sentBytes += sentBytes - counted.sentBytes;
    if (this.isPlaying) tally.playedSeconds += (atMs - counted.atMs) / 1000;
    this.counted = { receivedBytes, sentBytes, atMs };
    for (const report of reports) {
      if (report.kind === 'started' || report.kind === 'dropped') this.isPlaying = report.kind === 'started';
      if (report.kind === 'dropped') tally.drops++;
      else if (report.kind === 'ended') this.close(report);
      else if (report.kind === 'event' && this.events.length < MAX_EVENTS) this.events.push(report.event);
      else if (report.kind === 'acknowledged') {
        tally.acknowledged++;
        tally.waited(atMs - sentAtMs.shift()!);
        this.acknowledged.push(report.command);
      } else if (report.kind === 'refused' && (report.cause === 'busy' || report.cause === 'unseated')) {
        tally.unanswered++;
        sentAtMs.splice(report.cause === 'busy' ? -1 : 0, 1);
      } else if (report.kind === 'refused') tally.refused++;
    }
  }

  play(turn: Turn, index: number, random: () => number): void {
    const { world, client, memory, events, acknowledged } = this;
    const snapshot = client.confirmed()!;
    let isRestored = false;
    const restored = (): World => (isRestored || world.restore(snapshot), (isRestored = true), world);
    [this.events, this.acknowledged] = [[], []];
    turn({
      ...{ index, random, memory, events, acknowledged, snapshot },
      player: client.player,
      tick: client.tick,
      program: world.program,
      rows: (name) => restored().rows(name),
      global: (name) => restored().global(name),
      send: (name, args = {}) => {
        client.send(name, args);
        this.tally.sent++;
        this.sentAtMs.push(clock.nowMs());
      },
    });
  }

  close(ending: Bot['ending'] = { reason: 'left', message: '' }): void {
    this.client.close();
    this.transport.close();
    this.tally.unanswered += this.sentAtMs.splice(0).length;
    this.isPlaying = false;
    this.ending ??= ending;
  }
}
