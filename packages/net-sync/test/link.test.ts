import { describe, expect, it } from 'vitest';
import { Link } from '../src/link/link.js';
import { seededRandom, simulatedNetwork } from '../src/transports/simulated.js';
import { decodePacket, type Packet } from '../src/wire/packet.js';

function pair(conditions) {
  const network = simulatedNetwork(conditions);
  const ends = [
    ['a', 'b'],
    ['b', 'a'],
  ].map(([own, other]) => {
    const transport = network.transport(own);
    const link = new Link(transport, other, 1);
    link.allow('main', 1 << 24);
    link.allow('bulk', 1 << 24);
    return { transport, link, got: [] };
  });
  function turn() {
    network.advance(1000 / 60);
    for (const { transport, link, got } of ends) {
      for (const { bytes } of transport.receive()) {
        const deliveries = link.accept(decodePacket(bytes) as Packet, bytes.length, network.nowMs());
        got.push(...deliveries.map((delivery) => ({ ...delivery, atMs: network.nowMs() })));
      }
      link.flush(network.nowMs());
    }
  }
  return { network, a: ends[0], b: ends[1], turn };
}

const hex = (bytes) => Buffer.from(bytes).toString('hex');

describe('a link', () => {
  it.each([1, 2, 3, 4, 5])('delivers every message once and in order over a bad network, seed %i', (seed) => {
    const { a, b, turn } = pair({ seed, delayMs: 100, jitterMs: 50, loss: 0.3, duplication: 0.1, reordering: 0.2 });
    const random = seededRandom(seed);
    const sent = { main: [], bulk: [] };
    for (let i = 0; i < 200; i++) {
      const lane = random() < 0.7 ? 'main' : 'bulk';
      const bytes = Uint8Array.from({ length: 1 + Math.floor(random() ** 8 * 30_000) }, () => random() * 256);
      a.link.send(lane, bytes);
      sent[lane].push(hex(bytes));
      if (random() < 0.5) turn();
    }
    for (let i = 0; i < 1000 && a.link.backlogBytes > 0; i++) turn();
    for (const lane of ['main', 'bulk'])
      expect(b.got.filter(({ channel }) => channel === lane).map(({ bytes }) => hex(bytes))).toEqual(sent[lane]);
  });

  it('repeats short messages, so that a loss costs no round trip, even beside a large transfer', () => {
    const { network, a, b, turn } = pair({ seed: 1, delayMs: 150, loss: 0.2 });
    a.link.send('bulk', new Uint8Array(3 << 20));
    const sentAtMs = [];
    for (let i = 0; i < 330; i++) {
      if (i < 300) a.link.send('main', Uint8Array.of(i));
      sentAtMs.push(network.nowMs());
      turn();
    }
    const lateness = b.got.filter(({ channel }) => channel === 'main').map(({ atMs }, i) => atMs - sentAtMs[i] - 150);
    expect(lateness).toHaveLength(300);
    expect(Math.max(...lateness)).toBeLessThan(150);
  });

  it('measures the round trip across the wrap of its stamps', () => {
    const { network, a, turn } = pair({ delayMs: 60 });
    network.advance(64_000);
    for (let i = 0; i < 200; i++) turn();
    expect(a.link.pingMs).toBeGreaterThanOrEqual(119);
    expect(a.link.pingMs).toBeLessThan(120 + 35);
  });

  it('refuses an oversized message from its first packet', () => {
    const { a, b, turn } = pair({});
    b.link.allow('main', 5000);
    a.link.send('main', new Uint8Array(5001));
    expect(() => [turn(), turn()]).toThrow('A message has 5001 bytes; the limit is 5000.');
  });

  it('does not blame the other end for its own pause', () => {
    const { network, a, turn } = pair({});
    turn();
    network.advance(60_000);
    turn();
    expect(a.link.failure(5000)).toBeUndefined();
    network.partition(['a']);
    for (let i = 0; i < 320; i++) turn();
    expect(a.link.failure(5000)?.reason).toBe('timeout');
  });
});

it('sends few copies to a slow reader on a transport that seldom loses, and knows that it is behind', () => {
  let sentBytes = 0;
  const link = new Link(
    { seldomLoses: true, send: (_, bytes) => (sentBytes += bytes.length), receive: () => [] },
    'b',
    1,
  );
  link.send('main', new Uint8Array(10_000));
  link.flush(0);
  expect(link.isBehind).toBe(false);
  for (let nowMs = 0; nowMs < 8000; nowMs += 50) link.flush(nowMs);
  expect([Math.round(sentBytes / 10_000), link.isBehind]).toEqual([3, true]);
});
