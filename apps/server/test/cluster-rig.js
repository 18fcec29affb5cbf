import path from 'node:path';
import { createWorld } from '@tercio/core';
import { authoritativeClient } from '@tercio/net-sync';
import { directoryClient } from '@tercio/net-sync/node';
import { onTestFinished } from 'vitest';
import { until } from './rig.js';

export const ROAM = path.join(import.meta.dirname, '../../../examples/roam');

/** Plays examples/roam as docs/gateways.md does. */
export async function roam(url, { token, call }) {
  const { body: room } = await call('GET /api/rooms/world');
  const world = await createWorld((await call(`GET ${room.game}`)).body.program);
  const transport = directoryClient(url + room.directory, { token });
  const session = authoritativeClient(world, { transport, clock: { nowMs: () => performance.now() } });
  const reports = [];
  const timer = setInterval(() => reports.push(...session.update()), 10);
  const quit = () => (clearInterval(timer), transport.close());
  onTestFinished(quit);
  const shown = await createWorld(world.program);
  const rows = (name) => (shown.restore(session.confirmed()), shown.rows(name));
  const own = () => rows('Rover').find(({ player }) => player === room.player);
  const all = (kind) => reports.filter((report) => report.kind === kind);
  await until(() => all('started').length > 0 && own());
  const { key } = own();
  return {
    ...{ session, key, rows, own, all, quit },
    heard: (kind) => until(() => all(kind)[0]),
    pay: (payee, gold) => session.send('Pay', { payer: key, payee, gold }),
    async walkTo(x) {
      session.send('Go', { rover: key, goal: [x, 0] });
      await until(() => own()?.pos[0] === x);
    },
  };
}
