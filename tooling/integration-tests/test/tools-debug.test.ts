import { createWorld, isHidden } from '@tercio/core';
import { query, why } from '@tercio/core/debug';
import { grid } from '@tercio/index-grid';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import { compileOrThrow, compileQuery } from '@tercio/sgl-lang';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SCRIPTS } from './tools/scripts.js';

const GAME = `aggregate spread(xs) = MAX(xs) - MIN(xs);
global Bank { State: int paid; Effects: int fees : SUM; Update: paid = paid + fees; }
class Chest { State: int gold = 9; Effects: Unit taker : ARGMIN; Update: remove when taker != null; }
class Unit {
  State: number x, hp = 10, mood; int gold, team; Chest goal;
  Effects: number damage : SUM; number noise : spread; int unused : SUM;
  Update:
    let hurt = damage * 2;
    let other = unused;
    hp = hp - hurt;
    gold = gold + SUM(c in Chest where c.taker == me, c.gold) + 0 * other;
    mood = noise;
    x = x == 7 ? 1 / (x - 7) : x;
    remove when hp <= 0;
}
action hit(Unit u, n) { u.damage = n; }
script Unit {
  over u in Unit where u != me && abs(u.x - me.x) <= 2 { perform hit(u, me.x + roll(1)); u.noise = me.x; }
  me.goal.taker = me by me.x;
  me.unused = 1;
}
script Bank { Bank.fees = 2; spawn Unit { x = 50 + tick * 9 }; }
command Smite(Unit u, int n) {
  u.damage = n;
  set u.team = u.team + n;
  spawn Chest { gold = n };
  require n < 9 else "Too much.";
}`;

const ROWS = {
  Unit: [
    { key: 1, x: 0, goal: 5 },
    { key: 2, x: 1, goal: 5 },
    { key: 3, x: 2, hp: 99 },
    { key: 4, x: 30 },
  ],
  Chest: [{ key: 5 }, { key: 6 }],
};
const smite = (u, n) => ({ sender: 1, name: 'Smite', args: { u, n } });
const EXECUTORS = {
  reference: () => undefined,
  planned: () => planner({ indices: [rangeTree(), grid()], threads: 1 }),
};

async function worldOf(text, rows, options) {
  const world = await createWorld(compileOrThrow(text), options);
  onTestFinished(() => world.close());
  world.load(rows);
  return world;
}

const told = ({ value, rank, row, command, at }) => [
  value,
  rank,
  row ? `${row.class} ${row.key}` : command.name,
  at.line,
];

