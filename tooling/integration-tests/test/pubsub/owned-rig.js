import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { describeOwnedGame, ownedRelay, ownerClient } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { rangeTable } from '@tercio/pubsub';
import { compileOrThrow } from '@tercio/sgl-lang';

export const traders = compileOrThrow(fs.readFileSync(new URL('./traders.sgl', import.meta.url), 'utf8'));
const AXIS = { from: 0, to: 2000, count: 64 };
const FRAME_MS = 25;

export const newTable = () => rangeTable({ attributes: { x: 'number', y: 'number' }, cells: { x: AXIS, y: AXIS } });

/** A relay and its clients on a simulated network. */
export async function openRelay({ conditions = { delayMs: 50 }, ...options } = {}) {
  const network = simulatedNetwork(conditions);
  const start = await createWorld(traders, { seed: 5 });
  start.load({ Rock: [{ pos: [1, 1] }] });
  const game = structuredClone(describeOwnedGame(start));
  const serve = () =>
    ownedRelay(game, { transport: network.transport('server'), clock: network, table: newTable(), ...options });
  const rig = {
    network,
    serve,
    relay: serve(),
    clients: [],
    async join(at, { generous = false, ...more } = {}) {
      const [world, address, reports] = [await createWorld(traders), `client ${rig.clients.length}`, []];
      const ports = { transport: network.transport(address), clock: network };
      const session = await ownerClient(world, { ...ports, reach: 30, joinArgs: { at, generous }, ...more });
      const of = (kind) => reports.filter((report) => report.kind === kind);
      const own = () => world.rows('Trader').find(({ key }) => session.owns(key));
      rig.clients.push({ world, session, address, reports, of, own, isPaused: false });
      return rig.clients.at(-1);
    },
    pass(ms) {
      for (let passed = 0; passed < ms; passed += FRAME_MS) {
        network.advance(FRAME_MS);
        rig.relay.update();
        for (const client of rig.clients) if (!client.isPaused) client.reports.push(...client.session.update());
      }
    },
  };
  return rig;
}
