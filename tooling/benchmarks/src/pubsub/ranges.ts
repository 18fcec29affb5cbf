import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus, Comparison, RangeKey, RangeTable } from '@tercio/core/network';
import { rangeKeeper, rangeTable, sharedTable, type SharedTable } from '@tercio/pubsub';
import { natsBus } from '@tercio/pubsub/nats';
import { temporaryNats, type TemporaryNats } from '@tercio/pubsub/nats-server';
import type { Place, Recording } from './recording.js';

/** As far as the game's units see. */
export const SIGHT = 26;
export const NODES = 3;
const SETTLE_MS = 30_000;
const USUAL_REPAIR_MS = 500;

export interface RangePlan {
  readonly cellWidth: number;
  /** A unit publishes its place, and moves its subscription, once in this many ticks. */
  readonly everyTicks: number;
  /** How many connections to NATS the units are dealt among. With none, the table is in this process. */
  readonly connections: number;
}

export interface RangeResult extends RangePlan {
  readonly published: number;
  /** Rows that some subscriber of a connection had to be told of, summed over the connections. */
  readonly needed: number;
  readonly delivered: number;
  readonly medianMs: number;
  readonly p99Ms: number;
  /** Of the messages that went into and out of the NATS nodes. */
  readonly shares: readonly number[];
  readonly isRight: boolean;
}

const isNear = (place: Place, centre: Place): boolean =>
  place[0] >= centre[0] - SIGHT &&
  place[0] < centre[0] + SIGHT &&
  place[1] >= centre[1] - SIGHT &&
  place[1] < centre[1] + SIGHT;

const boxRound = ([x, y]: Place): Comparison[] => [
  ['x', '>=', x - SIGHT],
  ['x', '<', x + SIGHT],
  ['y', '>=', y - SIGHT],
  ['y', '<', y + SIGHT],
];

/** For each tick after the first, the units whose turn it is and that have moved. */
function movesOf({ places }: Recording, everyTicks: number): [unit: number, to: Place][][] {
  const last = [...places[0]!];
  return places.slice(1).map((now, tick) =>
    now.flatMap((to, unit): [number, Place][] => {
      const isDue = unit % everyTicks === tick % everyTicks && String(to) !== String(last[unit]);
      return isDue ? [[unit, (last[unit] = to)]] : [];
    }),
  );
}

/** Units that were mustered side by side share a connection, as one player's would. */
const groupOf = (unit: number, units: number, groups: number): number => Math.floor((unit * groups) / units);

/** By brute force: what each group of subscribers must be told, and what each subscriber holds at the end. */
function reckon(start: readonly Place[], moves: readonly [number, Place][], groups: number) {
  const at = [...start];
  const group = at.map((_, unit) => groupOf(unit, at.length, groups));
  let needed = 0;
  for (const [unit, to] of moves) {
    const [from, told] = [at[unit]!, new Set<number>()];
    const fellows = at.filter((_, other) => group[other] === group[unit]);
    at.forEach((place, other) => {
      if (isNear(from, place) || isNear(to, place)) told.add(group[other]!);
      if (other !== unit && isNear(place, to) && !fellows.some((fellow) => isNear(place, fellow))) needed++;
    });
    needed += told.size;
    at[unit] = to;
  }
  return {
    needed,
    held: at.map((centre) => at.flatMap((place, unit) => (isNear(place, centre) ? [`${unit} ${place}`] : []))),
  };
}

function schemaFor({ places }: Recording, cellWidth: number) {
  const axis = (lane: number) => {
    const most = Math.max(...places.map((now) => Math.max(...now.map((place) => place[lane]!))));
    const count = Math.ceil(most / cellWidth);
    return { from: 0, to: count * cellWidth, count };
  };
  return { attributes: { x: 'number', y: 'number' }, cells: { x: axis(0), y: axis(1) } } as const;
}

function messagesOf(nats: TemporaryNats | undefined): Promise<number[]> {
  return Promise.all(
    (nats?.nodes ?? []).map(async ({ monitorUrl }) => {
      const counts = (await (await fetch(`${monitorUrl}/varz`)).json()) as Record<'in_msgs' | 'out_msgs', number>;
      return counts.in_msgs + counts.out_msgs;
    }),
  );
}

