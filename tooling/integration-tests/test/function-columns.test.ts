import { checkProgram, createWorld } from '@tercio/core';
import { defineGame } from '@tercio/core/builder';
import { planner } from '@tercio/planner';
import { compile, compileOrThrow } from '@tercio/sgl-lang';
import { expect, test } from 'vitest';

const [NUMBER, BOOL, VEC3] = ['number', 'bool', 'vec3'].map((kind) => ({ kind }));
const column = (type) => ({ kind: 'column', type });

/** Mixes every value and its place, so a column that is out of order, stale or another's shows. */
const mix = {
  name: 'mix',
  version: 1,
  parameters: [{ kind: 'row' }, { kind: 'members' }, column(NUMBER), column(BOOL), column(VEC3)],
  returns: NUMBER,
  evaluate: ([row, ...columns]) =>
    [row, ...columns.flat(2)].reduce((total, value) => (31 * total + Number(value)) % 1009, 0),
};

const gameOf = (rule) => `
class Unit {
  State: int team; number x, out; Unit pal;
  Effects: number push : SUM;
  Update: x = x + 1; out = ${rule};
}
script Unit { me.push = random(); me.pal.push = mix(me, u in Unit, u.x, true, (1, 2, 3)); }
command Set(number x) { over v in Unit { set v.x = mix(v, u in Unit, u.x, u.x > x, (x, 0, 0)); } }`;
const UNITS = Array.from({ length: 30 }, (_, i) => ({
  key: 2 * i + 1,
  team: i % 3,
  x: (i * 7) % 11,
  pal: i % 4 ? 1 : null,
}));

async function history(program, executor, functions = [mix]) {
  const world = await createWorld(program, { functions, executor });
  world.load({ Unit: UNITS });
  const states = [0, 1, 2].map(
    (tick) => (world.step(tick === 1 ? [{ sender: 1, name: 'Set', args: { x: 4 } }] : []), world.rows('Unit')),
  );
  world.close();
  return states;
}

test.each([
  'mix(me, u in Unit, u.push, u.x > 4, (u.x, random(), tick))',
  'mix(pal, u in Unit where u.team == team, u.x, assigned(u.push), (0, 0, 1))',
  'mix(me, u in Unit where abs(u.x - x) < 3 && u != me, u.x - x, true, (0, u.pal.x, 1))',
  'team == 1 ? mix(me, u in Unit where tick > 0, COUNT(v in Unit where v.x < u.x), false, (0, 0, 0)) : x',
  'SUM(v in Unit where v.team != team, mix(v, u in {me, v, pal}, u.x + v.x, u == me, (x, 0, 0)))',
  'mix(me, u in Unit, mix(u, v in Unit where v.team == 0, v.x, true, (0, 0, 0)), true, (0, 0, 0))',
])("both back ends give the reference's results for %s", async (rule) => {
  const program = compileOrThrow(gameOf(rule), { functions: [mix] });
  const wanted = await history(program);
  expect(new Set(wanted.flat().map(({ out }) => out)).size).toBeGreaterThan(8);
  for (const backend of ['wasm', 'js'])
    expect(await history(program, planner({ backend, threads: 1 }))).toEqual(wanted);
});

/** Gives a member a number that depends on every value and on its own place, and has a form for all members at once. */
function mixAll(calls = []) {
  const resultsOf = (keys, values) => [...keys].map((key, place) => mix.evaluate([key, place, ...values]));
  return {
    ...mix,
    evaluate: ([row, keys, numbers, bools, vectors]) =>
      resultsOf(keys, [numbers, bools, ...[0, 1, 2].map((lane) => vectors.map((vector) => vector[lane]))])[
        keys.indexOf(row)
      ] ?? 0,
    evaluateAll: (keys, columns) => (
      calls.push(keys.length),
      [
        Float64Array.from(
          resultsOf(
            keys,
            columns.flat().map((lane) => [...lane]),
          ),
        ),
      ]
    ),
  };
}

