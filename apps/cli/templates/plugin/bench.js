// Times game.sgl on this plugin and on the built-in indices, and shows which one the planner picks by their estimates.
// Usage: node bench.js [ROWS…]
import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import plugin from './index.js';

const TICKS = 10;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000];
const game = compileOrThrow(fs.readFileSync(new URL('game.sgl', import.meta.url), 'utf8'));

/** The best tick, the indices that the last one used, and the hash at the end. */
async function play(rows, options) {
  let used;
  const profile = (operators) => (used = new Set(operators.flatMap(({ index }) => index ?? [])));
  const world = await createWorld(game, { executor: planner({ threads: 1, profile, ...options }) });
  world.load({ Setup: { rows } });
  let bestMs = Infinity;
  for (let tick = 0; tick < TICKS; tick++) {
    const beganMs = performance.now();
    world.step();
    bestMs = Math.min(bestMs, performance.now() - beganMs);
  }
  const hash = world.hash();
  world.close();
  return { bestMs, used: [...used].join(), hash };
}

const table = [];
for (const rows of sizes) {
  const builtIn = await play(rows, { indices: [grid(), rangeTree()] });
  const own = await play(rows, { indices: [plugin()], force: plugin().name });
  const chosen = await play(rows, { indices: [grid(), rangeTree(), plugin()] });
  if (own.hash !== builtIn.hash) throw new Error(`With ${rows} rows, ${plugin().name} changed the result.`);
  table.push({
    rows,
    'built in, ms': Number(builtIn.bestMs.toFixed(2)),
    [`${own.used}, ms`]: Number(own.bestMs.toFixed(2)),
    'times as fast': Number((builtIn.bestMs / own.bestMs).toFixed(2)),
    'the planner picks': chosen.used,
  });
}
console.table(table);
