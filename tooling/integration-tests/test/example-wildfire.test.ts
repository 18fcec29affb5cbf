import { expect, test } from 'vitest';
import { play } from '../../../examples/wildfire/src/play.js';

async function pictures(firebreaks) {
  const all = [];
  for await (const picture of play(firebreaks)) all.push(picture.split('\n'));
  return all;
}

test('the fire is a growing diamond, three trees thick, that stops at the firebreak', async () => {
  const all = await pictures([20]);
  all.forEach((lines, turn) => {
    const glyph = (x, y) => {
      const ticksAlight = turn + 1 - Math.abs(x - 6) - Math.abs(y - 4);
      return x === 20 ? '~' : x > 20 || ticksAlight < 0 ? '^' : ticksAlight < 3 ? '*' : '.';
    };
    const line = (_, y) => Array.from({ length: 31 }, (_, x) => glyph(x, y)).join('');
    expect(lines.slice(0, 9)).toEqual(Array.from({ length: 9 }, line));
  });
  // The farthest tree before the break is 13 + 4 steps away, and burns for 3 ticks.
  expect(all.at(-1).at(-1)).toBe('Tick 20: 180 fallen, 99 standing, water 3');
});

test('a second firebreak is refused whole, for want of water', async () => {
  const all = await pictures([20, 10]);
  expect(all[0].at(-1)).toBe('There is not enough water.');
  expect(all.at(-1).at(-1)).toBe('Tick 20: 180 fallen, 99 standing, water 3');
});

test('with no firebreak the whole forest falls', async () => {
  expect((await pictures([])).at(-1).at(-1)).toBe('Tick 31: 279 fallen, 0 standing, water 12');
});
