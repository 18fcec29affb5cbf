import { decodeSnapshot, TercioError } from '@tercio/core';
import type { DataRecord, GameEvent, GameTypes, Snapshot, World } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { ClientEvent } from '../events.js';
import type { Outgoing } from '../game/game.js';
import { distrusting, fingerprintsOf } from '../game/world-game.js';
import { Dialler, type DiallerOptions } from '../hosting/dialler.js';
import { ServerTime } from '../hosting/server-time.js';
import { NET_LIMITS } from '../limits.js';
import { closureFor, type Delivery, type Link } from '../link/link.js';
import { between, misuse } from '../options.js';
import { CommandQueue } from '../rollback/command-queue.js';
import { Pacer } from '../rollback/pacer.js';
import { countRollback, NO_ROLLBACKS } from '../rollback/timeline.js';
import { References } from '../rows/references.js';
import { BaseSession, totalStats, type Given, type Ports, type Session, type SessionStats } from '../session.js';
import type { Order } from '../wire/commands.js';
import { GameCodec } from './codec.js';
import { KEYS_PER_BLOCK } from './description.js';
import { Holding } from './holding.js';
import { boxesRound } from './interest.js';
import { decodeNews, decodeOpening, encodeTurn, type News, type Opening, type Parcel, type Point } from './messages.js';
import { Neighbours } from './neighbours.js';

export interface OwnerOptions extends Ports, DiallerOptions {
  /** How far from its own rows, on each axis, this client sees. Allow for what moves during a round trip. */
  readonly reach: number;
  /** The vector field that places a row. The default is `pos`. Nobody else sees a row of a class that has none. */
  readonly positionField?: string;
  /** How far another's row is run on from its owner's last word. The default is half a second. */
  readonly predictionTicks?: number;
}

export type OwnerEvent<Event = unknown> =
  | ClientEvent<Event>
  /** Another client sent a row, an effect or an event that does not fit the game. */
  | { readonly kind: 'ignored'; readonly message: string };

export interface Owner<Types extends GameTypes = GameTypes> extends Session<Types, OwnerEvent<GameEvent<Types>>> {
  /** A secret. A later client that is given it takes this one's seat and rows. */
  readonly token: string;
  /** Whether this client runs the globals. */
  readonly isSteward: boolean;
  owns(key: number): boolean;
  /** Also subscribes to what is near this point, such as a camera's. With no point it stops. */
  look(at?: readonly [x: number, y: number]): void;
}

/** Further behind than this, a client skips ticks where it would otherwise run them. */
const SKIP_MS = 250;
const FOREIGN = 'A command may set only rows that its sender owns. Give an effect instead.';

/** Plays through an `ownedRelay`. The world then holds the player's own rows, and predicted copies of those nearby. */
export async function ownerClient<Types extends GameTypes>(
  typed: World<Types>,
  options: OwnerOptions,
): Promise<Owner<Types>> {
  const world = typed as unknown as World;
  if (!world?.program) misuse('A client of a relay takes a world. Await createWorld.');
  between('reach', options.reach, 1e-9, 1e15);
  const { positionField = 'pos' } = options;
  const positions = world.program.classes.flatMap(({ global, fields }) =>
    fields.filter(({ name }) => !global && name === positionField),
  );
  if (positions.length === 0 || positions.some(({ type }) => type.kind !== 'vec2' && type.kind !== 'vec3'))
    misuse(
      `Some class must have a field ${positionField}, and each such field must be a vector. Name another with positionField.`,
    );
  const scratch = await world.sibling(world.program);
  try {
    return new OwnerClient(world, scratch, { ...options, positionField }) as Owner<Types>;
  } catch (error) {
    scratch.close();
    throw error;
  }
}

class OwnerClient extends BaseSession<OwnerEvent> {
  player = 0;
  private readonly world: World;
  private readonly options: OwnerOptions;
  private readonly codec: GameCodec;
  private readonly holding: Holding;
  private readonly neighbours: Neighbours;
  private readonly dialler: Dialler;
  private readonly time: ServerTime;
  private readonly pacer: Pacer;
  private readonly eventRows: References;
  private readonly commands = new CommandQueue<Given>();
  private scenery: Snapshot | undefined;
  private seat = { player: 0, isNew: true };
  private link: Link | undefined;
  private isOpen = false;
  private earlierLinks = totalStats([]);
  private rollbacks = NO_ROLLBACKS;
  /** The turns that the relay is not known to have, which end with number `turns`. */
  private unheard: Uint8Array[] = [];
  private turns = 0;
  private applied = 0;
  private parcels: Parcel[] = [];
  private removed = new Map<string, number[]>();
  private relayTick: number | undefined;
  private focus: Point[] = [];
  private toldBoxes = '';
  private eventCount = 0;

