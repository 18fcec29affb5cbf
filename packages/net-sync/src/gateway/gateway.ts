import type { Snapshot, TickResult, World } from '@tercio/core';
import type { Address, ZoneDoor } from '@tercio/core/network';
import { Feed } from '../authoritative/feed.js';
import { Herald } from '../authoritative/herald.js';
import { Lens } from '../authoritative/lens.js';
import { PatchWriter } from '../authoritative/patch-writer.js';
import { encodeSettings } from '../authoritative/patch.js';
import { Patrons } from '../authoritative/patrons.js';
import { MAX_RUN_LENGTH, pacingOf, type AuthorityOptions } from '../authoritative/server.js';
import { layOut, type ClassLayout } from '../authoritative/sight.js';
import { Views } from '../authoritative/views.js';
import { REQUEST_OVERHEAD_BYTES } from '../hosting/intake.js';
import { Reception, type ReceptionOptions, type Seat, type SeatEvent } from '../hosting/reception.js';
import { decodeRequest } from '../hosting/requests.js';
import { seatedPlayers } from '../hosting/server.js';
import { NET_LIMITS } from '../limits.js';
import type { Delivery, Link } from '../link/link.js';
import { between, misuse } from '../options.js';
import { CommandMeter } from '../rollback/command-queue.js';
import type { CommandMark } from '../rows/origin-names.js';
import { References } from '../rows/references.js';
import { checkPorts, type Ports } from '../session.js';
import { Violation } from '../wire/bytes.js';
import type { Closure } from '../wire/packet.js';
import { Guest } from './guest.js';

export interface GatewayOptions
  extends
    Ports,
    Pick<ReceptionOptions, 'maxPlayers' | 'timeoutMs'>,
    Pick<AuthorityOptions, 'patchTicks' | 'bytesPerSecond' | 'float32' | 'ownerField'> {
  readonly door: ZoneDoor;
  /** Who is at an address. Whoever accepts connections has checked that, and has awaited the door's `catchUp`. */
  playerAt(address: Address): number | undefined;
  /** Tells the directory where the player belongs now. When it resolves, the client is sent to ask there. */
  move(player: number, zone: number): Promise<void>;
  /** A player who has come home to this zone is kept for at least this long. The default is 1,000. */
  readonly stayMs?: number;
}

export type GatewayEvent =
  | SeatEvent
  | { readonly kind: 'moved'; readonly player: number; readonly zone: number }
  /** `move` rejected. The player stays, and it is tried again. */
  | { readonly kind: 'unmoved'; readonly player: number; readonly error: unknown };

export interface ZoneGateway {
  readonly players: readonly number[];
  /** Reads the network and writes. Call it when packets have come, and several times a second. Patches go at the zone's ticks. */
  update(): GatewayEvent[];
  /** Ends the session of the client at this address, and tells it why. */
  turnAway(address: Address, message: string): void;
  /** With a message the clients' sessions end. Otherwise they ask the directory again. */
  close(message?: string): void;
}

const MOVED: Closure = { reason: 'reset', message: 'The player has moved to another zone.' };
const LOST: Closure = { reason: 'reset', message: 'The zone has lost touch with the others.' };
const REPLACED: Closure = { reason: 'replaced', message: 'The same player joined from somewhere else.' };

const runOf = ({ hello }: Seat): string => hello.run.slice(0, MAX_RUN_LENGTH);

/**
 * Serves one zone of a cluster to clients of an authoritative server. The world only says what game it is, and lends its
 * executor to the view rules.
 */
export async function zoneGateway(world: World, options: GatewayOptions): Promise<ZoneGateway> {
  if (!world?.program) misuse('A gateway takes a world. Await createWorld.');
  checkPorts(options);
  const layouts = layOut(world.program, options.float32 ?? []);
  return new Gateway(world, options, layouts, await Lens.of(world));
}

