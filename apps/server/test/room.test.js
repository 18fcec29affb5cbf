import { createWorld } from '@tercio/core';
import { memoryStore } from '@tercio/core/storage';
import { thinClient } from '@tercio/net-sync';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HostedGame } from '../src/game.js';
import { limitsOf } from '../src/limits.js';
import { Batch, readBatch } from '../src/room/batch.js';
import { Session } from '../src/room/session.js';
import { TALLY } from './rig.js';

test('a room takes no turn while its packets wait for the pipe, and takes one when they have left', async () => {
  const scenario = await new HostedGame(TALLY).scenario(null);
  const plan = { id: 'world', scenario, settings: {}, limits: limitsOf({ roomBytes: 2 ** 50 }) };
  const [unsent, arrivals, outbound, fail] = [[], [], new Batch(), vi.fn()];
  const send = ({ kind, batch }, sent) => kind === 'packets' && unsent.push({ batch, sent });
  const session = await Session.open(plan, memoryStore(), send, fail);
  onTestFinished(() => (vi.useRealTimers(), session.abandon()));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const client = thinClient(await createWorld(scenario.program), {
    transport: { send: (_, bytes) => outbound.add(1, bytes), receive: () => arrivals.splice(0) },
    clock: { nowMs: () => performance.now() },
  });
  async function pass(isPipeOpen) {
    for (let frame = 0; frame < 20; frame++) {
      client.update();
      session.receive(outbound.take());
      await vi.advanceTimersByTimeAsync(50);
      for (const { batch, sent } of isPipeOpen ? unsent.splice(0) : []) {
        readBatch(batch, (_, bytes) => arrivals.push({ kind: 'message', from: 'server', bytes }));
        sent();
      }
    }
  }
  session.transport.connect(1, 1);
  await pass(false);
  expect(unsent).toHaveLength(1);
  while (client.tick === 0 && fail.mock.calls.length === 0) await pass(true);
  expect(fail).not.toHaveBeenCalled();
});