async function until(isMet: () => boolean): Promise<boolean> {
  for (const endMs = performance.now() + SETTLE_MS; !isMet() && performance.now() < endMs;) await sleep(50);
  return isMet();
}

/** Plays a recording in real time. Each unit publishes its own row and subscribes to what it could see. */
async function play(recording: Recording, plan: RangePlan, tables: readonly RangeTable[], nats?: TemporaryNats) {
  const [start, moves] = [recording.places[0]!, movesOf(recording, plan.everyTicks)];
  const [first, last] = [[], moves.flat()].map((some) => reckon(start, some, plan.connections || start.length));
  const delays = createHistogram();
  let [told, isTiming] = [0, false];
  const units = start.map((place, unit) => {
    const [table, held] = [
      tables[groupOf(unit, start.length, tables.length)]!,
      new Map<RangeKey, Readonly<Record<string, unknown>>>(),
    ];
    const publish = ([x, y]: Place): void => table.publish(unit, { x, y, atMs: performance.now() });
    let isMoving = false;
    publish(place);
    const subscription = table.subscribe(boxRound(place), (event) => {
      if (!('key' in event)) return;
      if (event.kind === 'leave') held.delete(event.key);
      else held.set(event.key, event.row);
      // A row that a move leaves behind is no delivery.
      if (!isMoving || event.kind === 'enter') told++;
      if (isTiming && event.kind === 'change')
        delays.record(Math.max(1, Math.round(1000 * (performance.now() - (event.row.atMs as number)))));
    });
    function move(to: Place): void {
      publish(to);
      isMoving = true;
      subscription.move(boxRound(to));
      isMoving = false;
    }
    return { held, move };
  });
  const agree = (wanted: string[][]) => () =>
    units.every(({ held }, unit) => {
      const rows = new Set(Array.from(held, ([key, { x, y }]) => `${key} ${[x, y]}`));
      return rows.size === wanted[unit]!.length && wanted[unit]!.every((row) => rows.has(row));
    });
  const delivered = (): number =>
    nats ? tables.reduce((sum, each) => sum + (each as SharedTable).stats.delivered, 0) : told;

  const hasStarted = await until(agree(first!.held));
  const before = { delivered: delivered(), messages: await messagesOf(nats), atMs: performance.now() };
  isTiming = true;
  for (const [tick, due] of moves.entries()) {
    await sleep(Math.max(0, before.atMs + (1000 * tick) / recording.tickrate - performance.now()));
    for (const [unit, to] of due) units[unit]!.move(to);
  }
  await sleep(1000 / recording.tickrate);
  const isRight = (await until(agree(last!.held))) && hasStarted;
  const messages = (await messagesOf(nats)).map((count, node) => count - before.messages[node]!);
  return {
    ...plan,
    isRight,
    published: moves.flat().length,
    needed: last!.needed,
    delivered: delivered() - before.delivered,
    medianMs: delays.percentile(50) / 1000,
    p99Ms: delays.percentile(99) / 1000,
    shares: messages.map((count) => count / messages.reduce((sum, each) => sum + each)),
  };
}

/** `program` is the path of nats-server. */
export async function rangeTrial(recording: Recording, plan: RangePlan, program: string): Promise<RangeResult> {
  const schema = schemaFor(recording, plan.cellWidth);
  if (plan.connections === 0) return play(recording, plan, [rangeTable(schema) as RangeTable]);
  const repairMs = Math.max(USUAL_REPAIR_MS, (1000 * plan.everyTicks) / recording.tickrate);
  const nats = await temporaryNats(program, { nodes: NODES });
  const [buses, ends]: [Bus[], { close(): void }[]] = [[], []];
  async function shared(place: number) {
    buses.push(await natsBus({ servers: nats.urls[place % NODES]!, timeoutMs: SETTLE_MS }));
    return { ...schema, name: 'units', shards: NODES, bus: buses.at(-1)! };
  }
  try {
    for (let shard = 0; shard < NODES; shard++) ends.push(rangeKeeper({ ...(await shared(shard)), shard }));
    for (let place = 0; place < plan.connections; place++)
      ends.push(sharedTable({ ...(await shared(place)), repairMs }));
    return await play(recording, plan, ends.slice(NODES) as SharedTable[], nats);
  } finally {
    for (const end of ends) end.close();
    await Promise.all(buses.map((bus) => bus.close()));
    await nats.close();
  }
}
