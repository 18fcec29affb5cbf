import { Decoder, Encoder, schema, t } from '@colyseus/schema';
import type { Snapshot, World } from '@tercio/core';
import { authoritativeClient, authoritativeServer } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { median } from '../frame/format.js';
import { WORKLOADS } from '../workloads/workloads.js';
import { executorFor, startWorld } from './tercio.js';

export interface PatchPlan {
  readonly rows: number;
  readonly ticks: number;
  readonly roundTripMs: number;
}

export interface PatchResult {
  /** The mean for a patch. */
  readonly bytes: number;
  /** The median for a patch. */
  readonly encodeMs: number;
  /** Colyseus alone: the median time to copy positions into its objects, which is when it notes what changed. */
  readonly assignMs?: number;
  readonly isRight: boolean;
}

const WARM_SHARE = 0.25;

const openFlock = (rows: number): Promise<World> =>
  startWorld('flock', WORKLOADS.flock(rows, 'spread'), executorFor({}), 'view Bird (pos);');

const positionsIn = ({ tables }: Snapshot) => tables[0]!.fields[0]!.lanes as [Float64Array, Float64Array];

function isRounded(shown: readonly ArrayLike<number>[], truth: Snapshot): boolean {
  return positionsIn(truth).every((lane, axis) => lane.every((value, i) => Math.fround(value) === shown[axis]![i]));
}

function timed<Result>(timesMs: number[], work: () => Result): Result {
  const began = performance.now();
  const result = work();
  timesMs.push(performance.now() - began);
  return result;
}

/** Counts every byte that a server sends one client, and all the server's time but the game's own tick. */
export async function tercioPatches({ rows, ticks, roundTripMs }: PatchPlan): Promise<PatchResult> {
  const [world, offline] = [await openFlock(rows), await openFlock(rows)];
  const network = simulatedNetwork({ delayMs: roundTripMs / 2 });
  const ports = (address: string) => ({ transport: network.transport(address), clock: network });
  const server = await authoritativeServer(world, { ...ports('server'), patchTicks: 1, float32: ['Bird.pos'] });
  const client = authoritativeClient(await openFlock(rows), { ...ports('client'), predictionTicks: 0 });
  const [stepsMs, encodesMs, step]: [number[], number[], World['step']] = [[], [], world.step.bind(world)];
  world.step = (...args) => timed(stepsMs, () => step(...args));
  let [bytes, patches] = [0, 0];
  const isWarm = (): boolean => server.tick > WARM_SHARE * ticks;
  network.watch((from, _to, packet) => from === 'server' && isWarm() && (bytes += packet.length));
  while (server.tick < ticks) {
    network.advance(1000 / world.program.tickrate);
    const [updatesMs, { confirmedTick }] = [[] as number[], client];
    timed(updatesMs, () => server.update());
    client.update();
    if (isWarm()) encodesMs.push(updatesMs[0]! - stepsMs.at(-1)!);
    // Counted as they arrive, so that a patch that the budget held back cannot flatter the mean.
    if (isWarm() && client.confirmedTick > confirmedTick) patches++;
  }
  while (offline.tick < client.confirmedTick) offline.step();
  const isRight = isRounded(positionsIn(client.confirmed()!), offline.peek());
  return { bytes: bytes / patches, encodeMs: median(encodesMs), isRight };
}

const Bird = schema({ x: t.float32(), y: t.float32() }, 'Bird');
const Flock = schema({ birds: t.array(Bird) }, 'Flock');

export async function colyseusPatches({ rows, ticks }: PatchPlan): Promise<PatchResult> {
  const world = await openFlock(rows);
  Encoder.BUFFER_SIZE = 64 * rows + 1024;
  const [state, copy] = [new Flock(), new Flock()];
  const birds = Array.from({ length: rows }, () => new Bird());
  for (const bird of birds) state.birds.push(bird);
  const [encoder, decoder] = [new Encoder(state), new Decoder(copy)];
  const [assignsMs, encodesMs, sizes]: [number[], number[], number[]] = [[], [], []];
  while (world.tick < ticks) {
    world.step();
    const [x, y] = positionsIn(world.peek());
    timed(assignsMs, () => {
      for (let i = 0; i < rows; i++) {
        birds[i]!.x = x[i]!;
        birds[i]!.y = y[i]!;
      }
    });
    const patch = timed(encodesMs, () => {
      const bytes = encoder.encode();
      encoder.discardChanges();
      return bytes;
    });
    sizes.push(patch.length);
    decoder.decode(patch);
  }
  const warm = (values: number[]): number[] => values.slice(WARM_SHARE * ticks);
  const shown = [...copy.birds];
  return {
    bytes: warm(sizes).reduce((total, size) => total + size, 0) / warm(sizes).length,
    encodeMs: median(warm(encodesMs)),
    assignMs: median(warm(assignsMs)),
    isRight: isRounded([shown.map(({ x }) => x), shown.map(({ y }) => y)], world.peek()),
  };
}
