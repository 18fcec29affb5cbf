import { readFileSync } from 'node:fs';
import { createWorld, typing } from '@tercio/core';
import { planner, planProgram } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { expect, test } from 'vitest';
import { battle } from './builder/battle.js';
import { designerForms } from './builder/designer-forms.js';
import { everyForm, spread } from './builder/every-form.js';
import { flock } from './builder/flock.js';
import { everywhere } from './language/everywhere.js';

const functions = [spread];
const compiled = (path) => compileOrThrow(readFileSync(new URL(path, import.meta.url), 'utf8'), { functions });

const withoutPositions = (data) => JSON.parse(JSON.stringify(data, (key, v) => (key === 'at' ? undefined : v)));

const rows = (make) => Array.from({ length: 60 }, (_, i) => make(i, [(i * 37.3) % 130, (i * i * 1.7) % 60]));
const WORKLOADS = [
  {
    name: 'battle',
    built: battle,
    start: { Unit: rows((i, pos) => ({ pos, player: +(pos[0] > 60), kind: ['Knight', 'Archer', 'Healer'][i % 3] })) },
  },
  { name: 'flock', built: flock, start: { Bird: rows((i, pos) => ({ pos, vel: [i % 3, 1 - (i % 5)] })) } },
];

async function history(program, start, ticks, commands = () => [], executor = undefined) {
  const world = await createWorld(program, { seed: 7, functions, executor });
  world.load(start);
  const steps = Array.from({ length: ticks }, (_, tick) => ({ ...world.step(commands(tick)), state: world.dump() }));
  world.close();
  return steps;
}

test.each(WORKLOADS)('the built $name has the states of the SGL one', async ({ name, built, start }) => {
  // The example's own start would spawn far more rows than the reference executor can run.
  const wanted = await history({ ...compiled(`../../../examples/${name}/game.sgl`), start: [] }, start, 6);
  expect(wanted[5].state).not.toEqual(wanted[4].state);
  expect(await history(built, start, 6)).toEqual(wanted);
});

test.each(WORKLOADS)('the built $name has the plan of the SGL one', ({ name, built }) => {
  const wanted = planProgram(withoutPositions(compiled(`../../../examples/${name}/game.sgl`)));
  expect(withoutPositions(planProgram(built))).toEqual(withoutPositions(wanted));
});

test('a game with every form has the states, events and refusals of the SGL one, on both executors', async () => {
  // SGL names a draw in an update after its rule or its let, which the builder cannot see.
  const sgl = JSON.parse(JSON.stringify(compiled('builder/every-form.sgl')).replace('let Unit fate/', 'update Unit/'));
  const commands = (tick) => [
    { sender: tick % 2, name: 'Heal', args: { units: [1, 2, 3, 4, 9], amount: tick % 4, loud: tick % 3 === 0 } },
  ];
  const wanted = await history(sgl, {}, 16, commands);
  expect(new Set(wanted.flatMap(({ events }) => events.map(({ name }) => name)))).toEqual(new Set(['Hit', 'Note']));
  expect(wanted.flatMap(({ refusals }) => refusals.map(({ reason }) => reason))).toEqual(['No', 'No', 'No', 'No']);
  expect(wanted.some(({ events }) => events.some(({ args }) => args.who === null))).toBe(true);
  expect(await history(everyForm, {}, 16, commands)).toEqual(wanted);
  expect(await history(everyForm, {}, 16, commands, planner())).toEqual(wanted);
});

test('a game with behaviors, lists, stats and its own aggregates plays as the SGL one does, on every executor', async () => {
  const sgl = compiled('builder/designer-forms.sgl');
  const order = (kinds) => [{ sender: 1, name: 'Order', args: { unit: 2, kinds } }];
  const options = { ticks: 26, seed: 3, commands: { 1: order(['Ram', 'Archer']), 2: order(['Worker']) } };
  const [wanted, built] = [await everywhere(sgl, options), await everywhere(designerForms, options)];
  expect(new Set(wanted.events.flat().map(([what]) => Number(what) || 'queued'))).toEqual(
    new Set([1, 2, 3, 4, 5, 'queued']),
  );
  expect(built.events).toEqual(wanted.events);
  expect(built.world.rows('Unit')).toEqual(wanted.world.rows('Unit'));

  const [theirs, ours] = [sgl, designerForms].map(({ classes }) => withoutPositions(classes[0]));
  expect(ours.views).toEqual(theirs.views);
  const parts = ({ effects }) =>
    new Set(effects.filter(({ name }) => /^(cheer|vote)/.test(name)).map(({ combiner }) => combiner));
  expect(parts(ours)).toEqual(parts(theirs));
});

test('those games use every operator, aggregate and combiner', () => {
  const text = JSON.stringify([everyForm, designerForms]);
  const unused = (key, rules) => Object.keys(rules).filter((name) => !text.includes(`"${key}":"${name}"`));
  expect(unused('operator', typing.OPERATOR_RULES)).toEqual([]);
  // Only a plugin's function takes an `each`.
  expect(unused('function', typing.AGGREGATE_RULES)).toEqual(['each']);
  expect(unused('combiner', typing.COMBINER_RULES)).toEqual([]);
});
