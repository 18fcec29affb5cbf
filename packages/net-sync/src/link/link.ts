import type { Address, Transport } from '@tercio/core/network';
import { NET_LIMITS } from '../limits.js';
import { misuse } from '../options.js';
import { Violation } from '../wire/bytes.js';
import { encodePackets, LANES, MAX_PAYLOAD_BYTES } from '../wire/packet.js';
import type { Closure, Frame, Lane, Packet } from '../wire/packet.js';
import { Allowance } from './allowance.js';
import { ReceiveStream } from './receive-stream.js';
import { SendStream } from './send-stream.js';

/** `main` and `bulk` are reliable and ordered. `loose` is neither, and takes at most `MAX_PAYLOAD_BYTES`. */
export type Channel = Lane | 'loose';

export interface Delivery {
  readonly channel: Channel;
  readonly bytes: Uint8Array;
}

export interface LinkStats {
  /** A smoothed round trip, which includes the time for which packets wait to be read. */
  readonly pingMs: number;
  readonly sentBytes: number;
  readonly receivedBytes: number;
  /** Sent reliably, and not yet acknowledged. */
  readonly backlogBytes: number;
}

/** The shortest gap between packets that hold nothing new, however often the caller's loop turns. */
const REPEAT_MS = 12;
const KEEP_ALIVE_MS = 100;
/** On a transport that seldom loses anything, nothing is said twice or for its own sake sooner than this. */
const PATIENT_MS = 1000;
const BURST_PACKETS = 256;
const MAX_LOOSE_MESSAGES = 256;
/** Time in which this end was not running says nothing of the other, so one gap counts for this much at most. */
export const MAX_GAP_MS = 1000;
const MAX_PING_MS = 3000;
const GUESSED_PING_MS = 200;
const STAMP_PERIOD_MS = 1 << 16;
/** A close is never acknowledged, so it is repeated. */
const CLOSE_COPIES = 3;

/** One end of a conversation over a transport that may lose, repeat and reorder. */
export class Link {
  readonly address: Address;
  readonly attempt: number;
  /** How long nothing has arrived, or nothing that waits has been acknowledged, whichever is longer. */
  troubleMs = 0;
  /** The mean deviation of the round trip. */
  jitterMs = 0;
  private readonly transport: Transport;
  private readonly outgoing = { main: new SendStream(), bulk: new SendStream() };
  private readonly incoming = { main: new ReceiveStream(), bulk: new ReceiveStream() };
  private readonly sending = new Allowance(NET_LIMITS.packetsPerSecond / 1000, BURST_PACKETS);
  private readonly receiving = new Allowance(NET_LIMITS.packetsPerSecond / 500, 2 * NET_LIMITS.inboxMessages);
  private loose: Uint8Array[] = [];
  private heard: { stampMs: number; atMs: number } | undefined;
  private sampleMs: number | undefined;
  private smoothedMs: number | undefined;
  private owesAck = false;
  private silentMs = 0;
  private stuckMs = 0;
  private flushedAtMs: number | undefined;
  private sentAtMs = -Infinity;
  private sentBytes = 0;
  private receivedBytes = 0;

  constructor(transport: Transport, address: Address, attempt: number) {
    this.transport = transport;
    this.address = address;
    this.attempt = attempt;
  }

  get pingMs(): number {
    return this.smoothedMs ?? 0;
  }

  get backlogBytes(): number {
    return this.outgoing.main.backlogBytes + this.outgoing.bulk.backlogBytes;
  }

  /** Whether the other end is well overdue with what it has been sent, so that more would only wait behind that. */
  get isBehind(): boolean {
    return this.stuckMs > this.pingMs + PATIENT_MS;
  }

  get stats(): LinkStats {
    const { pingMs, sentBytes, receivedBytes, backlogBytes } = this;
    return { pingMs, sentBytes, receivedBytes, backlogBytes };
  }

  /** Sets the longest message that the other end may begin on a lane. At first it may send none. */
  allow(lane: Lane, maxMessageBytes: number): void {
    this.incoming[lane].maxMessageBytes = maxMessageBytes;
  }

  /** Queues a message, which must not be empty or change afterwards, for the next `flush`. */
  send(channel: Channel, bytes: Uint8Array): void {
    if (channel !== 'loose') this.outgoing[channel].write(bytes);
    else if (bytes.length > MAX_PAYLOAD_BYTES)
      misuse(`A loose message holds at most ${MAX_PAYLOAD_BYTES} bytes, but got ${bytes.length}.`);
    else if (this.loose.length < MAX_LOOSE_MESSAGES) this.loose.push(bytes);
  }

  /** Takes in a packet of this attempt, which took `size` bytes. Throws a `Violation` if the other end broke a rule. */
  accept({ stampMs, frames }: Packet, size: number, nowMs: number): Delivery[] {
    if (--this.receiving.fill(nowMs).left < 0)
      throw new Violation(`More than ${2 * NET_LIMITS.packetsPerSecond} packets came in a second.`, 'flood');
    this.receivedBytes += size;
    this.silentMs = 0;
    this.heard = { stampMs, atMs: nowMs };
    const deliveries: Delivery[] = [];
    const acknowledged = new Set<Lane>();
    for (const frame of frames) {
      if (frame.kind === 'echo') this.sampleMs = (Math.floor(nowMs) - frame.stampMs) & (STAMP_PERIOD_MS - 1);
      else if (frame.kind === 'loose') deliveries.push({ channel: 'loose', bytes: frame.bytes });
      else if (frame.kind === 'data') {
        this.owesAck = true;
        for (const bytes of this.incoming[frame.lane].accept(frame)) deliveries.push({ channel: frame.lane, bytes });
      } else if (frame.kind === 'ack') {
        // Each costs a pass over everything in flight.
        if (acknowledged.has(frame.lane)) throw new Violation('A packet acknowledges one lane twice.');
        acknowledged.add(frame.lane);
        const stream = this.outgoing[frame.lane];
        if (frame.upTo > stream.acknowledged) this.stuckMs = 0;
        stream.acknowledge(frame.upTo, frame.ranges);
      }
    }
    return deliveries;
  }

