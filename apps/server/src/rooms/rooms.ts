import { EventEmitter } from 'node:events';
import type { FastifyBaseLogger } from 'fastify';
import type { Database } from '../database/database.js';
import type { HostedGame, Scenario } from '../game.js';
import type { Limits } from '../limits.js';
import type { Beat, RoomPlan, RoomSettings } from '../room/messages.js';
import type { Isolation } from './launch.js';
import { Room, type Traffic } from './room.js';

export interface RoomsOptions {
  readonly database: Database;
  readonly game: HostedGame;
  readonly limits: Limits;
  readonly log: FastifyBaseLogger;
  readonly settings: RoomSettings;
  readonly isolation: Isolation;
}

/** Every room that is open, by its id. `beat` tells of their ticks, events and samples. */
export class Rooms extends EventEmitter<{ beat: [id: string, beat: Beat]; failed: [id: string] }> {
  readonly options: RoomsOptions;
  readonly traffic: Traffic = { receivedBytes: 0, sentBytes: 0 };
  /** Plain data for the `openProbe` of each room that opens from now on. */
  probe: unknown;
  isClosed = false;
  private readonly byId = new Map<string, Room>();

  constructor(options: RoomsOptions) {
    super();
    this.options = options;
  }

  get all(): Room[] {
    return [...this.byId.values()];
  }

  get(id: string): Room | undefined {
    return this.byId.get(id);
  }

  open(id: string, scenario: Scenario, players?: RoomPlan['players']): Room {
    const { database, settings, isolation } = this.options;
    // Memory is measured by the process, so a room that shares one would answer for everything else in it.
    const limits = { ...this.options.limits, ...(isolation === 'none' && { roomBytes: Infinity }) };
    const [{ store }, log] = [database, this.options.log.child({ room: id })];
    const plan = { id, scenario, settings, limits, storeName: store.name, players, probe: this.probe };
    const room = new Room(plan, { store, log, isolation, traffic: this.traffic });
    this.byId.set(id, room);
    room.on('beat', (beat) => {
      try {
        this.emit('beat', id, beat);
      } catch (error) {
        log.error({ err: error }, 'listener failed');
      }
    });
    void room.ended.then((failure) => {
      this.byId.delete(id);
      if (!failure) return;
      log.error({ reason: failure.message }, 'room failed');
      this.emit('failed', id);
    });
    return room;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.all.map((room) => room.stop()));
  }
}
