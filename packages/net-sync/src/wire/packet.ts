import { MAX_MESSAGE_BYTES } from '@tercio/core/network';
import { ByteReader, ByteWriter, Violation } from './bytes.js';

/** Every version's packets start with the mark and the version, so any two can tell that they differ. */
export const PROTOCOL_VERSION = 1;
const MARK = 0x54;

/** The most that one `data` or `loose` frame carries. */
export const MAX_PAYLOAD_BYTES = 1150;
export const MAX_ACK_RANGES = 32;
const MAX_CLOSE_CHARACTERS = 300;

/** Two ordered streams, so that a snapshot on its way does not hold up commands. */
export const LANES = ['main', 'bulk'] as const;
export type Lane = (typeof LANES)[number];

/** In the order of their codes. */
export const CLOSE_REASONS = [
  'left',
  'reset',
  'timeout',
  'slow',
  'version',
  'fingerprint',
  'settings',
  'full',
  'denied',
  'replaced',
  'expelled',
  'malformed',
  'oversized',
  'flood',
  'fault',
] as const;
export type CloseReason = (typeof CLOSE_REASONS)[number];

export interface Closure {
  readonly reason: CloseReason;
  readonly message: string;
}

export type Range = readonly [start: number, end: number];

export type Frame =
  /** The other end's latest stamp, plus the time for which it was held. */
  | { readonly kind: 'echo'; readonly stampMs: number }
  /** The stream has arrived up to `upTo`, and in `ranges` beyond it. */
  | { readonly kind: 'ack'; readonly lane: Lane; readonly upTo: number; readonly ranges: readonly Range[] }
  | { readonly kind: 'data'; readonly lane: Lane; readonly offset: number; readonly bytes: Uint8Array }
  /** A message that is sent once, and may be lost, repeated or overtaken. */
  | { readonly kind: 'loose'; readonly bytes: Uint8Array }
  | ({ readonly kind: 'close' } & Closure);

const KINDS = ['echo', 'ack', 'data', 'loose', 'close'] as const;

export interface Packet {
  /** Which of the dialler's attempts this belongs to, so that a stray from an earlier one is known. */
  readonly attempt: number;
  /** The sender's clock, modulo 2^16. */
  readonly stampMs: number;
  readonly frames: readonly Frame[];
}

function writeFrame(writer: ByteWriter, frame: Frame): ByteWriter {
  writer.whole(KINDS.indexOf(frame.kind));
  if ('lane' in frame) writer.whole(LANES.indexOf(frame.lane));
  switch (frame.kind) {
    case 'echo':
      return writer.fixed(frame.stampMs, 2);
    case 'ack': {
      let at = frame.upTo;
      writer.whole(at).list(frame.ranges, ([start, end]) => writer.whole(start - at).whole((at = end) - start));
      return writer;
    }
    case 'data':
      return writer.whole(frame.offset).bytes(frame.bytes);
    case 'loose':
      return writer.bytes(frame.bytes);
    case 'close':
      return writer.whole(CLOSE_REASONS.indexOf(frame.reason)).text(frame.message.slice(0, MAX_CLOSE_CHARACTERS));
  }
}

function readFrame(reader: ByteReader): Frame {
  const kind = reader.choice(KINDS);
  switch (kind) {
    case 'echo':
      return { kind, stampMs: reader.fixed(2) };
    case 'ack': {
      const [lane, upTo] = [reader.choice(LANES), reader.whole()];
      let at = upTo;
      const readRange = (): Range => [(at += reader.whole()), (at += reader.whole())];
      return { kind, lane, upTo, ranges: reader.list(readRange, MAX_ACK_RANGES) };
    }
    case 'data':
      return { kind, lane: reader.choice(LANES), offset: reader.whole(), bytes: reader.bytes() };
    case 'loose':
      return { kind, bytes: reader.bytes() };
    case 'close':
      return { kind, reason: reader.choice(CLOSE_REASONS), message: reader.text() };
  }
}

/** Every packet is put together here and then copied, which costs less than growing a writer for each. */
const draft = new ByteWriter();

/** Puts the frames, in order, into as few messages as hold them. They share one buffer. */
export function encodePackets({ attempt, stampMs, frames }: Packet): Uint8Array[] {
  const starts: number[] = [];
  const begin = (at: number): ByteWriter => {
    starts.push((draft.length = at));
    return draft.byte(MARK).byte(PROTOCOL_VERSION).whole(attempt).fixed(stampMs, 2);
  };
  begin(0);
  for (const frame of frames) {
    const { length } = draft;
    if (writeFrame(draft, frame).length - starts.at(-1)! > MAX_MESSAGE_BYTES) writeFrame(begin(length), frame);
  }
  const all = draft.finish();
  return starts.length > 1 ? starts.map((start, i) => all.subarray(start, starts[i + 1])) : [all];
}

/** A packet of another version decodes as that version's number. */
export function decodePacket(bytes: Uint8Array): Packet | number {
  if (bytes.length > MAX_MESSAGE_BYTES)
    throw new Violation(`A packet has ${bytes.length} bytes; the limit is ${MAX_MESSAGE_BYTES}.`, 'oversized');
  const reader = new ByteReader(bytes);
  if (reader.byte() !== MARK) throw new Violation('A message is not a Tercio packet.');
  const version = reader.byte();
  if (version !== PROTOCOL_VERSION) return version;
  const [attempt, stampMs] = [reader.whole(), reader.fixed(2)];
  const frames: Frame[] = [];
  while (reader.left > 0) frames.push(readFrame(reader));
  return { attempt, stampMs, frames };
}

export function versionClosure(theirs: number): Closure {
  const message = `This end speaks protocol version ${PROTOCOL_VERSION} and the other ${theirs}. Use one release of @tercio/net-sync on both.`;
  return { reason: 'version', message };
}
