import { inChild } from '../frame/child.js';
import { count, duration, size, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { OwnedResult } from '../pubsub/owned.js';

const SETTINGS = {
  quick: { worlds: [4, 8], groups: [4], ticks: 5 },
  full: { worlds: [10, 50, 500], groups: [10, 2, 25, 50], ticks: 20 },
  long: { worlds: [10, 100, 1000, 3000], groups: [10, 2, 25, 50, 100], ticks: 100 },
};

export const ownedRows: Section<OwnedResult[]> = {
  name: 'owned-rows',

  async measure(run) {
    const { worlds, groups, ticks } = SETTINGS[run.mode];
    const crowds = [
      ...worlds.map((players) => ({ players, group: groups[0]! })),
      ...groups.slice(1).map((group) => ({ players: worlds[1]!, group })),
    ];
    const module = new URL('../pubsub/owned.js', import.meta.url);
    const results = await inChild<OwnedResult[]>(module, 'ownedTrials', { crowds, ticks }, 1_800_000);
    for (const { players, group, rows } of results)
      if (rows.some((held) => held !== group))
        run.fail(`In groups of ${group} among ${players}, clients held from ${rows.join(' to ')} rows.`);
    return results;
  },

  render(results) {
    const header = [
      'Players',
      'Neighbourhood',
      'Received a second',
      'Sent a second',
      "A client's tick",
      'Relay, a client',
    ];
    const rows = results.map(({ players, group, receivedBytes, sentBytes, updateMs, relayMs }) => [
      ...[players, group].map(count),
      ...[receivedBytes, sentBytes].map(size),
      ...[updateMs, relayMs].map(duration),
    ]);
    return { markdown: table(header, rows, 0) };
  },
};
