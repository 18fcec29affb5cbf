import type { RangeTable } from '@tercio/core/network';
import { Reception, type ReceptionOptions, type Seat, type SeatEvent } from '../hosting/reception.js';
import { seatedPlayers, type Server } from '../hosting/server.js';
import { NET_LIMITS } from '../limits.js';
import type { Delivery, Link } from '../link/link.js';
import { misuse } from '../options.js';
import { Pacer } from '../rollback/pacer.js';
import { checkPorts, type Ports } from '../session.js';
import { Violation } from '../wire/bytes.js';
import { LAST_BLOCK, type OwnedGame } from './description.js';
import { blockOf, Estate } from './estate.js';
import { decodeTurn, encodeNews, encodeOpening, type Keyed, type News } from './messages.js';
import { Outlook, type Posted } from './outlook.js';

export interface RelayOptions extends Ports, ReceptionOptions {
  /** An empty range table with the number attributes `x` and `y`, and cells about as wide as the clients' reach. */
  readonly table: RangeTable;
}

/** One link's end of the relay. */
interface Line {
  readonly link: Link;
  readonly estate: Estate;
  readonly outlook: Outlook;
  readonly events: Uint8Array[];
  told: { readonly tick: number; readonly serial: number; readonly globals?: Uint8Array | undefined };
}

/** A client with this much unacknowledged is sent no more for now. */
const BUSY_BYTES = 256 << 10;
const MAX_WAITING_EVENTS = 1024;
/** A client to which nothing happens still hears the time this often. */
const QUIET_SECONDS = 0.25;

/** A server for clients that each simulate their own rows. It routes rows, orders effects, and runs no game logic. */
export function ownedRelay(game: OwnedGame, options: RelayOptions): Server<SeatEvent> {
  if (!ArrayBuffer.isView(game?.start))
    misuse(
      'A relay takes what describeOwnedGame(world) returns. JSON does not keep it; v8.serialize and structuredClone do.',
    );
  checkPorts(options);
  if (typeof options.table?.subscribe !== 'function')
    misuse('A relay needs a range table, such as rangeTable() of @tercio/pubsub.');
  // A table with other attributes throws here, and not at the first client's turn.
  options.table.subscribe('x < 0.5 && y < 0.5', () => {}).close();
  options.table.publish(0, { x: 0.5, y: 0.5 });
  options.table.remove(0);
  return new Relay(game, options);
}

class Relay implements Server<SeatEvent> {
  tick: number;
  private readonly game: OwnedGame;
  private readonly ports: Ports;
  private readonly table: RangeTable<Posted>;
  private readonly reception: Reception;
  private readonly pacer: Pacer;
  /** In the order of joining. */
  private readonly estates = new Map<Seat, Estate>();
  private readonly owners = new Map<number, Estate>();
  private readonly lines = new Map<Seat, Line>();
  /** For each player, the lines that any of their rows is near. */
  private readonly audiences = new Map<number, Set<Line>>();
  private steward: Estate | undefined;
  private globals: Uint8Array | undefined;
  /** Effects on globals that the last player left unapplied. */
  private unclaimed: Keyed[][] = [];
  private lastBlock = 0;
  private reports: SeatEvent[] = [];
  private isOver = false;

  constructor(game: OwnedGame, options: RelayOptions) {
    this.game = game;
    this.ports = options;
    this.table = options.table as RangeTable<Posted>;
    this.tick = game.tick;
    this.pacer = new Pacer(game.tickrate, Infinity);
    this.reception = new Reception(
      options.transport,
      'owned',
      game,
      {
        seated: (seat, link) => this.seated(seat, link),
        received: (seat, delivery) => this.received(this.lines.get(seat)!, delivery),
        left: (seat) => this.left(seat),
        report: (event) => this.reports.push(event),
      },
      options,
    );
  }

  get players(): number[] {
    return seatedPlayers(this.reception);
  }

  update(): SeatEvent[] {
    if (!this.isOver) this.turn(this.ports.clock.nowMs());
    return this.reports.splice(0);
  }

  expel(player: number, message?: string): void {
    this.reception.expel(player, message);
  }

  close(): void {
    this.isOver = true;
    this.reception.close('The relay has closed.');
    for (const seat of this.estates.keys()) this.left(seat);
  }

  private turn(nowMs: number): void {
    const due = this.pacer.due(nowMs);
    if (this.steward) this.tick += due;
    this.reception.receive(this.ports.transport.receive(), nowMs);
    for (const [seat, estate] of due > 0 ? this.estates : []) {
      const line = this.lines.get(seat);
      if (estate.isSwamped)
        this.reception.dismiss(seat, { reason: 'expelled', message: 'Too many effects were waiting.' });
      else if (!seat.link) this.hangUp(seat);
      else if (line && seat.link.backlogBytes < BUSY_BYTES && this.isDue(line))
        line.link.send('main', encodeNews(this.newsFor(line)));
    }
    this.reception.flush(nowMs);
  }

