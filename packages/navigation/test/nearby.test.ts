import { expect, test } from 'vitest';
import { nearbyOf } from '../src/collision/nearby.js';
import { Cover } from '../src/cover.js';
import { Walls } from '../src/walls.js';
import { diceOf, seeds } from './support.js';

test('every disc within reach is found once, in a pile, a long file, a wide crowd or beside a giant', () => {
  let pairs = 0;
  for (const seed of seeds(120)) {
    const dice = diceOf(seed);
    const count = 1 + dice.below(80);
    const column = (value) => Float64Array.from({ length: count }, value);
    const axis = (corner = dice.oneOf([0, -20, 1e8, -1e15]), size = dice.oneOf([0, 3, 12, 90])) =>
      column(() => corner + (seed % 2 ? dice.below(size + 1) : dice.fraction() * size));
    const [x, y] = [axis(), axis()];
    const reach = column((_, disc) => (disc === 0 && seed % 5 === 0 ? 40 : dice.oneOf([0.25, 0.5, 0.5])));
    const nearby = nearbyOf({ count, x, y, reach });
    const room = new Int32Array(count + 2);
    for (const disc of x.keys()) {
      const found = [...room.subarray(2, nearby.find(disc, room, 2))];
      const meets = (other) => Math.hypot(x[disc] - x[other], y[disc] - y[other]) <= reach[disc] + reach[other];
      const wanted = [...x.keys()].filter(meets);
      expect(
        found.filter(meets).sort((a, b) => a - b),
        `seed ${seed}`,
      ).toEqual(wanted);
      pairs += wanted.length - 1;
    }
  }
  expect(pairs).toBeGreaterThan(10_000);
});

test("a box is called clear only if it meets no wall's box, and most that meet none are", () => {
  const tally = { clear: 0, empty: 0 };
  for (const seed of seeds(30)) {
    const dice = diceOf(seed);
    const scale = dice.oneOf([1, 1, 1e-300, 1e306]);
    const number = (size) => (dice.below(2 * size + 1) - size) * scale;
    const walls = new Walls(
      seeds(1 + dice.below(6)).map(() => {
        const a = [number(40), number(40)];
        return { a, b: [a[0] + number(seed % 3), a[1] + number(9)] };
      }),
    );
    const cover = new Cover(walls);
    for (let i = 0; i < 400; i++) {
      const [left, top] = [number(45), number(45)];
      const box = [left, top, left + Math.abs(number(4)), top + Math.abs(number(4))];
      const isEmpty = walls.near(...box).length === 0;
      if (cover.isClear(...box)) expect(isEmpty, `seed ${seed}`).toBe(true);
      tally.clear += cover.isClear(...box);
      tally.empty += isEmpty;
    }
  }
  expect(tally.clear).toBeGreaterThan(tally.empty / 2);
});
