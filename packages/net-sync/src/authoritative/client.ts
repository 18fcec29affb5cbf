import type { FaultPolicy, GameEvent, GameTypes, Snapshot, World } from '@tercio/core';
import type { Outgoing } from '../game/game.js';
import { fingerprintsOf } from '../game/world-game.js';
import { BaseClient, type Client, type ClientOptions } from '../hosting/base-client.js';
import { encodeRequest } from '../hosting/requests.js';
import { closureFor, type Channel, type Delivery, type Link } from '../link/link.js';
import { between, misuse } from '../options.js';
import { EventLedger } from '../rollback/event-ledger.js';
import { countRollback, NO_ROLLBACKS } from '../rollback/timeline.js';
import type { RowId } from '../rows/row-ids.js';
import type { SessionStats } from '../session.js';
import type { Order } from '../wire/commands.js';
import { Forecast } from './forecast.js';
import { PatchReader, reportsOf } from './patch-reader.js';
import type { Note, Patch } from './patch.js';
import { pictureOf } from './picture.js';
import { sightOf, snapshotOf, type ClassLayout, type Sight } from './sight.js';

export interface ViewerOptions extends ClientOptions {
  /** How far in the past other players' rows are shown. The default is two patches, plus the jitter. */
  readonly interpolationMs?: number;
}

export interface Viewer<Types extends GameTypes = GameTypes> extends Client<Types, GameEvent<Types>> {
  /** The moment at which `picture` shows other players' rows, in ticks. */
  readonly shownTick: number;
  /** What to draw, for a view's `update`: the player's own rows as predicted, and the rest between two patches. */
  picture(): Snapshot;
  /** What the server last showed, with no prediction. Nothing before the client has started. */
  confirmed(): Snapshot | undefined;
}

const MAX_FILM_SIGHTS = 64;
const JUDGED_GAPS = 8;

/** Plays on an `authoritativeServer`. The world then holds what the server shows, with the player's own rows predicted. */
export function authoritativeClient<Types extends GameTypes>(
  world: World<Types>,
  options: ViewerOptions,
): Viewer<Types> {
  if (!world?.program) misuse('A client of an authoritative server takes a world. Await createWorld.');
  return new ViewClient(world as unknown as World, options) as Viewer<Types>;
}

class ViewClient extends BaseClient {
  confirmedTick = 0;
  shownTick = 0;
  private readonly world: World;
  private readonly forecast: Forecast;
  private readonly ledger = new EventLedger();
  private readonly interpolationMs: number | undefined;
  private readonly reader: PatchReader;
  private delayTicks = 0;
  /** The ticks between recent patches. The least is the server's pace, which is slower when it is busy. */
  private gaps: number[] = [];
  /** The recent sights, which may be drawn. */
  private film: Sight[] = [];
  private unseenEvents: Extract<Note, { kind: 'event' }>[] = [];
  private hasNews = false;
  /** The server may be waiting to hear of a patch that came reliably. Of any other, the next word will do. */
  private ackChannel: Channel = 'loose';
  private rollbacks = NO_ROLLBACKS;

  constructor(world: World, options: ViewerOptions) {
    super('authoritative', { fingerprints: fingerprintsOf(world), tickrate: world.program.tickrate }, options);
    const { interpolationMs } = options;
    this.interpolationMs =
      interpolationMs === undefined ? undefined : between('interpolationMs', interpolationMs, 0, 1000);
    this.world = world;
    this.forecast = new Forecast(world);
    this.reader = new PatchReader(world.program);
  }

  private get layouts(): readonly ClassLayout[] {
    return this.reader.layouts;
  }

  get tick(): number {
    return this.world.tick;
  }

  get stats(): SessionStats {
    return { ...this.rollbacks, ...this.linkStats };
  }

  protected override get seenTick(): number {
    return Math.round(this.shownTick);
  }

  idOf(key: number): RowId {
    return this.forecast.idOf(key);
  }

  keyOf(id: RowId): number | undefined {
    return this.forecast.keyOf(id);
  }

  confirmed(): Snapshot | undefined {
    const latest = this.film.at(-1);
    return latest && snapshotOf(latest, this.layouts, this.forecast.model);
  }

