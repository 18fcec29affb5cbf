import { rangeTableConformance } from '@tercio/core/testing';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { memoryHub, PUBSUB_LIMITS, rangeKeeper, sharedTable } from '../src/index.js';
import { dice, History, SCHEMA, Witness } from './model.js';

const REPAIR_MS = 100;
const ROW = { x: 10, y: 10, team: 1, kind: 'archer', hidden: false };
const SEEDS = Number(process.env.TERCIO_PUBSUB_SEEDS ?? 24);

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

/** `lag` gives each message's delay, in steps of 10 ms. */
function rigOf({ schema = SCHEMA, shards = 1, historyMs, lag, ...mishaps } = {}) {
  const hub = memoryHub({ ...mishaps, manual: true });
  let late = [];
  function connect() {
    const bus = hub.connect();
    if (!lag) return bus;
    const subscribe = (pattern, receive) => {
      let isOpen = true;
      const stop = bus.subscribe(pattern, (bytes) => late.push({ steps: lag(), come: () => isOpen && receive(bytes) }));
      return () => [stop(), (isOpen = false)];
    };
    return { ...bus, subscribe };
  }
  const common = () => ({ ...schema, name: 'units', shards, bus: connect() });
  const keep = (shard) => rangeKeeper({ ...common(), shard, historyMs, onError: (error) => errors.push(error) });
  const errors = [];
  async function pass(ms) {
    for (let passed = 0; passed < ms; passed += 10) {
      await null;
      hub.deliver();
      const due = late.filter((message) => --message.steps < 0);
      late = late.filter(({ steps }) => steps >= 0);
      for (const { come } of due) come();
      vi.advanceTimersByTime(10);
    }
  }
  const join = (options) =>
    sharedTable({ ...common(), repairMs: REPAIR_MS, onError: (error) => errors.push(error), ...options });
  return { hub, errors, keep, join, pass, keepers: Array.from({ length: shards }, (_, shard) => keep(shard)) };
}

function open() {
  const { join, pass } = rigOf({ schema: { attributes: { x: 'number', y: 'number' }, cells: { x: SCHEMA.cells.x } } });
  const table = join();
  return { table, settle: () => pass(50), close: () => table.close() };
}
for (const { name, run } of rangeTableConformance(open)) test(name, run);

async function play(seed, { historyMs, outage }) {
  const { below, pick, condition, row } = dice(seed);
  const [loss, most] = [pick([0, 0.05, 0.3]), pick([1, 3, 30])];
  const lag = () => (below(4) ? 0 : below(most));
  const rig = rigOf({ seed, loss, reordering: pick([0, 0.3]), shards: 1 + below(3), lag, historyMs });
  const [history, publishers, parties] = [
    new History(),
    [rig.join(), rig.join()],
    [rig.join(), rig.join(), rig.join()],
  ];
  const witnesses = parties.map((party) => new Witness(party, history, condition()));
  for (let step = 0; step < 150; step++) {
    for (let writes = below(4); writes > 0; writes--) {
      const key = below(12);
      history.write(publishers[key % 2], key, below(10) ? row(history.get(key)?.at(-1)) : undefined);
    }
    // The first never moves, so that every one of its events is held to the strictest account.
    const mover = pick(witnesses.slice(1));
    if (below(4) === 0) mover.move(condition(mover.wanted));
    if (step % 60 === 30) witnesses.push(new Witness(pick(parties), history, condition()));
    if (outage) rig.hub.setMishaps({ loss: step % 70 > 40 ? 0.9 : loss });
    await rig.pass(10);
  }
  rig.hub.setMishaps({ loss });
  const isDone = (witness) =>
    witness.condition === witness.wanted && witness.matches.join() === history.matches(witness.wanted).join();
  const flushed = Promise.all(publishers.map((publisher) => publisher.flush(600_000)));
  let isWritten = false;
  void flushed.then(() => (isWritten = true));
  for (let i = 0; i < 300 && !(isWritten && witnesses.every(isDone)); i++) await rig.pass(REPAIR_MS);
  rig.hub.setMishaps({});
  await rig.pass(1500);
  for (const witness of witnesses) {
    expect(witness.condition, `seed ${seed}`).toBe(witness.wanted);
    expect(witness.matches, `seed ${seed}`).toEqual(history.matches(witness.wanted));
    expect(witness.problems, `seed ${seed}`).toEqual([]);
  }
  expect(rig.errors).toEqual([]);
  vi.clearAllTimers();
  return witnesses;
}