class Gateway implements ZoneGateway {
  private readonly options: GatewayOptions;
  private readonly door: ZoneDoor;
  private readonly patchTicks: number;
  private readonly stayMs: number;
  private readonly reception: Reception;
  private readonly patrons: Patrons;
  private readonly views: Views;
  private readonly herald: Herald;
  private readonly commandRows: References;
  private readonly guests = new WeakMap<Link, Guest>();
  /** The players who have a claim on its way. Each may have one, however often they say hello. */
  private readonly claimants = new Set<number>();
  private readonly release: () => void;
  /** The state in which the next tick begins, if anyone was here at the last. */
  private state: Snapshot | undefined;
  private tick = 0;
  private reports: GatewayEvent[] = [];
  private isOver = false;

  constructor(world: World, options: GatewayOptions, layouts: ClassLayout[], lens: Lens) {
    const { program } = world;
    const { door, transport, clock, float32 = [] } = (this.options = options);
    const { patchTicks, bytesPerSecond } = pacingOf(program, options);
    this.door = door;
    this.patchTicks = patchTicks;
    this.stayMs = between('stayMs', options.stayMs ?? 1000, 0);
    this.patrons = new Patrons(program, options.ownerField ?? 'player');
    this.views = new Views(program, layouts, lens, this.patrons);
    this.herald = new Herald(program, this.views, this.patrons, undefined);
    this.commandRows = new References(program.commands);
    const [writer, settings] = [new PatchWriter(layouts), encodeSettings({ patchTicks, float32 })];
    // By player, so that a new link brings no new allowance.
    const meters = new Map<number, CommandMeter>();
    this.reception = new Reception(
      transport,
      'authoritative',
      world,
      {
        seated: (seat, link) => {
          if (!meters.has(seat.player)) meters.set(seat.player, new CommandMeter(program.tickrate));
          const feed = new Feed(link, layouts, writer, bytesPerSecond);
          const guest = new Guest(feed, meters.get(seat.player)!, runOf(seat), clock.nowMs(), this.tick);
          this.guests.set(link, guest);
          link.allow('main', REQUEST_OVERHEAD_BYTES + NET_LIMITS.commandBytes);
          link.send('main', settings);
          if (!this.isHolder(seat)) guest.state = 'claiming';
        },
        received: (seat, delivery) => this.received(seat, delivery),
        left: () => undefined,
        continues: (seat) => this.isHolder(seat),
        report: (event) => this.reports.push(event),
      },
      {
        maxPlayers: options.maxPlayers,
        timeoutMs: options.timeoutMs,
        // The player's place is kept by the cluster.
        rejoinMs: 0,
        trustTokens: false,
        admit({ address, spectator }) {
          const player = options.playerAt(address);
          if (spectator) return { refuse: 'A cluster has no spectators.' };
          return player === undefined ? { refuse: 'You have no place in this game.' } : { player };
        },
      },
    );
    const stop = door.onTick((result) => this.ticked(result));
    this.release = () => [stop(), lens.close()];
  }

  get players(): number[] {
    return seatedPlayers(this.reception);
  }

  private get present(): { seat: Seat; link: Link; guest: Guest }[] {
    return this.reception.seats.flatMap((seat) =>
      seat.link ? { seat, link: seat.link, guest: this.guests.get(seat.link)! } : [],
    );
  }

  update(): GatewayEvent[] {
    const { transport, clock } = this.options;
    if (!this.isOver) {
      this.reception.receive(transport.receive(), clock.nowMs());
      this.forward();
      this.reception.flush(clock.nowMs());
    }
    return this.reports.splice(0);
  }

  turnAway(address: Address, message: string): void {
    this.reception.turnAway(address, message);
  }

  close(message?: string): void {
    if (!this.isOver) this.release();
    this.isOver = true;
    this.reception.close(message ?? 'The zone has changed hands.', message === undefined ? 'reset' : 'left');
  }

  private isHolder(seat: Seat): boolean {
    return this.door.recordOf(seat.player)?.run === runOf(seat);
  }

  private claim(seat: Seat, link: Link, guest: Guest): void {
    if (this.claimants.has(seat.player)) return;
    this.claimants.add(seat.player);
    void this.door
      .claim(seat.player, guest.run, seat.hello.joinArgs)
      .then(
        () => (guest.state = 'playing'),
        () => this.dismiss(seat, link, LOST),
      )
      .finally(() => this.claimants.delete(seat.player));
  }

