import { setTimeout as sleep } from 'node:timers/promises';
import { busConformance } from '@tercio/core/testing';
import { natsBus } from '@tercio/pubsub/nats';
import { temporaryNats } from '@tercio/pubsub/nats-server';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findProgram } from '../support/programs.js';

const program = findProgram('nats', 'the NATS bus');

describe.skipIf(!program)('a NATS bus', () => {
  let nats;
  beforeAll(async () => void (nats = await temporaryNats(program, { nodes: 3 })), 60_000);
  afterAll(() => nats?.close());

  const connect = async () => ({
    buses: await Promise.all(nats.urls.slice(1).map((servers) => natsBus({ servers }))),
    pause: () => sleep(10),
  });
  for (const { name, run } of busConformance(connect)) test(name, run);

  test('names the server that refuses it, and not the token', async () => {
    const { host } = new URL(nats.urls[0]);
    await expect(natsBus({ servers: `nats://wrong@${host}` })).rejects.toThrow(
      `Cannot connect to NATS at ${host}: Authorization Violation.`,
    );
    for (const servers of [
      `http://${host}`,
      `nats://a:50%@${host}`,
      `nats://${host}/x@${host}`,
      `${host}#x@${host}`,
      undefined,
    ])
      await expect(natsBus({ servers })).rejects.toThrow('nats://host:port');
  });

  test('outlives a frozen and then restarted server, with its subscriptions', async () => {
    const single = await temporaryNats(program);
    onTestFinished(() => single.close());
    const statuses = [];
    const bus = await natsBus({ servers: single.urls, timeoutMs: 1500, onStatus: ({ kind }) => statuses.push(kind) });
    onTestFinished(() => bus.close());
    let heard = 0;
    bus.subscribe('a', () => heard++);
    await vi.waitUntil(() => bus.flush(), 60_000);
    process.kill(single.nodes[0].pid, 'SIGSTOP');
    // The server's threads may answer once more before the signal stops them all.
    await vi.waitFor(async () => expect(await bus.flush()).toBe(false), 60_000);
    await single.nodes[0].stop();
    await single.nodes[0].start();
    await vi.waitUntil(() => (bus.publish('a', new Uint8Array()), heard > 0), 60_000);
    expect(statuses).toEqual(['disconnected', 'reconnected']);
  });
});
