// `npm run soak -- network [RUNS] [MODE…]`: seeded games of each mode on a bad simulated network.
import { MODES } from './rig.js';
import { seededRun } from './runs.js';

const PROGRESS_RUNS = 100;
const MAX_FAILURES = 10;

const [count = '1000', ...chosen] = process.argv.slice(2);
const runs = Number(count);
if (!Number.isInteger(runs) || runs < 1 || chosen.some((mode) => !MODES.includes(mode))) {
  console.error(`Expected a count of runs, and then any of ${MODES.join(', ')}.`);
  process.exit(2);
}

function spread(errors) {
  const sorted = Float64Array.from(errors).sort();
  const mean = sorted.reduce((total, error) => total + error, 0) / sorted.length;
  return `mean ${mean.toFixed(2)}, 99th percentile ${sorted[Math.floor(0.99 * sorted.length)]?.toFixed(1)}`;
}

for (const mode of chosen.length > 0 ? chosen : MODES) {
  const results = [];
  let failures = 0;
  for (let seed = 1; seed <= runs && failures < MAX_FAILURES; seed++) {
    try {
      results.push(await seededRun(mode, seed));
    } catch (error) {
      console.log(`${mode}, seed ${seed}: ${error.stack}\n`);
      [failures, process.exitCode] = [failures + 1, 1];
    }
    if (seed % PROGRESS_RUNS === 0) console.error(`${mode}: ${seed} runs.`);
  }
  const all = (name) => results.flatMap((figures) => figures[name]);
  const sum = (name) => all(name).reduce((total, value) => total + value, 0);
  const most = (name) => all(name).reduce((greatest, value) => Math.max(greatest, value), 0);
  console.log(`${mode}: ${results.length} runs passed, and ${failures} failed.
  ${sum('rollbacks')} rollbacks: mean depth ${(sum('undoneTicks') / sum('rollbacks')).toFixed(1)} ticks, greatest ${most('maxDepth')}
  Error of a player's own ship: ${spread(all('own'))}
  Error of other ships: ${spread(all('others'))}
  Most frames beyond the input delay until a command showed: ${most('lateFrames')}
  Predicted events that were cancelled: ${sum('cancelled')}`);
}