test.each([
  ['mix(me, u in Unit, u.push, u.x > 4, (u.x, 2, tick))', 30],
  // A draw depends on who acts, so each row has its own column of them.
  ['mix(me, u in Unit, u.push, u.x > 4, (u.x, random(), tick))', undefined],
  ['mix(pal, u in Unit where u.team == 0, u.x, true, (0, 0, 1)) + x', 10],
  ['mix(me, u in Unit where u.team != 1, u.pal.x, assigned(u.push), (0, 0, 1))', 20],
  ['mix(me, u in Unit where u.team > 5, u.x, true, (0, 0, 1)) + x', 0],
  [
    'tick == 1 && team > 0 ? mix(me, u in Unit where u.team < 2, COUNT(v in Unit where v.x < u.x), false, (0, 0, 0)) : x',
    20,
  ],
  ['SUM(v in Unit where v.x < x, mix(v, u in Unit where u.team == 2, u.x, true, (0, 0, 0)))', 10],
  ['mix(me, u in Unit, mix(u, v in Unit where v.team == 0, v.x, true, (0, 0, 0)), true, (0, 0, 0))', 30],
  ['mix(me, u in Unit where u.team == team, u.x, true, (0, 0, 1))', undefined],
  ['mix(me, u in Unit, u.x - x, true, (0, 0, 1))', undefined],
])("a plugin's form for all members gives the reference's results for %s", async (rule, members) => {
  const calls = [];
  const functions = [mixAll(calls)];
  const program = compileOrThrow(gameOf(rule).replace(/script .*/, 'script Unit { me.push = random(); }'), {
    functions,
  });
  const wanted = await history(program, undefined, functions);
  expect(new Set(wanted.flat().map(({ out }) => out)).size).toBeGreaterThan(8);
  for (const backend of ['wasm', 'js'])
    expect(await history(program, planner({ backend, threads: 1 }), functions)).toEqual(wanted);
  expect(calls.at(-1)).toBe(members);
  expect(calls.length).toBeLessThanOrEqual(12);
});

test('a plugin that a rule calls in every row is given each row its own arguments', async () => {
  const pair = {
    name: 'pair',
    version: 1,
    parameters: [NUMBER],
    returns: { kind: 'vec2' },
    evaluate: ([x]) => [x, x * x],
  };
  const text =
    'class Unit { State: int team; number x; Unit pal; vec2 out; Update: out = pair(x); } command Set(number x) {}';
  const [rows] = await history(compileOrThrow(text, { functions: [pair] }), planner({ threads: 1 }), [pair]);
  expect(rows.map(({ out }) => out)).toEqual(UNITS.map(({ x }) => [x, x * x]));
});

test.each([9, 30].flatMap((width) => ['pal.x + x', '1 / (pal.x - 6)', '1 / (x - 6)'].map((rule) => [width, rule])))(
  'a class with %i light rules beside out = %s keeps results and faults',
  async (width, rule) => {
    const text = `class Unit { State: int team; number x, out; Unit pal; List<number, ${width}> past;
    Update: out = ${rule}; x = x + 3; past = [x] + past; remove when out > 13 && out < 15; }`;
    const play = async (executor) => {
      const world = await createWorld(compileOrThrow(text), { executor, onFault: 'keep' });
      world.load({ Unit: UNITS });
      return [0, 1, 2, 3].map(() => ({ faults: world.step().faults.length, rows: world.rows('Unit') }));
    };
    const wanted = await play();
    expect(wanted.some(({ faults, rows }) => faults > 0 || rows.length < UNITS.length)).toBe(true);
    for (const backend of ['wasm', 'js']) expect(await play(planner({ backend, threads: 1 }))).toEqual(wanted);
  },
);

