import { MAX_MESSAGE_BYTES } from '@tercio/core/network';
import { NET_LIMITS } from '@tercio/net-sync';
import { seededRandom } from '@tercio/net-sync/simulated';
import { describe, expect, test } from 'vitest';
import { ByteWriter } from '../../../packages/net-sync/src/wire/bytes.js';
import { decodePacket, encodePackets } from '../../../packages/net-sync/src/wire/packet.js';
import { expectAgreement, hold, MODES, Rig, SERVER_MODES, shipOf } from './net/rig.js';

const FUZZ_SEEDS = Number(process.env.TERCIO_FUZZ_SEEDS ?? 8);

/** Three players, whose third sends through `faulty.change`. */
async function withFaultyPlayer(mode, settings = {}) {
  const rig = await Rig.open(mode, { players: 3, present: 2, conditions: { delayMs: 20 }, ...settings });
  const faulty = { change: (bytes) => [bytes] };
  const wrap = ({ send, receive }) => ({
    send: (to, bytes) => faulty.change(bytes).forEach((changed) => send(to, changed)),
    receive,
  });
  await rig.join({ wrap });
  const [first, second, third] = rig.ready();
  return { rig, faulty, honest: [first, second], third };
}

async function expectUnharmed(rig, honest) {
  const { tick } = honest[0].session;
  for (const client of honest) hold(client, [0, 1], 42);
  await expectAgreement(rig, honest, 40);
  expect(honest[0].session.tick - tick).toBeGreaterThan(35);
  for (const client of honest) expect([shipOf(client).stamp, client.of('dropped')]).toEqual([42, []]);
}

/** Puts other bytes in a packet's stream, just after its own. */
function followedBy(bytes, extra) {
  const packet = decodePacket(bytes);
  const data = packet.frames.findLast(({ kind }) => kind === 'data');
  const frame = data && { ...data, offset: data.offset + data.bytes.length, bytes: extra };
  return frame ? [bytes, ...encodePackets({ ...packet, frames: [frame] })] : [bytes];
}

function renamed(bytes, from, to) {
  const [copy, place] = [Buffer.from(bytes), Buffer.from(bytes).indexOf(from)];
  if (place >= 0) copy.write(to, place);
  return [copy];
}

const damage = (random) => (bytes) => {
  if (random() > 0.2) return bytes;
  const value = [0, 1, 127, 128, 255, 256 * random()][Math.floor(6 * random())];
  return bytes.with(Math.floor(bytes.length * random() ** 0.5), value);
};

describe.each(MODES)('%s', (mode) => {
  test('a forged sender is an argument like any other, and the command runs as its real sender', async () => {
    const { rig, honest, third } = await withFaultyPlayer(mode);
    third.session.send('Hold', { held: [0, 0], firing: false, stamp: 9, sender: 1 });
    third.session.player = 1;
    third.session.send('Build', { label: 9 });
    rig.run(20);
    const given = [...rig.log().values()].flat().filter(({ name }) => name !== 'Join');
    expect(given).toMatchObject([{ sender: 3 }, { sender: 3 }]);
    expect(shipOf(honest[0]).stamp).toBe(0);
    await expectUnharmed(rig, honest);
  });

  test.each([
    ['bytes that are no packet', 'malformed', () => [Uint8Array.of(1, 2, 3)]],
    ['a cut packet', 'malformed', (bytes) => [bytes.subarray(0, 4)]],
    ['a forged Join', 'malformed', (bytes) => renamed(bytes, 'Hold', 'Join')],
    ['another version', 'version', (bytes) => [bytes.with(1, 2)]],
    ['an oversized packet', 'oversized', () => [new Uint8Array(MAX_MESSAGE_BYTES + 1)]],
    ['an oversized message', 'oversized', (bytes) => followedBy(bytes, new ByteWriter().whole(2 ** 30).finish())],
    ['a flood', 'flood', (bytes) => Array(NET_LIMITS.inboxMessages / 2).fill(bytes)],
  ])('%s costs only its sender', async (_name, reason, change) => {
    const { rig, faulty, honest, third } = await withFaultyPlayer(mode);
    faulty.change = change;
    hold(third, [1, 0]);
    const departures = () => (rig.server ?? honest[0]).of('left');
    rig.until(() => departures().length > 0, 30);
    expect(departures()).toMatchObject([{ player: 3, reason }]);
    await expectUnharmed(rig, honest);
    expect(shipOf(honest[1], 3)).toBeUndefined();
  });

  test("seeded damage to one player's packets makes nobody throw, and the others play on", async () => {
    for (let seed = 1; seed <= FUZZ_SEEDS; seed++) {
      const { rig, faulty, honest, third } = await withFaultyPlayer(mode, { client: { timeoutMs: 500 } });
      const spoil = damage(seededRandom(seed));
      faulty.change = (bytes) => [spoil(bytes)];
      rig.run(30, (frame) => hold(third, [0, 1], frame));
      third.session.close();
      faulty.change = () => [];
      rig.run(rig.server ? 0 : 70);
      // A peer that tells two others different things parts them. They must then know of it.
      const isReported = honest.some(({ of }) => of('desync').length + of('ended').length > 0);
      if (rig.server || !isReported) await expectUnharmed(rig, honest);
    }
  });
});

describe.each(SERVER_MODES)('%s', (mode) => {
  test("seeded damage to a server's packets ends a session, and never throws", async () => {
    const reasons = new Set();
    for (let seed = 1; seed <= 2 * FUZZ_SEEDS; seed++) {
      const rig = await Rig.open(mode, { present: 1, conditions: { delayMs: 20 } });
      const spoil = damage(seededRandom(seed));
      const wrap = ({ send, receive }) => ({
        send,
        receive: () => receive().map((arrival) => ({ ...arrival, bytes: spoil(arrival.bytes) })),
      });
      const client = await rig.join({ wrap });
      rig.run(60, (frame) => (hold(rig.clients[0], [0, 1], frame, true), client.session.picture?.()));
      for (const { reason } of client.of('ended')) reasons.add(reason);
    }
    expect(reasons).toContain('malformed');
  });
});

test.each(SERVER_MODES)('a crowd of strangers that never say hello keeps no player out, %s', async (mode) => {
  const rig = await Rig.open(mode, { present: 1 });
  const [empty] = encodePackets({ attempt: 1, stampMs: 0, frames: [] });
  for (let i = 0; i < 4 * NET_LIMITS.strangers; i++) rig.network.transport(`stranger ${i}`).send('server', empty);
  await rig.join();
  await expectUnharmed(rig, rig.ready());
});
