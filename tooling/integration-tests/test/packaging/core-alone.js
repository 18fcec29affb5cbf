// A user's program. With an argument, it runs on the planner and the grid.
import { createWorld } from '@tercio/core';
import { defineGame } from '@tercio/core/builder';

const game = defineGame({ classes: { Dot: { state: { pos: 'vec2', near: 'int' } } } });
game.update('Dot', (me) => ({ near: game.classes.Dot.where((dot) => dot.pos.dist(me.pos).le(2)).count() }));

const used = new Set();
let executor;
if (process.argv[2]) {
  const [{ planner }, { grid }] = [await import('@tercio/planner'), await import('@tercio/index-grid')];
  const profile = (operators) => operators.forEach(({ index }) => index && used.add(index));
  executor = planner({ indices: [grid()], threads: 2, threadedRows: 0, profile });
}
const world = await createWorld(game.build(), { executor });
world.load({ Dot: Array.from({ length: 900 }, (_, i) => ({ pos: [i % 30, Math.floor(i / 30)] })) });
world.step();
console.log(JSON.stringify({ near: world.row('Dot', 465).near, used: [...used] }));
world.close();
