import { createWorld, reference, TercioError } from '@tercio/core';
import type { Command, Fault, GameEvent, Outcome, Snapshot, Tick, TickResult, World, WorldOptions } from '@tercio/core';
import { compareOrders, KEY_SLOT, READ_ONLY_SLOT, type WorldState } from '@tercio/core/executor';
import { FIRST_SITE } from '../reach/guard.js';
import { GUARD_FIELD, type ZonePlan } from '../reach/plan.js';
import type { ZoneMap } from '../zone-map.js';
import { takeCensuses } from './counting.js';
import { tradeEffects } from './effects.js';
import { Gathering } from './gathering.js';
import { HandOff } from './hand-off.js';
import { Holdings } from './holdings.js';
import { joinTraces, traceOf, type Trace } from './origins.js';
import { PacketReader, PacketWriter, type Trade, type Trading } from './packet.js';
import { narrow, widen } from './snapshots.js';

type ShardOptions = Omit<WorldOptions, 'seed'>;

/** What a zone tells the others at the end of a tick. */
interface News {
  readonly events: readonly GameEvent[];
  readonly orders: readonly (readonly number[])[];
  readonly faults: readonly Fault[];
  readonly trace?: Trace;
}

const KIND_ORDER = { reach: 0, value: 1, limit: 2 } as const;

/** As one world orders them. A row that looked too far comes first, since it may have caused the rest. */
function compareFaults(a: Fault, b: Fault): number {
  const [first = '', second = ''] = [a.class, b.class];
  return (
    KIND_ORDER[a.kind] - KIND_ORDER[b.kind] ||
    (a.key ?? 0) - (b.key ?? 0) ||
    Number(first > second) - Number(first < second)
  );
}

export const errorOf = (fault: Fault): TercioError =>
  new TercioError(
    fault.message,
    fault.kind === 'reach' ? { code: 'reach', at: fault.at, fault } : { code: 'fault', fault },
  );

/** The fault that stopped a tick, which would stop it on any machine. */
export const faultOf = (error: unknown): Fault | undefined =>
  error instanceof TercioError && 'fault' in error.problem ? error.problem.fault : undefined;

/** One zone's part of a world. It does no I/O, and the packets that it gives follow from those that it was given. */
export class Shard {
  readonly plan: ZonePlan;
  private readonly world: World;
  private readonly state: WorldState;
  private readonly writer = new PacketWriter();
  /** By zone. */
  private readonly readers: PacketReader[] = [];
  private holdings!: Holdings;
  private gameFingerprint = '';

  private constructor(plan: ZonePlan, world: World, state: WorldState) {
    this.plan = plan;
    this.world = world;
    this.state = state;
  }

  static async create(plan: ZonePlan, { executor = reference(), ...options }: ShardOptions): Promise<Shard> {
    let state: WorldState | undefined;
    const { name, sharesMemory } = executor;
    const prepare = (given: WorldState) => executor.prepare((state = given));
    const world = await createWorld(plan.program, { ...options, executor: { name, sharesMemory, prepare } });
    return new Shard(plan, world, state!);
  }

  get tick(): number {
    return this.world.tick;
  }

  /** Of the zone's program, which all zones must share. */
  get fingerprint(): string {
    return this.world.fingerprint;
  }

  /** Becomes a zone, whatever it was before. */
  restore(part: Snapshot, map: ZoneMap, zone: number): void {
    this.world.restore(widen(part, this.plan, zone));
    this.holdings = new Holdings(this.state, this.plan.positions, map, zone);
    this.gameFingerprint = part.fingerprint;
  }

  /** Good until the next tick begins. */
  peek(): Snapshot {
    return narrow(this.world.peek(), this.plan, this.gameFingerprint);
  }

  snapshot(): Snapshot {
    return narrow(this.world.snapshot(), this.plan, this.gameFingerprint);
  }

  /** Runs a tick, with the same commands as every other zone. All give the same result, or throw the same fault. */
  *step(commands: readonly Command[], origins = false): Trading<TickResult> {
    let agreed: Fault | undefined;
    const { writer, readers } = this;
    const { count } = this.holdings.map;
    function* round(fault: Fault | null, ...[write, options]: Parameters<Trade>): Trading<PacketReader[]> {
      const fill = (zone: number): Uint8Array => {
        const packet = writer.open().json(fault);
        write(packet, zone);
        return packet.finish();
      };
      const same = options?.isSame && fill(0);
      const packets = (yield Array.from({ length: count }, (_, zone) => same || fill(zone))).map((bytes, zone) =>
        (readers[zone] ??= new PacketReader()).open(bytes),
      );
      [agreed] = packets.flatMap((packet) => packet.json<Fault | null>() ?? []).sort(compareFaults);
      if (agreed) throw errorOf(agreed);
      return packets;
    }
    try {
      return yield* this.play(commands, origins, (...given) => round(null, ...given));
    } catch (error) {
      const fault = faultOf(error);
      // The others are waiting in the next round.
      if (fault && !agreed) yield* round(fault, () => undefined);
      throw error;
    }
  }

