import { createWorld } from '@tercio/core';
import { defineGame } from '@tercio/core/builder';
import { describe, expect, test } from 'vitest';
import { failure } from './core/play.js';

const SUM = { type: 'int', combine: 'sum' };
const newGame = () =>
  defineGame({
    enums: { Kind: ['Knight', 'Archer'] },
    classes: {
      Unit: { state: { hp: 'int', calm: 'bool', kind: 'Kind', pos: 'vec2', foe: 'Unit' }, effects: { hit: SUM } },
    },
    events: { Died: { at: 'vec2' } },
  });

describe('a mistake that no type checker saw is named', () => {
  // prettier-ignore
  test.each([
    ['a misspelt field', (me) => me.hpp, /no field or method of Unit named "hpp", only .*hp, calm/],
    ['a misspelt member', (me) => me.kind.eq('Wizard'), /no member of Kind named "Wizard", only Knight, Archer/],
    ["JavaScript's +", (me) => me.hit.give(me.hp + 1), /use \.add/],
    ["JavaScript's <", (me, game) => game.if(me.hp < 1, () => {}), /\.lt/],
    ["JavaScript's !==", (me, game) => game.classes.Unit.where((u) => u !== me), /write \.eq, \.ne/],
    ["JavaScript's if", (me) => { if (me.calm) me.hit.give(1); }, /calm is never used.*game\.if/],
    ["JavaScript's if on a reference", (me) => { if (me.foe) me.hit.give(1); }, /foe is never used/],
    ["JavaScript's &&", (me, game) => game.if(me.hp.gt(1) && me.calm, () => {}), /gt is never used.*\.and/],
    ["JavaScript's for", (_, game) => [...game.classes.Unit], /use \.over/],
    ['an assignment', (me) => { me.hit = 1; }, /use \.give/],
    ['a fraction in an int', (me) => me.hit.give(me.hp.div(2)), /expected int for hit, but got number; use floor/],
    ['a missing value', (me) => me.hit.give(), /expected int for hit, but got/],
    ['operands that do not fit', (me) => me.pos.add(1), /add takes .*, but got vec2, int/],
    ['a callback with no return', (_, game) => game.classes.Unit.sum(() => {}), /what sum's callback returns/],
    ['a statement in a value', (_, game) => game.classes.Unit.sum((u) => u.hit.give(1)), /give is a statement/],
    ['a missing argument', (_, game) => game.emit('Died', {}), /Died needs at/],
    ['an async callback', async () => {}, /cannot be async/],
    ['a generator', function* () { yield; }, /cannot be a generator/],
    ['an async generator', async function* () { yield; }, /cannot be a generator/],
    ['a value of another game', (me) => me.hit.give(newGame().tick), /another game/],
    ['a row that left its loop', (_, game) => { let last; game.classes.Unit.over((u) => (last = u)); last.hit.give(1); }, /outside the callback/],
    ['a late else', (me, game) => { const rest = game.if(me.calm, () => {}); me.hit.give(1); rest.else(() => {}); }, /straight after/],
    ['a wait', (_, game) => game.yield(), /wait belongs in a behavior/],
    ['a missing case', (me, game) => game.match(me.kind, { Knight: 1 }), /no case for Archer/],
    ['a misspelt case', (me, game) => game.match(me.kind, { Knigt: 1, else: 2 }), /"Knigt", only Knight, Archer/],
    ['cases of two types', (me, game) => game.match(me.kind, { Knight: 1, else: me.pos }), /differ in type: int, vec2/],
    ['a list that is too long', (_, game) => game.value('List<int, 2>', [1, 2, 3]), /at most 2 items, but got 3/],
    ['a draw in a map', (_, game) => game.classes.Unit.map(() => game.random()).sum(), /cannot draw/],
    ['a write of state', (me) => me.hp.set(1), /set/],
    ['a read of an effect', (me) => me.hit.give(me.foe.hit), /effect/],
  ])('%s in a script', (_, body, message) => {
    const game = newGame();
    const problem = failure(() => (game.script('Unit', (me) => body(me, game)), game.build()));
    expect(problem).toMatchObject({ code: 'program', message: expect.stringMatching(message) });
    expect(problem.message).toMatch(/script.* Unit/);
  });

  // prettier-ignore
  test.each([
    [{ clases: {} }, /no property of the schema named "clases"/],
    [{ classes: { A: { state: { n: 'float' } } } }, /no type for A.n named "float", only number, int/],
    [{ classes: { A: { effects: { n: 'int' } } } }, /A.n needs a combiner/],
    [{ enums: { A: ['B'] }, classes: { A: {} } }, /Two types are named "A"/],
    [{ classes: { A: { state: { n: 'List<int>' } } } }, /A.n needs a capacity/],
    [{ classes: { A: { state: { n: 'List<int, 65>' } } } }, /at most 64 items/],
    [{ classes: { A: { effects: { n: { type: 'int', combine: 'own' } } } } }, /A.n has no combiner/],
    [{ enums: { K: { stats: { cost: 'int' }, members: { A: {} } } } }, /cost of K.A: expected a whole number/],
    [{ enums: { K: { stats: { cost: 'int' }, members: { A: { cots: 1 } } } } }, /"cots", only cost/],
    [{ commands: { Go: {} } }, /Go has no body/],
    [{ classes: { A: {} }, changes: { 'A.old': 'young' } }, /no state field or enum member A.young/],
  ])('in the schema %j', (schema, message) => expect(failure(() => defineGame(schema).build()).message).toMatch(message));
});

// prettier-ignore
test.each([
  [(me, game) => game.waitUntil(me.calm), /pass a callback/],
  [(me, game) => game.loop(() => game.waitUntil(() => me.calm)), /can go round without waiting/],
  [(_, game) => game.classes.Unit.over(() => game.yield()), /outside every over/],
  [(me, game) => { const hps = game.classes.Unit.map((u) => u.hp); game.yield(); me.hit.give(hps.sum()); }, /map again/],
  [(me, game) => game.wait(me.pos.x), /expected int for the ticks to wait/],
])('a mistake in a behavior is named: %s', (body, message) => {
  const game = newGame();
  expect(() => (game.behavior('Unit', 'plan', (me) => body(me, game)), game.build())).toThrow(message);
});

test("a rule for a host's field is refused", () => {
  const game = defineGame({ classes: { A: { state: { n: { type: 'int', host: true } } } } });
  game.update('A', () => ({ n: 1 }));
  expect(() => game.build()).toThrow('the host owns n');
});

test('a callback that threw leaves no trace in the game', () => {
  const game = newGame();
  const before = game.build();
  expect(() => game.script('Unit', (me) => game.if(me.calm, () => (me.hit.give(1), me.hpp)))).toThrow('hpp');
  expect(game.build()).toEqual(before);
});

test('a value doubled 40 times is worked out once each time, and a sum of 500 terms stays within the nesting limit', async () => {
  const game = defineGame({ globals: { G: { state: { doubled: 'number', sum: 'number' } } } });
  game.update('G', (me) => {
    let [doubled, sum] = [me.doubled.add(1), me.sum];
    for (let i = 0; i < 40; i++) doubled = doubled.add(doubled);
    for (let i = 1; i <= 500; i++) sum = sum.add(i);
    return { doubled, sum };
  });
  const world = await createWorld(game.build());
  world.step();
  expect(world.global('G')).toEqual({ doubled: 2 ** 40, sum: 125_250 });
});

test("a schema's changes carry a world over to it", async () => {
  const world = await createWorld(defineGame({ classes: { A: { state: { hp: 'int', old: 'int' } } } }).build());
  world.load({ A: [{ hp: 7, old: 1 }] });
  const changes = { A: 'B', 'A.hp': 'health', 'A.old': null };
  await world.changeProgram(defineGame({ classes: { B: { state: { health: 'int' } } }, changes }).build());
  expect(world.rows('B')).toEqual([{ key: 1, health: 7 }]);
});
