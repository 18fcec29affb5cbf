// The planner writes some functions out as arithmetic that is right for usual arguments, and calls the real one otherwise.
import { afterAll, expect, test } from 'vitest';
import { compileGame, departure, play } from './planner/compare.js';
import { Dice } from './planner/dice.js';
import { Executors, PLUGINS } from './planner/setups.js';

const executors = new Executors();
afterAll(() => executors.close());

/** The double that is `steps` further from zero. */
function nudge(value, steps) {
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  if (value !== 0 || steps > 0) bits[0] += BigInt(steps);
  return new Float64Array(bits.buffer)[0];
}

/** Whole numbers, halves, powers of two and anything else, from the smallest doubles to the largest. */
function anyDouble(dice) {
  const scale = Number(`1e${dice.pick([-320, -271, -269, -160, -135, -9, 0, 0, 0, 1, 3, 11, 12, 13, 16, 154, 300])}`);
  const size = dice.choose(
    [3, () => dice.next() * scale],
    [2, () => Math.round(dice.next() * scale)],
    [2, () => dice.between(0, 9) / 2],
    [1, () => Number(1n << BigInt(dice.between(0, 60)))],
  );
  return dice.pick([1, 1, -1]) * nudge(size, dice.pick([0, 0, 0, 1, size > 1e-300 ? -1 : 0]));
}

async function expectSameBits(source, rows, setups) {
  const game = { source, start: { A: rows }, steps: [{ kind: 'tick', commands: [] }] };
  const program = compileGame(game);
  const expected = await play(game, program);
  expect(expected[0].result.thrown).toBeUndefined();
  for (const setup of setups) {
    const executor = await executors.get({ indices: PLUGINS.map(({ name }) => name), threads: 1, ...setup });
    expect(await departure(game, program, executor, expected), JSON.stringify(setup)).toBeUndefined();
  }
  return expected[0].state.A;
}

test('remainders and rounding give the bits of the reference', async () => {
  const dice = new Dice(1);
  const source = `
    function finite(v) = v != v ? 12345.5 : v;
    class A {
      State: number a, b, modulo, remainder, rounded;
      Update: modulo = finite(a mod b); remainder = finite(a % b); rounded = round(a);
    }`;
  const rows = Array.from({ length: 4000 }, (_, i) => {
    const b = anyDouble(dice);
    const multiple = nudge(b * dice.between(1, 1000), dice.between(0, 2) - +(Math.abs(b) > 1e-300));
    return { a: i % 3 === 0 ? multiple : anyDouble(dice), b };
  });
  await expectSameBits(source, rows, [{ backend: 'wasm' }, { backend: 'js' }]);
});

test('rows within a few doubles of the edge of a range fall on the side that the script says', async () => {
  const dice = new Dice(2);
  const ranges = ['<=', '<'].flatMap((less) => [
    `abs(u.pos.x - me.pos.x) ${less} me.r`,
    `dist(u.pos, me.pos) ${less} me.r`,
    `u.pos.x ${less} me.pos.x + me.r`,
  ]);
  const source = `
    class A {
      State: int site; vec2 pos; number r; int ${ranges.map((_, i) => `n${i}`).join(', ')};
      Update: ${ranges.map((range, i) => `n${i} = COUNT(u in A where u.site == me.site && ${range});`).join('\n')}
    }`;
  const rows = Array.from({ length: 60 }, (_, site) => {
    const r = Math.abs(anyDouble(dice));
    const x = dice.pick([0, r * dice.next(), -r, anyDouble(dice)]);
    const around = (edge) => [-2, -1, 0, 1, 2].map((steps) => (Math.abs(edge) > 1e-300 ? nudge(edge, steps) : edge));
    return [x, ...around(x + r), ...around(x - r)].map((at) => ({ site, r, pos: [at, 0] }));
  }).flat();
  const setups = ['wasm', 'js'].flatMap((backend) => ['range-tree', 'grid'].map((force) => ({ backend, force })));
  const results = await expectSameBits(source, rows, setups);
  expect(results.filter(({ n0, n3 }) => n0 !== n3).length).toBeGreaterThan(100);
});
