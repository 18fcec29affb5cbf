import type { DataRecord, GameTypes } from '@tercio/core';
import type { Clock, Transport } from '@tercio/core/network';
import type { TimelineEvent } from './events.js';
import type { Outgoing } from './game/game.js';
import type { CommandArguments, CommandName } from './game/playable.js';
import { NET_LIMITS } from './limits.js';
import type { LinkStats } from './link/link.js';
import { misuse, whole } from './options.js';
import { BUSY } from './rollback/command-queue.js';
import type { RollbackStats } from './rollback/timeline.js';
import type { RowId } from './rows/row-ids.js';
import { decodeOrder, encodeOrder, isSessionCommand, type Order } from './wire/commands.js';

/** A session does no I/O and reads no clock but through these. */
export interface Ports {
  readonly transport: Transport;
  readonly clock: Clock;
}

export interface PredictionOptions {
  /** How many ticks a command waits before it runs. More means fewer rollbacks. The default is 2. */
  readonly inputDelayTicks?: number;
  /** How far the game may run ahead of what is confirmed before it waits. 0 is lockstep. */
  readonly predictionTicks?: number;
}

/** Bytes are totals over all of the session's links, and `pingMs` is the longest. */
export type SessionStats = RollbackStats & LinkStats;

/** One player's end of a game. The caller owns the loop. */
export interface Session<Types extends GameTypes = GameTypes, Report = TimelineEvent> {
  /** The `sender` of this end's commands. 0 for a spectator, and for a client until it has started. */
  readonly player: number;
  /** How many ticks have run in the world, predicted ones too. */
  readonly tick: number;
  /** How many of them can no longer change. */
  readonly confirmedTick: number;
  /** How far the next tick has come, from 0 to 1. */
  readonly alpha: number;
  readonly stats: SessionStats;
  /** Gives a command. It names rows by the keys that they have now. */
  send<Name extends CommandName<Types>>(name: Name, args: CommandArguments<Types, Name>): void;
  /** Reads the network, runs the ticks that are due, writes, and returns what happened. Call it every frame. */
  update(): Report[];
  /** A name for a row that no rollback changes. Keep ids, not keys, from one update to the next. */
  idOf(key: number): RowId;
  /** The key that a row has now, or nothing if a rollback took the row away. */
  keyOf(id: RowId): number | undefined;
  /** For `mirror`, so that an entity stays with its row. */
  readonly identify: (className: string, key: number) => RowId;
  /** Leaves for good. It closes neither the transport nor the world. */
  close(): void;
}

export function checkPorts({ transport, clock }: Ports): void {
  if (transport instanceof Promise) misuse('Expected a transport, but got a promise. Await it.');
  if (typeof transport?.receive !== 'function') misuse('A session needs a transport, with send and receive.');
  if (typeof clock?.nowMs !== 'function')
    misuse('A session needs a clock, such as { nowMs: () => performance.now() }.');
}

export function totalStats(links: readonly LinkStats[]): LinkStats {
  const sum = (name: keyof LinkStats): number => links.reduce((total, link) => total + link[name], 0);
  return {
    pingMs: Math.max(0, ...links.map(({ pingMs }) => pingMs)),
    sentBytes: sum('sentBytes'),
    receivedBytes: sum('receivedBytes'),
    backlogBytes: sum('backlogBytes'),
  };
}

/** A local player's command, encoded. `order` is what others will make of the bytes. */
export interface Given {
  readonly order: Order;
  readonly bytes: Uint8Array;
  readonly namesUnconfirmed: boolean;
}

/** What peers and clients have in common. */
export abstract class BaseSession<Extra> {
  abstract readonly player: number;
  protected readonly inputDelayTicks: number;
  protected readonly predictionTicks: number;
  protected isOver = false;
  private readonly clock: Clock;
  private reports: (TimelineEvent | Extra)[] = [];

  constructor(options: Ports & PredictionOptions, usualPredictionTicks: number) {
    checkPorts(options);
    const { inputDelayTicks: mostDelay, predictionTicks: mostPrediction } = NET_LIMITS;
    const { inputDelayTicks = 2, predictionTicks = Math.min(Math.ceil(usualPredictionTicks), mostPrediction) } =
      options;
    this.clock = options.clock;
    this.inputDelayTicks = whole('inputDelayTicks', inputDelayTicks, 0, mostDelay);
    this.predictionTicks = whole('predictionTicks', predictionTicks, 0, mostPrediction);
  }

  readonly identify = (_className: string, key: number): RowId => this.idOf(key);

  send(name: string, args: DataRecord): void {
    if (typeof name !== 'string') misuse("send takes a command's name and its arguments. The session adds the sender.");
    if (isSessionCommand(name)) misuse(`The session sends ${name} itself. Give Join's arguments as joinArgs.`);
    const { order, namesUnconfirmed } = this.outgoing({ name, args });
    const bytes = encodeOrder(order);
    if (this.isOver || this.queue({ order: decodeOrder(bytes), bytes, namesUnconfirmed })) return;
    this.report({ kind: 'refused', command: { sender: this.player, name, args }, cause: 'busy', reason: BUSY });
  }

  update(): (TimelineEvent | Extra)[] {
    if (!this.isOver) this.turn(this.clock.nowMs());
    const { reports } = this;
    this.reports = [];
    return reports;
  }

  abstract idOf(key: number): RowId;

  protected readonly report = (event: TimelineEvent | Extra): void => void this.reports.push(event);

  protected abstract outgoing(order: Order): Outgoing;
  /** Returns false if too many commands are waiting. */
  protected abstract queue(given: Given): boolean;
  protected abstract turn(nowMs: number): void;
}
