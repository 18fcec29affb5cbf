import { describe, expect, it } from 'vitest';
import { LayeredSight } from '../src/authoritative/layers.js';
import { decodePatch, decodeSettings, encodeNote, encodeSettings } from '../src/authoritative/patch.js';
import { PatchWriter } from '../src/authoritative/patch-writer.js';
import { Sheet } from '../src/authoritative/sheet.js';
import { emptySight } from '../src/authoritative/sight.js';
import { decodeWelcome, encodeHello, encodeWelcome, readGreeting, readHello } from '../src/hosting/handshake.js';
import { decodeRequest, encodeRequest } from '../src/hosting/requests.js';
import { ReceiveStream } from '../src/link/receive-stream.js';
import { encodePeerHello, readPeerHello } from '../src/peer/hello.js';
import { Inputs } from '../src/peer/inputs.js';
import { OriginNames, readBroods } from '../src/rows/origin-names.js';
import { decodeLogMessage, encodeTicks } from '../src/sequencer/log-messages.js';
import { seededRandom } from '../src/transports/simulated.js';
import { ByteReader, ByteWriter, Violation } from '../src/wire/bytes.js';
import { readColumn, writeColumn } from '../src/wire/columns.js';
import { decodeOrder, encodeOrder, sessionEntry } from '../src/wire/commands.js';
import { decodePacket, encodePackets } from '../src/wire/packet.js';

const MUTANTS = 2000;
const EXTREMES = [0, 1, -1, 0.1, 2 ** 31 - 1, -(2 ** 31), 1e300, -1e-300, 2 ** 53 - 1];

const args = {
  a: null,
  b: true,
  c: -3,
  d: 0.1,
  e: '\ufeffé',
  f: [[1, 0.5], 2 ** 53 - 1, 'x', null, false],
  g: [9, 4, 2 ** 40],
  h: -0,
};
const order = encodeOrder({ name: 'Move', args });
const fingerprints = { stop: 'ab', keep: 'cd' };
const peer = { fingerprints, player: 1, players: [1, 2], onFault: 'stop', inputDelayTicks: 2, tick: 0, hash: 'ef' };
const layouts = [{ fields: [], forms: ['int', 'key', 'float32', 'float64'], blobKinds: ['string', 'set'] }];

const patchWriter = new PatchWriter(layouts);
const sheetsOf = ({ tick, layers }) => ({
  tick,
  sheets: layers.map((table) => new Sheet(layouts[0]).fill(layouts[0], table)),
});
const encodePatch = (from, to, serial, notes) =>
  patchWriter.encode(
    sheetsOf(from),
    sheetsOf(to),
    serial,
    notes.map((bytes) => ({ bytes })),
  );

/** Rows come and go, and a value keeps its last draw more often than not. */
function drawTable(random) {
  const pick = (items) => items[Math.floor(random() ** 3 * items.length)];
  const keys = Float64Array.from([...Array(20).keys(), 2 ** 52].filter(() => random() < 0.8));
  const lane = (shape) => keys.map(() => shape(pick(EXTREMES)));
  const rounded = lane((x) => Math.fround(x % 2 ** 127) + 0);
  const lanes = [lane((x) => x | 0), lane((x) => Math.abs(Math.trunc(x % 2 ** 53))), rounded, lane(Number)];
  const sets = [[], [1, 7, 2 ** 40], [-0.5, 3]].map((members) => Float64Array.from(members));
  const blobs = [Array.from(keys, () => pick(['', 'a', '\ud800'])), Array.from(keys, () => pick(sets))];
  return { keys, lanes: lanes.map((values) => values.map((x) => x + 0)), blobs };
}

const drawSight = (tick, random) => new LayeredSight(tick, [drawTable(random), drawTable(random)]);

const base = drawSight(5, seededRandom(1));
const notes = [
  encodeNote({ kind: 'event', tick: 6, name: -5, timelessName: -6, event: { name: 'Hit', args } }),
  encodeNote({ kind: 'refusal', tick: 6, serial: 2, cause: 'require', reason: 'No.' }),
];
const frames = [
  { kind: 'echo', stampMs: 9 },
  { kind: 'ack', lane: 'main', upTo: 300, ranges: [[400, 500]] },
  { kind: 'data', lane: 'bulk', offset: 7, bytes: Uint8Array.of(1, 2) },
  { kind: 'close', reason: 'left', message: 'Bye.' },
];

function written(write) {
  const writer = new ByteWriter();
  write(writer);
  return writer.finish();
}

