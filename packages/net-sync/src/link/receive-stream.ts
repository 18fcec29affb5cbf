import { ByteWriter, Violation } from '../wire/bytes.js';
import { MAX_ACK_RANGES, type Range } from '../wire/packet.js';
import { WINDOW_BYTES, type Run } from './send-stream.js';

/** Runs that came before their turn. Any more are dropped unacknowledged, so they come again. */
const MAX_EARLY_RUNS = 512;
const MAX_LENGTH_BYTES = 5;
/** Room for a message is made at once up to this length. Past it, it grows with what arrives, whatever was announced. */
const TRUSTED_BYTES = 16 << 10;

/** The receiving half of a stream: puts runs in order, and cuts them into messages. */
export class ReceiveStream {
  /** How many bytes have arrived, with none missing before them. */
  upTo = 0;
  /** A message that announces more is refused before any of it is kept. */
  maxMessageBytes = 0;
  private readonly early: Run[] = [];
  private length = 0;
  private lengthBytes = 0;
  /** The message being gathered, once its length is known. */
  private body: ByteWriter | undefined;

  /** Returns the messages that this run completes. */
  accept(run: Run): Uint8Array[] {
    const end = run.offset + run.bytes.length;
    if (end > this.upTo + WINDOW_BYTES) throw new Violation('Data came from beyond the window.');
    if (run.offset > this.upTo) {
      this.hold(run);
      return [];
    }
    const messages: Uint8Array[] = [];
    this.take(run, messages);
    while (this.early.length > 0 && this.early[0]!.offset <= this.upTo) this.take(this.early.shift()!, messages);
    return messages;
  }

  ranges(): Range[] {
    const ranges: [number, number][] = [];
    for (const { offset, bytes } of this.early) {
      const last = ranges.at(-1);
      if (last && offset <= last[1]) last[1] = Math.max(last[1], offset + bytes.length);
      else if (ranges.length < MAX_ACK_RANGES) ranges.push([offset, offset + bytes.length]);
      else break;
    }
    return ranges;
  }

  private hold({ offset, bytes }: Run): void {
    const before = this.early.findLastIndex((run) => run.offset <= offset);
    const neighbour = this.early[before];
    if (neighbour && neighbour.offset + neighbour.bytes.length >= offset + bytes.length) return;
    // A copy, since a view would keep alive whatever buffer the transport read the packet into.
    const run = { offset, bytes: new Uint8Array(bytes) };
    if (neighbour?.offset === offset) this.early[before] = run;
    else if (this.early.length < MAX_EARLY_RUNS) this.early.splice(before + 1, 0, run);
  }

  private take({ offset, bytes }: Run, messages: Uint8Array[]): void {
    let at = this.upTo - offset;
    this.upTo = Math.max(this.upTo, offset + bytes.length);
    while (at < bytes.length) {
      if (this.body) this.body.raw(bytes.subarray(at, (at += this.length - this.body.length)));
      else this.readLength(bytes[at++]!);
      if (this.body?.length !== this.length) continue;
      messages.push(this.length > TRUSTED_BYTES ? this.body.finish() : this.body.view());
      this.body = undefined;
      this.length = this.lengthBytes = 0;
    }
  }

  private readLength(byte: number): void {
    this.length += (byte & 127) * 128 ** this.lengthBytes++;
    if (this.lengthBytes > MAX_LENGTH_BYTES) throw new Violation('The length of a message has no end.');
    if (byte >= 128) return;
    if (this.length > this.maxMessageBytes)
      throw new Violation(`A message has ${this.length} bytes; the limit is ${this.maxMessageBytes}.`, 'oversized');
    if (this.length === 0) throw new Violation('A message is empty.');
    this.body = new ByteWriter(Math.min(this.length, TRUSTED_BYTES));
  }
}
