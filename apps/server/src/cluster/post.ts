import { createWorld, type World } from '@tercio/core';
import type { ZoneDoor } from '@tercio/core/network';
import type { FastifyBaseLogger } from 'fastify';
import type { WebSocket } from 'ws';
import { FUNCTIONS, plannedExecutor, zoneGateway } from '../composition/cluster.js';
import type { GatewayOptions, LiveZone, ZoneGateway } from '../composition/cluster.js';
import type { Limits } from '../limits.js';
import { levelOf } from '../room/client-log.js';
import { SocketTransport } from './socket-transport.js';
import type { Tickets } from './tickets.js';

/** Links are kept alive at this rate while the zone waits for another. */
const UPDATE_MS = 50;
/** Packets that come within this time are read together, or within the longer if there are many players. */
const GATHER_MS = { few: 2, many: 15 };
const FEW_PLAYERS = 64;

export type ZoneSettings = Pick<GatewayOptions, 'patchTicks' | 'bytesPerSecond' | 'float32' | 'ownerField' | 'stayMs'>;

interface PostServices {
  readonly tickets: Tickets;
  readonly limits: Limits;
  readonly log: FastifyBaseLogger;
  readonly settings: ZoneSettings;
}

/** A gateway's time at one zone. It ends when the node loses the zone. */
export class Post {
  readonly door: ZoneDoor;
  isOpen = true;
  private readonly world: World;
  private readonly log: FastifyBaseLogger;
  private readonly transport = new SocketTransport(() => this.gather());
  private gateway!: ZoneGateway;
  private timer: NodeJS.Timeout | undefined;

  static async open(zone: LiveZone, { tickets, limits, log, settings }: PostServices): Promise<Post> {
    const { program, onFault } = zone;
    const world = await createWorld(program, { executor: plannedExecutor(1), functions: FUNCTIONS, onFault });
    const post = new Post(world, zone.door(settings.ownerField), log.child({ zone: zone.index, epoch: zone.epoch }));
    const { door, transport } = post;
    post.gateway = await zoneGateway(world, {
      ...settings,
      door,
      transport,
      clock: { nowMs: () => performance.now() },
      maxPlayers: limits.worldPlayers,
      playerAt: (address) => transport.playerAt(address),
      move: (player, home) => tickets.move(player, home),
    }).catch((error: unknown) => (world.close(), Promise.reject(error)));
    post.timer = setInterval(() => post.update(), UPDATE_MS);
    if (zone.signal.aborted) post.close();
    zone.signal.addEventListener('abort', () => post.close());
    void zone.ended.then(() => post.close('The world has ended.'));
    return post;
  }

  private constructor(world: World, door: ZoneDoor, log: FastifyBaseLogger) {
    this.world = world;
    this.door = door;
    this.log = log;
  }

  /** Carries a socket's packets as this player's. Returns a function that ends it, and tells the client why. */
  connect(socket: WebSocket, player: number): (message: string) => void {
    const address = this.transport.add(socket, player);
    return (message) => {
      // What it has said so far is read first, or a hello among it would seat it again.
      this.update();
      if (this.isOpen) this.gateway.turnAway(address, message);
      this.transport.disconnect(address);
    };
  }

  /** With no message the clients go back to the directory. */
  close(message?: string): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearInterval(this.timer);
    this.gateway.close(message);
    this.transport.close();
    this.world.close();
  }

  private gather(): void {
    setTimeout(() => this.update(), this.gateway.players.length > FEW_PLAYERS ? GATHER_MS.many : GATHER_MS.few);
  }

  private update(): void {
    for (const report of this.gateway.update()) {
      const { kind, ...facts } = report;
      this.log[kind === 'unmoved' ? 'warn' : levelOf(report)](facts, `client ${kind}`);
    }
  }
}
