import { TercioError } from '@tercio/core';
import type { GameEvent, GameTypes, Program, Refusal, Snapshot, TickResult, World } from '@tercio/core';
import type { Address, Command } from '@tercio/core/network';
import type { AuthorityEvent } from '../events.js';
import { Intake, type Placed } from '../hosting/intake.js';
import { Members, type Durability } from '../hosting/members.js';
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
import { Copies } from './copies.js';
import { Feed } from './feed.js';
import { Herald, type Feeds } from './herald.js';
import { Lens } from './lens.js';
import { Past, type Compensation } from './past.js';
import { PatchWriter } from './patch-writer.js';
import { encodeNote, encodeSettings } from './patch.js';
import { ownerPlace, Patrons } from './patrons.js';
import { Round } from './round.js';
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
  /**
   * The world's `Saver`. Clients are then shown only what is durable, each command runs once across restarts, and a
   * player stays in the game, seated or not, from `Join` until `expel`. `admit` should say who each player is.
   */
  readonly saver?: Durability;
  /** Asked before each tick. While it is true, players may come and look, and their commands wait. */
  readonly isPaused?: () => boolean;
  /** Called after each tick and before the next, with the time that the world took. It may read the world. */
  readonly onTick?: (result: TickResult<Types>, stepMs: number) => void;
}

export interface AuthoritativeServer<Types extends GameTypes = GameTypes> extends Server<AuthorityEvent<Types>> {
  /** How far the next tick had come at the last `update`, from 0 to 1. */
  readonly alpha: number;
  /** How many patches it has sent. */
  readonly patches: number;
  /** Ends the session of the client at this address, and tells it why. */
  turnAway(address: Address, message: string): void;
  close(message?: string): void;
}

const USUAL_PATCHES_PER_SECOND = 20;
/** A client names its own run, and the name is saved. */
export const MAX_RUN_LENGTH = 16;
const MIN_BYTES_PER_SECOND = 4096;
const MAX_REWIND_MS = 5000;
/** Nobody sees a tick until it is saved, so the game waits for a store that is this far behind. */
const MAX_UNSAVED_SECONDS = 1;

/** How often a client is sent a patch, and how much it is sent. */
export function pacingOf({ tickrate }: Program, options: Pick<AuthorityOptions, 'patchTicks' | 'bytesPerSecond'>) {
  const usualPatchTicks = Math.max(1, Math.round(tickrate / USUAL_PATCHES_PER_SECOND));
  return {
    bytesPerSecond: whole('bytesPerSecond', options.bytesPerSecond ?? 256 << 10, MIN_BYTES_PER_SECOND),
    patchTicks: whole('patchTicks', options.patchTicks ?? usualPatchTicks, 1),
  };
}

/** A server that runs the game, and shows each client what the game's view rules allow. Only it may step the world. */
export async function authoritativeServer<Types extends GameTypes>(
  typed: World<Types>,
  given: AuthorityOptions<Types>,
): Promise<AuthoritativeServer<Types>> {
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
  return new Authority(world, options, layouts, await Lens.of(world), past) as AuthoritativeServer<Types>;
}

class Authority implements AuthoritativeServer {
  patches = 0;
  private readonly world: World;
  private readonly options: AuthorityOptions;
  private readonly patchTicks: number;
  private readonly reception: Reception;
  private readonly intake: Intake;
  private readonly pacer: Pacer;
  private readonly mostOwedTicks: number;
  private readonly patrons: Patrons;
  private readonly views: Views;
  private readonly past: Past | undefined;
  private readonly commandRows: References;
  private readonly herald: Herald;
  private readonly members: Members | undefined;
  /** The links on which the client has yet to speak. */
  private readonly unheard = new WeakSet<Link>();
  private readonly feeds = new WeakMap<Link, Feed>();
  private readonly release: () => void;
  private readonly copies: Copies;
  /** What events and spawns need of the state in which their tick began. */
  private readonly isRead: Parameters<Copies['takePart']>[0];
  private copy: Snapshot | undefined;
  private owedTicks = 0;
  private nextPatchTick = 0;
  private round: Round | undefined;
  private reports: AuthorityEvent[] = [];
  private isOver = false;

