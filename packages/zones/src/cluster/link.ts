import type { Bus } from '@tercio/core/network';
import { subjectOf, type Charter } from './charter.js';
import type { Lease } from './directory.js';
import { CLUSTER_VERSION, concatenate } from './records.js';
import { Bell } from './waiting.js';

/** A frame begins with these, as little-endian doubles. A part's bytes follow, or the numbers of the wanted parts. */
const HEADER = ['version', 'kind', 'zone', 'epoch', 'sent', 'durable', 'step', 'part', 'parts'] as const;
const HEADER_BYTES = 8 * HEADER.length;
const KIND = { status: 0, part: 1, want: 2 } as const;
const PART_BYTES = 1 << 18;
/** So that a repair never floods a server that has just dropped a slow reader. */
const MAX_WANTED_PARTS = 32;

type Header = Record<(typeof HEADER)[number], number>;

interface Peer {
  readonly zone: number;
  epoch: number;
  /** It has made its packets for the steps before this one. */
  sent: number;
  /** It has logged the steps before this one, so it will never ask for them. */
  durable: number;
  /** By step. */
  readonly outgoing: Map<number, Uint8Array>;
  readonly incoming: Map<number, { readonly parts: (Uint8Array | undefined)[]; missing: number }>;
  asked?: { readonly step: number; readonly atMs: number };
}

interface LinkOptions {
  readonly bus: Bus;
  readonly charter: Charter;
  readonly lease: Lease;
  readonly retryMs: number;
  readonly signal: AbortSignal;
  /** The first step that this zone has not logged. */
  durable(): number;
}

/**
 * Carries one packet a step between each pair of zones, over a bus that may drop. Every frame says how far its sender has
 * come, so a receiver knows what it has missed, and asks. A packet is kept until its receiver has logged it.
 */
export class Link {
  private readonly options: LinkOptions;
  private readonly peers: readonly Peer[];
  private readonly bell = new Bell();
  private sent = 0;
  private hasSent = false;
  /** Packets of earlier steps are of no more use. */
  private wanted: number;

  constructor(options: LinkOptions) {
    const { bus, charter, lease, retryMs, signal } = (this.options = options);
    this.wanted = options.durable();
    this.peers = [...charter.areas.keys()]
      .filter((zone) => zone !== lease.zone)
      .map((zone) => ({ zone, epoch: 0, sent: 0, durable: 0, outgoing: new Map(), incoming: new Map() }));
    if (this.peers.length === 0) return;
    const stops = [lease.zone, 'status'].map((topic) =>
      bus.subscribe(subjectOf(charter, topic), (bytes) => this.hear(bytes)),
    );
    const timer = setInterval(() => {
      // Packets say as much as a status does, so only a zone that has sent none lately needs one.
      if (!this.hasSent) this.announce();
      this.hasSent = false;
    }, retryMs);
    signal.addEventListener('abort', () => [...stops, () => clearInterval(timer)].forEach((stop) => stop()));
  }

  /** Every other zone has logged the steps before this one. */
  get othersDurable(): number {
    return Math.min(...this.peers.map(({ durable }) => durable));
  }

  announce(): void {
    this.publish('status', { kind: KIND.status });
  }

  /** `packets` is by zone. A zone that replays its log only keeps them, for whoever asks. */
  send(step: number, packets: readonly Uint8Array[], isReplay: boolean): void {
    for (const peer of this.peers.filter(({ durable }) => durable <= step)) {
      peer.outgoing.set(step, packets[peer.zone]!);
      if (!isReplay) this.sendParts(peer, step);
    }
    this.sent = step + 1;
    this.hasSent ||= !isReplay;
  }

