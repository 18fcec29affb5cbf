import { TercioError } from '@tercio/core';
import type { GameEvent, GameTypes, Origin, Refusal, Snapshot, TickResult, World } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { AuthorityEvent } from '../events.js';
import { Intake, type Placed } from '../hosting/intake.js';
import { Reception, type ReceptionOptions, type Seat } from '../hosting/reception.js';
import { decodeRequest } from '../hosting/requests.js';
import { MAX_SERVER_CATCH_UP_MS, seatedPlayers, type Server } from '../hosting/server.js';
import type { Delivery, Link } from '../link/link.js';
import { between, misuse, whole } from '../options.js';
import { Pacer } from '../rollback/pacer.js';
import type { CommandMark } from '../rows/origin-names.js';
import { References } from '../rows/references.js';
import { checkPorts, type Ports } from '../session.js';
import { Violation } from '../wire/bytes.js';
import { isSessionCommand } from '../wire/commands.js';
import { Feed } from './feed.js';
import { Lens } from './lens.js';
import { Past, type Compensation } from './past.js';
import { encodeSettings } from './patch.js';
import { ownerPlace, Patrons } from './patrons.js';
import { layOut, type ClassLayout } from './sight.js';
import { Views } from './views.js';

export interface AuthorityOptions<Types extends GameTypes = GameTypes> extends Ports, ReceptionOptions {
  /** Ticks between patches. The default gives about 20 a second. */
  readonly patchTicks?: number;
  /** What each client is sent at most, on average. The default is 262,144. */
  readonly bytesPerSecond?: number;
  /** Fields that travel rounded to 32-bit floats, as `Class.field`. All others are exact. */
  readonly float32?: readonly string[];
  /** The int field that says whose a row is. Each client predicts its own rows. The default is `player`. */
  readonly ownerField?: string;
  /** Decides who is told of an event. `usual` is what the view rules suggest. */
  readonly showEvent?: (event: GameEvent<Types>, viewer: number, usual: boolean) => boolean;
  readonly compensate?: Compensation<Types>;
  /** How far back `compensate` may look. The default is 500. */
  readonly maxRewindMs?: number;
}

const USUAL_PATCHES_PER_SECOND = 20;
const MIN_BYTES_PER_SECOND = 4096;
const MAX_REWIND_MS = 5000;

/** A server that runs the game, and shows each client what the game's view rules allow. Only it may step the world. */
export async function authoritativeServer<Types extends GameTypes>(
  typed: World<Types>,
  given: AuthorityOptions<Types>,
): Promise<Server<AuthorityEvent<Types>>> {
  const [world, options] = [typed as unknown as World, given as unknown as AuthorityOptions];
  if (!world?.program) misuse('An authoritative server takes a world. Await createWorld.');
  checkPorts(options);
  const { program } = world;
  const { compensate, ownerField } = options;
  for (const name of Object.keys(compensate ?? {}))
    if (!program.commands.some((command) => command.name === name))
      misuse(`compensate names ${name}, which is no command.`);
  if (ownerField && !program.classes.some((definition) => ownerPlace(definition, ownerField) >= 0))
    misuse(`ownerField is ${ownerField}, but no class has an int field of that name.`);
  const rewindTicks = (between('maxRewindMs', options.maxRewindMs ?? 500, 0, MAX_REWIND_MS) * program.tickrate) / 1000;
  const layouts = layOut(program, options.float32 ?? []);
  if (!world.peek().started) world.load();
  const past = compensate && new Past(await world.sibling(program), compensate, Math.floor(rewindTicks));
  return new Authority(world, options, layouts, await Lens.of(world), past) as Server<AuthorityEvent<Types>>;
}

