import { readFileSync } from 'node:fs';
import { createWorld } from '@tercio/core';
import { defineGame } from '@tercio/core/builder';
import { planner, planProgram, quadraticQueries } from '@tercio/planner';
import { compile, compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { everywhere, executors } from './language/everywhere.js';
import { Dice } from './planner/dice.js';
import { bodies, gameOf, SCATTERS, SPELLINGS, UNBOUNDED, worstErrors } from './within/spellings.js';

// Workers load built packages, so the thread that starts them must too.
const built = new URL('../../../packages/index-potential-field/dist/index.js', import.meta.url);
const { potentialField } = await import(built.href);
const functions = [potentialField()];
const SEED = Number(process.env.TERCIO_SEED ?? 1);
const setups = [
  { indices: [], backend: 'wasm', threads: 1 },
  { indices: ['grid'], backend: 'js', threads: 2 },
  { indices: ['grid'], backend: 'wasm', threads: 3 },
];

function expectWithin(spellings, rows, percent, step = 1) {
  const worst = worstErrors(spellings, rows, step);
  expect(spellings.filter((_, i) => !(worst[i] <= percent / 100)).map(([, text]) => text)).toEqual([]);
  return worst;
}

async function play(game, rows, executor) {
  const program = typeof game === 'string' ? compileOrThrow(game) : game;
  const world = await createWorld(program, { functions, executor });
  world.load({ Body: rows });
  world.step();
  const result = { rows: world.rows('Body'), hash: world.hash() };
  world.close();
  return result;
}

test('every spelling becomes a field, with no warning and nothing quadratic', () => {
  const { program, diagnostics } = compile(gameOf(SPELLINGS, 1), { functions });
  expect(diagnostics).toEqual([]);
  expect(planProgram(program, functions).operators.filter(({ quadratic }) => quadratic)).toEqual([]);
});

describe.each(Object.keys(SCATTERS))('on %s points', (name) => {
  const place = Object.keys(SCATTERS).indexOf(name);

  test('the error is within the share', async () => {
    const dice = new Dice(SEED + place);
    const percent = [1, 20, 0.01, 1, 5, 1][(place + SEED - 1) % 6];
    const { rows } = await play(
      gameOf(SPELLINGS, percent),
      bodies(dice, 1500, SCATTERS[name]),
      planner({ threads: 1 }),
    );
    const worst = expectWithin(SPELLINGS, rows, percent, 53);
    // A sum that approximated nothing would pass too.
    if (name === 'spread') expect(Math.min(worst[0], worst[17])).toBeGreaterThan(percent / 1e5);
  });

  test('every executor gives the same bits', async () => {
    const rows = bodies(new Dice(SEED + place), 200, SCATTERS[name]);
    const game = gameOf(
      SPELLINGS.filter((_, i) => (i + place + SEED) % 3 === 0),
      5,
    );
    const { hash } = await play(game, rows);
    for (const setup of setups) expect((await play(game, rows, await executors.get(setup))).hash).toBe(hash);
  });
});

describe('a sum that cannot be bounded', () => {
  test.each(UNBOUNDED.map((spelling) => [spelling[1], spelling]))('%s gets a warning', (_, spelling) => {
    const { program, diagnostics } = compile(gameOf([spelling], 1), { functions });
    expect(program).toBeDefined();
    expect(diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining(spelling[3]) }]);
  });

  test('counts as one quadratic query', () => {
    expect(quadraticQueries(compileOrThrow(gameOf(UNBOUNDED.slice(0, 1), 1)), functions)).toHaveLength(1);
  });

  test('keeps to the share however small or large its terms are', async () => {
    const rows = { Body: bodies(new Dice(SEED), 60, SCATTERS.massed) };
    const { world } = await everywhere(gameOf(UNBOUNDED, 0.001), { rows, functions, setups });
    expectWithin(UNBOUNDED, world.rows('Body'), 0.001);
  });
});

const PULL = 'u.mass / (1 + dist(u.pos, HERE))) within 2%';
const pull = (here, rows = 'Body') => `SUM(u in ${rows}, ${PULL.replace('HERE', here)}`;

test('sums agree everywhere in branches, loops, other classes, behaviors, commands and other sums', async () => {
  const game = `
    global Sun { State: vec2 pos = (50, 50); number felt; Update: felt = ${pull('pos')}; }
    event Saw(number amount);
    class Body {
      State: vec2 pos; number mass; int team; Body mate; number dense;
      Effects: vec2 step : SUM; number heat : SUM;
      Update:
        let crowd = ${pull('pos')};
        dense = SUM(v in Body where v != me, v.heat * (${pull('v.pos')}) / (1 + dist(v.pos, pos))) within 3%;
        pos = pos + step;
        mass = mass + heat / 1000;
        remove when crowd > 12 && tick == 1;
    }
    class Ship { State: vec2 pos; int best; Update: best = ARGMIN(i in range(3), ${pull('pos + (i, 2 * i)')}); }
    script Body {
      let foes = all (b in Body where b.team != me.team);
      let here = me.pos;
      let push = SUM(u in foes, (here - u.pos) / (4 + pow(dist(u.pos, me.pos), 2))) within 1%;
      if (me.team == 0) { me.step = (push.x, 0); } else if (me.mass > 0.5) { me.step = (0, push.y); }
      if (tick mod 2 == 1) { me.heat = ${pull('me.mate.pos', 'foes')}; }
      over s in Ship where dist(s.pos, me.pos) < 20 { me.heat = ${pull('s.pos')} + ${pull('(s.pos + me.pos) / 2')}; }
    }
    behavior Ship watch { loop { let felt = ${pull('me.pos')}; yield; emit Saw(felt); } }
    on remove Body { emit Saw(${pull('me.pos')}); }
    command Grow(Body b) { emit Saw(${pull('b.pos')}); set b.mass = 500; emit Saw(${pull('b.pos')}); }`;
  expect(compile(game, { functions }).diagnostics).toEqual([]);
  const dice = new Dice(SEED);
  const rows = {
    Body: bodies(dice, 150, SCATTERS.spread).map(({ key, pos, team, mate }) => ({
      key,
      pos,
      team,
      mate,
      mass: dice.next(),
    })),
    Ship: dice.many(8, 8, () => ({ pos: [300 * dice.next() - 50, 200 * dice.next()] })),
  };
  const commands = { 1: [{ sender: 1, name: 'Grow', args: { b: 7 } }] };
  const { events, world } = await everywhere(game, { rows, ticks: 3, commands, functions, setups });
  expect(events[1][1][0] - events[1][0][0]).toBeGreaterThan(490);
  expect(world.count('Body')).toBeLessThan(150);
});

