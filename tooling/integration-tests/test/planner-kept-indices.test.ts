import { createWorld } from '@tercio/core';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { expect, test } from 'vitest';
import { PLUGINS } from './planner/setups.js';

const BOX = 'abs(t.pos.x - pos.x) <= 6 && abs(t.pos.y - pos.y) <= 6';
const QUERIES = {
  answers: `SUM(t in Tree where t.team == team && ${BOX}, t.wood)`,
  candidates: `SUM(t in Tree where t.team == team && ${BOX}, t.wood * pos.x)`,
  nearest: 'ARGMIN(t in Tree where t.team == team, dist(t.pos, pos)).wood',
};
/** Each changes one tree of many, which a glance at a few of them would miss. */
const CHANGES = [
  'set tree.wood = 1000;',
  'set tree.team = 1 - tree.team;',
  'set tree.pos = (20, 20);',
  'spawn Tree { pos = (21, 21), wood = 77 };',
];
const FORMS = PLUGINS.flatMap((plugin) =>
  Object.keys(QUERIES).flatMap((form) => (plugin[form] ? [{ name: plugin.name, form, plugin }] : [])),
);

test.each(FORMS)('$name keeps its $form index until a row changes', async ({ name, form, plugin }) => {
  const game = compileOrThrow(`
    class Tree { State: vec2 pos; int team; number wood; }
    class Unit { State: vec2 pos; int team; number found; Update: pos = pos + (0.01, 0); found = ${QUERIES[form]}; }
    ${CHANGES.map((change, i) => `command Change${i}(Tree tree) { ${change} }`).join('\n')}
    start {
      over i in range(100) { spawn Tree { pos = vec2(random(), random()) * 40, team = i mod 2, wood = i }; }
      over i in range(49) { spawn Unit { pos = (i mod 7, floor(i / 7)) * 6.5, team = i mod 2 }; }
    }`);
  let builds = 0;
  const method = Object.create(plugin[form]);
  method.build = (...args) => (builds++, plugin[form].build(...args));
  const executor = planner({ indices: [{ ...plugin, [form]: method }], force: name, threads: 1 });
  const worlds = [await createWorld(game), await createWorld(game, { executor })];

  /** Plays until the index has settled, and gives the builds of each tick. */
  const play = (commands = []) =>
    [commands, [], [], []].map((given) => {
      builds = 0;
      const [expected, actual] = worlds.map((world) => (world.step(given), world.hash()));
      expect(actual).toBe(expected);
      return builds;
    });
  const expectRebuiltThenKept = (counts) => {
    expect(counts.some(Boolean)).toBe(true);
    expect(counts.at(-1)).toBe(0);
  };

  expectRebuiltThenKept(play());
  const first = worlds[0].snapshot();
  for (const i of CHANGES.keys()) {
    const counts = play([{ sender: 1, name: `Change${i}`, args: { tree: 2 } }]);
    // Only an index of answers holds the wood.
    if (i > 0 || form === 'answers') expectRebuiltThenKept(counts);
  }
  for (const world of worlds) world.restore(first);
  expectRebuiltThenKept(play());
  for (const world of worlds) world.close();
});
