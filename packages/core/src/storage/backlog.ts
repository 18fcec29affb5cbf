import { seal } from './envelope.js';
import type { EncodedInput } from './inputs.js';
import type { Mark } from './records.js';
import type { StoredRecord } from './store.js';

/** A batch takes no more inputs once it is this large. */
const BATCH_BYTES = 1024 * 1024;

interface Batch {
  readonly position: number;
  readonly texts: string[];
  attachment?: Uint8Array;
  bytes: number;
  end: Mark;
  isClosed: boolean;
  record?: StoredRecord;
}

/** Inputs that are not yet durable. All that come while one write is under way go out together in the next. */
export class Backlog {
  bytes = 0;
  private readonly batches: Batch[] = [];

  get isEmpty(): boolean {
    return this.batches.length === 0;
  }

  add({ json, attachment }: EncodedInput, bytes: number, end: Mark): void {
    let batch = this.batches.at(-1);
    if (!batch || batch.isClosed || batch.bytes + bytes > BATCH_BYTES)
      this.batches.push((batch = { position: end.position - 1, texts: [], bytes: 0, end, isClosed: false }));
    batch.texts.push(json);
    batch.attachment = attachment;
    batch.isClosed = attachment !== undefined;
    batch.bytes += bytes;
    batch.end = end;
    this.bytes += bytes;
  }

  /** Makes the next input start a record, so that recovery from a checkpoint taken now finds one at its position. */
  cut(): void {
    const batch = this.batches.at(-1);
    if (batch) batch.isClosed = true;
  }

  /** The oldest batch. It stays the same until `shift`, since an attempt that seemed to fail may have been stored. */
  peek(): { record: StoredRecord; end: Mark } | undefined {
    const batch = this.batches[0];
    if (!batch) return undefined;
    const { position, texts, attachment, end } = batch;
    batch.isClosed = true;
    batch.record ??= {
      kind: 'log',
      position,
      part: 0,
      bytes: seal(`{"position":${position},"inputs":[${texts.splice(0).join()}]}`, attachment),
    };
    return { record: batch.record, end };
  }

  shift(): void {
    this.bytes -= this.batches.shift()!.bytes;
  }

  clear(): void {
    this.batches.length = this.bytes = 0;
  }
}