test("under loss, delay and overtaking, every subscriber hears each row's writes in order, with no gap", async () => {
  const witnesses = [];
  for (let seed = 1; seed <= SEEDS; seed++) witnesses.push(...(await play(seed, { historyMs: 60_000 })));
  expect(witnesses.filter(({ gaps }) => gaps > 0)).toEqual([]);
  expect(witnesses.reduce((total, { events }) => total + events, 0)).toBeGreaterThan(100 * SEEDS);
});

test('a loss that outlasts the history is told as a gap, and subscribers still reach the current matches', async () => {
  const witnesses = [];
  for (let seed = 1; seed <= SEEDS / 2; seed++) witnesses.push(...(await play(seed, { historyMs: 80, outage: true })));
  expect(witnesses.some(({ gaps }) => gaps > 0)).toBe(true);
});

test('the same holds when answers are so short that nearly every cell and change needs its own', async () => {
  const { answerBytes } = PUBSUB_LIMITS;
  onTestFinished(() => void (PUBSUB_LIMITS.answerBytes = answerBytes));
  PUBSUB_LIMITS.answerBytes = 150;
  for (let seed = 1; seed <= SEEDS / 6; seed++) {
    expect((await play(seed, { historyMs: 60_000 })).filter(({ gaps }) => gaps > 0)).toEqual([]);
    await play(seed, { historyMs: 80, outage: true });
  }
});

test.each(['first matches', 'repairs'])(
  '%s come, though they are more than the bus holds for a reader',
  async (what) => {
    const { hub, join, pass } = rigOf({ schema: { ...SCHEMA, cells: { x: { from: 0, to: 40, count: 40 } } } });
    const [publisher, bus, keys] = [join(), hub.connect(), []];
    // As a NATS server drops a slow reader, this one loses what passes 2 MB between two of its requests.
    let room = 0;
    const narrow = {
      publish: (...message) => ((room = 2e6), bus.publish(...message)),
      subscribe: (pattern, receive) => bus.subscribe(pattern, (bytes) => (room -= bytes.length) > 0 && receive(bytes)),
    };
    const watch = () => join({ bus: narrow }).subscribe('', ({ kind, key }) => kind === 'enter' && keys.push(key));
    if (what === 'repairs') watch();
    await pass(30);
    for (let x = 0; x < 40; x++) publisher.publish(x, { ...ROW, x, bytes: new Uint8Array(200_000) });
    await pass(30);
    if (what !== 'repairs') watch();
    await pass(3 * REPAIR_MS);
    expect(keys.sort((a, b) => a - b)).toEqual([...Array(40).keys()]);
  },
);

test('a last message that is lost is noticed, though nothing follows it', async () => {
  const { hub, join, pass } = rigOf();
  const [publisher, bus, events] = [join(), hub.connect(), []];
  let isDeaf = false;
  const subscribe = (pattern, receive) => bus.subscribe(pattern, (bytes) => isDeaf || receive(bytes));
  join({ bus: { ...bus, subscribe } }).subscribe('x < 20', ({ kind }) => events.push(kind));
  await pass(30);
  isDeaf = true;
  publisher.publish(1, ROW);
  publisher.remove(1);
  await pass(30);
  expect(events).toEqual(['ready']);
  isDeaf = false;
  await pass(2 * REPAIR_MS);
  expect(events).toEqual(['ready', 'enter', 'leave']);
});

