// An authoritative server that is short of time.
import { createWorld } from '@tercio/core';
import { authoritativeServer, thinClient } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { compileOrThrow } from '@tercio/sgl-lang';
import { expect, test } from 'vitest';

const [PLAYERS, TICK_MS] = [40, 50];
const program = compileOrThrow(`
  tickrate 20;
  class Ant { State: int player, age; Set<int> marks; Update: age = age + 1; player = player mod ${PLAYERS} + 1; marks = {age}; }
  view Ant where player == viewer;
  start { over i in range(600) { spawn Ant { player = i mod ${PLAYERS} + 1 }; } }`);

test('slow ticks run one to an update, and a round that outlasts them still shows each client the tick that it names', async () => {
  const network = simulatedNetwork({ seed: 1, delayMs: 1 });
  const [world, shared] = [await createWorld(program), await createWorld(program)];
  let [spentMs, costMs] = [0, 0];
  const truths = new Map();
  const server = await authoritativeServer(world, {
    transport: network.transport('server'),
    clock: { nowMs: () => network.nowMs() + spentMs },
    onTick: () => ((spentMs += costMs), truths.set(world.tick, world.rows('Ant'))),
  });
  const clients = Array.from({ length: PLAYERS }, (_, i) =>
    thinClient(shared, { transport: network.transport(`client ${i}`), clock: network }),
  );
  function frame(timeMs) {
    const { tick } = world;
    network.advance(timeMs);
    server.update();
    for (const client of clients) client.update();
    return world.tick - tick;
  }
  while (clients.some((client) => client.tick === 0)) frame(TICK_MS);
  expect(frame(3 * TICK_MS)).toBe(3);

  costMs = 2 * TICK_MS;
  const slowFrom = world.tick;
  let mostTicksShown = 0;
  for (let i = 0; i < 12; i++) {
    expect(frame(TICK_MS)).toBe(1);
    mostTicksShown = Math.max(mostTicksShown, new Set(clients.map(({ tick }) => tick)).size);
    for (const client of clients) {
      const snapshot = client.confirmed();
      shared.restore(snapshot);
      expect(snapshot.tables[0].readOnly).not.toContain(1);
      expect(shared.rows('Ant')).toEqual(truths.get(client.tick).filter(({ player }) => player === client.player));
    }
  }
  expect(mostTicksShown).toBeGreaterThan(1);
  expect(Math.min(...clients.map(({ tick }) => tick))).toBeGreaterThan(slowFrom);
  costMs = 0;
  expect(frame(0)).toBeGreaterThan(1);
});
