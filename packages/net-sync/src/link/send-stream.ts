import { ByteWriter, concatenate, Violation } from '../wire/bytes.js';
import { MAX_PAYLOAD_BYTES, type Range } from '../wire/packet.js';

/** How far a sender may run ahead of the first byte that is not acknowledged. */
export const WINDOW_BYTES = 512 << 10;
/** Short pieces, such as a tick's input, ride in every packet until they are acknowledged: a loss then costs no round trip. */
const SHORT_BYTES = 400;
const REPEATED_BYTES = 800;
const MAX_PIECES = 2048;

export interface Run {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

interface Piece extends Run {
  sentAtMs: number;
  sends: number;
  arrived: boolean;
}

/** The sending half of a reliable, ordered stream of messages, each of which is its length and then its bytes. */
export class SendStream {
  /** How many bytes have been acknowledged, with none missing before them. */
  acknowledged = 0;
  private written = 0;
  private cut = 0;
  /** What is not yet cut into pieces. These are the callers' own arrays, so a broadcast is held once. */
  private readonly waiting: Uint8Array[] = [];
  private readonly pieces: Piece[] = [];

  get backlogBytes(): number {
    return this.written - this.acknowledged;
  }

  get hasFresh(): boolean {
    return this.cut < this.written && this.cut - this.acknowledged < WINDOW_BYTES && this.pieces.length < MAX_PIECES;
  }

  write(message: Uint8Array): void {
    const length = new ByteWriter().whole(message.length).finish();
    this.waiting.push(length, message);
    this.written += length.length + message.length;
  }

  acknowledge(upTo: number, ranges: readonly Range[]): void {
    if ((ranges.at(-1)?.[1] ?? upTo) > this.cut) throw new Violation('Bytes that were never sent were acknowledged.');
    this.acknowledged = Math.max(this.acknowledged, upTo);
    const endOf = (piece: Piece): number => piece.offset + piece.bytes.length;
    const firstOpen = this.pieces.findIndex((piece) => endOf(piece) > this.acknowledged);
    this.pieces.splice(0, firstOpen < 0 ? this.pieces.length : firstOpen);
    let range = 0;
    for (const piece of this.pieces) {
      while (range < ranges.length && ranges[range]![1] < endOf(piece)) range++;
      if (range === ranges.length) break;
      if (ranges[range]![0] <= piece.offset) piece.arrived = true;
    }
  }

  /**
   * What to send now, in about `budgetBytes` at most: what is overdue, what is new, and the newest short pieces again. Where
   * little is lost, a long piece that is overdue is most likely waiting for a slow reader, whom copies would slow further.
   */
  due(nowMs: number, resendAfterMs: number, budgetBytes: number, seldomLoses = false): Run[] {
    if (this.backlogBytes === 0) return [];
    const patienceMs = ({ bytes, sends }: Piece): number =>
      resendAfterMs * (seldomLoses && bytes.length > SHORT_BYTES ? 2 ** (sends - 1) : 1);
    const chosen = new Set<Piece>();
    const choose = (piece: Piece): void => {
      piece.sentAtMs = nowMs;
      piece.sends++;
      budgetBytes -= piece.bytes.length;
      chosen.add(piece);
    };
    for (const piece of this.pieces)
      if (budgetBytes > 0 && !piece.arrived && nowMs - piece.sentAtMs >= patienceMs(piece)) choose(piece);
    while (budgetBytes > 0 && this.hasFresh) choose(this.cutPiece());
    for (let i = this.pieces.length - 1, room = seldomLoses ? 0 : REPEATED_BYTES; i >= 0 && room > 0; i--) {
      const piece = this.pieces[i]!;
      if (piece.arrived || piece.bytes.length > SHORT_BYTES) continue;
      room -= piece.bytes.length;
      chosen.add(piece);
    }
    return joinRuns(this.pieces.filter((piece) => chosen.has(piece)));
  }

  private cutPiece(): Piece {
    const parts: Uint8Array[] = [];
    let room = Math.min(MAX_PAYLOAD_BYTES, this.acknowledged + WINDOW_BYTES - this.cut);
    let used = 0;
    while (room > 0 && used < this.waiting.length) {
      const first = this.waiting[used]!;
      parts.push(first.subarray(0, room));
      if (first.length <= room) used++;
      else this.waiting[used] = first.subarray(room);
      room -= first.length;
    }
    this.waiting.splice(0, used);
    const piece = { offset: this.cut, bytes: joined(parts), sentAtMs: 0, sends: 0, arrived: false };
    this.cut += piece.bytes.length;
    this.pieces.push(piece);
    return piece;
  }
}

const joined = (parts: readonly Uint8Array[]): Uint8Array => (parts.length > 1 ? concatenate(parts) : parts[0]!);

function joinRuns(pieces: readonly Run[]): Run[] {
  const runs: { offset: number; length: number; parts: Uint8Array[] }[] = [];
  for (const { offset, bytes } of pieces) {
    const last = runs.at(-1);
    if (last && last.offset + last.length === offset && last.length + bytes.length <= MAX_PAYLOAD_BYTES) {
      last.parts.push(bytes);
      last.length += bytes.length;
    } else runs.push({ offset, length: bytes.length, parts: [bytes] });
  }
  return runs.map(({ offset, parts }) => ({ offset, bytes: joined(parts) }));
}
