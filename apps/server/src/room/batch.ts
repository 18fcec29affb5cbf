/*
 * The packets of many connections, as one message between a room and the main process. Each is a 32-bit connection, a
 * 16-bit length and the bytes. A length of 0 closes the connection.
 */
const HEADER_BYTES = 6;
const FIRST_BYTES = 1 << 16;

export class Batch {
  private buffer = Buffer.allocUnsafe(FIRST_BYTES);
  private length = 0;

  get isEmpty(): boolean {
    return this.length === 0;
  }

  add(connection: number, bytes?: Uint8Array): void {
    const end = this.length + HEADER_BYTES + (bytes?.length ?? 0);
    if (end > this.buffer.length) this.buffer = Buffer.concat([this.buffer], 2 * end);
    this.buffer.writeUInt32LE(connection, this.length);
    this.buffer.writeUInt16LE(bytes?.length ?? 0, this.length + 4);
    if (bytes) this.buffer.set(bytes, this.length + HEADER_BYTES);
    this.length = end;
  }

  take(): Uint8Array {
    const batch = new Uint8Array(this.buffer.subarray(0, this.length));
    this.length = 0;
    return batch;
  }
}

export function readBatch(batch: Uint8Array, visit: (connection: number, bytes: Uint8Array | undefined) => void): void {
  const view = new DataView(batch.buffer, batch.byteOffset, batch.length);
  for (let at = 0; at < batch.length;) {
    const [connection, length] = [view.getUint32(at, true), view.getUint16(at + 4, true)];
    at += HEADER_BYTES + length;
    visit(connection, length > 0 ? batch.subarray(at - length, at) : undefined);
  }
}
