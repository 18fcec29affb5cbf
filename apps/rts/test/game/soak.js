// `npm run soak -- scenarios [SEEDS]`: each scenario at its own size is lost by a player who does nothing, and won by a sound plan.
import { PLAYERS, playOut } from './players.js';
import { openTable, SCENARIOS, SECOND } from './rig.js';

const seeds = Number(process.argv[2] ?? 4);
if (!Number.isInteger(seeds) || seeds < 1) {
  console.error('Expected a count of seeds.');
  process.exit(2);
}

const { world, begin } = await openTable();
// Nobody can lose the drill.
for (const scenario of SCENARIOS.filter((name) => name !== 'drill')) {
  for (const [name, player] of Object.entries(PLAYERS)) {
    let [wins, ticks] = [0, 0];
    for (let seed = 1; seed <= seeds; seed++) {
      if (playOut(begin(scenario, { seed }), scenario, player) === 1) wins++;
      ticks += world.tick;
    }
    console.log(`${scenario}, ${name}: won ${wins} of ${seeds}, in ${Math.round(ticks / seeds / SECOND)} s on average`);
    if (name === 'idle' ? wins > 0 : name === 'sensible' && wins < seeds / 2) process.exitCode = 1;
  }
}
world.close();