  constructor(world: World, options: AuthorityOptions, layouts: ClassLayout[], lens: Lens, past: Past | undefined) {
    const { program } = world;
    const { patchTicks, bytesPerSecond } = pacingOf(program, options);
    this.world = world;
    this.options = options;
    this.past = past;
    this.copies = new Copies(world);
    this.patchTicks = patchTicks;
    const members = (this.members = options.saver && new Members(options.saver));
    this.intake = new Intake(program.tickrate, this.members);
    this.mostOwedTicks = Math.ceil((MAX_SERVER_CATCH_UP_MS * program.tickrate) / 1000);
    this.pacer = new Pacer(program.tickrate, this.mostOwedTicks);
    this.patrons = new Patrons(program, options.ownerField ?? 'player');
    this.isRead = (table, field, name) => this.patrons.reads(table, field) || lens.reads(table, name);
    this.views = new Views(program, layouts, lens, this.patrons);
    this.commandRows = new References(program.commands);
    this.herald = new Herald(program, this.views, this.patrons, options.showEvent && this.isShown.bind(this));
    const writer = new PatchWriter(layouts);
    const settings = encodeSettings({ patchTicks: this.patchTicks, float32: options.float32 ?? [] });
    this.reception = new Reception(
      options.transport,
      'authoritative',
      world,
      {
        seated: (seat, link) => {
          this.intake.seated(seat, link);
          this.feeds.set(link, new Feed(link, layouts, writer, bytesPerSecond));
          if (seat.player > 0) this.unheard.add(link);
          link.send('main', settings);
        },
        received: (seat, delivery) => this.received(seat, delivery),
        left: (seat) => this.intake.left(seat),
        continues:
          members &&
          (({ player, hello }) => members.get(player).isIn && ['', hello.run].includes(members.get(player).run)),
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

  get alpha(): number {
    return this.owedTicks > 0 ? 1 : this.pacer.alpha;
  }

  get players(): number[] {
    return seatedPlayers(this.reception);
  }

  private get state(): Snapshot {
    // The past keeps every state that it is given.
    return (this.copy ??= this.past ? this.world.snapshot() : this.copies.take(this.round?.state));
  }

  private get isResting(): boolean {
    const { saver, isPaused } = this.options;
    const mostTicks = MAX_UNSAVED_SECONDS * this.world.program.tickrate;
    return (
      this.intake.isIdle || (saver && (!saver.hasRoom || this.tick - saver.durableTick > mostTicks)) || !!isPaused?.()
    );
  }

  update(): AuthorityEvent[] {
    if (!this.isOver) this.turn(this.options.clock.nowMs());
    const { reports } = this;
    this.reports = [];
    return reports;
  }

  expel(player: number, message?: string): void {
    this.reception.expel(player, message);
    this.intake.retire(player);
  }

  turnAway(address: Address, message: string): void {
    this.reception.turnAway(address, message);
  }

  close(message = 'The server has closed.', reason: 'left' | 'fault' = 'left'): void {
    if (!this.isOver) this.release();
    this.isOver = true;
    this.reception.close(message, reason);
  }

  private turn(nowMs: number): void {
    this.reception.receive(this.options.transport.receive(), nowMs);
    try {
      this.catchUp(nowMs);
    } catch (error) {
      if (!(error instanceof TercioError && error.problem.code === 'fault')) throw error;
      this.reports.push({ kind: 'ended', reason: 'fault', message: error.message });
      // The message names a row, which may be hidden.
      return this.close(`The game stopped at a fault in tick ${this.tick}.`, 'fault');
    }
    this.show(nowMs);
    if (!this.round && (this.tick >= this.nextPatchTick || this.isResting)) {
      this.nextPatchTick = this.tick + this.patchTicks;
      const audience = [];
      for (const seat of this.reception.seats) {
        const { link } = seat;
        if (link) audience.push({ seat, link, feed: this.feeds.get(link)!, serial: this.intake.placedSerial(seat) });
      }
      this.round = new Round(this.state, audience, this.views, this.options.clock);
      this.show(nowMs);
    }
    this.reception.flush(nowMs);
  }

  /** Slow ticks are owed to the next update, so that a server which is behind still hears and answers between them. */
  private catchUp(nowMs: number): void {
    const untilMs = nowMs + 1000 / this.world.program.tickrate;
    this.owedTicks = Math.min(this.owedTicks + this.pacer.due(nowMs), this.mostOwedTicks);
    while (this.owedTicks > 0 && !this.isResting) {
      this.owedTicks--;
      this.step();
      if (this.options.clock.nowMs() >= untilMs) return;
    }
    this.owedTicks = 0;
  }

  /** A state is shown only once it is durable. */
  private show(nowMs: number): void {
    const { round } = this;
    if (!round || round.tick > (this.options.saver?.durableTick ?? Infinity)) return;
    this.patches += round.serve(nowMs, nowMs + ((1 - this.alpha) * 1000) / this.world.program.tickrate);
    if (round.isOver) this.round = undefined;
  }

  private received(seat: Seat, { channel, bytes }: Delivery): void {
    const request = decodeRequest(bytes);
    if (this.unheard.delete(seat.link!))
      this.members?.change(seat.player, { run: seat.hello.run.slice(0, MAX_RUN_LENGTH) });
    if (channel === 'main' && request.kind === 'command') this.intake.receive(seat, request, this.tick);
    else if (channel !== 'bulk' && request.kind === 'ack') this.feeds.get(seat.link!)!.acknowledge(request.tick);
    else throw new Violation('An authoritative server takes no such message.');
  }

  private feedsByViewer(): Feeds {
    const feeds = new Map<number, Feed[]>();
    for (const { player, link } of this.reception.seats)
      if (link && !feeds.get(player)?.push(this.feeds.get(link)!)) feeds.set(player, [this.feeds.get(link)!]);
    return feeds;
  }

  private step(): void {
    const { tick } = this;
    const before = this.past ? this.state : (this.copy ?? this.copies.takePart(this.isRead));
    this.past?.remember(before);
    const entries = new Map<Command, Placed>();
    const unrun: [Refusal, number][] = [];
    for (const entry of this.intake.take(tick)) {
      const command = this.commandOf(entry, (refusal) => unrun.push([refusal, entry.serial]));
      if (command) entries.set(command, entry);
    }
    const mark: CommandMark = (command) => {
      const serial = entries.get(command)?.serial;
      return serial ? [command.sender, serial] : [command.sender, tick, 0];
    };
    const commands = [...entries.keys()];
    const { clock, onTick } = this.options;
    const startMs = onTick ? clock.nowMs() : 0;
    const result: TickResult = this.world.step(commands, { origins: true });
    const { events, refusals, faults, origins } = result;
    onTick?.(result, clock.nowMs() - startMs);
    if (unrun.length + refusals.length + events.length > 0) {
      const feeds = this.feedsByViewer();
      const refuse = ({ command, cause, reason }: Refusal, serial = entries.get(command)?.serial ?? 0): void =>
        feeds
          .get(command.sender)?.[0]!
          .note({ tick, bytes: encodeNote({ kind: 'refusal', tick, serial, cause, reason }) });
      for (const [refusal, serial] of unrun) refuse(refusal, serial);
      for (const refusal of refusals) refuse(refusal);
      this.herald.announce(events, origins!.events, before, mark, feeds);
    }
    this.patrons.record(origins!, before, mark);
    if (commands.length + events.length + faults.length > 0)
      this.reports.push({ kind: 'tick', tick, commands, events, refusals, faults });
  }

  /** An entry as the world should run it, with final keys and compensated arguments. */
  private commandOf(
    { sender, seenTick, order: { name, args } }: Placed,
    refuse: (refusal: Refusal) => void,
  ): Command | undefined {
    if (isSessionCommand(name) && !this.world.program.commands.some((known) => known.name === name)) return undefined;
    const keys = this.commandRows.map(name, args, (key) => (key < 0 ? this.patrons.keyFor(sender, key) : key));
    const command = { sender, name, args: { ...args, ...keys } };
    try {
      return this.past ? { ...command, args: this.past.argumentsOf(command, seenTick ?? this.tick) } : command;
    } catch (error) {
      this.reports.push({ kind: 'uncompensated', command, error });
      refuse({ command, cause: 'argument', reason: `The server could not work out ${name}.` });
      return undefined;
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
