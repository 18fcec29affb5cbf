import { findInitdb, temporaryPostgres } from '@tercio/persist-postgres/testing';
import { findNatsServer, temporaryNats } from '@tercio/pubsub/nats-server';
import { count, duration, figure, size, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import { gatewayTrial, type GatewayResult } from '../pubsub/gateways.js';

const crowds = (...pairs: [players: number, group: number][]) => pairs.map(([players, group]) => ({ players, group }));

const SETTINGS = {
  quick: { crowds: crowds([4, 2]), warmUpMs: 500, measuredMs: 1500 },
  full: { crowds: crowds([100, 10], [400, 10], [200, 50]), warmUpMs: 6000, measuredMs: 10_000 },
  long: { crowds: crowds([100, 10], [400, 10], [1000, 10], [400, 50]), warmUpMs: 15_000, measuredMs: 40_000 },
};

const each = ({ busyMs, idleMs }: GatewayResult['serving'], players: number): string =>
  duration((busyMs - idleMs) / players);

const LINES: Readonly<Record<string, (result: GatewayResult) => string>> = {
  Neighbourhood: ({ group }) => count(group),
  'Ticks a second': ({ ticksPerSecond }) => figure(ticksPerSecond),
  "Their zone's tick; with no clients": ({ serving }) => `${duration(serving.busyMs)}; ${duration(serving.idleMs)}`,
  "A client's cost to its zone": ({ serving, players }) => each(serving, players),
  'And to the other': ({ other, players }) => each(other, players),
  'Bytes a second, to each': ({ receivedBytes }) => size(receivedBytes),
  'A command acknowledged, median': ({ medianWaitMs }) => duration(medianWaitMs),
};

export const gateways: Section<GatewayResult[]> = {
  name: 'gateways',

  async measure(run) {
    const [natsServer, initdb] = [findNatsServer(), findInitdb()];
    if (!natsServer || !initdb)
      throw new Error("NATS or PostgreSQL is missing. Install Debian's nats-server and postgresql.");
    const { crowds, ...times } = SETTINGS[run.mode];
    const results: GatewayResult[] = [];
    const nats = await temporaryNats(natsServer);
    try {
      const postgres = await temporaryPostgres(initdb);
      try {
        for (const crowd of crowds) {
          run.log(`gateways, ${count(crowd.players)} clients in groups of ${crowd.group}`);
          const servers = { nats: nats.urls[0]!, database: await postgres.newDatabase() };
          const result = await gatewayTrial({ ...crowd, ...times, ...servers });
          if (result.commands === 0 || result.unanswered > 0)
            run.fail(
              `${count(crowd.players)} clients gave ${result.commands} commands, and ${result.unanswered} had no answer.`,
            );
          results.push(result);
        }
      } finally {
        await postgres.close();
      }
    } finally {
      await nats.close();
    }
    return results;
  },

  render: (results) => ({
    markdown: table(
      ['Clients', ...results.map(({ players }) => count(players))],
      Object.entries(LINES).map(([name, show]) => [name, ...results.map(show)]),
    ),
  }),
};