  picture(): Snapshot {
    const [earlier, later = earlier] = this.film;
    if (!earlier || !later) return this.world.snapshot();
    const share = later === earlier ? 0 : Math.max(0, (this.shownTick - earlier.tick) / (later.tick - earlier.tick));
    const state = this.world.peek();
    const [latest, predicted] = [this.film.at(-1)!, sightOf(state)];
    const tables = this.layouts.map((layout, i) =>
      pictureOf(layout, {
        share,
        earlier: earlier.tables[i]!,
        later: later.tables[i]!,
        latest: latest.tables[i]!,
        predicted: predicted.tables[i]!,
      }),
    );
    return snapshotOf({ tick: this.tick, tables }, this.layouts, { ...this.forecast.model, lastKey: state.lastKey });
  }

  protected outgoing(order: Order): Outgoing {
    return this.forecast.outgoing(order);
  }

  protected welcomed(_link: Link, onFault: FaultPolicy): void {
    this.world.setFaultPolicy(onFault);
    this.reader.reset();
  }

  protected received(delivery: Delivery): void {
    const patch = this.reader.read(delivery);
    if (patch) this.apply(patch, patch.isFirst);
    if (patch && delivery.channel === 'main') this.ackChannel = 'main';
  }

  protected advance(nowMs: number): void {
    const { forecast, ledger, time } = this;
    if (this.hasNews) time.observe(this.confirmedTick, nowMs);
    const targetTick = this.targetTick(nowMs, this.confirmedTick);
    if (this.hasNews && !this.reconcile()) return;
    this.pending.plan(this.confirmedTick);
    for (let happenings; this.tick < targetTick && (happenings = forecast.step(this.pending.at(this.tick)));)
      ledger.add(this.tick - 1, happenings);
    ledger.settle(this.confirmedTick, this.report);
    const wantedTick = Math.max(this.shownTick, time.arrivingTick(nowMs) - this.delayTicks);
    this.shownTick = Math.max(this.film[0]!.tick, Math.min(wantedTick, this.confirmedTick));
    while (this.film.length > 1 && this.film[1]!.tick <= this.shownTick) this.film.shift();
  }

  private apply({ sight, placedSerial, notes }: Patch, isFirst: boolean): void {
    if (isFirst && this.isNewSeat) {
      this.film = [];
      this.ledger.abandon();
    }
    this.film = [...this.film.filter(({ tick }) => tick < sight.tick).slice(1 - MAX_FILM_SIGHTS), sight];
    const placed = isFirst && this.isNewSeat ? [] : this.pending.placed(placedSerial);
    if (isFirst) this.started(sight.tick, placedSerial);
    const news = notes.filter(({ tick }) => isFirst || tick >= this.confirmedTick);
    for (const note of news) if (note.kind === 'event') this.unseenEvents.push(note);
    reportsOf(news, placed, this.player, (entry) => this.forecast.commandOf(entry)).forEach(this.report);
    this.gaps = isFirst ? [] : [...this.gaps.slice(1 - JUDGED_GAPS), sight.tick - this.confirmedTick];
    this.confirmedTick = sight.tick;
    this.hasNews = true;
  }

  /** Goes back to the newest sight. Returns false if that ended the session. */
  private reconcile(): boolean {
    const { forecast, ledger, time } = this;
    const { link } = this.dialler;
    const depth = this.tick - this.confirmedTick;
    if (depth > 0) this.rollbacks = countRollback(this.rollbacks, depth);
    this.hasNews = false;
    try {
      forecast.reset(this.film, this.layouts);
    } catch (error) {
      this.film = [];
      this.dialler.end(closureFor(error));
      return false;
    }
    ledger.rewind(0);
    for (const { tick, event, name, timelessName } of this.unseenEvents.splice(0))
      ledger.add(tick, [{ event, rows: forecast.rowsOf(event), name, timelessName }]);
    if (!link || !this.reader.hasPatch) return true;
    link.send(this.ackChannel, encodeRequest({ kind: 'ack', tick: this.confirmedTick }));
    this.ackChannel = 'loose';
    const gapTicks = this.gaps.length < JUDGED_GAPS ? this.reader.patchTicks! : Math.min(...this.gaps);
    const usualTicks = 2 * gapTicks + time.ticksIn(link.jitterMs);
    this.delayTicks = this.interpolationMs === undefined ? usualTicks : time.ticksIn(this.interpolationMs);
    return true;
  }
}
