import type { Command, Snapshot } from '@tercio/core';
import type { Game } from '../client/state.js';
import { changesBetween } from './files.js';
import { columnsOf } from './frames.js';

/** The battle after so many ticks, and after the edits that were applied then. */
export interface Keyframe {
  readonly snapshot: Snapshot;
  readonly game: Game;
  readonly winner: number | undefined;
}

export interface HistoryLimits {
  /** Past it keyframes thin out, and a seek runs more ticks. The first and the latest always stay. */
  readonly keyframeBytes: number;
  /** Past it the oldest ticks are forgotten. */
  readonly logBytes: number;
}

const HISTORY_LIMITS: HistoryLimits = { keyframeBytes: 256 << 20, logBytes: 64 << 20 };
const KEYFRAME_TICKS = 20;
/** What a keyframe's objects take beside its columns. It also bounds how many there are. */
const KEYFRAME_OVERHEAD_BYTES = 128 << 10;

/** What happened at one tick's edge: edits were applied, and then commands given for the tick that follows. */
export interface Entry {
  readonly edits: Game[];
  readonly commands: Command[];
  bytes: number;
}

const tickOf = ({ snapshot }: Keyframe): number => snapshot.tick;

const bytesOf = ({ snapshot }: Keyframe): number =>
  columnsOf(snapshot).reduce((total, { byteLength }) => total + byteLength, KEYFRAME_OVERHEAD_BYTES);

/** A battle's past, in bounded memory: some of its states, and every input between them. */
export class History {
  /** The furthest tick that the battle has reached. */
  last: number;
  /** By tick, ascending. */
  readonly entries = new Map<number, Entry>();
  private keyframes: Keyframe[];
  private readonly limits: HistoryLimits;
  private logBytes = 0;

  constructor(origin: Keyframe, limits = HISTORY_LIMITS) {
    this.keyframes = [origin];
    this.last = tickOf(origin);
    this.limits = limits;
  }

  get origin(): Keyframe {
    return this.keyframes[0]!;
  }

  get first(): number {
    return tickOf(this.origin);
  }

  get bytes(): number {
    return this.logBytes + this.keyframeBytes;
  }

  get snapshots(): Snapshot[] {
    return this.keyframes.map(({ snapshot }) => snapshot);
  }

  get editTicks(): number[] {
    return [...this.entries].filter(([, { edits }]) => edits.length > 0).map(([tick]) => tick);
  }

  private get keyframeBytes(): number {
    return this.keyframes.reduce((total, keyframe) => total + bytesOf(keyframe), 0);
  }

  commandsAt(tick: number): readonly Command[] {
    return this.entries.get(tick)?.commands ?? [];
  }

  keyframeFor(tick: number): Keyframe {
    return this.keyframes.findLast((keyframe) => tickOf(keyframe) <= tick)!;
  }

  wantsKeyframe(tick: number): boolean {
    return tick - tickOf(this.keyframeFor(tick)) >= KEYFRAME_TICKS;
  }

  addCommand(tick: number, command: Command): void {
    // A key takes eight bytes in memory, and at least two in JSON.
    this.entryAt(tick, 4 * JSON.stringify(command).length).commands.push(command);
  }

  addEdit(tick: number, before: Game, after: Game): void {
    const news = [changesBetween(before.files, after.files), after.program !== before.program && after.program];
    this.entryAt(tick, 2 * JSON.stringify(news).length).edits.push(after);
  }

  /** It replaces one of the same tick. */
  addKeyframe(added: Keyframe): void {
    const now = tickOf(added);
    const others = this.keyframes.filter((keyframe) => tickOf(keyframe) !== now);
    this.keyframes = [...others, added].sort((a, b) => tickOf(a) - tickOf(b));
    while (this.logBytes > this.limits.logBytes && this.first < now) {
      this.keyframes.shift();
      this.dropEntries((tick) => tick < this.first);
    }
    for (let excess = this.keyframeBytes - this.limits.keyframeBytes; excess > 0 && this.keyframes.length > 2;)
      excess -= bytesOf(this.keyframes.splice(this.leastNeeded(now), 1)[0]!);
  }

  /** Forgets all that came after that tick's edge. */
  cut(last: number): void {
    if (last === this.last) return;
    this.last = last;
    this.keyframes = this.keyframes.filter((keyframe) => tickOf(keyframe) <= last);
    this.dropEntries((tick) => tick > last);
  }

  /** Gaps may grow with their distance from the present, so that a short step back stays quick. */
  private leastNeeded(now: number): number {
    const ticks = this.keyframes.map(tickOf);
    const needs = ticks.slice(1, -1).map((tick, i) => (ticks[i + 2]! - ticks[i]!) / (Math.abs(now - tick) + 1));
    return 1 + needs.indexOf(Math.min(...needs));
  }

  private entryAt(tick: number, addedBytes: number): Entry {
    const entry = this.entries.get(tick) ?? { edits: [], commands: [], bytes: 0 };
    this.entries.set(tick, entry);
    entry.bytes += addedBytes;
    this.logBytes += addedBytes;
    return entry;
  }

  private dropEntries(isDropped: (tick: number) => boolean): void {
    for (const [tick, { bytes }] of this.entries) {
      if (!isDropped(tick)) continue;
      this.entries.delete(tick);
      this.logBytes -= bytes;
    }
  }
}