  /** The client's next link must begin at the directory, so the connection goes too. */
  private dismiss(seat: Seat, link: Link, closure: Closure): void {
    if (seat.link !== link || this.isOver) return;
    this.reception.dismiss(seat, closure);
    this.options.transport.disconnect?.(link.address);
  }

  private received(seat: Seat, { channel, bytes }: Delivery): void {
    const [request, guest] = [decodeRequest(bytes), this.guests.get(seat.link!)!];
    if (channel === 'main' && request.kind === 'command')
      guest.receive(request, this.door.recordOf(seat.player), this.tick);
    else if (channel !== 'bulk' && request.kind === 'ack') guest.feed.acknowledge(request.tick);
    else throw new Violation('A gateway takes no such message.');
  }

  private forward(): void {
    const { door, patrons, commandRows } = this;
    for (const seat of this.reception.seats) {
      const { link, player: sender } = seat;
      const guest = link && this.guests.get(link)!;
      if (guest?.state === 'claiming') this.claim(seat, link!, guest);
      if (!guest?.hasWaiting) continue;
      for (const { serial, order } of guest.take(door.recordOf(sender)!, this.tick)) {
        const { name, args } = order;
        const keys = commandRows.map(name, args, (key) => (key < 0 ? patrons.keyFor(sender, key) : key));
        door
          .submit({ sender, name, args: { ...args, ...keys } }, guest.run, serial)
          .catch(() => this.dismiss(seat, link!, LOST));
      }
    }
  }

  private ticked({ tick, events, origins }: TickResult): void {
    const { door, options } = this;
    const nowMs = options.clock.nowMs();
    const { present, state: before } = this;
    this.tick = tick + 1;
    this.state = present.length > 0 ? door.snapshot() : undefined;
    if (!this.state) return;
    const playing = present.filter(({ seat, link, guest }) => {
      if (guest.state === 'claiming') return false;
      if (!this.isHolder(seat)) this.dismiss(seat, link, REPLACED);
      return seat.link === link;
    });
    if (before && origins) {
      const mark: CommandMark = (command) => {
        const serial = door.serialOf(command);
        return serial ? [command.sender, serial] : [command.sender, tick, 0];
      };
      if (events.length > 0) {
        const feeds = new Map(playing.map(({ seat, guest }) => [seat.player, [guest.feed]]));
        this.herald.announce(events, origins.events, before, mark, feeds);
      }
      this.patrons.record(origins, before, mark);
    }
    if (this.tick % this.patchTicks === 0) {
      this.show(this.state, playing, nowMs);
      for (const { seat, link, guest } of playing) this.guide(seat, link, guest, nowMs);
      this.reception.flush(nowMs);
    }
    this.forward();
  }

  private show(state: Snapshot, playing: Gateway['present'], nowMs: number): void {
    const ready = playing.filter(({ guest }) => guest.feed.isReady(state.tick, nowMs));
    const viewers = ready.map(({ seat }) => seat.player);
    if (ready.length > 0) this.views.prepare(state, viewers, playing.length);
    for (const { seat, guest } of ready) {
      const record = this.door.recordOf(seat.player)!;
      guest.prepare(record, state.tick);
      guest.feed.send(this.views.show(seat.player, guest.feed.spareSheet), record.serial);
    }
  }

  /** Sends a player to the zone that has their rows. One who wavers on a border is not sent to and fro at every step. */
  private guide(seat: Seat, link: Link, guest: Guest, nowMs: number): void {
    const { player } = seat;
    const zone = this.door.homeOf(player);
    if (zone === this.door.zone) return void (guest.hasBeenHome = true);
    if (guest.state !== 'playing' || (guest.hasBeenHome && nowMs - guest.arrivedAtMs < this.stayMs)) return;
    guest.state = 'leaving';
    this.options.move(player, zone).then(
      () => {
        this.reports.push({ kind: 'moved', player, zone });
        this.dismiss(seat, link, MOVED);
      },
      (error: unknown) => {
        this.reports.push({ kind: 'unmoved', player, error });
        guest.state = 'playing';
      },
    );
  }
}
