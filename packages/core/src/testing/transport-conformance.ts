import { MAX_MESSAGE_BYTES, type Address, type Arrival, type Transport } from '../ports/transport.js';

/** A fresh hub with two spokes, each already able to send to it, over links that lose nothing by design. */
export interface TransportRig {
  readonly hub: Transport;
  /** `hubAddress` is what that spoke calls the hub. */
  readonly spokes: readonly { readonly transport: Transport; readonly hubAddress: Address }[];
  /** Lets about ten milliseconds pass. */
  pause(): void | Promise<void>;
  close(): void | Promise<void>;
}

export interface TransportCheck {
  readonly name: string;
  /** Rejects if the transport breaks its port's contract. */
  run(): Promise<void>;
}

type Message = Extract<Arrival, { kind: 'message' }>;

const MAX_PAUSES = 1000;
const QUIET_PAUSES = 5;
const FLOOD_MESSAGES = 20_000;

function check(holds: boolean, expectation: string): void {
  if (!holds) throw new Error(`Expected ${expectation}.`);
}

const same = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i]);
const messagesOf = (transport: Transport): Message[] => transport.receive().filter((it) => it.kind === 'message');

/** Sends until the bytes arrive, since any one message may be lost. */
async function deliver(rig: TransportRig, from: Transport, to: Address, reader: Transport, bytes: Uint8Array) {
  for (let i = 0; i < MAX_PAUSES; i++) {
    from.send(to, bytes);
    await rig.pause();
    const found = messagesOf(reader).find((message) => same(message.bytes, bytes));
    if (found) return found;
  }
  throw new Error(`Expected a message of ${bytes.length} bytes to arrive unchanged, but it never did.`);
}

function toHub(rig: TransportRig, spoke: number, bytes: Uint8Array): Promise<Message> {
  const { transport, hubAddress } = rig.spokes[spoke]!;
  return deliver(rig, transport, hubAddress, rig.hub, bytes);
}

async function settle(rig: TransportRig): Promise<void> {
  for (let i = 0; i < QUIET_PAUSES; i++) await rig.pause();
}

const CHECKS: Readonly<Record<string, (rig: TransportRig) => Promise<void>>> = {
  async 'carries the shortest and the longest message both ways'(rig) {
    for (const length of [1, MAX_MESSAGE_BYTES]) {
      const bytes = Uint8Array.from({ length }, (_, i) => i * 7);
      const { from } = await toHub(rig, 0, bytes);
      const reply = await deliver(rig, rig.hub, from, rig.spokes[0]!.transport, bytes);
      check(reply.from === rig.spokes[0]!.hubAddress, `a reply from the hub's address, but it came from ${reply.from}`);
    }
  },

  async 'sends only the viewed part of a buffer, and leaves received bytes alone'(rig) {
    const first = await toHub(rig, 0, Uint8Array.of(9, 1, 2, 3, 9).subarray(1, 4));
    await toHub(rig, 0, Uint8Array.of(4, 5, 6));
    check(same(first.bytes, Uint8Array.of(1, 2, 3)), 'received bytes to stay as they were');
  },

  async 'tells senders apart, and delivers only to the address given'(rig) {
    const [a, b] = [await toHub(rig, 0, Uint8Array.of(1)), await toHub(rig, 1, Uint8Array.of(2))];
    check(a.from !== b.from, `two senders to have two addresses, but both have ${a.from}`);
    check((await toHub(rig, 0, Uint8Array.of(3))).from === a.from, 'a sender to keep its address');
    await deliver(rig, rig.hub, a.from, rig.spokes[0]!.transport, Uint8Array.of(4));
    await settle(rig);
    check(messagesOf(rig.spokes[1]!.transport).length === 0, 'nothing at an address that nothing was sent to');
  },

  async 'hands each arrival over once'(rig) {
    await toHub(rig, 0, Uint8Array.of(1));
    await settle(rig);
    rig.hub.receive();
    check(rig.hub.receive().length === 0, 'a second receive() to be empty');
  },

  async 'loses a message to an unknown address, and goes on'(rig) {
    rig.hub.send('nobody', Uint8Array.of(1));
    rig.hub.disconnect?.('nobody');
    await toHub(rig, 0, Uint8Array.of(2));
    await settle(rig);
    const strays = rig.spokes.flatMap(({ transport }) => messagesOf(transport));
    check(strays.length === 0, 'a message to an unknown address to reach nobody');
  },

  async 'drops what one sender piles up, and still carries the others'(rig) {
    const [flooder, other] = rig.spokes as [TransportRig['spokes'][0], TransportRig['spokes'][0]];
    await toHub(rig, 0, Uint8Array.of(1));
    await toHub(rig, 1, Uint8Array.of(2));
    for (let i = 1; i <= FLOOD_MESSAGES; i++) {
      flooder.transport.send(flooder.hubAddress, Uint8Array.of(3));
      if (i % 1000 === 0) await rig.pause();
    }
    for (let i = 0; i < 10; i++) {
      other.transport.send(other.hubAddress, Uint8Array.of(4));
      await settle(rig);
    }
    const held = messagesOf(rig.hub);
    check(held.length < FLOOD_MESSAGES / 2, `a bounded queue, but it held ${held.length} messages`);
    check(
      held.some(({ bytes }) => bytes[0] === 4),
      "one sender's flood to leave room for another's message",
    );
  },
};

/** Checks of a transport, for any test runner. `connect` makes a new rig for each. */
export function transportConformance(connect: () => TransportRig | Promise<TransportRig>): TransportCheck[] {
  return Object.entries(CHECKS).map(([name, test]) => ({
    name,
    async run() {
      const rig = await connect();
      try {
        await test(rig);
      } finally {
        await rig.close();
      }
    },
  }));
}
