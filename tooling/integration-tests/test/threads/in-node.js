import { setTimeout as pause } from 'node:timers/promises';
import { moody } from './moody.js';
import { agree, ants, antWorld, busyLoop, errorOf, failure, onOneThread, ordinary, watchedPlanner } from './worlds.js';

// Usage: node in-node.js SCENARIO OPTIONS_AS_JSON. It never calls process.exit, so each run also shows that Node can end.

const SHARED = { threads: 2, threadedRows: 0 };
const workers = [];
process.on('worker', (worker) => workers.push(worker));

/** Node announces a worker on its next turn. */
async function workersStarted() {
  await pause(0);
  return workers.length;
}

/** Workers do not keep the process alive, so the timer does. */
async function allWorkersEnd(eachTurn = () => {}) {
  while (workers.some(({ threadId }) => threadId !== -1)) await pause(10).then(eachTurn);
}

const scenarios = {
  busyLoop,
  failure,

  async badPlugin({ module, ...options }) {
    const settings = { ...options, indices: [{ ...moody(), module: new URL(module, import.meta.url).href }] };
    return options.threads ? errorOf(() => ordinary(settings)) : busyLoop(settings);
  },

  async restored() {
    const { executor, control, seen } = watchedPlanner(SHARED);
    const [world, twin] = [await antWorld(executor), await onOneThread()];
    agree(world, twin);
    control.mood = 'throw';
    const error = await errorOf(() => world.step());
    control.mood = 'calm';
    const heir = await antWorld(executor, 0);
    heir.restore(world.snapshot());
    world.close();
    return { error, agrees: agree(heir, twin), threads: seen.threads };
  },

  async diesWhileIdle() {
    const { executor, seen } = watchedPlanner(SHARED);
    const [world, twin] = [await antWorld(executor), await onOneThread()];
    await workers[0].terminate();
    return { error: await errorOf(() => world.step()), agrees: agree(world, twin), ...seen };
  },

  /** Here jobs are not dealt, so the caller can do them all, and only the deadline tells it that the worker is gone. */
  async diesUnnoticed() {
    const { executor } = watchedPlanner({ threads: 2, threadedRows: 1, threadTimeoutMs: 200 });
    const world = await antWorld(executor);
    void workers[0].terminate();
    const error = await errorOf(() => {
      for (;;) world.step();
    });
    const twin = await onOneThread();
    while (twin.tick < world.tick) twin.step();
    return { error, agrees: agree(world, twin) };
  },

  async suspended(options) {
    const { executor, control, seen } = watchedPlanner({ ...SHARED, ...options });
    const [world, twin] = [await antWorld(executor), await onOneThread()];
    control.mood = 'suspend';
    return { agrees: agree(world, twin, 1), ...seen };
  },

  async neverClosed() {
    const { executor, seen } = watchedPlanner(SHARED);
    (globalThis.kept = await antWorld(executor)).step();
    return seen;
  },

  async closedAndDropped() {
    const { executor, seen } = watchedPlanner(SHARED);
    (await antWorld(executor)).close();
    await allWorkersEnd();
    await antWorld(executor).then((world) => void world.step());
    await allWorkersEnd(globalThis.gc);
    return { ...seen, workers: await workersStarted() };
  },

  async manyWorlds() {
    const { executor, control, seen } = watchedPlanner({ threads: 3, threadedRows: 0 });
    const pairs = await Promise.all(
      Array.from({ length: 8 }, (_, i) =>
        Promise.all([antWorld(executor, 20 + 50 * i, i), onOneThread(20 + 50 * i, i)]),
      ),
    );
    const round = () => pairs.every(([world, twin]) => agree(world, twin, 1));
    const first = { agree: round(), threads: seen.threads, workers: await workersStarted() };
    for (const [world] of pairs.splice(0, 3)) world.close();
    pairs.push([await antWorld(executor), await onOneThread()]);
    const afterChanges = { agree: round(), threads: seen.threads, workers: await workersStarted() };
    control.mood = 'throw';
    const { code } = await errorOf(() => pairs[0][0].step());
    control.mood = 'calm';
    let agrees = round();
    while (agrees && seen.threads < 3) agrees = await pause(20).then(round);
    return { first, afterChanges, afterFailure: { code, agree: agrees, workers: await workersStarted() } };
  },

  async growth({ backend }) {
    const { executor, control, seen } = watchedPlanner({ ...SHARED, backend });
    const [world, twin] = [await antWorld(executor, 10), await onOneThread(10)];
    const rounds = [];
    for (const rows of [10, 1000, 5000, 20_000]) {
      for (const each of [world, twin]) each.load(ants(rows));
      rounds.push({ agrees: agree(world, twin, 1), threads: seen.threads, bytes: control.i32.byteLength });
    }
    return rounds;
  },

  async smallWorld() {
    const byDefault = await ordinary({});
    return { byDefault, workersByDefault: await workersStarted(), withThreads: await ordinary({ threads: 2 }) };
  },
};

const [name, options = '{}'] = process.argv.slice(2);
console.log(JSON.stringify(await scenarios[name](JSON.parse(options))));
