import { planner } from '@tercio/planner';
import { describe, expect, test } from 'vitest';
import { compileGame, departure, play } from './planner/compare.js';
import { Dice } from './planner/dice.js';
import { shapeOf } from './planner/plans.js';
import { BATTLE, BATTLES, FLOCK, FLOCKS } from './planner/rewordings.js';
import { PLUGINS } from './planner/setups.js';

const ROWS = 40;
const steps = [{ kind: 'tick' }, { kind: 'tick' }];

// Whole multiples of a step put many rows on the very edge of each range.
const unit = (dice) => ({
  pos: [dice.between(0, 60) * 2, dice.between(0, 6) * 12.5],
  player: dice.between(0, 1),
  kind: dice.pick(['Knight', 'Archer', 'Healer']),
});
const bird = (dice) => ({ pos: [dice.between(0, 40), dice.between(0, 5) * 4], vel: [dice.next(), dice.next()] });

describe.each([
  {
    name: 'battle',
    script: BATTLE,
    rewordings: BATTLES,
    table: 'Unit',
    row: unit,
    shape: [
      'aggregate answers, box of 2 axes, partition-equal',
      'aggregate answers, box of 2 axes, partition-equal, partition-unequal',
      'aggregate nearest, box of 2 axes, guard-branch, partition-unequal',
    ],
  },
  {
    name: 'flock',
    script: FLOCK,
    rewordings: FLOCKS,
    table: 'Bird',
    row: bird,
    shape: ['aggregate candidates, disc of 2 axes'],
  },
])('the $name', ({ script, rewordings, table, row, shape }) => {
  test.each(Object.entries({ 'no change': script, ...rewordings }))(
    'with %s has the same plan, and the bits of the reference',
    async (name, source) => {
      expect(shapeOf(source)).toEqual(shape);
      const dice = new Dice(source.length);
      const rows = Array.from({ length: ROWS }, () => row(dice)).map(({ pos, ...rest }) =>
        name === 'scalar fields' ? { x: pos[0], y: pos[1], ...rest } : { pos, ...rest },
      );
      const game = { source, start: { [table]: rows }, steps };
      const program = compileGame(game);
      const executor = planner({ indices: PLUGINS, force: dice.pick(PLUGINS).name, threads: 1 });
      expect(await departure(game, program, executor, await play(game, program))).toBeUndefined();
    },
  );
});