  constructor(world: World, scratch: World, options: OwnerOptions & { positionField: string }) {
    const { program } = world;
    super({ ...options, inputDelayTicks: 0 }, program.tickrate / 2);
    this.world = world;
    this.options = options;
    this.codec = new GameCodec(program);
    this.holding = new Holding(world, this.codec, options.positionField);
    this.neighbours = new Neighbours(scratch, this.codec, this.predictionTicks);
    this.time = new ServerTime(program.tickrate);
    this.pacer = new Pacer(program.tickrate, Infinity);
    this.eventRows = new References(program.events);
    this.dialler = new Dialler(
      options.transport,
      'owned',
      fingerprintsOf(world),
      {
        welcomed: ({ player, onFault, returning }, link) => {
          this.seat = { player, isNew: this.seat.isNew || !returning };
          this.earlierLinks = { ...this.stats, pingMs: 0, backlogBytes: 0 };
          [this.link, this.isOpen] = [link, false];
          world.setFaultPolicy(onFault);
        },
        received: (delivery) => this.received(delivery),
        dropped: (closure) => this.report({ kind: 'dropped', ...closure }),
        ended: (closure) => {
          this.isOver = true;
          this.neighbours.close();
          this.report({ kind: 'ended', ...closure });
        },
      },
      options,
    );
  }

  get token(): string {
    return this.dialler.token;
  }

  get isSteward(): boolean {
    return this.holding.isSteward;
  }

  get tick(): number {
    return this.world.tick;
  }

  get confirmedTick(): number {
    return this.world.tick;
  }

  get alpha(): number {
    return this.pacer.alpha;
  }

  get stats(): SessionStats {
    return { ...this.rollbacks, ...totalStats(this.link ? [this.earlierLinks, this.link.stats] : []) };
  }

  idOf = (key: number): number => key;
  keyOf = (id: number): number => id;
  owns = (key: number): boolean => this.holding.owns(key);

  look(at?: Point): void {
    if (at !== undefined && !(Number.isFinite(at?.[0]) && Number.isFinite(at[1])))
      misuse('look takes a point, such as [4, 2], or nothing.');
    this.focus = at ? [[at[0], at[1]]] : [];
  }

  close(): void {
    this.dialler.end({ reason: 'left', message: 'The client left.' });
  }

  protected outgoing(order: Order): Outgoing {
    return { order, namesUnconfirmed: false };
  }

  protected queue(given: Given): boolean {
    if (this.options.spectator) misuse('A spectator cannot give commands.');
    return this.commands.add(given);
  }

  protected turn(nowMs: number): void {
    this.dialler.receive(nowMs);
    try {
      if (!this.isOver && this.isOpen && this.dialler.link) this.advance(nowMs, this.dialler.link);
    } catch (error) {
      if (!(error instanceof TercioError && error.problem.code === 'fault')) throw error;
      this.dialler.end({ reason: 'fault', message: error.message });
    }
    this.dialler.flush(nowMs);
  }

  private received({ channel, bytes }: Delivery): void {
    if (channel === 'main' && this.isOpen) this.hear(decodeNews(bytes));
    else if (channel === 'main') this.open(decodeOpening(bytes));
  }

  /** A client that has only lost its link keeps its rows, and sends again the turns that the relay missed. */
  private open({ start, block, applied, rows, news }: Opening): void {
    if (this.seat.isNew) {
      const wasSeated = this.scenery !== undefined;
      this.scenery = distrusting(() => decodeSnapshot(start));
      distrusting(() => this.holding.reset({ ...this.scenery!, tick: news.tick }, rows));
      [this.turns, this.applied, this.unheard] = [news.turns, applied, []];
      this.removed.clear();
      for (const { order } of this.commands.takeWhile(() => wasSeated))
        this.report({
          kind: 'refused',
          command: { sender: this.player, ...order },
          cause: 'unseated',
          reason: 'The seat was lost.',
        });
    }
    [this.player, this.seat.isNew, this.isOpen] = [this.seat.player, false, true];
    [this.parcels, this.toldBoxes] = [[], ''];
    this.holding.grant(block);
    for (const key of this.neighbours.keys) this.neighbours.forget(key);
    this.hear(news);
    for (const turn of this.unheard) this.link!.send('main', turn);
    this.report({ kind: 'started', player: this.player, tick: this.tick });
  }