  private seated(seat: Seat, link: Link): void {
    if (this.lastBlock === LAST_BLOCK) throw new Violation('The relay has no keys left to give.', 'oversized');
    const estate = this.estates.get(seat) ?? new Estate(seat);
    const block = seat.player > 0 ? ++this.lastBlock : 0;
    if (block > 0) {
      this.owners.set(block, estate);
      estate.blocks.add(block);
    }
    this.estates.set(seat, estate);
    this.appoint();
    this.hangUp(seat);
    const outlook = new Outlook(this.table, seat.player, (owner, isNear) => {
      const audience = this.audiences.get(owner) ?? new Set();
      if (isNear) this.audiences.set(owner, audience.add(line));
      else if (audience.delete(line) && audience.size === 0) this.audiences.delete(owner);
    });
    const line: Line = { link, estate, outlook, events: [], told: { tick: this.tick, serial: estate.applied } };
    this.lines.set(seat, line);
    link.allow('main', NET_LIMITS.ownedBytes);
    const rows = Array.from(estate.rows, ([key, bytes]) => ({ key, bytes }));
    link.send(
      'main',
      encodeOpening({ start: this.game.start, block, applied: estate.applied, rows, news: this.newsFor(line) }),
    );
  }

  private received(line: Line, { channel, bytes }: Delivery): void {
    if (channel !== 'main') throw new Violation('A relay takes no such message.');
    const [turn, { estate }] = [decodeTurn(bytes), line];
    const owner = estate.seat.player;
    if ((turn.globals || turn.proclamations.length > 0) && estate !== this.steward)
      throw new Violation("The globals are not this client's.");
    estate.take(turn);
    if (turn.globals) line.told = { ...line.told, globals: (this.globals = turn.globals) };
    // A row's last event goes to those who saw it, so events come first.
    const tell = ({ events }: Line, news: readonly Uint8Array[]): number =>
      events.push(...news.slice(0, MAX_WAITING_EVENTS - events.length));
    for (const other of turn.proclamations.length > 0 ? this.lines.values() : [])
      if (other !== line) tell(other, turn.proclamations);
    for (const other of this.audiences.get(owner) ?? []) tell(other, turn.events);
    for (const { key, bytes, at } of turn.rows)
      if (at && estate.rows.has(key)) this.table.publish(key, { x: at[0], y: at[1], owner, bytes });
    for (const key of turn.removed) this.table.remove(key);
    if (turn.boxes) line.outlook.aim(turn.boxes);
    const parcels = new Map<Estate, Keyed[]>();
    for (const effect of turn.effects) {
      const to = effect.key === 0 ? this.steward : this.owners.get(blockOf(effect.key));
      if (to && !parcels.get(to)?.push(effect)) parcels.set(to, [effect]);
    }
    for (const [to, effects] of parcels) to.post(effects);
  }

  private left(seat: Seat): void {
    const estate = this.estates.get(seat);
    if (!estate) return;
    this.hangUp(seat);
    this.estates.delete(seat);
    for (const block of estate.blocks) this.owners.delete(block);
    for (const key of estate.rows.keys()) this.table.remove(key);
    if (estate !== this.steward) return;
    this.steward = undefined;
    this.unclaimed = estate.parcels
      .map(({ effects }) => effects.filter(({ key }) => key === 0))
      .filter(({ length }) => length > 0);
    this.appoint();
  }

  /** The globals go to the connected player who has been here longest, and stay there for as long as the seat does. */
  private appoint(): void {
    if (this.steward || this.isOver) return;
    const players = [...this.estates.values()].filter(({ seat }) => seat.player > 0);
    this.steward = players.find(({ seat }) => seat.link) ?? players[0];
    if (this.steward) for (const effects of this.unclaimed.splice(0)) this.steward.post(effects);
  }

  private hangUp(seat: Seat): void {
    this.lines.get(seat)?.outlook.aim([]);
    this.lines.delete(seat);
  }

  private isDue({ estate, outlook, events, told }: Line): boolean {
    const hasParcels = estate.applied + estate.parcels.length > told.serial;
    const isQuiet = this.tick - told.tick >= QUIET_SECONDS * this.game.tickrate;
    return outlook.hasNews || events.length > 0 || hasParcels || told.globals !== this.globals || isQuiet;
  }

  private newsFor(line: Line): News {
    const { estate, outlook, events, told } = line;
    const { tick, globals } = this;
    line.told = { tick, globals, serial: estate.applied + estate.parcels.length };
    return {
      tick,
      turns: estate.turns,
      isSteward: estate === this.steward,
      globals: told.globals === globals ? undefined : globals,
      ...outlook.take(),
      parcels: estate.parcels.filter(({ serial }) => serial > told.serial),
      events: events.splice(0),
    };
  }
}
