import { LIMITS } from '@tercio/core';
import { planner } from '@tercio/planner';
import { expect, test } from 'vitest';
import { failure, play } from './core/play.js';

// Each takes over a gigabyte of heap.
test.each([
  ['events', 'emit Ping();'],
  ['spawns', 'spawn Cell {};'],
])(
  'too many %s stop a tick even when faults are kept',
  async (_, statement) => {
    const source = `event Ping(); class Cell {} script Cell { over i in range(${LIMITS.events + 1}) { ${statement} } }`;
    const world = await play(source, { Cell: [{}] }, { onFault: 'keep', executor: planner() });
    const before = world.hash();
    expect(failure(() => world.step())).toMatchObject({
      fault: {
        kind: 'limit',
        message: expect.stringContaining('at most 4000000'),
        at: { line: 1, column: source.indexOf(statement) + 1 },
      },
    });
    expect(world.hash()).toBe(before);
    world.close();
  },
  300_000,
);
