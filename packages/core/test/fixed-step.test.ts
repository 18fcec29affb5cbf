import { expect, test } from 'vitest';
import { fixedStep } from '../src/index.js';

function paced(tickrate: number, maxCatchUpTicks?: number) {
  let nowMs = 5000;
  const pace = fixedStep({ tickrate, maxCatchUpTicks, clock: { nowMs: () => nowMs } });
  const wait = (ms: number) => (nowMs += ms);
  return { pace, wait, after: (ms: number) => (wait(ms), [pace.due(), pace.alpha]) };
}

test('uneven frames give whole ticks and the remainder as alpha', () => {
  const { after } = paced(20);
  expect([0, 25, 25, 12.5, 125].map(after)).toEqual([
    [0, 0],
    [0, 0.5],
    [1, 0],
    [0, 0.25],
    [2, 0.75],
  ]);
});

test('an hour of frames does not drift', () => {
  const { pace, wait } = paced(60);
  let ticks = 0;
  for (let frame = 0; frame < 400_000; frame++) {
    wait(9);
    ticks += pace.due();
  }
  expect([ticks, pace.alpha, pace.droppedTicks]).toEqual([216_000, 0, 0]);
});

test('a long stall runs a bounded number of ticks and owes no more', () => {
  const { pace, after } = paced(20, 3);
  expect([60_025, 25].map(after)).toEqual([
    [3, 0.5],
    [1, 0],
  ]);
  expect(pace.droppedTicks).toBe(1197);
});

test('a pause is forgotten, and a clock that goes back runs nothing twice', () => {
  const { pace, wait, after } = paced(20);
  after(75);
  wait(9999);
  pace.resume();
  expect([0, -500, 500, 25].map(after)).toEqual([
    [0, 0.5],
    [0, 0.5],
    [0, 0.5],
    [1, 0],
  ]);
  expect(pace.droppedTicks).toBe(0);
});

test('bad options and a broken clock are named', () => {
  for (const tickrate of [0, -1, NaN, Infinity]) expect(() => paced(tickrate)).toThrow(/tickrate must be/);
  for (const most of [0, 1.5, Infinity]) expect(() => paced(20, most)).toThrow(/maxCatchUpTicks must be/);
  expect(() => paced(20).after(NaN)).toThrow(/clock's time must be a finite number, but got NaN/);
});
