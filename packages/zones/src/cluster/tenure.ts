import type { Command, FaultPolicy, Program, Snapshot } from '@tercio/core';
import type { Bus, ZoneDoor } from '@tercio/core/network';
import { openDoor } from '../players/door.js';
import type { Positions } from '../settings.js';
import { faultOf } from '../tick/shard.js';
import { LEAD, type ZoneMap } from '../zone-map.js';
import { subjectOf } from './charter.js';
import type { Course, Inputs } from './course.js';
import type { Lease } from './directory.js';
import { Ledger, WINDOW_STEPS, type ClusterTick, type Ending } from './ledger.js';
import { Link } from './link.js';
import { slotOf, type ClusterPlace, type LogEntry, type SavedZone } from './records.js';
import { Desk, Outbox, type Receipt } from './submissions.js';
import { Bell, breathe, type Patience } from './waiting.js';

/** A wait for other zones that is longer than this is told of. */
const STALL_MS = 2000;
/** A paced cluster that falls further behind than this does not catch up. */
const MAX_ARREARS_MS = 250;
const CHECKPOINT_LOG_BYTES = 32 << 20;
const NOTHING = new Uint8Array();

/** A zone that this node runs, for serving clients from. */
export interface LiveZone {
  readonly index: number;
  readonly epoch: number;
  readonly program: Program;
  readonly onFault: FaultPolicy;
  readonly map: ZoneMap;
  readonly positions: Positions;
  /** It aborts when the node stops running the zone. */
  readonly signal: AbortSignal;
  /** It resolves if the cluster runs its last tick, or stops on a fault, while this node has the zone. */
  readonly ended: Promise<void>;
  /** The zone's own rows, and read-only copies of the others that it holds. Call it, and use it, only within `onTick`. */
  peek(): Snapshot;
  /** The listener hears each tick of the whole world that this node runs, but for those that it replays. */
  onTick(listener: (tick: ClusterTick) => void): () => void;
  /** Runs a command once. It resolves when that is durable. If it rejects, the command may still run. */
  submit(sender: number, name: string, args: Command['args']): Promise<Receipt>;
  /** For a gateway. `ownerField` is the int field that says whose a row is. */
  door(ownerField?: string): ZoneDoor;
}

export type ZoneEvent =
  | { readonly kind: 'resumed'; readonly tick: number; readonly replayedTicks: number }
  | { readonly kind: 'stalled'; readonly tick: number; readonly waitingFor: readonly number[] }
  | { readonly kind: 'checkpoint'; readonly tick: number }
  | ({ readonly kind: 'ended' } & Ending);

interface TenureOptions extends ClusterPlace, Patience {
  readonly bus: Bus;
  readonly lease: Lease;
  readonly writer: string;
  readonly checkpointEveryTicks: number;
  readonly checkpointEveryMs: number;
  onZone?(zone: LiveZone): void;
  onEvent(event: ZoneEvent): void;
}

/** One node's time in charge of one zone: it plays the log, and goes on from there until the signal aborts. */
export class Tenure implements Inputs {
  readonly ledger: Ledger;
  private readonly options: TenureOptions;
  private readonly course: Course;
  private readonly saved: Pick<SavedZone, 'step' | 'tick'> & { readonly log: (LogEntry | undefined)[] };
  private readonly logEnd: number;
  private readonly isLead: boolean;
  private readonly link: Link;
  private readonly desk: Desk;
  private readonly outbox: Outbox;
  private readonly listeners = new Set<(tick: ClusterTick) => void>();
  private readonly doorbell = new Bell();
  private onEnded: (() => void) | undefined;
  private lastEntry: LogEntry | undefined;
  private sinceCheckpoint = { ticks: 0, bytes: 0 };
  /** Ticks that are over. The shard's own count moves on before a tick's last step. */
  private tick: number;
  private dueMs = 0;

  constructor(course: Course, saved: SavedZone, options: TenureOptions) {
    const { bus, lease, signal } = (this.options = options);
    const { charter } = (this.course = course);
    course.restore(saved, lease.zone);
    course.busyMs = 0;
    this.saved = { step: saved.step, tick: saved.tick, log: [...saved.log] };
    this.tick = saved.tick;
    this.logEnd = saved.step + saved.log.length;
    this.isLead = lease.zone === LEAD;
    this.desk = new Desk(saved);
    this.outbox = new Outbox(bus, charter);
    this.ledger = new Ledger({
      ...options,
      slot: slotOf(options, lease.zone),
      durable: this.logEnd,
      othersDurable: () => this.link.othersDurable,
      onWritten: ({ hasBulletin, checkpoint }) => {
        if (hasBulletin) bus.publish(subjectOf(charter, 'bulletin'), NOTHING);
        if (checkpoint) options.onEvent({ kind: 'checkpoint', tick: checkpoint.tick });
      },
    });
    this.link = new Link({ ...options, charter, durable: () => this.ledger.durable });
    signal.addEventListener('abort', () => this.outbox.close(signal.reason));
  }

  /** It resolves when the cluster has ended. The zone must still answer the others. */
  async play(): Promise<void> {
    const { course, ledger, options } = this;
    let isLive = false;
    let ending: Ending | undefined;
    while (!ending && this.tick < (course.charter.untilTick ?? Infinity)) {
      if (!isLive && course.step >= this.logEnd) isLive = this.goLive();
      try {
        this.conclude(await course.tick(this));
      } catch (error) {
        if (!faultOf(error)) throw error;
        ending = { tick: this.tick, fault: faultOf(error) };
      }
    }
    if (!ending && this.tick > this.saved.tick) this.checkpoint();
    ending ??= { tick: this.tick };
    if (this.isLead) ledger.end(ending);
    await ledger.reach();
    this.link.announce();
    options.onEvent({ kind: 'ended', ...ending });
    this.onEnded?.();
  }

