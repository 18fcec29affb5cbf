import { expect, test } from 'vitest';
import { play } from './core/play.js';

/** A game in which each `Giver` gives its value to one effect of a global. */
const game = (type: string, combiner: string, fallback = '') => `
  enum Kind { A, B, C }
  class Giver { State: ${type} value; number rank; }
  global Sink {
    State: ${type} got; bool given;
    Effects: ${type} effect ${fallback && `= ${fallback}`} : ${combiner};
    Update: got = effect; given = assigned(effect);
  }
  script Giver { Sink.effect = me.value ${combiner.startsWith('ARG') ? 'by me.rank' : ''}; }`;

const RANKS = [5, 2, 9, 2, 9];
const TERM = Math.pow(2, -20);

// prettier-ignore
const CASES: [string, string, unknown[], unknown, unknown][] = [
  // Type, combiner, values, their combination, and what no values give.
  ['number', 'SUM', [0.1], 104_858 * TERM, 0],
  ['number', 'SUM', [1e300, 0.5, -1e300, 2 ** 60, -(2 ** 60)], 0.5, 0],
  ['number', 'SUM', [TERM / 2, 1.5 * TERM, 2.5 * TERM], 4 * TERM, 0],
  ['int', 'SUM', [2147483647, 2147483647, -2147483648], 2147483646, 0],
  ['vec2', 'SUM', [[1e20, 1], [3, 2], [-1e20, 4]], [3, 7], [0, 0]],
  ['number', 'AVG', [1, 2, 2 ** 40, -(2 ** 40)], 0.75, 0],
  ['vec3', 'AVG', [[1, 2, 3], [2, 2, -3]], [1.5, 2, 0], [0, 0, 0]],
  ['number', 'MIN', [7, 3, 5], 3, 0],
  ['number', 'MAX', [-7, -3, -5], -3, 0],
  ['number', 'PRODUCT', [0.3, 0.2, 0.1], 0.1 * 0.2 * 0.3, 1],
  ['number', 'PRODUCT', [-1, 0], 0, 1],
  ['bool', 'OR', [false, true, false], true, false],
  ['bool', 'AND', [true, false, true], false, true],
  ['Set<int>', 'UNION', [[3, 1], [], [3, -2]], [-2, 1, 3], []],
  ['Set<Kind>', 'UNION', [['C'], ['A']], ['A', 'C'], []],
  ['string', 'ARGMIN', ['a', 'b', 'c', 'd', 'e'], 'b', ''],
  ['vec2', 'ARGMAX', [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5]], [3, 3], [0, 0]],
  ['Kind', 'ARGMAX', ['A', 'A', 'B', 'A', 'C'], 'B', 'A'],
  ['Set<int>', 'ARGMIN', [[1], [2, 3], [4], [5], [6]], [2, 3], []],
];

const givers = (values: unknown[]) => values.map((value, i) => ({ key: i + 1, value, rank: RANKS[i] }));

test.each(CASES)('%s %s of %j', async (type, combiner, values, combined, unassigned) => {
  const world = await play(game(type, combiner), { Giver: givers(values) });
  world.step();
  expect(world.global('Sink')).toEqual({ got: combined, given: true });
  world.drop(values.map((_, i) => i + 1));
  world.step();
  expect(world.global('Sink')).toEqual({ got: unassigned, given: false });
});

test.each(CASES)(
  'two worlds that exchange partial effects agree on %s %s of %j',
  async (type, combiner, values, combined) => {
    const rows = givers(values);
    const worlds = await Promise.all(
      [0, 1].map((half) => play(game(type, combiner), { Giver: rows.filter(({ key }) => key % 2 === half) })),
    );
    const ticks = worlds.map((world) => world.begin());
    const partials = ticks.map((tick) => (tick.commands(), tick.query(), structuredClone(tick.partialEffects())));
    ticks.forEach((tick, half) => {
      tick.mergeEffects(partials[1 - half]);
      tick.combine();
      tick.update();
      tick.assignKeys();
      tick.commit();
      expect(worlds[half].global('Sink').got).toEqual(combined);
    });
  },
);

test('a default stands in for no values, and is not combined with given ones', async () => {
  const world = await play(game('number', 'MIN', '1'));
  world.step();
  expect(world.global('Sink').got).toBe(1);
  world.load({ Giver: [{ value: 8 }] });
  world.step();
  expect(world.global('Sink').got).toBe(8);
});

test('ties go to commands, then the lowest key, the script name, the statement and the enclosing row', async () => {
  const world = await play(
    `class Unit { State: int id; }
     global Sink { State: int got; Effects: int effect : ARGMIN; Update: got = effect; }
     script Unit b { Sink.effect = 1; }
     script Unit a { over u in Unit { Sink.effect = 100 * me.id + u.id; } Sink.effect = 2; }
     command Bid(int bid) { Sink.effect = bid; }`,
    {
      Unit: [
        { key: 9, id: 1 },
        { key: 4, id: 7 },
      ],
    },
  );
  world.step();
  expect(world.global('Sink').got).toBe(707);
  world.step([2, 1].map((sender) => ({ sender, name: 'Bid', args: { bid: -sender } })));
  expect(world.global('Sink').got).toBe(-1);
});

test('rules read the old state, remove reads the new, and removed rows leave references and sets', async () => {
  const world = await play(
    `class Unit {
       State: int a; int b; Unit target; Set<Unit> friends;
       Update: a = b; b = a; remove when a < 0;
     }
     event Died(number key, int a);
     on remove Unit { emit Died(me.key, me.a); spawn Unit { a = 50, target = me, friends = Unit }; }`,
    {
      Unit: [
        { a: 1, b: 2, target: 2, friends: [1, 2] },
        { a: 3, b: -1 },
      ],
    },
  );
  expect(world.step().events).toEqual([{ name: 'Died', args: { key: 2, a: 3 } }]);
  expect(world.rows('Unit')).toEqual([
    { key: 1, a: 2, b: 1, target: null, friends: [1] },
    { key: 3, a: 50, b: 0, target: null, friends: [1] },
  ]);
});
