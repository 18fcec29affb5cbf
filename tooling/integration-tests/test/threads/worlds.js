import { createWorld } from '@tercio/core';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { DONE, GO, moody, scribble } from './moody.js';

// What the Node and browser tests share. Each scenario returns what it saw, and the test judges it.

const ANTS = compileOrThrow(`
class Ant {
  State: vec2 pos; number load = 1;
  Effects: number crowd : SUM;
  Update: pos = pos + vec2(random(), crowd mod 1);
}
command Feed(Ant ant) { set ant.load = ant.load + 1; }
script Ant { me.crowd = SUM(a in Ant where abs(a.pos.x - me.pos.x) <= 9 && abs(a.pos.y - me.pos.y) <= 9, a.load / 7); }
`);

export const ants = (count) => ({ Ant: Array.from({ length: count }, (_, i) => ({ pos: [(i * 37) % 1009, i % 23] })) });

export async function antWorld(executor, rows = 200, seed = 1) {
  const world = await createWorld(ANTS, { seed, executor });
  world.load(ants(rows));
  return world;
}

/** A planner with the moody index. `seen` holds the threads of its latest tick, and its reasons for using only one. */
export function watchedPlanner(options) {
  const [control, seen] = [{}, { threads: 0, reasons: [] }];
  const executor = planner({
    indices: [moody(control)],
    force: options.indices ? undefined : 'moody',
    profile: (operators) => (seen.threads = Math.max(...operators.map(({ threads }) => threads))),
    onSingleThread: (reason) => seen.reasons.push(reason),
    ...options,
  });
  return { executor, control, seen };
}

export const onOneThread = (rows, seed) => antWorld(watchedPlanner({ threads: 1 }).executor, rows, seed);

export async function errorOf(work) {
  try {
    await work();
    return null;
  } catch ({ name, problem, message }) {
    return { name, code: problem?.code, message };
  }
}

/** Steps a world and its twin on one thread, and says whether they agree. */
export function agree(world, twin, ticks = 2) {
  for (let tick = 0; tick < ticks; tick++) for (const each of [world, twin]) each.step();
  return world.hash() === twin.hash();
}

/** Plays a few ticks under these options. */
export async function ordinary(options) {
  const { executor, seen } = watchedPlanner(options);
  const world = await antWorld(executor);
  const agrees = agree(world, await onOneThread());
  world.close();
  return { ...seen, agrees };
}

/** Steps until threads join in, never returning to the event loop. */
export async function busyLoop(options) {
  const { executor, seen } = watchedPlanner(options);
  const world = await antWorld(executor, 9000);
  while (seen.threads < 2 && seen.reasons.length === 0) world.step();
  world.close();
  return seen;
}

/** A good tick, one in which a worker acts out a mood with a command queued, and then more ticks. */
export async function failure({ mood, ...options }) {
  const { executor, control, seen } = watchedPlanner({ threads: 2, threadedRows: 0, ...options });
  const [world, twin] = [await antWorld(executor), await onOneThread()];
  agree(world, twin, 1);
  const [threadsBefore, hashBefore] = [seen.threads, world.hash()];
  for (const each of [world, twin]) each.send(1, 'Feed', { ant: 5 });
  control.mood = mood;
  const error = await errorOf(() => world.step());
  let wroteLate = false;
  if (mood === 'late') {
    const { i32, flags } = control;
    Atomics.store(i32, flags + GO, 1);
    Atomics.notify(i32, flags + GO);
    wroteLate = Atomics.wait(i32, flags + DONE, 0, 300) !== 'timed-out';
    // Whether the worker lives long enough is up to the engine, so do here whatever it could have done.
    if (!wroteLate) scribble({ i32 }, flags);
  }
  const isUnchanged = world.hash() === hashBefore;
  const agrees = agree(world, twin);
  world.close();
  return { threadsBefore, error, isUnchanged, agrees, threadsAfter: seen.threads, wroteLate };
}
