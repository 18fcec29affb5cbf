import { TercioError, type Command, type WorldOptions } from '@tercio/core';
import { Roll } from '../players/roll.js';
import { planZones } from '../reach/plan.js';
import { Shard } from '../tick/shard.js';
import { ZoneMap } from '../zone-map.js';
import type { Charter } from './charter.js';
import type { ClusterTick } from './ledger.js';
import type { SavedZone } from './records.js';
import { readOrders } from './submissions.js';

export type Plugins = Pick<WorldOptions, 'executor' | 'functions'>;

/** Where a zone's inputs come from: its log, or the other zones. */
export interface Inputs {
  /** A tick's first step: the commands that were submitted for it. */
  orders(step: number): Promise<Uint8Array>;
  /** Each other step. What it gives in the zone's own place is passed over. */
  trade(step: number, packets: readonly Uint8Array[]): Promise<readonly Uint8Array[]>;
}

/** A cluster's game, compiled and ready to become any of its zones. */
export class Course {
  readonly charter: Charter;
  readonly shard: Shard;
  readonly map: ZoneMap;
  roll!: Roll;
  step = 0;
  /** Time spent in the shard, which a replay would spend again. */
  busyMs = 0;
  private zone = 0;
  /** The longest phase of the last tick, and of this one so far. */
  private longestMs: [last: number, present: number] = [0, 0];
  private endedMs = 0;
  private readonly schedule = new Map<number, Command[]>();

  private constructor(charter: Charter, shard: Shard) {
    this.charter = charter;
    this.shard = shard;
    this.map = new ZoneMap(charter.areas, shard.plan.reach);
    for (const command of charter.commands)
      if (!this.schedule.get(command.tick)?.push(command)) this.schedule.set(command.tick, [command]);
  }

  static async create(charter: Charter, { executor, functions }: Plugins): Promise<Course> {
    const { program, settings, onFault, zoneFingerprint } = charter;
    const shard = await Shard.create(planZones(program, settings), { executor, functions, onFault });
    if (shard.fingerprint === zoneFingerprint) return new Course(charter, shard);
    shard.close();
    const message =
      'This cluster was founded with other versions of Tercio or of its function plugins. Every node needs the same.';
    throw new TercioError(message, { code: 'program' });
  }

  /** For how long a phase has lately kept this process from its timers and sockets. */
  get longestPhaseMs(): number {
    return Math.max(...this.longestMs);
  }

  restore({ snapshot, step, players }: SavedZone, zone: number): void {
    this.roll = new Roll(this.charter.program, players);
    this.shard.restore(snapshot, this.map, zone);
    [this.step, this.zone, this.endedMs] = [step, zone, performance.now()];
  }

  async tick(inputs: Inputs): Promise<ClusterTick> {
    const [commands, passed]: [Command[], Command[]] = [[], []];
    for (const command of readOrders(await inputs.orders(this.step++)))
      (this.roll.admits(command, this.shard.tick) ? commands : passed).push(command);
    const beganMs = this.charter.isPaced ? performance.now() : this.endedMs;
    const work = this.shard.step([...(this.schedule.get(this.shard.tick) ?? []), ...commands], !this.roll.isEmpty);
    try {
      for (let given: readonly Uint8Array[] = []; ;) {
        const resumedMs = performance.now();
        const next = work.next(given);
        const nowMs = performance.now();
        this.busyMs += nowMs - resumedMs;
        this.longestMs[1] = Math.max(this.longestMs[1], nowMs - resumedMs);
        if (next.done) {
          [this.longestMs, this.endedMs] = [[this.longestMs[1], 0], nowMs];
          this.roll.note(next.value);
          return { ...next.value, commands, passed, tickMs: nowMs - beganMs };
        }
        given = (await inputs.trade(this.step++, next.value)).with(this.zone, next.value[this.zone]!);
      }
    } finally {
      // It ends a tick that was left open.
      work.return(undefined as never);
    }
  }
}