/** Each decoder, with a message that it takes. */
const DECODERS = {
  packet: [decodePacket, encodePackets({ attempt: 1, stampMs: 5, frames })[0]],
  order: [decodeOrder, order],
  welcome: [decodeWelcome, encodeWelcome({ player: 300, onFault: 'keep', returning: true })],
  settings: [decodeSettings, encodeSettings({ patchTicks: 3, float32: ['A.b'] })],
  request: [
    decodeRequest,
    encodeRequest({ kind: 'command', serial: 3, tick: 900, seenTick: 890, namesUnconfirmed: true, bytes: order }),
  ],
  log: [decodeLogMessage, encodeTicks([{ tick: 7, entries: [{ sender: 1, serial: 2, bytes: order }] }], 9)[0]],
  patch: [(bytes) => decodePatch(bytes, layouts, [base]), encodePatch(base, drawSight(8, seededRandom(2)), 4, notes)],
  hello: [
    (bytes, reader = new ByteReader(bytes)) => readHello(reader, readGreeting(reader).fingerprints),
    encodeHello('log', { fingerprints, token: 't', run: 'r', spectator: false, credentials: 'c', joinArgs: args }),
  ],
  'peer hello': [(bytes) => readPeerHello(bytes, 2, peer), encodePeerHello({ ...peer, player: 2 })],
  inputs: [
    (bytes) => new Inputs(1, 0, 60).read(new ByteReader(bytes), 0, 100),
    written((writer) => {
      const inputs = new Inputs(1, 0, 60);
      for (const entries of [[sessionEntry(1, 'Join')], [], [{ bytes: order }]]) inputs.add(entries);
      inputs.write(writer, 0);
    }),
  ],
  origins: [
    (bytes) => readBroods(new ByteReader(bytes), 9, 20),
    written((writer) => {
      const names = new OriginNames();
      names.replace([{ tick: 3, firstKey: 4, names: [-(2 ** 40), -77] }]);
      names.write(writer, 9);
    }),
  ],
  stream: [
    (bytes) => Object.assign(new ReceiveStream(), { maxMessageBytes: 100 }).accept({ offset: 0, bytes }),
    written((writer) => writer.bytes(order).bytes(order)),
  ],
};

function mutate(bytes, random) {
  const mutant = [...bytes];
  const below = (limit) => Math.floor(random() * limit);
  for (let count = 1 + below(3); count > 0; count--) {
    const inserts = [[below(256)], [], [0], [...Array(1 + below(7)).fill(255), below(16)]];
    mutant.splice(below(mutant.length), below(2), ...inserts[below(4)]);
  }
  return Uint8Array.from(random() < 0.1 ? mutant.slice(0, below(mutant.length)) : mutant);
}

describe('a decoder', () => {
  it.each(Object.entries(DECODERS))('of a %s throws only a Violation at seeded damage', (_name, [decode, sound]) => {
    decode(sound);
    const random = seededRandom(sound.length);
    let refused = 0;
    for (let i = 0; i < MUTANTS; i++) {
      try {
        decode(mutate(sound, random));
      } catch (error) {
        if (!(error instanceof Violation)) throw error;
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(MUTANTS / 10);
  });

  it('gives back every kind of argument, and keeps __proto__ an ordinary name', () => {
    expect(decodeOrder(order)).toEqual({ name: 'Move', args });
    const odd = decodeOrder(encodeOrder({ name: 'A', args: JSON.parse('{ "__proto__": [1] }') })).args;
    expect([Object.keys(odd), Object.getPrototypeOf(odd)]).toEqual([['__proto__'], Object.prototype]);
  });

  it('gives back columns of words of every length', () => {
    const random = seededRandom(3);
    for (let count = 0; count < 200; count++) {
      const words = Uint32Array.from({ length: count }, () => (random() * 2 ** 32) / 2 ** (random() * (count % 40)));
      const reader = new ByteReader(written((writer) => writeColumn(writer, words)));
      const read = new Uint32Array(count);
      readColumn(reader, count, read);
      expect(reader.end(read)).toEqual(words);
    }
  });

  it('gives back each sight from its delta', () => {
    const random = seededRandom(4);
    for (
      let [tick, earlier] = [0, new LayeredSight(-1, emptySight([...layouts, ...layouts]).tables)];
      tick < 200;
      tick++
    ) {
      const sight = drawSight(tick, random);
      expect(decodePatch(encodePatch(earlier, sight, 0, []), layouts, [earlier]).sight).toEqual(sight);
      earlier = sight;
    }
  });
});
