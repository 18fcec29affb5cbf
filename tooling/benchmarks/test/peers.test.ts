import { describe, expect, test } from 'vitest';
import { startRun } from '../src/frame/command.js';
import { judge } from '../src/sections/targets.js';
import { workloads } from '../src/sections/workloads.js';
import { predict, runHeat } from '../src/trials/heat.js';
import { bestOfRounds } from '../src/trials/rounds.js';
import { executorFor, startWorld } from '../src/trials/tercio.js';
import { runTrial } from '../src/trials/trial.js';
import { WORKLOADS } from '../src/workloads/workloads.js';

const PEERS = ['hand', 'bitecs', 'koota'];
const PARTICLES = { workload: 'particles', layout: 'spread', rows: 100 };

async function heatOf(scene, plan, perform = runTrial) {
  const problems = [];
  const run = startRun(
    'quick',
    () => {},
    (problem) => problems.push(problem),
  );
  return { heat: await runHeat(run, scene, { ticks: 4, budgetMs: () => Infinity, ...plan }, perform), problems };
}

const timed = (rows, medianMs) => ({ ...PARTICLES, rows, cells: { hand: { status: 'measured', medianMs } } });

describe('every peer ends in the same state as Tercio', () => {
  test.each([
    ['battle', 'spread', 20],
    ['battle', 'massed', 20],
    ['flock', 'spread', 20],
    ['flock', 'massed', 20],
    ['predators', 'spread', 120],
    ['predators', 'massed', 120],
    ['life', 'spread', 10],
    ['particles', 'spread', 5],
  ])('%s, %s', async (workload, layout, ticks) => {
    const { heat, problems } = await heatOf({ workload, layout, rows: 300 }, { rivals: PEERS, ticks });
    expect(problems).toEqual([]);
    for (const name of ['tercio', ...PEERS]) expect(heat.cells[name]).toMatchObject({ status: 'measured', ticks });
  });
});

test.each(['particles', 'predators'])('the bitECS view of %s holds the state', async (workload) => {
  const { heat, problems } = await heatOf({ ...PARTICLES, workload }, { rivals: ['viewed'], ticks: 30 });
  expect(problems).toEqual([]);
  expect(heat.cells.viewed.status).toBe('measured');
});

test('predators and prey are born and die in every tick', async () => {
  const world = await startWorld('predators', WORKLOADS.predators(2000, 'spread'), executorFor({}));
  const keys = () => new Set(world.peek().tables.flatMap((table) => [...table.keys]));
  for (let tick = 0; tick < 100; tick++) {
    const before = keys();
    world.step();
    const after = keys();
    expect([...after].some((key) => !before.has(key))).toBe(true);
    expect([...before].some((key) => !after.has(key))).toBe(true);
  }
  expect(world.count('Wolf')).toBeGreaterThan(20);
});

test('a rival that computes another state is failed, and shows no time', async () => {
  const perform = (trial) => runTrial(trial.contender === 'hand' ? { ...trial, layout: 'dense' } : trial);
  const { heat, problems } = await heatOf(PARTICLES, { rivals: ['hand', 'bitecs'] }, perform);
  expect(problems).toEqual([expect.stringMatching(/Hand-written: Its state after 4 ticks differs/)]);
  expect(workloads.render({ Particles: [heat] }).markdown).toContain('Hand-written | **failed** |  |');
  expect(heat.cells.bitecs.status).toBe('measured');
});

test('rivals that stop at different ticks are each checked at their own', async () => {
  const budgetMs = (name) => (name === 'bitecs' ? Infinity : 0);
  const { heat, problems } = await heatOf(PARTICLES, { rivals: ['hand', 'bitecs'], ticks: 9, budgetMs });
  expect(problems).toEqual([]);
  expect(['hand', 'bitecs', 'tercio'].map((name) => heat.cells[name].ticks)).toEqual([2, 9, 9]);
});

test('a tick is predicted to grow between linearly and quadratically', () => {
  const predicted = (lastMs) => predict([timed(10, 1), timed(100, lastMs)], 'hand', 1000).tickMs;
  expect([2, 30, 500].map(predicted).map(Math.round)).toEqual([20, 900, 50_000]);
  expect(predict([timed(10, 1)], 'koota', 100)).toBeUndefined();
});

test('a cell predicted to take too long is shown as skipped, and gives no ratio', async () => {
  const skip = { smaller: [timed(10, 1000)], limitMs: () => 5000 };
  const { heat } = await heatOf(PARTICLES, { rivals: ['hand'], skip });
  const { markdown } = workloads.render({ Particles: [heat] });
  expect(markdown).toContain('skipped (about 10 s)');
  expect(markdown).not.toMatch(/faster|slower/);
});

test('a target is missed on the wrong side of its bound, and when it was not measured', () => {
  const results = (bound) => [1, 2, 3, NaN].map((value) => judge('', value, bound, 2, String)[3] === 'met');
  expect(results('at least')).toEqual([false, true, true, false]);
  expect(results('at most')).toEqual([true, true, false, false]);
  expect(results('under')).toEqual([true, false, false, false]);
});

test('rounds keep the least median, and any failure', async () => {
  const times = [5, 3, 4, 6, 7];
  const best = await bestOfRounds('full', async (round) => timed(100, times[round]));
  expect(best.cells.hand.medianMs).toBe(3);
  const failed = { ...PARTICLES, cells: { hand: { status: 'failed', reason: 'It differs.' } } };
  const spoilt = await bestOfRounds('full', async (round) => (round === 1 ? failed : timed(100, 10 - round)));
  expect(spoilt).toEqual(failed);
});
