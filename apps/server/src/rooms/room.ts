import { EventEmitter } from 'node:events';
import type { Writable } from 'node:stream';
import type { StorageCause } from '@tercio/core';
import { storageCause, type Store } from '@tercio/core/storage';
import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import { hangUp, offer, terminateSoon } from '../http/web-sockets.js';
import { Batch, readBatch } from '../room/batch.js';
import type { Beat, FromRoom, RoomPlan, ToRoom } from '../room/messages.js';
import { LAUNCHERS, type Isolation, type RoomProcess } from './launch.js';
import type { MatchResult } from './match-records.js';

const WATCH_MS = 250;
/** Packets that come within this time go to the room together. */
const GATHER_MS = 2;
/** Past this, packets for a room that is not reading are dropped, as any transport may drop them. */
const MAX_UNREAD_BYTES = 16 << 20;

export interface Traffic {
  receivedBytes: number;
  sentBytes: number;
}

export interface RoomPorts {
  readonly store: Store;
  readonly log: FastifyBaseLogger;
  readonly isolation: Isolation;
  readonly traffic: Traffic;
}

export interface Failure {
  readonly message: string;
  readonly cause?: StorageCause;
}

interface RoomEvents {
  ready: [];
  started: [];
  beat: [Beat];
  forfeit: [player: number];
  result: [MatchResult];
}

/** The main process's end of a room: it carries the room's packets and writes, and ends it if it falls silent. */
export class Room extends EventEmitter<RoomEvents> {
  readonly id: string;
  /** Resolves when the process has gone, with what went wrong if it was not asked to stop. */
  readonly ended: Promise<Failure | undefined>;
  isReady = false;
  lastBeat: Beat | undefined;
  /** The room's writes wait for this. */
  gate: Promise<unknown> | undefined;
  private readonly plan: RoomPlan;
  private readonly ports: RoomPorts;
  private readonly process: RoomProcess;
  private readonly sockets = new Map<number, { readonly socket: WebSocket; readonly stream: Writable }>();
  private readonly inbound = new Batch();
  private lastConnection = 0;
  private unreadBytes = 0;
  private silentMs = 0;
  private isStopping = false;
  private failure: Failure | undefined;

  constructor(plan: RoomPlan, ports: RoomPorts) {
    super();
    this.id = plan.id;
    this.plan = plan;
    this.ports = ports;
    let exited!: (how: string) => void;
    // Silence is counted in turns of the timer, so that a pause of this process is not held against the room.
    const watch = setInterval(() => this.watch(), WATCH_MS);
    this.ended = new Promise<string>((resolve) => (exited = resolve)).then((how) => {
      clearInterval(watch);
      this.isReady = false;
      for (const { socket } of this.sockets.values()) hangUp(socket);
      return this.failure ?? (this.isStopping ? undefined : { message: `The room stopped: ${how}.` });
    });
    this.process = LAUNCHERS[ports.isolation](
      { heard: (message) => this.heard(message), exited },
      plan.limits.roomBytes,
    );
    this.process.send({ kind: 'open', plan });
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  get connections(): number {
    return this.sockets.size;
  }

  /** Carries a socket's packets as this player's. Returns a function that ends it, and tells the client why. */
  connect(socket: WebSocket, player: number, stream: Writable): (message: string) => void {
    const connection = ++this.lastConnection;
    let isHeard = true;
    this.sockets.set(connection, { socket, stream });
    this.send({ kind: 'connected', connection, player });
    socket.on('message', (bytes: Buffer) => {
      this.ports.traffic.receivedBytes += bytes.length;
      if (isHeard && bytes.length > 0 && this.unreadBytes < MAX_UNREAD_BYTES) this.gather(connection, bytes);
    });
    socket.on('close', () => this.sockets.delete(connection) && this.gather(connection));
    return (message) => {
      isHeard = false;
      this.send({ kind: 'turn-away', connection, message });
      terminateSoon(socket);
    };
  }

  send(message: ToRoom): void {
    this.forward();
    this.process.send(message);
  }

  /** Saves the game and ends the process. */
  async stop(farewell?: string): Promise<void> {
    if (!this.isStopping) this.send({ kind: 'stop', farewell });
    this.isStopping = true;
    const timer = setTimeout(() => this.fail({ message: 'The room did not stop in time.' }), this.plan.limits.stopMs);
    await this.ended;
    clearTimeout(timer);
  }

  private gather(connection: number, bytes?: Uint8Array): void {
    if (this.inbound.isEmpty) setTimeout(() => this.forward(), GATHER_MS);
    this.inbound.add(connection, bytes);
  }

  private forward(): void {
    if (this.inbound.isEmpty) return;
    const batch = this.inbound.take();
    this.unreadBytes += batch.length;
    this.process.send({ kind: 'packets', batch }, () => (this.unreadBytes -= batch.length));
  }

  private heard(message: FromRoom): void {
    this.silentMs = 0;
    switch (message.kind) {
      case 'packets':
        return this.deliver(message.batch);
      case 'store':
        return void this.serve(message);
      case 'log':
        return this.ports.log[message.level](message.facts, message.message);
      case 'beat':
        return void this.emit('beat', (this.lastBeat = message.beat));
      case 'ready':
        this.isReady = true;
        return void this.emit('ready');
      case 'started':
        return void this.emit('started');
      case 'forfeit':
        return void this.emit('forfeit', message.player);
      case 'result':
        return void this.emit('result', message.result);
      case 'failed':
        return this.fail(message);
      case 'stopped':
        return this.process.kill();
    }
  }

  /** A connection's packets lie together, and leave in one write. */
  private deliver(batch: Uint8Array): void {
    let corked: Writable | undefined;
    readBatch(batch, (connection, bytes) => {
      const { socket, stream } = this.sockets.get(connection) ?? {};
      if (stream !== corked) {
        corked?.uncork();
        (corked = stream)?.cork();
      }
      if (!socket) return;
      if (!bytes) return hangUp(socket);
      if (offer(socket, bytes)) this.ports.traffic.sentBytes += bytes.length;
    });
    corked?.uncork();
  }

  private async serve({ call, method, args }: Extract<FromRoom, { kind: 'store' }>): Promise<void> {
    try {
      await this.gate;
      const result = await (this.ports.store[method] as (...args: unknown[]) => Promise<unknown>)(...args);
      this.process.send({ kind: 'stored', call, result });
    } catch (error) {
      this.process.send({
        kind: 'unstored',
        call,
        cause: storageCause(error) ?? 'failed',
        message: (error as Error).message,
      });
    }
  }

  private watch(): void {
    const [name, mostMs] = this.isReady ? ['tickMs', this.plan.limits.tickMs] : ['openMs', this.plan.limits.openMs];
    if ((this.silentMs += WATCH_MS) > mostMs + WATCH_MS)
      this.fail({ message: `The room gave no sign of life for ${mostMs} ms, which is the limit ${name}.` });
  }

  private fail({ message, cause }: Failure): void {
    this.failure ??= { message, cause };
    this.process.kill();
  }
}
