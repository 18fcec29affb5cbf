import { checksum, CHECKSUM_BYTES } from '../snapshot/hasher.js';

/** The version of every record but a page, which is a binary snapshot. docs/persistence.md gives the layout. */
export const SAVE_VERSION = 1;

/** 0x89 and "TRC", as a little-endian word. */
const MAGIC = 0x43525489;
const HEADER_BYTES = 24;

export interface Contents<Data> {
  readonly data: Data;
  readonly attachment: Uint8Array;
}

/** Why a record cannot be read. `reason` completes a sentence whose subject is the record. */
export interface Flaw {
  readonly flaw: 'newer' | 'torn' | 'damaged';
  readonly reason: string;
}

export const damaged = (reason: string): Flaw => ({ flaw: 'damaged', reason });

export const newer = (what: string, version: number, known: number): Flaw => ({
  flaw: 'newer',
  reason: `has ${what} version ${version}, and this Tercio reads up to ${known}`,
});

const lengthOf = (payloadBytes: number): number => HEADER_BYTES + 8 * Math.ceil(payloadBytes / 8) + CHECKSUM_BYTES;

/** JSON text, and perhaps some bytes, with a version and a checksum. */
export function seal(json: string, attachment: Uint8Array = new Uint8Array()): Uint8Array {
  const text = new TextEncoder().encode(json);
  const bytes = new Uint8Array(lengthOf(text.length + attachment.length));
  new Uint32Array(bytes.buffer).set([MAGIC, SAVE_VERSION, bytes.length, text.length, attachment.length]);
  bytes.set(text, HEADER_BYTES);
  bytes.set(attachment, HEADER_BYTES + text.length);
  new DataView(bytes.buffer).setBigUint64(bytes.length - CHECKSUM_BYTES, checksum(bytes), true);
  return bytes;
}

export function unseal<Data>(given: Uint8Array): Contents<Data> | Flaw {
  if (given.length < HEADER_BYTES) return { flaw: 'torn', reason: `is cut short, at ${given.length} bytes` };
  // A driver's buffer may start anywhere.
  const bytes = new Uint8Array(given);
  const header = new Uint32Array(bytes.buffer, 0, HEADER_BYTES / 4);
  const [magic, version = 0, length = 0, textBytes = 0, attachmentBytes = 0] = header;
  if (magic !== MAGIC) return damaged('is not a Tercio record');
  if (version > SAVE_VERSION) return newer('format', version, SAVE_VERSION);
  // The length is there twice, so that a flipped bit in it is not taken for a write that never finished.
  if (length !== lengthOf(textBytes + attachmentBytes) || bytes.length > length) return damaged('has the wrong length');
  if (bytes.length < length) return { flaw: 'torn', reason: `is cut short, at ${bytes.length} of ${length} bytes` };
  if (checksum(bytes) !== new DataView(bytes.buffer).getBigUint64(length - CHECKSUM_BYTES, true))
    return damaged('does not match its checksum');
  const end = HEADER_BYTES + textBytes;
  const data = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, end))) as Data;
  return { data, attachment: bytes.subarray(end, end + attachmentBytes) };
}