test('the builder gives the sums that the text does', async () => {
  const game = defineGame({ classes: { Body: { state: { pos: 'vec2', felt: 'number' } } } });
  game.update('Body', (me) => ({
    felt: game.classes.Body.where((u) => u.ne(me)).sumWithin(5, (u) => u.pos.dist(me.pos).add(1).pow(-1)),
  }));
  const text = `class Body { State: vec2 pos; number felt;
    Update: felt = SUM(u in Body where u != me, pow(dist(u.pos, pos) + 1, -1)) within 5%; }`;
  const rows = bodies(new Dice(SEED), 400, SCATTERS.spread).map(({ pos }) => ({ pos }));
  const expected = await play(text, rows);
  expect(expected.rows[0].felt).toBeGreaterThan(0);
  expect((await play(game.build(), rows)).rows).toEqual(expected.rows);
});

test('a term that is not finite makes NaN for just the rows that it reaches', async () => {
  const isNan = (sum) => `!(${sum} within 1% < 1 / 0)`;
  const game = `class Body { State: vec2 pos; number size = 1; bool a, b, c, d; Update:
    a = ${isNan('SUM(u in Body where u != me, 1 / dist(u.pos, pos))')};
    b = ${isNan('SUM(u in Body where u != me && dist(u.pos, pos) < 3, 1 / u.size / (1 + dist(u.pos, pos)))')};
    c = ${isNan('SUM(u in Body where u != me, 1 / (1 + dist(u.pos / u.size, pos)))')};
    d = ${isNan('SUM(u in Body, 1 / dist(u.pos, pos))')};
  }`;
  const Body = Array.from({ length: 200 }, (_, i) => ({ pos: [i === 11 ? 20 : 2 * i, 1], size: i === 50 ? 0 : 1 }));
  const { world } = await everywhere(game, { rows: { Body }, functions, setups });
  const marked = (field) => world.rows('Body').flatMap((row, i) => (row[field] ? i : []));
  expect([marked('a'), marked('b'), marked('c'), marked('d').length]).toEqual([[10, 11], [49, 51], [], 200]);
});

test("in the galaxy example, stars keep to their own core's disc until the two meet", async () => {
  const text = readFileSync(new URL('../../../examples/galaxy/game.sgl', import.meta.url), 'utf8');
  const { program, diagnostics } = compile(text.replace(/STARS = \d+/, 'STARS = 300'), { functions });
  expect(diagnostics).toEqual([]);
  const world = await createWorld(program, { functions, executor: planner({ threads: 1 }) });
  world.load();
  while (world.tick < 80) world.step();
  const stars = world.rows('Star');
  world.close();
  const cores = stars.filter(({ mass }) => mass > 1);
  const gap = (a, b) => Math.hypot(a.pos[0] - b.pos[0], a.pos[1] - b.pos[1]);
  expect(gap(...cores)).toBeLessThan(450);
  expect(stars.filter((star) => gap(star, cores[star.galaxy - 1]) < 120).length).toBeGreaterThan(0.97 * 602);
});

describe('the plugin', () => {
  const program = compileOrThrow(gameOf(SPELLINGS.slice(0, 1), 1));
  const fingerprintOf = async (game, plugins) => (await createWorld(game, { functions: plugins })).fingerprint;

  test('is needed to load the program, and only one may be given', async () => {
    await expect(createWorld(program)).rejects.toThrow('needs a field plugin');
    const two = [...functions, { ...functions[0], name: 'other' }];
    await expect(createWorld(program, { functions: two })).rejects.toThrow('potential-field and other');
  });

  test('is in the fingerprint, with the share, only of a program that uses it', async () => {
    const later = [{ ...functions[0], version: 1000 }];
    const looser = compileOrThrow(gameOf(SPELLINGS.slice(0, 1), 2));
    const prints = [fingerprintOf(program, functions), fingerprintOf(program, later), fingerprintOf(looser, functions)];
    expect(new Set(await Promise.all(prints)).size).toBe(3);
    const plain = compileOrThrow('class Body { State: number x; }');
    expect(await fingerprintOf(plain, later)).toBe(await fingerprintOf(plain, []));
  });
});