  /** The packet of each of these zones, by zone. `onWait` hears whose are missing, each time that it looks. */
  async receive(
    step: number,
    from: (zone: number) => boolean,
    onWait: (zones: number[]) => void,
  ): Promise<Uint8Array[]> {
    const { retryMs, signal, charter } = this.options;
    const senders = this.peers.filter(({ zone }) => from(zone));
    for (;;) {
      const late = senders.filter(({ incoming }) => incoming.get(step)?.missing !== 0);
      if (late.length === 0) break;
      for (const peer of late) if (peer.sent > step) this.ask(peer, step);
      onWait(late.map(({ zone }) => zone));
      await this.bell.wait(retryMs, signal);
    }
    const packets = charter.areas.map((): Uint8Array => new Uint8Array());
    for (const { zone, incoming } of senders) packets[zone] = concatenate(incoming.get(step)!.parts as Uint8Array[]);
    this.wanted = step + 1;
    for (const { incoming } of this.peers) for (const old of incoming.keys()) if (old <= step) incoming.delete(old);
    return packets;
  }

  private ask(peer: Peer, step: number): void {
    const atMs = performance.now();
    if (peer.asked?.step === step && atMs - peer.asked.atMs < this.options.retryMs) return;
    peer.asked = { step, atMs };
    const parts = peer.incoming.get(step)?.parts ?? [undefined];
    const wanted = [...parts.keys()].filter((part) => !parts[part]).slice(0, MAX_WANTED_PARTS);
    // One who has nothing yet cannot know how many parts there are.
    const asked = peer.incoming.has(step) ? wanted : [...Array(MAX_WANTED_PARTS).keys()];
    this.publish(peer.zone, { kind: KIND.want, step }, new Uint8Array(Uint32Array.from(asked).buffer));
  }

  private sendParts({ zone, outgoing }: Peer, step: number, wanted?: Iterable<number>): void {
    const packet = outgoing.get(step);
    if (!packet) return;
    const parts = Math.max(1, Math.ceil(packet.length / PART_BYTES));
    for (const part of wanted ?? Array(parts).keys())
      if (part < parts)
        this.publish(
          zone,
          { kind: KIND.part, step, part, parts },
          packet.subarray(part * PART_BYTES, (part + 1) * PART_BYTES),
        );
  }

  private publish(topic: string | number, fields: Partial<Header>, body: Uint8Array = new Uint8Array()): void {
    const { bus, charter, lease, durable, signal } = this.options;
    if (signal.aborted) return;
    const own = { version: CLUSTER_VERSION, zone: lease.zone, epoch: lease.epoch, sent: this.sent, durable: durable() };
    const header: Partial<Header> = { ...own, ...fields };
    const frame = new Uint8Array(HEADER_BYTES + body.length);
    new Float64Array(frame.buffer, 0, HEADER.length).set(HEADER.map((name) => header[name] ?? 0));
    frame.set(body, HEADER_BYTES);
    bus.publish(subjectOf(charter, topic), frame);
  }

  private hear(frame: Uint8Array): void {
    if (frame.length < HEADER_BYTES) return;
    const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
    const header = Object.fromEntries(HEADER.map((name, i) => [name, view.getFloat64(8 * i, true)])) as Header;
    const { version, kind, zone, epoch, sent, durable, step, part, parts } = header;
    const peer = this.peers.find((each) => each.zone === zone);
    if (version !== CLUSTER_VERSION || !peer || !(epoch >= peer.epoch)) return;
    if (epoch > peer.epoch) {
      // A new holder's packets mean the same, but need not be cut the same.
      for (const [old, { missing }] of peer.incoming) if (missing > 0) peer.incoming.delete(old);
      Object.assign(peer, { epoch, sent: 0 });
    }
    peer.sent = Math.max(peer.sent, sent);
    peer.durable = Math.max(peer.durable, durable);
    for (const old of peer.outgoing.keys()) if (old < peer.durable) peer.outgoing.delete(old);
    const body = frame.subarray(HEADER_BYTES);
    if (kind === KIND.want)
      this.sendParts(peer, step, new Uint32Array(new Uint8Array(body).buffer, 0, body.length >> 2));
    if (kind === KIND.part && step >= this.wanted && part < parts) {
      const packet = peer.incoming.get(step) ?? {
        parts: Array.from({ length: parts }, () => undefined),
        missing: parts,
      };
      peer.incoming.set(step, packet);
      if (packet.missing > 0 && !packet.parts[part]) {
        packet.parts[part] = body;
        packet.missing--;
      }
    }
    this.bell.ring();
  }
}