describe.each(Object.entries(EXECUTORS))('on the %s executor', (_name, executor) => {
  const start = (rows = ROWS, options = {}) => worldOf(GAME, rows, { executor: executor(), ...options });

  test('why gives the rule, the lets that it needs, and who gave each value, and leaves the world alone', async () => {
    const world = await start();
    const hash = world.hash();
    const answer = await why(world, { row: 3, field: 'hp', commands: [smite(3, 4), smite(3, 20), smite(1, 1)] });
    expect(answer).toMatchObject({
      tick: 0,
      before: 99,
      after: 85,
      rule: { value: 85, at: { line: 10 } },
      removed: false,
    });
    expect(answer.lets).toMatchObject([{ name: 'hurt', value: 14 }]);
    expect(answer.effects).toMatchObject([{ class: 'Unit', key: 3, name: 'damage', combiner: 'sum', value: 7 }]);
    expect(answer.effects[0].gifts.map(told)).toEqual([
      [4, undefined, 'Smite', 24],
      [1, undefined, 'Unit 1', 16],
      [2, undefined, 'Unit 2', 16],
    ]);
    expect(answer.refusals).toMatchObject([{ reason: 'Too much.' }]);
    expect(world.hash()).toBe(hash);
  });

  test("why follows a rule to other rows' effects, and shows a loser the contest that it lost", async () => {
    const world = await start();
    const takers = async (row) =>
      (await why(world, { row, field: 'gold' })).effects.filter(({ name }) => name === 'taker');
    expect(await takers(1)).toMatchObject([{ key: 5, value: 1, passedOver: false }]);
    const [lost, ...others] = await takers(2);
    expect([lost.passedOver, others]).toEqual([true, []]);
    expect(lost.gifts.map(told)).toEqual([
      [1, 0, 'Unit 1', 19],
      [2, 1, 'Unit 2', 19],
    ]);
  });

  test('why explains sets, spawns, removals, globals, effects and own combiners', async () => {
    const world = await start();
    const ask = (row, field) => why(world, { row, field, commands: [smite(4, 2), smite(4, 1), smite(4, 9)] });
    expect((await ask(4, 'team')).sets.map(told)).toEqual([
      [2, undefined, 'Smite', 25],
      [3, undefined, 'Smite', 25],
    ]);
    expect(await ask(8, 'gold')).toMatchObject({
      class: 'Chest',
      after: 1,
      spawn: { command: smite(4, 1), isDefault: false },
    });
    expect(await ask(9, 'hp')).toMatchObject({
      after: 10,
      spawn: { row: { class: 'Bank' }, isDefault: true, at: { line: 22 } },
    });
    expect(await ask(1, 'remove')).toMatchObject({
      removed: true,
      rule: { value: true },
      effects: [{ name: 'damage', value: 5 }],
    });
    expect(await ask('Bank', 'paid')).toMatchObject({
      after: 2,
      effects: [{ gifts: [{ row: { class: 'Bank', key: 0 } }] }],
    });
    expect(await ask(4, 'damage')).toMatchObject({ effects: [{ value: 3 }], sets: [] });
    expect(await ask(2, 'mood')).toMatchObject({
      after: 2,
      effects: [{ name: 'noise', value: 2, gifts: [{ value: 0 }, { value: 2 }] }],
    });
    expect(await ask(3, 'noise')).toMatchObject({ effects: [{ value: 1, type: { kind: 'number' } }] });
    await expect(ask('Bank', 'remove')).rejects.toThrow('Bank has no `remove when`');
    await expect(ask(10, 'hp')).rejects.toThrow('No row has the key 10');
    await expect(ask(1, 'hq')).rejects.toThrow('it has x, hp, mood, gold, team, goal, damage, noise, unused, remove.');
  });

  test.each(['stop', 'keep'])('why shows the value that faults under %s', async (onFault) => {
    const answer = await why(await start({ Unit: [{ key: 1, x: 7 }] }, { onFault }), { row: 1, field: 'x' });
    expect(answer).toMatchObject({ rule: { value: Infinity }, fault: { field: 'x' }, isStopped: onFault === 'stop' });
    expect(answer.after).toBe(onFault === 'stop' ? undefined : 7);
  });

  test('query evaluates on the state as it is, even one whose next tick would fault', async () => {
    const world = await start({ ...ROWS, Unit: [...ROWS.Unit, { key: 9, x: 7 }] });
    const ask = (text, me?) => query(world, compileQuery(text, GAME, { me: me && 'Unit' }).query, me);
    expect(await ask('spread(Unit.x) + tick')).toEqual([{ value: 30 }]);
    expect(await ask('all (u in Unit where abs(u.x - me.x) <= 1);', 2)).toEqual([{ value: [1, 2, 3] }]);
    expect(await ask('Chest.gold')).toEqual([
      { key: 5, value: 9 },
      { key: 6, value: 9 },
    ]);
    expect(await ask('[(7, 0), (9, 0)].x')).toEqual([
      { index: 0, value: 7 },
      { index: 1, value: 9 },
    ]);
    expect(await ask('select Count(*) AS n, Max(hp) AS top from Unit where x < 5')).toEqual([{ n: 3, top: 99 }]);
    expect(await ask('SELECT key, u.hp + 1 AS more FROM Unit u WHERE hp > 10')).toEqual([{ key: 3, more: 100 }]);
    expect(await ask('Bank')).toEqual([{ paid: 0 }]);
    await expect(ask('me.x', 5)).rejects.toThrow('No Unit has the key 5.');
  });
});

test.each([
  ['Unit.hq', '1:6 Unit has no field `hq`.'],
  ['1 +\n', '1:4 Expected a value, but found the end.'],
  ['1; const B = 2', '1:2 A query is one expression.'],
  ['me', '1:1 This query has no `me`.'],
  ['SUM(Unit.damage)', '1:10 The effect `damage` can be read only in `Update:` and `on remove`.'],
  ['SELECT null FROM Unit', '1:8 A column cannot be null.'],
  ['1 /* open', '1:3 This comment is never closed.'],
])('the query %j is refused', (text, expected) => {
  const { query, diagnostics } = compileQuery(text, GAME);
  expect([query, ...diagnostics.map(({ at, message }) => `${at.line}:${at.column} ${message}`)]).toEqual([
    undefined,
    expected,
  ]);
});

test("in a game of every form, why's values are those of the tick itself, and the gifts add up", async () => {
  const [, text] = SCRIPTS.find(([name]) => name.includes('designer-forms'));
  const world = await worldOf(text, {}, {});
  const fields = world.program.classes[0].fields.map(({ name }) => name).filter((name) => !isHidden(name));
  let sums = 0;
  for (let tick = 0; tick < 4; tick++) {
    const { key } = world.rows('Unit')[tick];
    const answers = [];
    for (const field of fields) answers.push(await why(world, { row: key, field }));
    world.step();
    for (const { name, after, rule, effects } of answers) {
      expect(after).toEqual(world.row('Unit', key)[name]);
      if (rule) expect(rule.value).toEqual(after);
      for (const { value, gifts } of effects.filter(({ combiner, gifts }) => combiner === 'sum' && gifts.length > 0)) {
        [value]
          .flat()
          .forEach((total, lane) =>
            expect(gifts.reduce((sum, gift) => sum + [gift.value].flat()[lane], 0)).toBeCloseTo(total, 4),
          );
        sums++;
      }
    }
  }
  expect(sums).toBeGreaterThan(1);
});
