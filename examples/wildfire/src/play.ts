// The host. It sees the forest only through bitECS, and changes it only by commands.
import { createWorld } from '@tercio/core';
import { mirror } from '@tercio/core/bitecs';
import { grid } from '@tercio/index-grid';
import { planner } from '@tercio/planner';
import { createWorld as createEcs, query } from 'bitecs';
import { HEIGHT, WIDTH, wildfire } from './game.js';

const PLAYER = 1;
const GLYPHS = { Dry: '^', Wet: '~', Burning: '*' };

/** Lightning strikes, the brigade soaks these columns, and the fire runs its course. Gives a picture of each tick. */
export async function* play(firebreaks: readonly number[]): AsyncGenerator<string> {
  const world = await createWorld(wildfire, { executor: planner({ indices: [grid()] }) });
  const ecs = createEcs();
  const view = mirror(world, ecs);
  const { Tree } = view.components;
  const trees = () => Array.from(query(ecs, [Tree]));

  function draw(): string {
    const cells = Array.from({ length: HEIGHT }, () => Array<string>(WIDTH).fill('.'));
    for (const eid of trees()) cells[Tree.pos.y[eid]!]![Tree.pos.x[eid]!] = GLYPHS[Tree.condition[eid]!];
    return cells.map((line) => line.join('')).join('\n');
  }

  try {
    world.load();
    world.send(PLAYER, 'Strike', { at: [6, 4] });
    for (const column of firebreaks) {
      const selected = trees().filter((eid) => Tree.pos.x[eid] === column);
      world.send(PLAYER, 'Soak', { trees: selected.map(view.keyOf) });
    }
    let fallen = 0;
    do {
      const { events, refusals } = world.step();
      fallen += events.length;
      const status = `Tick ${view.tick}: ${fallen} fallen, ${trees().length} standing, water ${view.globals.Brigade.water}`;
      yield [draw(), status, ...refusals.map(({ reason }) => reason)].join('\n');
    } while (trees().some((eid) => Tree.condition[eid] === 'Burning'));
  } finally {
    world.close();
  }
}
