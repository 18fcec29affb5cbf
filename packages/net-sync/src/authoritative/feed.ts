import { NET_LIMITS } from '../limits.js';
import { Allowance } from '../link/allowance.js';
import type { Link } from '../link/link.js';
import { MAX_PAYLOAD_BYTES } from '../wire/packet.js';
import { encodeNote, encodePatch, type Note } from './patch.js';
import { Ration } from './ration.js';
import { emptySight, type ClassLayout, type Sight } from './sight.js';

/** One patch may use this much of a second's budget. */
const BURST_SECONDS = 0.25;

/**
 * The patches on one link. Each is a delta from the last sight that the client acknowledged, so a lost one is never
 * missed. One that fits a packet is sent once; a longer one is sent reliably, since it is of no use in part.
 */
export class Feed {
  private readonly link: Link;
  private readonly layouts: readonly ClassLayout[];
  private readonly allowance: Allowance;
  private readonly burstBytes: number;
  private readonly ration = new Ration();
  private acknowledged: Sight;
  private unacknowledged: Sight[] = [];
  /** No patch is sent until this tick has been acknowledged. */
  private awaitedTick = -1;
  private notes: { readonly tick: number; readonly bytes: Uint8Array }[] = [];
  private noteBytes = 0;
  private chargedBytes = 0;

  constructor(link: Link, layouts: readonly ClassLayout[], bytesPerSecond: number) {
    this.link = link;
    this.layouts = layouts;
    this.burstBytes = Math.max(MAX_PAYLOAD_BYTES, bytesPerSecond * BURST_SECONDS);
    this.allowance = new Allowance(bytesPerSecond / 1000, this.burstBytes);
    this.acknowledged = emptySight(layouts);
  }

  acknowledge(tick: number): void {
    const sight = this.unacknowledged.find((sent) => sent.tick === tick);
    if (!sight) return;
    this.acknowledged = sight;
    this.unacknowledged = this.unacknowledged.filter((sent) => sent.tick > tick);
    this.notes = this.notes.filter((note) => note.tick >= tick);
    this.noteBytes = this.notes.reduce((total, { bytes }) => total + bytes.length, 0);
  }

  /** Notes may fill half of a patch. Past that, the oldest are lost. */
  note(note: Note): void {
    const bytes = encodeNote(note);
    if (bytes.length > this.burstBytes / 2) return;
    this.notes.push({ tick: note.tick, bytes });
    this.noteBytes += bytes.length;
    while (this.noteBytes > this.burstBytes / 2) this.noteBytes -= this.notes.shift()!.bytes.length;
  }

  /** Whether a patch of this tick may go now. Every byte on the link counts against the budget, repeats too. */
  isReady(tick: number, nowMs: number): boolean {
    const { sentBytes } = this.link.stats;
    this.allowance.fill(nowMs).left -= sentBytes - this.chargedBytes;
    this.chargedBytes = sentBytes;
    const isNew = tick > (this.unacknowledged.at(-1) ?? this.acknowledged).tick;
    return isNew && this.allowance.left > 0 && this.acknowledged.tick >= this.awaitedTick;
  }

  send(whole: Sight, placedSerial: number): void {
    const { acknowledged: base, burstBytes } = this;
    const notes = this.notes.map(({ bytes }) => bytes);
    const encode = (sight: Sight): Uint8Array => encodePatch(this.layouts, base, sight, placedSerial, notes);
    let patch = { sight: whole, bytes: encode(whole) };
    const isRationed = patch.bytes.length > burstBytes;
    if (isRationed) patch = this.ration.fit(base, whole, patch.bytes.length, burstBytes, encode);
    // The next part must build on this one. Waiting also bounds the sights that both ends keep.
    const waits = this.unacknowledged.push(patch.sight) >= NET_LIMITS.patchesInFlight || isRationed || base.tick < 0;
    if (waits) this.awaitedTick = whole.tick;
    this.link.send(waits || patch.bytes.length > MAX_PAYLOAD_BYTES ? 'main' : 'loose', patch.bytes);
  }
}
