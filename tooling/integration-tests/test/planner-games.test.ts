import { planner } from '@tercio/planner';
import { describe, expect, test } from 'vitest';
import { compileGame, departure, play } from './planner/compare.js';
import { planOf, readScript, searchesOf, shapeOf } from './planner/plans.js';
import { PLUGINS } from './planner/setups.js';

const GOODS = ['Grain', 'Iron', 'Silk'];
const MARKET = {
  Town: [1, 2, 3, 4].map((key) => ({ key, roads: [(key % 4) + 1], banned: GOODS.slice(key) })),
  Trader: Array.from({ length: 40 }, (_, i) => ({
    ...{ key: 10 + i, home: (i % 4) + 1, mentor: 10 + (i >> 2), wants: GOODS[i % 3] },
    ...{ guild: i % 5, allies: [i % 3, 3 + (i % 2)], house: `House ${i % 7}` },
  })),
};

describe.each([['towers'], ['auras'], ['shoal'], ['market', MARKET]])('the game %s', (name, start) => {
  const source = readScript(name);

  test('has no quadratic query', () => {
    expect(planOf(source).flatMap(({ quadratic }) => quadratic ?? [])).toEqual([]);
  });

  test('gives the bits of the reference under every index', async () => {
    const game = { source, start, steps: Array(3).fill({ kind: 'tick' }) };
    const program = compileGame(game);
    const expected = await play(game, program);
    expect(expected.filter(({ result }) => result.thrown)).toEqual([]);
    for (const { name: force } of PLUGINS) {
      const executor = planner({ indices: PLUGINS, force, threads: 1 });
      expect(await departure(game, program, executor, expected), force).toBeUndefined();
    }
  });
});

const scriptWith = (statements) => `enum Kind { Knight, Archer }
  class U {
    State: vec2 pos; number size, power; int team; bool hidden; Kind kind; string name;
      U boss, target; Set<int> allies; Set<U> friends;
    Effects: number hurt : SUM;
  }
  script U { ${statements} }`;
const counting = (condition) => scriptWith(`me.hurt = COUNT(u in U where ${condition});`);
const DISTANCE = 'dist(u.pos, me.pos)';

describe('a join', () => {
  test.each([
    ['u.team == me.team', 'partition-equal'],
    ['u.name == me.name', 'partition-equal'],
    ['u.team != me.team', 'partition-unequal'],
    ['u.boss == me', 'partition-equal'],
    ['u == me.boss', 'partition-equal'],
    ['u.boss.team == me.target.team', 'partition-equal'],
    ['floor(u.pos.x / 8) == floor(me.pos.x / 8)', 'partition-equal'],
    ['u in me.friends', 'partition-membership'],
    ['me in u.friends', 'partition-membership'],
    ['u.team in me.allies', 'partition-membership'],
    ['me.team in u.allies', 'partition-membership'],
    ['u.boss in me.friends', 'partition-membership'],
    ['u.team in {me.team, me.boss.team}', 'partition-membership'],
    ['u.boss == me || u.target == me || u == me.boss', 'partition-membership'],
  ])('on %s uses %s', (condition, rewrite) => {
    for (const source of [counting(condition), scriptWith(`over u in U where ${condition} { u.hurt = me.power; }`)]) {
      const plan = planOf(source);
      expect(plan.flatMap(({ rewrites }) => rewrites)).toContain(rewrite);
      expect(plan.flatMap(({ quadratic }) => quadratic ?? [])).toEqual([]);
    }
  });

  test.each([
    `${DISTANCE} < u.size + me.size`,
    `u.size + me.size - ${DISTANCE} >= 0`,
    `${DISTANCE} < u.size * me.power`,
    `${DISTANCE} / me.size <= 1`,
    `${DISTANCE} < (u.team == me.team ? 2 : 6)`,
    `${DISTANCE} < 2 || !u.hidden && ${DISTANCE} < me.size`,
    `u.hidden ? ${DISTANCE} < 2 : ${DISTANCE} < 6`,
    'abs(u.pos.x - me.pos.x) + abs(u.pos.y - me.pos.y) <= 3',
    'abs(u.pos.x - me.pos.x) + abs(u.pos.y - me.pos.y) == 1',
    'max(abs(u.pos.x - me.pos.x), abs(u.pos.y - me.pos.y)) == 1',
    'u.pos.x - me.pos.x == 1 && u.pos.y - me.pos.y == 0',
    'u.pos.x == me.pos.x && abs(u.pos.y - me.pos.y) == 1 || u.pos.y == me.pos.y && abs(u.pos.x - me.pos.x) == 1',
    'u.pos == me.pos + (1, 0) || u.pos == me.pos - (0, 1)',
    `${DISTANCE} - u.size - me.size < 1`,
    `${DISTANCE} - (u.size + me.size) < 1`,
    `u.size - ${DISTANCE} > me.power`,
    ['x', 'y'].map((a) => `u.pos.${a} < me.pos.${a} + me.size && me.pos.${a} < u.pos.${a} + u.size`).join(' && '),
  ])('on %s searches a box on the positions', (condition) => {
    const source = scriptWith(`over u in U where ${condition} { u.hurt = ${DISTANCE}; }`);
    const [join] = searchesOf(source).filter(({ kind }) => kind === 'join');
    expect(join.details).toContainEqual(expect.stringMatching(/^box on u\.pos\.x, u\.pos\.y:/));
  });
});