  async orders(step: number): Promise<Uint8Array> {
    const { link, ledger, course } = this;
    const logged = await this.admit(step);
    if (!this.isLead)
      return (logged ?? this.log(await link.receive(step, (zone) => zone === LEAD, this.stallWatch())))[LEAD]!;
    let orders = logged?.[LEAD];
    if (!orders) {
      // The last lead may have run these steps without logging them, which it did only if they had no commands.
      const isSilent = step < this.logEnd + WINDOW_STEPS;
      await this.pace(isSilent);
      orders = isSilent ? NOTHING : this.desk.take();
      this.log([orders]);
      if (orders.length > 0) await ledger.reach();
    }
    link.send(
      step,
      course.charter.areas.map(() => orders),
      logged !== undefined,
    );
    await breathe();
    return orders;
  }

  async trade(step: number, packets: readonly Uint8Array[]): Promise<readonly Uint8Array[]> {
    const logged = await this.admit(step);
    this.link.send(step, packets, logged !== undefined);
    // The packets must leave before this zone turns to its next phase, or the others would wait that out.
    await breathe();
    return logged ?? this.log(await this.link.receive(step, () => true, this.stallWatch()));
  }

  /** What the log has for a step. If nothing, it waits until the step is within the window. */
  private async admit(step: number): Promise<readonly Uint8Array[] | undefined> {
    this.options.signal.throwIfAborted();
    const { log, step: first } = this.saved;
    if (step >= this.logEnd) return void (await this.ledger.reach(step + 1 - WINDOW_STEPS));
    const { packets } = log[step - first]!;
    log[step - first] = undefined;
    return packets;
  }

  private log(packets: readonly Uint8Array[]): readonly Uint8Array[] {
    for (const { length } of packets) this.sinceCheckpoint.bytes += length;
    this.ledger.append((this.lastEntry = { packets, tick: this.tick }));
    return packets;
  }

  private stallWatch(): (zones: number[]) => void {
    let tellAtMs = performance.now() + STALL_MS;
    return (waitingFor) => {
      if (performance.now() < tellAtMs) return;
      tellAtMs = Infinity;
      this.options.onEvent({ kind: 'stalled', tick: this.tick, waitingFor });
    };
  }

  /** Waits for the tick's time. Silent ticks are hurried through if commands are waiting behind them. */
  private async pace(isSilent: boolean): Promise<void> {
    const { isPaced, program } = this.course.charter;
    if (!isPaced) return;
    while (performance.now() < this.dueMs && (!isSilent || this.desk.isEmpty))
      await this.doorbell.wait(this.dueMs - performance.now(), this.options.signal);
    const nowMs = performance.now();
    this.dueMs = (nowMs - this.dueMs > MAX_ARREARS_MS ? nowMs : Math.min(this.dueMs, nowMs)) + 1000 / program.tickrate;
  }

  private goLive(): true {
    const { course, options, desk, listeners, outbox } = this;
    const { bus, lease, signal } = options;
    if (this.isLead) {
      const stop = bus.subscribe(
        subjectOf(course.charter, 'commands'),
        (bytes) => (desk.hear(bytes), this.doorbell.ring()),
      );
      signal.addEventListener('abort', stop);
    }
    this.link.announce();
    options.onEvent({ kind: 'resumed', tick: this.tick, replayedTicks: this.tick - this.saved.tick });
    const onTick: LiveZone['onTick'] = (listener) => (listeners.add(listener), () => void listeners.delete(listener));
    options.onZone?.({
      index: lease.zone,
      epoch: lease.epoch,
      program: course.charter.program,
      onFault: course.charter.onFault,
      ended: new Promise((resolve) => (this.onEnded = resolve)),
      map: course.map,
      positions: course.shard.plan.positions,
      signal,
      peek: () => course.shard.peek(),
      onTick,
      submit: (...command) => outbox.submit(...command),
      door: (ownerField = 'player') => openDoor({ course, outbox, bus, zone: lease.zone, signal, onTick }, ownerField),
    });
    return true;
  }

  private conclude(tick: ClusterTick): void {
    const { course, options, sinceCheckpoint } = this;
    this.tick++;
    if (this.lastEntry) this.lastEntry.tick = this.tick;
    if (this.isLead) {
      this.desk.note(tick);
      this.ledger.report(tick);
    }
    this.outbox.settle(tick);
    for (const listener of this.listeners) listener(tick);
    const isDue =
      ++sinceCheckpoint.ticks >= options.checkpointEveryTicks ||
      course.busyMs >= options.checkpointEveryMs ||
      sinceCheckpoint.bytes >= CHECKPOINT_LOG_BYTES;
    if (isDue && !this.ledger.hasCheckpointWaiting && this.tick !== course.charter.untilTick) this.checkpoint();
  }

  private checkpoint(): void {
    const { course, tick } = this;
    const checkpoint = {
      id: course.charter.id,
      step: course.step,
      tick,
      served: this.desk.record,
      players: course.roll.saved,
    };
    this.ledger.checkpoint(checkpoint, course.shard.peek());
    this.sinceCheckpoint = { ticks: 0, bytes: 0 };
    course.busyMs = 0;
  }
}