test('a plugin gets keys and columns in key order, and the planner makes them once a phase', async () => {
  const seen = [];
  const functions = [{ ...mix, evaluate: (args) => (seen.push(args), 0) }];
  const text =
    'class Unit { State: number x; Update: x = mix(me, u in Unit where u.x != 2, u.x * 2, u.x > 2, (u.x, 0, 1)); }';
  const world = await createWorld(compileOrThrow(text, { functions }), {
    functions,
    executor: planner({ threads: 1 }),
  });
  world.load({
    Unit: [
      { key: 9, x: 1 },
      { key: 4, x: 3 },
      { key: 5, x: 2 },
    ],
  });
  world.step();
  expect(seen).toEqual(
    [4, 5, 9].map((key) => [
      key,
      [4, 9],
      [6, 2],
      [true, false],
      [
        [3, 0, 1],
        [1, 0, 1],
      ],
    ]),
  );
  expect(new Set(seen.flatMap((args) => args.slice(1))).size).toBe(4);
});

test('the planner passes one array of rows until they change, by a rule or by a rollback', async () => {
  const arrays = new Set();
  const rows = { kind: 'rows', fields: [{ name: 'x', type: NUMBER }] };
  const functions = [
    {
      name: 'first',
      version: 1,
      parameters: [rows],
      returns: NUMBER,
      evaluate: ([all]) => (arrays.add(all), all[0].x),
    },
  ];
  const text =
    'class Post { State: number x; Update: x = tick == 2 ? 7 : x; } global G { State: number x; Update: x = first(Post); }';
  const world = await createWorld(compileOrThrow(text, { functions }), {
    functions,
    executor: planner({ threads: 1 }),
  });
  world.load({ Post: [{ x: 1 }] });
  const start = world.snapshot();
  const play = () => Array.from({ length: 5 }, () => (world.step(), world.global('G').x));
  expect(play()).toEqual([1, 1, 1, 7, 7]);
  world.restore(start);
  expect(play()).toEqual([1, 1, 1, 7, 7]);
  expect(arrays.size).toBe(2);
});

test('the builder takes a set for the members and a callback for each column', async () => {
  const game = defineGame({ classes: { Unit: { state: { team: 'int', x: 'number', out: 'number', pal: 'Unit' } } } });
  const mixOf = game.plugin(mix);
  const team = game.classes.Unit;
  game.update('Unit', (me) => ({
    out: mixOf(
      me,
      team.where((u) => u.team.eq(1)),
      (u) => u.x.add(me.x),
      (u) => u.x.gt(3),
      () => [1, 2, 3],
    ),
  }));
  const text =
    'class Unit { State: int team; number x, out; Unit pal; Update: out = mix(me, u in Unit where u.team == 1, u.x + x, u.x > 3, (1, 2, 3)); }';
  expect(await history(game.build(), planner({ threads: 1 }))).toEqual(
    await history(compileOrThrow(text, { functions: [mix] })),
  );
});

test.each([
  ['mix(3, u in Unit, 1, true, (0, 0, 0))', 'Expected a row for argument 1'],
  ['mix(me, Unit, u.x, true, (0, 0, 0))', 'Expected rows and a name for each as argument 2'],
  ['mix(me, u in range(3), u, true, (0, 0, 0))', 'Expected rows and a name for each as argument 2'],
  ['mix(me, u in Unit, true, true, (0, 0, 0))', 'argument 3'],
  ['mix(me, u in Unit, u.x)', 'takes 5 arguments'],
])('%s gets one error', (rule, message) => {
  const { diagnostics } = compile(gameOf(rule), { functions: [mix] });
  expect(diagnostics.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
});

test('a program is refused if a column is over other rows than the members, or is outside a call', () => {
  const edited = (edit) => {
    const program = structuredClone(
      compileOrThrow(gameOf('mix(me, u in Unit where u.x > 1, u.x, true, (0, 0, 0))'), { functions: [mix] }),
    );
    edit(program.classes[0].rules[1]);
    return () => checkProgram(program, [mix]);
  };
  expect(edited((rule) => delete rule.value.args[2].where)).toThrow('for each of the members');
  expect(edited((rule) => (rule.value = rule.value.args[2]))).toThrow('only be an argument of a call');
});