describe.each([
  ['me in LOWEST(3, u in U where u.team == me.team, -u.size) ? 1 : 0'],
  ['SUM(LOWEST(2, u in U where u.team != me.boss.team && u.hidden == me.hidden, u.size).key)'],
  ['SUM(LOWEST(2, u in U where u.team != me.team, u.size).key)'],
  ['me.hidden ? PRODUCT(u in U where u.team == me.team, u.size) : 0'],
  ['SUM(f in me.friends, PRODUCT(u in U where u.team == f.team, u.size))'],
])('%s', (value) => {
  test('is computed once for each group, and gives the bits of the reference', async () => {
    const source = scriptWith(`me.hurt = ${value};`).replace('hurt : SUM;', 'hurt : SUM; Update: power = hurt;');
    const U = Array.from({ length: 60 }, (_, i) => ({
      ...{ key: i + 1, team: i % 3, size: 1 + ((i * 7) % 11) / 8, hidden: i % 4 === 1 },
      ...{ boss: i % 5 === 0 ? null : 60 - i, friends: [1 + ((i * 7) % 60)] },
    }));
    const game = { source, start: { U }, steps: [{ kind: 'tick' }] };
    const program = compileGame(game);
    const probes = [];
    const profile = (operators) => probes.push(...operators.filter(({ form }) => form).map(({ probes }) => probes));
    const executor = planner({ indices: PLUGINS, threads: 1, profile });
    expect(await departure(game, program, executor, await play(game, program))).toBeUndefined();
    expect(probes.at(-1)).toBeLessThanOrEqual(6);
    expect(planOf(source).flatMap(({ quadratic }) => quadratic ?? [])).toEqual([]);
  });
});

describe('a query that no index serves', () => {
  test.each([
    [3, 0],
    [300, 1],
  ])('over a partition, for %i probes, gets %i warnings from a run', async (probes, warnings) => {
    const sum = 'SUM(u in U where u.team == me.team, sin(u.size * me.size))';
    const source = scriptWith(`if (me.key <= ${probes}) { me.hurt = ${sum}; }`);
    const game = { source, start: { U: Array(6000).fill({}) }, steps: [{ kind: 'tick' }] };
    const found = [];
    const profile = (operators) => found.push(...operators.filter(({ quadratic }) => quadratic));
    await play(game, compileGame(game), planner({ threads: 1, profile }));
    expect(found).toHaveLength(warnings);
  });

  const inner = (condition) =>
    scriptWith(`over u in U where ${DISTANCE} < 3 { over w in U where ${condition} { w.hurt = me.power; } }`);

  test.each([
    [counting('sin(u.size * me.size) > 0'), /sin\(me\.size \* u\.size\) > 0 is not an equality, a range or a distance/],
    [
      counting('u.team == me.team || u.team == me.boss.team'),
      /me\.team == u\.team \|\| .* is not|u\.team == me\.team \|\| .* is not/,
    ],
    [counting(`${DISTANCE} > 5`), /dist\(me\.pos, u\.pos\)² > 25 is not/],
    [scriptWith(`me.hurt = SUM(u in U, u.power / (1 + ${DISTANCE}));`), /no condition narrows the rows/],
    [inner('dist(w.pos, u.pos) < 2'), /every U is visited for each outer row/],
    [inner('w.team == me.team && dist(w.pos, u.pos) < 2'), /every U of a partition is visited for each outer row/],
  ])('still runs, and the plan says why it is quadratic (%#)', async (script, why) => {
    expect(planOf(script).flatMap(({ quadratic }) => quadratic ?? [])).toEqual([expect.stringMatching(why)]);
    const source = script.replace('hurt : SUM;', 'hurt : SUM; Update: power = hurt;');
    const start = {
      U: Array.from({ length: 20 }, (_, i) => ({ pos: [i % 5, i >> 1], size: i, power: i, team: i % 2 })),
    };
    const game = { source, start, steps: [{ kind: 'tick' }] };
    const program = compileGame(game);
    const executor = planner({ indices: PLUGINS, threads: 1 });
    expect(await departure(game, program, executor, await play(game, program))).toBeUndefined();
  });

  test('does not draw other queries away from their indices', () => {
    const source = scriptWith(`me.hurt = SUM(u in U, u.power / ${DISTANCE}) + COUNT(u in U where ${DISTANCE} < 5)
      + COUNT(u in U where u.team == me.team) + MIN(u in U where u != me, ${DISTANCE});`);
    expect(shapeOf(source)).toEqual([
      'aggregate answers, partition-equal',
      'aggregate candidates, disc of 2 axes',
      'aggregate candidates, quadratic',
      'aggregate nearest',
    ]);
  });
});

test("a plan is written in the script's words", () => {
  const plan = planOf(
    scriptWith(`let seen = all (u in U where u.kind == Kind.Archer && !u.hidden && ${DISTANCE} <= me.size);
      if (me.boss != null) {
        if (SUM(seen.power) > SUM(seen.size)) { me.hurt = normalize(me.pos - me.boss.pos).y; } else { me.hurt = 1; }
      }`),
  );
  expect(plan.map(({ kind, text, details }) => [`${kind}: ${text}`, ...details].join('\n  '))).toMatchInlineSnapshot(`
    [
      "scan: U",
      "select: me.boss != null",
      "aggregate: 2 aggregates over u in U
      a: SUM(u.power)
      b: SUM(u.size)
      rows: u.kind == Kind.Archer && !u.hidden
      disc on u.pos.x, u.pos.y: dist(me.pos, u.pos)² <= me.size²",
      "extend: the conditions and values of U's statements",
      "select: me.boss != null",
      "select: SUM#2b < SUM#2a",
      "combine: SUM into me.hurt
      normalize(me.pos - me.boss.pos).y",
      "select: !(SUM#2b < SUM#2a)",
      "combine: SUM into me.hurt
      1",
    ]
  `);
});