  private hear({ tick, turns, isSteward, globals, rows, gone, removed, parcels, events }: News): void {
    const { codec, neighbours } = this;
    this.relayTick = tick;
    this.unheard = this.unheard.slice(Math.max(0, this.unheard.length - (this.turns - turns)));
    const checked = (data: Record<string, DataRecord>): typeof data => (neighbours.check(data), data);
    this.holding.setGlobals(globals && this.sparing(() => checked(codec.decodeGlobals(globals))), isSteward);
    try {
      if (rows.length > 0) neighbours.hear(rows);
    } catch (error) {
      closureFor(error);
      for (const row of rows) this.sparing(() => neighbours.hear([row]));
    }
    for (const key of gone) neighbours.forget(key);
    for (const key of removed) {
      const name = neighbours.forget(key);
      if (name && !this.removed.get(name)?.push(key)) this.removed.set(name, [key]);
    }
    for (const parcel of parcels) if (parcel.serial > this.applied) this.parcels.push(parcel);
    for (const bytes of events) this.sparing(() => this.announce(codec.decodeEvent(bytes), this.tick));
  }

  /** What another client spoilt is no reason for this one to leave. */
  private sparing<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      return void this.report({ kind: 'ignored', message: closureFor(error).message });
    }
  }

  private announce(event: GameEvent, tick: number): void {
    const rows = this.eventRows.map(event.name, event.args, this.idOf);
    this.report({ kind: 'event', status: 'confirmed', first: true, id: ++this.eventCount, tick, event, rows });
  }

  private advance(nowMs: number, link: Link): void {
    const { time, world } = this;
    if (this.relayTick !== undefined) time.observe(this.relayTick, nowMs);
    this.relayTick = undefined;
    const goal = time.arrivingTick(nowMs) + time.ticksIn(link.pingMs / 2);
    const behindTicks = goal - this.tick - this.alpha;
    let due = this.pacer.due(nowMs, behindTicks);
    const skipTicks = Math.max(2, time.ticksIn(SKIP_MS));
    // The relay's time stands still while it has no player, and a spectator's runs on.
    const isAstray = behindTicks > skipTicks || (this.player === 0 && behindTicks < -skipTicks);
    if (isAstray) world.restore({ ...world.snapshot(), tick: Math.max(0, Math.floor(goal) - (due = 1)) });
    else due = Math.max(0, Math.min(due, Math.floor(behindTicks + skipTicks), Math.ceil(skipTicks)));
    while (due-- > 0 && this.dialler.link) this.step(link);
  }

  private takeCommands(): Command[] {
    const sender = this.player;
    const joins = sender > 0 && this.turns === 0 && this.world.program.commands.some(({ name }) => name === 'Join');
    let count = 0;
    // What `Join` spawns is there only from the next tick on, so other commands wait for that.
    const given = this.commands
      .takeWhile(() => !joins && count++ < NET_LIMITS.commandsPerTick)
      .map(({ order }) => ({ sender, ...order }));
    const all = joins ? [{ sender, name: 'Join', args: this.options.joinArgs ?? {} }] : given;
    if (all.length === 0 || !this.holding.trespasses(all)) return all;
    return all.reduce((lawful: Command[], command) => {
      if (!this.holding.trespasses([...lawful, command])) return [...lawful, command];
      this.report({ kind: 'refused', command, cause: 'foreign', reason: FOREIGN });
      return lawful;
    }, []);
  }

  private step(link: Link): void {
    const { holding, codec } = this;
    const parcels = this.parcels.splice(0);
    // These were given before this tick, so they win ties over its own, and among themselves in the relay's order.
    const effects = parcels.flatMap((parcel, i) =>
      parcel.effects.flatMap((effect) => this.sparing(() => codec.decodeEffect(effect, i - parcels.length - 1)) ?? []),
    );
    const { result, ...changes } = holding.step(this.takeCommands(), {
      effects,
      removed: Object.fromEntries(this.removed),
    });
    this.removed.clear();
    this.applied = parcels.at(-1)?.serial ?? this.applied;
    for (const { command, cause, reason } of result.refusals) this.report({ kind: 'refused', command, cause, reason });
    for (const fault of result.faults) this.report({ kind: 'fault', fault });
    for (const event of result.events) this.announce(event, result.tick);

    const near = boxesRound([...holding.positions, ...this.focus], this.options.reach);
    const boxes = this.toldBoxes === (this.toldBoxes = JSON.stringify(near)) ? undefined : near;
    const lists = [parcels, result.events, changes.rows, changes.removed, changes.effects];
    if (boxes || changes.globals || lists.some(({ length }) => length > 0)) {
      this.unheard.push(encodeTurn({ ...changes, number: ++this.turns, applied: this.applied, boxes }));
      link.send('main', this.unheard.at(-1)!);
    }

    const { rows, ticks } = this.neighbours.predict(this.tick, this.scenery!, holding.data);
    if (ticks > 0) this.rollbacks = countRollback(this.rollbacks, ticks);
    holding.show(rows);
    if (holding.keysLeft < KEYS_PER_BLOCK / 2)
      this.dialler.redial({ reason: 'reset', message: 'The client needs more keys.' });
  }
}