class Authority implements Server<AuthorityEvent> {
  private readonly world: World;
  private readonly options: AuthorityOptions;
  private readonly patchTicks: number;
  private readonly reception: Reception;
  private readonly intake: Intake;
  private readonly pacer: Pacer;
  private readonly patrons: Patrons;
  private readonly views: Views;
  private readonly past: Past | undefined;
  private readonly commandRows: References;
  private readonly eventRows: References;
  private readonly feeds = new WeakMap<Link, Feed>();
  private readonly release: () => void;
  private copy: Snapshot | undefined;
  private nextPatchTick = 0;
  private reports: AuthorityEvent[] = [];
  private isOver = false;

  constructor(world: World, options: AuthorityOptions, layouts: ClassLayout[], lens: Lens, past: Past | undefined) {
    const { program } = world;
    const usualPatchTicks = Math.max(1, Math.round(program.tickrate / USUAL_PATCHES_PER_SECOND));
    const bytesPerSecond = whole('bytesPerSecond', options.bytesPerSecond ?? 256 << 10, MIN_BYTES_PER_SECOND);
    this.world = world;
    this.options = options;
    this.past = past;
    this.patchTicks = whole('patchTicks', options.patchTicks ?? usualPatchTicks, 1);
    this.intake = new Intake(program.tickrate);
    this.pacer = new Pacer(program.tickrate, Math.ceil((MAX_SERVER_CATCH_UP_MS * program.tickrate) / 1000));
    this.patrons = new Patrons(program, options.ownerField ?? 'player');
    this.views = new Views(program, layouts, lens, this.patrons);
    this.commandRows = new References(program.commands);
    this.eventRows = new References(program.events);
    const settings = encodeSettings({ patchTicks: this.patchTicks, float32: options.float32 ?? [] });
    this.reception = new Reception(
      options.transport,
      'authoritative',
      world,
      {
        seated: (seat, link) => {
          this.intake.seated(seat, link);
          this.feeds.set(link, new Feed(link, layouts, bytesPerSecond));
          link.send('main', settings);
        },
        received: (seat, delivery) => this.received(seat, delivery),
        left: (seat) => this.intake.left(seat),
        report: (event) => this.reports.push(event),
      },
      options,
    );
    const unsubscribe = world.subscribe(() => (this.copy = undefined));
    this.release = () => [unsubscribe(), lens.close(), past?.close()];
  }

  get tick(): number {
    return this.world.tick;
  }

  get players(): number[] {
    return seatedPlayers(this.reception);
  }

  private get state(): Snapshot {
    return (this.copy ??= this.world.snapshot());
  }

  private get audience(): { seat: Seat; feed: Feed }[] {
    return this.reception.seats.flatMap((seat) => (seat.link ? { seat, feed: this.feeds.get(seat.link)! } : []));
  }

  update(): AuthorityEvent[] {
    if (!this.isOver) this.turn(this.options.clock.nowMs());
    const { reports } = this;
    this.reports = [];
    return reports;
  }

  expel(player: number, message?: string): void {
    this.reception.expel(player, message);
  }

  close(message = 'The server has closed.', reason: 'left' | 'fault' = 'left'): void {
    if (!this.isOver) this.release();
    this.isOver = true;
    this.reception.close(message, reason);
  }

  private turn(nowMs: number): void {
    this.reception.receive(this.options.transport.receive(), nowMs);
    try {
      for (let due = this.pacer.due(nowMs); due > 0 && !this.intake.isIdle; due--) this.step();
    } catch (error) {
      if (!(error instanceof TercioError && error.problem.code === 'fault')) throw error;
      this.reports.push({ kind: 'ended', reason: 'fault', message: error.message });
      // The message names a row, which may be hidden.
      return this.close(`The game stopped at a fault in tick ${this.tick}.`, 'fault');
    }
    if (this.tick >= this.nextPatchTick || this.intake.isIdle) {
      this.nextPatchTick = this.tick + this.patchTicks;
      for (const { seat, feed } of this.audience)
        if (feed.isReady(this.tick, nowMs))
          feed.send(this.views.sight(this.state, seat.player), this.intake.placedSerial(seat));
    }
    this.reception.flush(nowMs);
  }

