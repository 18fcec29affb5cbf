import { TercioError } from '../errors.js';
import type { Executor } from '../ports/executor.js';
import { reference } from '../reference/reference.js';
import type { FaultPolicy, World } from '../world/api.js';
import { createWorld } from '../world/world.js';
import { conformanceGame } from './executor-game.js';
import { expectSame, type AsyncConformanceCheck } from './expectations.js';
import { Dice } from './index-dice.js';

const TICKS = 6;

function units(count: number, firstKey = 1): object[] {
  const dice = new Dice(count);
  const side = 2 * Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => ({
    key: firstKey + 2 * i,
    team: dice.below(3),
    name: `unit ${i}`,
    pos: [dice.below(side), dice.below(side)],
    health: 1 + dice.below(9),
  }));
}

interface Scene {
  readonly onFault?: FaultPolicy;
  /** Called on both worlds before each tick. */
  before(world: World, turn: number): void;
}

const startingWith = (rows: object[]) => (world: World, turn: number) =>
  void (turn === 0 && world.load({ Unit: rows }));
const WEIGHTLESS = [...units(8), { key: 90, pos: [99, 99], mass: 0 }];

const SCENES: Readonly<Record<string, Scene>> = {
  'an empty world': { before() {} },
  'a skirmish with ties, removals and spawns': { before: startingWith(units(24)) },
  'effects that commands gave, and sums past 2^33': {
    before(world, turn) {
      startingWith(units(12))(world, turn);
      for (const damage of [1e18, 0.3, -1e18, -0x8_0000_0000]) world.send(1, 'Hurt', { unit: 1 + 2 * turn, damage });
    },
  },
  'read-only and absent rows': {
    before(world, turn) {
      startingWith(units(12))(world, turn);
      if (turn === 1) world.put({ Unit: units(6, 2) }, { readOnly: true });
      if (turn === 3) world.drop([1, 2, 3, 4]);
    },
  },
  'tables that grow, and a restore': {
    before(world, turn) {
      if (turn === 0) world.load({ Unit: units(3) });
      if (turn !== 2) return;
      const saved = world.snapshot();
      world.load({ Unit: units(70, 1000) });
      world.step();
      world.restore(saved);
    },
  },
  'a fault that stops the tick': { before: startingWith(WEIGHTLESS) },
  'a fault that is kept': { onFault: 'keep', before: startingWith(WEIGHTLESS) },
};

function step(world: World): unknown {
  try {
    return world.step();
  } catch (error) {
    if (error instanceof TercioError && error.problem.code === 'fault') return error.problem;
    throw error;
  }
}

/** Checks of an executor against the reference, tick by tick and bit for bit. */
export function executorConformance(create: () => Executor): AsyncConformanceCheck[] {
  return Object.entries(SCENES).map(([name, { onFault, before }]) => ({
    name: `agrees with the reference on ${name}`,
    async run() {
      const program = conformanceGame();
      const expected = await createWorld(program, { seed: 1, onFault, executor: reference() });
      const actual = await createWorld(program, { seed: 1, onFault, executor: create() });
      try {
        for (let turn = 0; turn < TICKS; turn++) {
          for (const world of [expected, actual]) before(world, turn);
          const result = step(actual);
          const expectedResult = step(expected);
          for (const row of expected.rows('Unit'))
            expectSame(actual.row('Unit', row.key), row, `Unit ${row.key} after step ${turn + 1}`);
          expectSame(result, expectedResult, `The result of step ${turn + 1}`);
          expectSame(actual.hash(), expected.hash(), `The hash after step ${turn + 1}`);
        }
      } finally {
        actual.close();
        expected.close();
      }
    },
  }));
}