  close(): void {
    this.world.close();
  }

  private *play(commands: readonly Command[], origins: boolean, trade: Trade): Trading<TickResult> {
    const { holdings, state, plan } = this;
    const isAlone = holdings.map.count === 1;
    const gathering = commands.length > 0 && !isAlone ? new Gathering(holdings) : undefined;
    if (gathering) yield* gathering.gather(commands, plan.footprints, trade);
    const tick = this.world.begin({ origins });
    try {
      tick.commands(commands);
      gathering?.settle();
      yield* takeCensuses(
        state,
        plan.censuses.filter(({ isLate }) => !isLate),
        trade,
      );
      tick.query();
      if (plan.crossings.length > 0 && !isAlone) yield* tradeEffects(holdings, plan.crossings, trade);
      tick.combine();
      yield* takeCensuses(
        state,
        plan.censuses.filter(({ isLate }) => isLate),
        trade,
      );
      tick.update();
      const strays = this.strays();
      if (strays[0] && this.world.onFault === 'stop') throw errorOf(strays[0]);
      tick.assignKeys(plan.hasTurnover && !isAlone ? yield* this.tradeOutcomes(tick, trade) : []);
      return yield* this.finish(tick, commands, strays, trade);
    } finally {
      tick.abort();
    }
  }

  private *tradeOutcomes(tick: Tick, trade: Trade): Trading<Outcome[]> {
    const packets = yield* trade((packet) => packet.json(tick.outcome()), { isSame: true });
    return packets.filter((_, zone) => zone !== this.holdings.zone).map((packet) => packet.json<Outcome>());
  }

  private *finish(
    tick: Tick,
    commands: readonly Command[],
    strays: readonly Fault[],
    trade: Trade,
  ): Trading<TickResult> {
    const handOff = new HandOff(this.holdings);
    const orders = this.state.outputs.events.map(({ order }) => order).sort(compareOrders);
    const spawns = this.state.outputs.spawns.map(({ order }) => order);
    const { origins, ...result } = tick.commit();
    const trace = origins && traceOf(origins, { spawns, events: orders }, commands);
    const own: News = { events: result.events, orders, faults: [...strays, ...result.faults], trace };
    const { zone: self } = this.holdings;
    const packets = yield* trade((packet, zone) => zone !== self && handOff.write(packet.json(own), zone));
    const news = packets.map((packet, zone) => (zone === self ? own : packet.json<News>()));
    handOff.read(packets);
    const events = news
      .flatMap(({ events, orders }) => events.map((event, i) => ({ event, order: orders[i]! })))
      .sort((a, b) => compareOrders(a.order, b.order))
      .map(({ event }) => event);
    const whole = { ...result, events, faults: news.flatMap(({ faults }) => faults).sort(compareFaults) };
    if (!origins) return whole;
    const traces = news.map(({ trace }) => trace!);
    return { ...whole, origins: joinTraces(traces, origins.firstKey, commands) };
  }

  /** A fault for each own row whose guard says that it looked too far. */
  private strays(): Fault[] {
    const { tick, tables } = this.state;
    const faults: Fault[] = [];
    for (const [name, table] of tables) {
      const slot = table.layout.fields.get(GUARD_FIELD)?.nextSlot;
      if (slot === undefined) continue;
      const [guards, flags] = [table.view(slot), table.view(READ_ONLY_SLOT)];
      for (let row = 0; row < guards.length; row++) {
        if (guards[row] === 0 || flags[row] === 1) continue;
        const [key, { what, at }] = [table.at(KEY_SLOT, row), this.plan.sites[FIRST_SITE - guards[row]!]!];
        const message = `For the ${name} of key ${key}, ${what} goes further than the reach of ${this.plan.reach}, in tick ${tick}.`;
        faults.push({ kind: 'reach', tick, message, class: name, key, at });
      }
    }
    return faults.sort(compareFaults);
  }
}