test('a subscriber is sent nothing of other cells, and a move fetches only the cells that are new to it', async () => {
  const { join, pass } = rigOf({ schema: { ...SCHEMA, cells: { x: { from: 0, to: 100, count: 10 } } } });
  const [publisher, party] = [join(), join()];
  const publishAll = () => Array.from({ length: 100 }, (_, x) => publisher.publish(x, { ...ROW, x }));
  async function deliveredBy(action) {
    const before = party.stats.delivered;
    action();
    await pass(3 * REPAIR_MS);
    return party.stats.delivered - before;
  }
  let subscription;
  await deliveredBy(publishAll);
  expect(await deliveredBy(() => (subscription = party.subscribe('x >= 20 && x < 40', () => {})))).toBe(20);
  expect(await deliveredBy(publishAll)).toBe(20);
  expect(await deliveredBy(() => subscription.move('x >= 22 && x < 38'))).toBe(0);
  expect(await deliveredBy(() => subscription.move('x >= 30 && x < 50'))).toBe(10);
  expect(await deliveredBy(publishAll)).toBe(20);
  subscription.close();
  await pass(REPAIR_MS);
  expect(await deliveredBy(publishAll)).toBe(0);
});

test('rows outlive their publisher, and come whole though they fill many messages', async () => {
  const { join, pass } = rigOf();
  const [publisher, sizes] = [join(), []];
  const watch = () => join().subscribe('', ({ row }) => row && sizes.push(row.bytes.length));
  watch();
  await pass(30);
  for (let key = 0; key < 14; key++) publisher.publish(key, { ...ROW, bytes: new Uint8Array(250_000) });
  const flushed = publisher.flush();
  await pass(30);
  expect(await flushed).toBe(true);
  publisher.close();
  watch();
  await pass(30);
  expect(sizes).toEqual(Array(28).fill(250_000));
  expect(() => publisher.remove(1)).toThrow('the table is closed');
});

test('when a keeper starts again, subscribers are told of a gap and publishers are asked for their rows', async () => {
  const { keepers, keep, join, pass } = rigOf();
  const publisher = join({ onRestart: () => publisher.publish('kept', ROW) });
  const [held, kinds] = [new Set(), new Set()];
  join().subscribe('', ({ kind, key }) => [
    kinds.add(kind),
    kind === 'enter' ? held.add(key) : kind === 'leave' && held.delete(key),
  ]);
  for (const key of ['kept', 'lost']) publisher.publish(key, ROW);
  await pass(50);
  expect([...held]).toEqual(['kept', 'lost']);
  keepers[0].close();
  const keeper = keep(0);
  await pass(12 * REPAIR_MS);
  expect([[...held], kinds.has('gap'), keeper.rowCount]).toEqual([['kept'], true, 1]);
});

test('with no keeper, flush gives up at its deadline and the backlog is bounded', async () => {
  const { keepers, join, pass } = rigOf();
  keepers[0].close();
  const publisher = join();
  publisher.publish(1, ROW);
  const flushed = publisher.flush(200);
  await pass(210);
  expect(await flushed).toBe(false);
  const bytes = new Uint8Array(PUBSUB_LIMITS.rowBytes - 100);
  expect(() => Array.from({ length: 300 }, () => publisher.publish(1, { ...ROW, bytes }))).toThrow(
    'waiting for a keeper',
  );
});

test('another schema, a row that cannot travel and a stray message are named, and harm nobody', async () => {
  const { hub, errors, keepers, join, pass } = rigOf();
  const [publisher, events] = [join(), []];
  join({ cells: {} }).publish(1, ROW);
  join().subscribe('', ({ kind }) => events.push(kind));
  expect(() => publisher.publish(2, { ...ROW, act() {} })).toThrow('The row cannot be sent');
  expect(() => publisher.publish(2, { ...ROW, ...JSON.parse('{"__proto__":1}') })).toThrow('The row cannot be sent');
  expect(() => publisher.publish(2, { ...ROW, text: 'a'.repeat(300_000) })).toThrow('A row takes at most 262144 bytes');
  for (const to of ['keeper.0', 'cell.0'])
    hub.connect().publish(`tercio.ranges.units.${to}`, new TextEncoder().encode('hello'));
  publisher.publish(3, ROW);
  await pass(5 * REPAIR_MS);
  expect(errors.map(({ message }) => message.slice(0, 42))).toEqual([
    'Cannot read a message on tercio.ranges.uni',
    'Cannot read a message on tercio.ranges.uni',
    'Keeper 0 of units has other attributes, ce',
  ]);
  expect([events.sort(), keepers[0].rowCount]).toEqual([['enter', 'ready'], 1]);
});
