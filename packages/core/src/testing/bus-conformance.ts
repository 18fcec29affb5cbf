import { MAX_BUS_MESSAGE_BYTES, type Bus } from '../ports/bus.js';
import { expectSame, type AsyncConformanceCheck } from './expectations.js';

/** Two connections to a healthy bus. */
export interface BusRig {
  readonly buses: readonly [Bus, Bus];
  /** Lets a little time pass, in which messages travel. */
  pause(): Promise<void>;
}

const MAX_PAUSES = 3000;
const EMPTY = new Uint8Array();

function listen(bus: Bus, pattern: string) {
  const heard: { subject: string; bytes: Uint8Array }[] = [];
  const stop = bus.subscribe(pattern, (bytes, subject) => heard.push({ subject, bytes }));
  return { heard, stop, subjects: () => heard.map(({ subject }) => subject) };
}

/** Returns once the second bus's subscriptions are in force, and what the first has sent has come. */
async function settle({ buses: [sender, receiver], pause }: BusRig): Promise<void> {
  const subject = `marker.${crypto.randomUUID()}`;
  const { heard, stop } = listen(receiver, subject);
  for (let i = 0; i < MAX_PAUSES && heard.length === 0; i++) {
    sender.publish(subject, EMPTY);
    await pause();
  }
  stop();
  expectSame(heard.length > 0, true, 'Whether a message that was sent again and again came');
}

function throws(action: () => unknown): boolean {
  try {
    action();
    return false;
  } catch {
    return true;
  }
}

const CHECKS: Readonly<Record<string, (rig: BusRig, sender: Bus, receiver: Bus) => Promise<void>>> = {
  async 'carries the shortest and the longest message, and only the viewed part of a buffer'(rig, sender, receiver) {
    const { heard } = listen(receiver, 'a');
    await settle(rig);
    const longest = new Uint8Array(MAX_BUS_MESSAGE_BYTES).map((_, i) => i % 251);
    const sent = [EMPTY, Uint8Array.of(9, 1, 2, 9).subarray(1, 3), longest, Uint8Array.of(3)];
    for (const bytes of sent) sender.publish('a', bytes);
    await settle(rig);
    const intact = heard.map(
      ({ bytes }, i) => bytes.length === sent[i]?.length && bytes.every((x, j) => x === sent[i]![j]),
    );
    expectSame(intact, [true, true, true, true], 'Which messages came intact');
  },

  async 'matches words, * and >, in the order sent'(rig, sender, receiver) {
    const expected = {
      'a.b': ['a.b'],
      'a.*': ['a.b', 'a.bc'],
      '*.b': ['a.b', 'c.b'],
      'a.*.c': ['a.b.c'],
      'a.>': ['a.b', 'a.bc', 'a.b.c'],
    };
    const listeners = Object.keys(expected).map((pattern) => listen(receiver, pattern));
    await settle(rig);
    for (const subject of ['a', 'a.b', 'a.bc', 'a.b.c', 'c.b', 'A.B']) sender.publish(subject, EMPTY);
    await settle(rig);
    const got = listeners.map(({ subjects }) => subjects());
    expectSame(got, Object.values(expected), `The subjects heard for ${Object.keys(expected).join(', ')}`);
  },

  async 'delivers to the sender too, but not from within publish'(rig, _, bus) {
    const { heard } = listen(bus, 'a');
    await settle(rig);
    bus.publish('a', EMPTY);
    expectSame(heard.length, 0, 'Messages heard within publish');
    await settle({ ...rig, buses: [bus, bus] });
    expectSame(heard.length, 1, 'Messages heard');
  },

  async 'ends one subscription at once, and leaves its twin'(rig, sender, receiver) {
    const [ended, twin] = [listen(receiver, 'a'), listen(receiver, 'a')];
    await settle(rig);
    sender.publish('a', EMPTY);
    ended.stop();
    ended.stop();
    await settle(rig);
    expectSame([ended.heard.length, twin.heard.length], [0, 1], 'Messages heard by the ended one and by its twin');
  },

  async 'refuses a bad subject, pattern or length, and goes on'(rig, sender) {
    const patterns = ['', 'a b', 'a..b', '.a', 'a.', 'a\r\nb', 'a\n', 'a.>.b', 'a*', 'é', 'a'.repeat(256)];
    const subjects = [...patterns, 'a.*', 'a.>'];
    const taken = [
      ...patterns.filter((pattern) => !throws(() => sender.subscribe(pattern, () => {}))),
      ...subjects.filter((subject) => !throws(() => sender.publish(subject, EMPTY))),
    ];
    expectSame(taken, [], 'Bad subjects and patterns that were taken');
    const tooLong = new Uint8Array(MAX_BUS_MESSAGE_BYTES + 1);
    const refused = throws(() => sender.publish('a', tooLong));
    expectSame(refused, true, 'Whether too long a message was refused');
    await settle(rig);
  },

  async 'sends what waits when it closes, and is silent afterwards'(rig, sender, receiver) {
    const [far, own] = [listen(receiver, 'a.*'), listen(sender, 'b')];
    await settle(rig);
    expectSame(await sender.flush(), true, 'The answer of flush');
    sender.publish('a.before', EMPTY);
    await sender.close();
    await sender.close();
    sender.publish('a.after', EMPTY);
    sender.subscribe('c', () => {})();
    receiver.publish('b', EMPTY);
    for (let i = 0; i < MAX_PAUSES && far.heard.length === 0; i++) await rig.pause();
    await settle({ ...rig, buses: [receiver, receiver] });
    expectSame([far.subjects(), own.subjects()], [['a.before'], []], 'What the open and the closed bus heard');
    expectSame(await sender.flush(), false, 'The answer of flush on a closed bus');
  },
};

/** Checks of a bus, for any test runner. `connect` makes a new rig for each, whose buses the check closes. */
export function busConformance(connect: () => BusRig | Promise<BusRig>): AsyncConformanceCheck[] {
  return Object.entries(CHECKS).map(([name, test]) => ({
    name,
    async run() {
      const rig = await connect();
      try {
        await test(rig, ...rig.buses);
      } finally {
        await Promise.all(rig.buses.map((bus) => bus.close()));
      }
    },
  }));
}
