import { inChild } from '../frame/child.js';
import { count, duration, figure, size, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { ServedPlan, ServedResult } from '../trials/served.js';

const crowdsOf = (world: ServedPlan['world'], ...sizes: number[]) => sizes.map((bots) => ({ world, bots }));

const SETTINGS = {
  quick: { crowds: [...crowdsOf('marches', 5), ...crowdsOf('frontier', 5)], warmUpMs: 500, measuredMs: 2000 },
  full: {
    crowds: [...crowdsOf('marches', 1000), ...crowdsOf('frontier', 500, 1000)],
    warmUpMs: 8000,
    measuredMs: 20_000,
  },
  long: {
    crowds: [...crowdsOf('marches', 250, 500, 1000), ...crowdsOf('frontier', 250, 500, 1000)],
    warmUpMs: 15_000,
    measuredMs: 60_000,
  },
};
const NAMES = { marches: 'Marches', frontier: 'The Frontier' };
const TICKRATE = 20;
/** Beats cut the measured time at whole ticks. */
const HELD_SHARE = 0.99;

const spread = ({ median, p99 }: ServedResult['tickMs']): string => `${duration(median)}; ${duration(p99)}`;

const LINES: Readonly<Record<string, (result: ServedResult) => string>> = {
  'Units alive': ({ units }) => count(units),
  'Ticks a second': ({ ticksPerSecond }) =>
    ticksPerSecond >= HELD_SHARE * TICKRATE ? figure(ticksPerSecond) : `**${figure(ticksPerSecond)}**`,
  "The world's tick: median; p99": ({ stepMs }) => spread(stepMs),
  'With events and patches: median; p99': ({ tickMs }) => spread(tickMs),
  'Patches a second, to each client': ({ patches }) => figure(patches),
  'Bytes a second, to each; from each': ({ receivedBytes, sentBytes }) => `${size(receivedBytes)}; ${size(sentBytes)}`,
  'A command acknowledged: median; p99': ({ waitMs }) => spread(waitMs),
  'Memory: the room; the main process': ({ memoryBytes: { room, main } }) => `${size(room)}; ${size(main)}`,
  'Cores: the room; the main process; the bots': ({ cores: { room, main, bots } }) =>
    [room, main, bots].map((share) => share.toFixed(2)).join('; '),
  'Commands given; unanswered': ({ commands, unanswered }) => `${count(commands)}; ${count(unanswered)}`,
  'Connections dropped': ({ drops }) => count(drops),
};

export const server: Section<ServedResult[]> = {
  name: 'server',

  async measure(run) {
    const { crowds, ...times } = SETTINGS[run.mode];
    const [trial, results] = [new URL('../trials/served.js', import.meta.url), [] as ServedResult[]];
    for (const { world, bots } of crowds) {
      run.log(`server, ${NAMES[world]}, ${count(bots)} bots`);
      const result = await inChild<ServedResult>(
        trial,
        'servedTrial',
        { world, bots, ...times } satisfies ServedPlan,
        300_000,
      );
      if (result.commands === 0 || result.unanswered > 0)
        run.fail(`${count(bots)} bots gave ${result.commands} commands, and ${result.unanswered} had no answer.`);
      results.push(result);
    }
    return results;
  },

  render: (results) => ({
    markdown: table(
      ['World and bots', ...results.map(({ world, bots }) => `${NAMES[world]}, ${count(bots)}`)],
      Object.entries(LINES).map(([name, show]) => [name, ...results.map(show)]),
    ),
  }),
};
