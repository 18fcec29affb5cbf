import type { GameEvent, GameTypes, Snapshot, World } from '@tercio/core';
import type { Outgoing } from '../game/game.js';
import { fingerprintsOf } from '../game/world-game.js';
import { BaseClient, type Client, type ClientOptions } from '../hosting/base-client.js';
import { encodeRequest } from '../hosting/requests.js';
import { closureFor, type Channel, type Delivery } from '../link/link.js';
import { misuse } from '../options.js';
import { NO_ROLLBACKS } from '../rollback/timeline.js';
import { References } from '../rows/references.js';
import type { RowId } from '../rows/row-ids.js';
import type { SessionStats } from '../session.js';
import { ByteReader } from '../wire/bytes.js';
import type { Order } from '../wire/commands.js';
import { PatchReader, reportsOf } from './patch-reader.js';
import type { Patch } from './patch.js';
import { snapshotOf, type Sight } from './sight.js';

export interface ThinClient<Types extends GameTypes = GameTypes> extends Client<Types, GameEvent<Types>> {
  /** What the server last showed, with every row that is not the player's own read-only. Nothing before the start. */
  confirmed(): Snapshot | undefined;
}

/**
 * A client of an `authoritativeServer` that predicts nothing, and at each `update` decodes only the newest patch. It is
 * for bots. The world only says what game it is, so thousands of clients may share one.
 */
export function thinClient<Types extends GameTypes>(world: World<Types>, options: ClientOptions): ThinClient<Types> {
  if (!world?.program) misuse('A client of an authoritative server takes a world. Await createWorld.');
  return new Thin(world as unknown as World, options) as ThinClient<Types>;
}

class Thin extends BaseClient {
  tick = 0;
  private readonly world: World;
  private readonly reader: PatchReader;
  private readonly eventRows: References;
  private model: Snapshot | undefined;
  private sight: Sight | undefined;
  private newest: { tick: number; bytes: Uint8Array; channel: Channel } | undefined;
  private lastEventId = 0;

  constructor(world: World, options: ClientOptions) {
    super('authoritative', { fingerprints: fingerprintsOf(world), tickrate: world.program.tickrate }, options);
    this.world = world;
    this.reader = new PatchReader(world.program);
    this.eventRows = new References(world.program.events);
  }

  get confirmedTick(): number {
    return this.tick;
  }

  get stats(): SessionStats {
    return Object.assign(this.linkStats, NO_ROLLBACKS);
  }

  idOf(key: number): RowId {
    return key;
  }

  keyOf(id: RowId): number {
    return id;
  }

  confirmed(): Snapshot | undefined {
    if (!this.sight) return undefined;
    const lastKey = Math.max(0, ...this.sight.tables.map(({ keys }) => keys.at(-1) ?? 0));
    if (!this.model) {
      const { tables, ...rest } = this.world.peek();
      this.model = { ...rest, started: true, tables: tables.map((table) => ({ ...table, fields: [] })) };
    }
    return snapshotOf(this.sight, this.reader.layouts, { ...this.model, lastKey });
  }

  protected outgoing(order: Order): Outgoing {
    return { order, namesUnconfirmed: false };
  }

  protected welcomed(): void {
    this.reader.reset();
    this.newest = undefined;
  }

  protected received({ channel, bytes }: Delivery): void {
    if (this.reader.patchTicks === undefined) return void this.reader.read({ channel, bytes });
    const tick = new ByteReader(bytes).whole();
    if (tick > (this.newest?.tick ?? -1)) this.newest = { tick, bytes, channel };
  }

  /** It starts only when it decodes its first patch. */
  protected override catchUp(): void {
    this.advance();
  }

  protected advance(): void {
    const [{ newest }, { link }] = [this, this.dialler];
    this.newest = undefined;
    if (!newest || !link) return;
    try {
      const patch = this.reader.read(newest);
      if (!patch) return;
      this.apply(patch);
      link.send(newest.channel, encodeRequest({ kind: 'ack', tick: this.tick }));
    } catch (error) {
      this.dialler.end(closureFor(error));
    }
  }

  private apply({ sight, placedSerial, notes, isFirst }: Patch & { isFirst: boolean }): void {
    const news = notes.filter(({ tick }) => isFirst || tick >= this.tick);
    const placed = isFirst && this.isNewSeat ? [] : this.pending.placed(placedSerial);
    [this.sight, this.tick] = [sight, sight.tick];
    if (isFirst) this.started(sight.tick, placedSerial);
    reportsOf(news, placed, this.player, ({ sender, order }) => ({ sender, ...order })).forEach(this.report);
    for (const note of news) {
      if (note.kind !== 'event') continue;
      const { tick, event } = note;
      const rows = this.eventRows.map(event.name, event.args, (key) => key);
      this.report({ kind: 'event', status: 'confirmed', first: true, id: ++this.lastEventId, tick, event, rows });
    }
  }
}