  private received(seat: Seat, { channel, bytes }: Delivery): void {
    const request = decodeRequest(bytes);
    if (channel === 'main' && request.kind === 'command') this.intake.receive(seat, request, this.tick);
    else if (channel === 'main' && request.kind === 'ack') this.feeds.get(seat.link!)!.acknowledge(request.tick);
    else throw new Violation('An authoritative server takes no such message.');
  }

  private step(): void {
    const { state: before, tick } = this;
    this.past?.remember(before);
    const entries = new Map<Command, Placed>();
    for (const entry of this.intake.take(tick)) {
      const command = this.commandOf(entry);
      if (command) entries.set(command, entry);
    }
    const mark: CommandMark = (command) => {
      const serial = entries.get(command)?.serial;
      return serial ? [command.sender, serial] : [command.sender, tick, 0];
    };
    const commands = [...entries.keys()];
    const result: TickResult = this.world.step(commands, { origins: true });
    for (const refusal of result.refusals) this.refuse(tick, refusal, entries.get(refusal.command)?.serial ?? 0);
    result.events.forEach((event, i) => this.announce(event, result.origins!.events[i]!, before, mark));
    this.patrons.record(result.origins!, before, mark);
    const { events, refusals, faults } = result;
    if (commands.length + events.length + faults.length > 0)
      this.reports.push({ kind: 'tick', tick, commands, events, refusals, faults });
  }

  /** An entry as the world should run it, with final keys and compensated arguments. */
  private commandOf({ sender, serial, seenTick, order: { name, args } }: Placed): Command | undefined {
    if (isSessionCommand(name) && !this.world.program.commands.some((known) => known.name === name)) return undefined;
    const keys = this.commandRows.map(name, args, (key) => (key < 0 ? this.patrons.keyFor(sender, key) : key));
    const command = { sender, name, args: { ...args, ...keys } };
    try {
      return this.past ? { ...command, args: this.past.argumentsOf(command, seenTick ?? this.tick) } : command;
    } catch (error) {
      this.reports.push({ kind: 'uncompensated', command, error });
      this.refuse(this.tick, { command, cause: 'argument', reason: `The server could not work out ${name}.` }, serial);
      return undefined;
    }
  }

  private refuse(tick: number, { command, cause, reason }: Refusal, serial: number): void {
    for (const { seat, feed } of this.audience)
      if (seat.player === command.sender) feed.note({ kind: 'refusal', tick, serial, cause, reason });
  }

  /** Tells whoever saw the row that acted, or gave the command, or saw every row that a command's event names. */
  private announce(event: GameEvent, origin: Origin, before: Snapshot, mark: CommandMark): void {
    const { views, patrons } = this;
    const { tick } = before;
    const patron = patrons.patronOf(origin, before);
    for (const { seat, feed } of this.audience) {
      const viewer = seat.player;
      const seen: boolean[] = [];
      const rows = this.eventRows.map(event.name, event.args, (key) => {
        seen.push(views.sees(before, viewer, key));
        return seen.at(-1) ? key : undefined;
      });
      const usual = origin.command
        ? views.hidesNothing || viewer === patron || (seen.length > 0 && !seen.includes(false))
        : views.sees(before, viewer, origin.actor, origin.class);
      if (!this.isShown(event, viewer, usual)) continue;
      const [name, timelessName] = [false, true].map((timeless) =>
        viewer > 0 && viewer === patron ? patrons.name(origin, patron, tick, mark, timeless) : 0,
      ) as [number, number];
      feed.note({ kind: 'event', tick, name, timelessName, event: { ...event, args: { ...event.args, ...rows } } });
    }
  }

  /** An event's arguments may be a player's text, and the tick has run, so what `showEvent` throws must not end it. */
  private isShown(event: GameEvent, viewer: number, usual: boolean): boolean {
    try {
      return this.options.showEvent?.(event, viewer, usual) ?? usual;
    } catch (error) {
      this.reports.push({ kind: 'unshown', event, viewer, error });
      return false;
    }
  }
}