  /** Sends what is due. Call it once in each turn of the loop. */
  flush(nowMs: number): void {
    this.keepTime(nowMs);
    const { main, bulk } = this.outgoing;
    const hasFresh = this.loose.length > 0 || main.hasFresh || bulk.hasFresh;
    const { seldomLoses } = this.transport;
    const idleMs = seldomLoses ? PATIENT_MS : this.backlogBytes > 0 ? REPEAT_MS : KEEP_ALIVE_MS;
    const gapMs = hasFresh ? 0 : this.owesAck ? REPEAT_MS : idleMs;
    if (nowMs - this.sentAtMs < gapMs || this.sending.fill(nowMs).left < 1) return;
    const frames = this.receipts(nowMs);
    let budgetBytes = this.sending.left * MAX_PAYLOAD_BYTES;
    const add = (frame: Frame & { bytes: Uint8Array }): void => {
      budgetBytes -= frame.bytes.length;
      frames.push(frame);
    };
    const resendAfterMs =
      (this.smoothedMs ?? GUESSED_PING_MS) + 4 * this.jitterMs + (seldomLoses ? PATIENT_MS : 4 * REPEAT_MS);
    const addLane = (lane: Lane): void => {
      for (const run of this.outgoing[lane].due(nowMs, resendAfterMs, budgetBytes, seldomLoses))
        add({ kind: 'data', lane, ...run });
    };
    addLane('main');
    for (const bytes of this.loose) if (budgetBytes > 0) add({ kind: 'loose', bytes });
    addLane('bulk');
    this.loose = [];
    this.owesAck = false;
    this.transmit(frames, nowMs);
  }

  /** Why this link should be given up, if it should. */
  failure(timeoutMs: number): Closure | undefined {
    // When the other end falls silent, its acknowledgements are missed a round trip before its packets are.
    if (this.silentMs > (this.stuckMs > timeoutMs ? timeoutMs / 2 : timeoutMs))
      return { reason: 'timeout', message: `Nothing arrived for ${Math.round(this.silentMs)} ms.` };
    if (this.stuckMs > timeoutMs) return { reason: 'slow', message: `Nothing was acknowledged for ${timeoutMs} ms.` };
    if (this.backlogBytes <= NET_LIMITS.backlogBytes) return undefined;
    return { reason: 'slow', message: `More than ${NET_LIMITS.backlogBytes} bytes were left unread.` };
  }

  close(closure: Closure): void {
    sendClose(this.transport, this.address, this.attempt, closure, CLOSE_COPIES);
  }

  private keepTime(nowMs: number): void {
    const gapMs = Math.min(nowMs - (this.flushedAtMs ?? nowMs), MAX_GAP_MS);
    this.flushedAtMs = nowMs;
    this.troubleMs = Math.max(this.silentMs, this.stuckMs);
    this.silentMs += gapMs;
    this.stuckMs = this.backlogBytes > 0 ? this.stuckMs + gapMs : 0;
    // One sample a turn, and none after a pause: packets that lay unread measure the pause.
    if (this.sampleMs !== undefined && this.sampleMs <= MAX_PING_MS && gapMs < MAX_GAP_MS) {
      const smoothedMs = this.smoothedMs ?? this.sampleMs;
      this.jitterMs += (Math.abs(this.sampleMs - smoothedMs) - this.jitterMs) / 16;
      this.smoothedMs = smoothedMs + (this.sampleMs - smoothedMs) / 8;
    }
    this.sampleMs = undefined;
  }

  private receipts(nowMs: number): Frame[] {
    const frames: Frame[] = [];
    if (this.heard) frames.push({ kind: 'echo', stampMs: this.heard.stampMs + Math.floor(nowMs - this.heard.atMs) });
    for (const lane of LANES) {
      const { upTo } = this.incoming[lane];
      const ranges = this.incoming[lane].ranges();
      if (upTo > 0 || ranges.length > 0) frames.push({ kind: 'ack', lane, upTo, ranges });
    }
    return frames;
  }

  private transmit(frames: readonly Frame[], nowMs: number): void {
    this.sentAtMs = nowMs;
    for (const bytes of encodePackets({ attempt: this.attempt, stampMs: Math.floor(nowMs), frames })) {
      this.sending.left--;
      this.sentBytes += bytes.length;
      this.transport.send(this.address, bytes);
    }
  }
}

export function sendClose(transport: Transport, to: Address, attempt: number, closure: Closure, copies = 1): void {
  const [bytes] = encodePackets({ attempt, stampMs: 0, frames: [{ kind: 'close', ...closure }] });
  for (let i = 0; i < copies; i++) transport.send(to, bytes!);
}

export function closureIn({ frames }: Packet): Closure | undefined {
  const frame = frames.find((candidate) => candidate.kind === 'close');
  return frame && { reason: frame.reason, message: frame.message };
}

/** The closure that a `Violation` earns. Any other error is this end's own, and is thrown again. */
export function closureFor(error: unknown): Closure {
  if (error instanceof Violation) return { reason: error.reason, message: error.message };
  throw error;
}
