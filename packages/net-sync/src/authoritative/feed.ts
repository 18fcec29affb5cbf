import { NET_LIMITS } from '../limits.js';
import { Allowance } from '../link/allowance.js';
import type { Link } from '../link/link.js';
import { MAX_PAYLOAD_BYTES } from '../wire/packet.js';
import { layersOf } from './layers.js';
import type { PatchWriter } from './patch-writer.js';
import { Ration } from './ration.js';
import { Sheet, type Shown } from './sheet.js';
import type { ClassLayout } from './sight.js';

/** One patch may use this much of a second's budget. */
const BURST_SECONDS = 0.25;
const MAX_SPARE_SHEETS = 4;

export interface EncodedNote {
  readonly tick: number;
  readonly bytes: Uint8Array;
}

/**
 * The patches on one link. Each is a delta from the last sight that the client acknowledged, so a lost one is never
 * missed. One that fits a packet is sent once; a longer one is sent reliably, since it is of no use in part.
 */
export class Feed {
  private readonly link: Link;
  private readonly layouts: readonly ClassLayout[];
  private readonly writer: PatchWriter;
  private readonly allowance: Allowance;
  private readonly burstBytes: number;
  private readonly ration = new Ration();
  private readonly spares: Sheet[][];
  private acknowledged: Shown;
  private readonly unacknowledged: Shown[] = [];
  /** No patch is sent until this tick has been acknowledged. */
  private awaitedTick = -1;
  /** Oldest first. */
  private readonly notes: EncodedNote[] = [];
  private noteBytes = 0;
  private chargedBytes = 0;

  constructor(link: Link, layouts: readonly ClassLayout[], writer: PatchWriter, bytesPerSecond: number) {
    this.link = link;
    this.layouts = layersOf(layouts);
    this.writer = writer;
    this.burstBytes = Math.max(MAX_PAYLOAD_BYTES, bytesPerSecond * BURST_SECONDS);
    this.allowance = new Allowance(bytesPerSecond / 1000, this.burstBytes);
    this.spares = this.layouts.map(() => []);
    this.acknowledged = writer.nothing;
  }

  /** A sheet of this layer that nothing uses. */
  readonly spareSheet = (table: number): Sheet => this.spares[table]!.pop() ?? new Sheet(this.layouts[table]!);

  acknowledge(tick: number): void {
    const { unacknowledged, notes } = this;
    if (!unacknowledged.some((sent) => sent.tick === tick)) return;
    while (this.acknowledged.tick < tick) {
      this.recycle(this.acknowledged);
      this.acknowledged = unacknowledged.shift()!;
    }
    while (notes.length > 0 && notes[0]!.tick < tick) this.noteBytes -= notes.shift()!.bytes.length;
  }

  /** Notes may fill half of a patch. Past that, the oldest are lost. */
  note(note: EncodedNote): void {
    if (note.bytes.length > this.burstBytes / 2) return;
    this.notes.push(note);
    this.noteBytes += note.bytes.length;
    while (this.noteBytes > this.burstBytes / 2) this.noteBytes -= this.notes.shift()!.bytes.length;
  }

  /** Whether a patch of this tick may go now. Every byte on the link counts against the budget, repeats too. */
  isReady(tick: number, nowMs: number): boolean {
    const { sentBytes } = this.link.stats;
    this.allowance.fill(nowMs).left -= sentBytes - this.chargedBytes;
    this.chargedBytes = sentBytes;
    const isNew = tick > (this.unacknowledged.at(-1) ?? this.acknowledged).tick;
    return isNew && !this.link.isBehind && this.allowance.left > 0 && this.acknowledged.tick >= this.awaitedTick;
  }

  send(whole: Shown, placedSerial: number): void {
    const { acknowledged: base, burstBytes, writer } = this;
    // A server that waits for its disk shows a tick that is already past.
    const notes = this.notes.filter(({ tick }) => tick < whole.tick);
    let shown = whole;
    let bytes = writer.encode(base, whole, placedSerial, notes);
    const isRationed = bytes.length > burstBytes;
    if (isRationed) {
      shown = { tick: whole.tick, sheets: this.layouts.map((_, i) => this.spareSheet(i)) };
      const encode = (mixed: Shown): Uint8Array => writer.encode(base, mixed, placedSerial, notes);
      bytes = this.ration.fit(writer, [base, whole, shown], bytes.length, burstBytes, encode);
      this.recycle(whole);
    }
    // The next part must build on this one. Waiting also bounds the sights that both ends keep.
    const waits = this.unacknowledged.push(shown) >= NET_LIMITS.patchesInFlight || isRationed || base.tick < 0;
    if (waits) this.awaitedTick = whole.tick;
    this.link.send(waits || bytes.length > MAX_PAYLOAD_BYTES ? 'main' : 'loose', bytes);
  }

  private recycle({ sheets }: Shown): void {
    for (let i = 0; i < sheets.length; i++)
      if (!sheets[i]!.deltas && this.spares[i]!.length < MAX_SPARE_SHEETS) this.spares[i]!.push(sheets[i]!);
  }
}
