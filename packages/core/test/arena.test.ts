import { expect, test } from 'vitest';
import { Arena, Scratch } from '../src/index.js';
import { Dice } from '../src/testing/index-dice.js';

test.each([false, true])('blocks are aligned, never overlap and survive growth (shared: %s)', (shared) => {
  const arena = new Arena({ shared });
  const dice = new Dice(1);
  const held: { at: number; count: number }[] = [];
  function release(place: number) {
    const [{ at, count }] = held.splice(place, 1);
    expect(arena.f64.subarray(at, at + count).every((value) => value === at)).toBe(true);
    arena.free(at);
  }
  for (let round = 0; round < 2000; round++) {
    const count = dice.below(dice.oneOf([3, 100, 5000]));
    const at = arena.allocate(count);
    expect(at > 0 && at % 8 === 0 && at + count <= arena.f64.length).toBe(true);
    arena.f64.fill(at, at, at + count);
    held.push({ at, count });
    while (held.length > 0 && dice.chance(0.45)) release(dice.below(held.length));
  }
  while (held.length > 0) release(dice.below(held.length));
  // Only if every gap was joined with its neighbours does the whole fit at the start again.
  expect(arena.allocate(arena.peakWords)).toBe(8);
  expect([arena.f64[0], arena.i32.buffer === arena.f64.buffer]).toEqual([0, true]);
});

test('freeing twice and asking for too much are refused, and the arena goes on working', () => {
  const arena = new Arena();
  const at = arena.allocate(1);
  arena.free(at);
  expect(() => arena.free(at)).toThrow(/No block starts/);
  expect(() => arena.allocate(2 ** 29)).toThrow(expect.objectContaining({ problem: { code: 'memory' } }));
  expect(arena.allocate(1)).toBe(at);
});

test('scratch gives back what was taken since a mark', () => {
  const scratch = new Scratch(new Arena());
  const kept = scratch.floats(9);
  const mark = scratch.mark();
  const ints = scratch.ints(17);
  expect(scratch.floats(1) * 2).toBeGreaterThanOrEqual(ints + 17);
  scratch.release(mark);
  expect(scratch.ints(1)).toBe(ints);
  scratch.release();
  expect(scratch.floats(1)).toBe(kept);
});
