import { transportConformance } from '@tercio/core/testing';
import { describe, expect, it } from 'vitest';
import { simulatedNetwork } from '../src/transports/simulated.js';

function rig(change = (transport) => transport) {
  const network = simulatedNetwork({ delayMs: 15 });
  return {
    hub: change(network.transport('hub')),
    spokes: ['a', 'b'].map((name) => ({ transport: network.transport(name), hubAddress: 'hub' })),
    pause: () => network.advance(10),
    close() {},
  };
}

/** Sends the numbers 0 to 1,999, one a millisecond, and returns each that arrives with the time that it took. */
function trace(options) {
  const network = simulatedNetwork(options);
  const [a, b] = [network.transport('a'), network.transport('b')];
  const got = [];
  for (let now = 0; now < 2500; now++) {
    if (now < 2000) a.send('b', Uint8Array.of(now >> 8, now));
    network.advance(1);
    for (const { bytes } of b.receive()) got.push({ sent: bytes[0] * 256 + bytes[1], at: now + 1 });
  }
  return got.map(({ sent, at }) => ({ sent, tookMs: at - sent }));
}

describe('the simulated network', () => {
  for (const { name, run } of transportConformance(() => rig())) it(name, run);

  it.each([
    ['one address for all', (hub) => ({ ...hub, receive: () => hub.receive().map((it) => ({ ...it, from: 'a' })) })],
    ['cut messages', (hub) => ({ ...hub, send: (to, bytes) => hub.send(to, bytes.subarray(0, 1000)) })],
    ['a broadcast', (hub) => ({ ...hub, send: (_to, bytes) => ['a', 'b'].forEach((to) => hub.send(to, bytes)) })],
  ])('would fail the conformance suite with %s', async (_name, change) => {
    const results = await Promise.allSettled(transportConformance(() => rig(change)).map(({ run }) => run()));
    expect(results.some(({ status }) => status === 'rejected')).toBe(true);
  });

  it('is a function of its seed', () => {
    const conditions = { delayMs: 20, jitterMs: 30, loss: 0.2, duplication: 0.1, reordering: 0.1 };
    expect(trace({ seed: 1, ...conditions })).toEqual(trace({ seed: 1, ...conditions }));
    expect(trace({ seed: 2, ...conditions })).not.toEqual(trace({ seed: 1, ...conditions }));
  });

  it('delays, loses, repeats and reorders as it is told', () => {
    const took = trace({ delayMs: 40, jitterMs: 10 }).map(({ tookMs }) => tookMs);
    expect([Math.min(...took), Math.max(...took), took.length]).toEqual([41, 50, 2000]);
    expect(trace({ loss: 0.2 }).length / 2000).toBeCloseTo(0.8, 1);
    expect(trace({ duplication: 0.3 }).length / 2000).toBeCloseTo(1.3, 1);
    const overtaken = (got) => got.filter(({ sent }, i) => i > 0 && sent < got[i - 1].sent).length;
    expect(overtaken(trace({ delayMs: 5 }))).toBe(0);
    expect(overtaken(trace({ delayMs: 5, reordering: 0.1 }))).toBeGreaterThan(100);
  });

  it('cuts and heals a partition, and keeps a route apart', () => {
    const network = simulatedNetwork();
    const [a, b, c] = ['a', 'b', 'c'].map((name) => network.transport(name));
    const reached = () => {
      for (const to of ['b', 'c']) a.send(to, Uint8Array.of(1));
      network.advance(1);
      return [b.receive().length, c.receive().length];
    };
    const heal = network.partition(['a', 'b']);
    expect(reached()).toEqual([1, 0]);
    heal();
    expect(reached()).toEqual([1, 1]);
    network.setConditions({ loss: 1 }, ['b', 'a']);
    expect(reached()).toEqual([0, 1]);
  });

  it('names a bad condition', () => {
    expect(() => simulatedNetwork({ loss: 20 })).toThrow('loss must be a number from 0 to 1, but got 20.');
  });
});
