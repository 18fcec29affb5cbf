import { inChild } from '../frame/child.js';
import { count, duration, figure, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { Battle, Stretch } from '../trials/rts.js';

const TRIAL = new URL('../trials/rts.js', import.meta.url);
const TIMEOUT_MS = 3_600_000;
const TICKS_A_SECOND = 20;

const ARMIES = { scenario: 'start', units: 10_000, ticks: 2400, stretchTicks: 200, threads: 1 } as const;
const HOST = { ...ARMIES, units: 100_000, ticks: 150, stretchTicks: 50, threads: 2 } as const;
const MELEE = { ...HOST, scenario: 'met', ticks: 250 } as const;
const FRONTIER = { scenario: 'frontier', units: 20_000, ticks: 600, stretchTicks: 200, threads: 1 } as const;

const BATTLES: Record<string, readonly Battle[]> = {
  quick: [ARMIES, MELEE, FRONTIER].map((battle) => ({ ...battle, units: 100, ticks: 400 })),
  full: [ARMIES, HOST, MELEE, FRONTIER],
  long: [ARMIES, { ...ARMIES, threads: 2 }, { ...HOST, ticks: 5000, stretchTicks: 200 }, MELEE, FRONTIER],
};

const NAMES = { start: 'Three Banners', met: 'Three Banners, face to face', frontier: 'The Frontier' };

export const rts: Section<{ battle: Battle; slowest: Stretch; meanMs: number }[]> = {
  name: 'rts',

  async measure(run) {
    const results = [];
    for (const battle of BATTLES[run.mode]!) {
      run.log(`rts, ${NAMES[battle.scenario]}, ${count(battle.units)} units`);
      const stretches = await inChild<Stretch[]>(TRIAL, 'playBattle', battle, TIMEOUT_MS);
      const slowest = stretches.reduce((a, b) => (b.meanMs > a.meanMs ? b : a));
      const meanMs = stretches.reduce((total, stretch) => total + stretch.meanMs, 0) / stretches.length;
      if (battle !== HOST && stretches.every(({ attacks }) => attacks === 0))
        run.fail(`Nobody fought in ${NAMES[battle.scenario]} with ${count(battle.units)} units.`);
      results.push({ battle, slowest, meanMs });
    }
    return results;
  },

  render(results) {
    const rows = results.map(({ battle, slowest, meanMs }) => [
      NAMES[battle.scenario],
      ...[battle.units, battle.threads, battle.ticks].map(count),
      duration(meanMs),
      `${duration(slowest.meanMs)}; ${duration(slowest.longestMs)}`,
      count(Math.round((TICKS_A_SECOND * slowest.attacks) / battle.stretchTicks)),
      figure(1000 / slowest.meanMs),
    ]);
    const header = ['Scenario', 'Units', 'Threads', 'Ticks', 'Mean tick', 'Slowest stretch', 'Attacks a second'];
    return { markdown: table([...header, 'Ticks a second'], rows) };
  },
};
