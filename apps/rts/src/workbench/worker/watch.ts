import type { DataRecord, World } from '@tercio/core';
import { why } from '@tercio/core/debug';
import type { Hook, Moment } from '../../worker/api.js';

/** The most values of one effect, fields read, and effects read that an explanation lists. */
const MOST = 40;
const REMOVE = 'remove';

export interface Sighting {
  readonly tick: number;
  /** Absent if the row is not there. */
  readonly fields?: DataRecord;
  /** By field, and `remove`: the last tick in which it was seen to change. */
  readonly changedAt: ReadonlyMap<string, number>;
}

interface Watched {
  readonly className: string;
  readonly key: number;
  /** Tells one battle from the next. */
  readonly seed: number | undefined;
  tick: number;
  fields: DataRecord | undefined;
  changedAt: Map<string, number>;
  /** Whether `changedAt` covers the tick before `tick`. */
  knowsLast: boolean;
}

function fieldsOf(world: World, { className, key }: Pick<Watched, 'className' | 'key'>): DataRecord | undefined {
  const definition = world.program.classes.find(({ name }) => name === className);
  return definition?.global ? world.global(className) : definition && world.row(className, key);
}

/** Follows one row, and explains its changes. */
export class Watch {
  private readonly hook: Hook;
  private watched: Watched | undefined;

  constructor(hook: Hook) {
    this.hook = hook;
    hook.onTick(({ tick }) => {
      const { watched } = this;
      if (watched?.tick === tick) this.advance(watched, watched.fields);
    });
  }

  async row(className: string, key: number): Promise<Sighting> {
    const { world, state } = this.hook;
    const { tick } = world;
    const { seed } = state.game!.options;
    const old = this.watched;
    const isSame = old?.className === className && old.key === key && old.seed === seed;
    if (!isSame || old.tick !== tick) {
      // After a jump back, what was seen earlier may still be the last change. After a jump on, there may be a later one.
      const kept = isSame && old.tick > tick ? [...old.changedAt] : [];
      const changedAt = new Map(kept.filter(([, at]) => at < tick));
      this.watched = { className, key, seed, tick, fields: undefined, changedAt, knowsLast: false };
    }
    const watched = this.watched!;
    watched.fields = fieldsOf(world, watched);
    if (!watched.knowsLast && state.paused) await this.lookBack(watched);
    return { tick, fields: watched.fields, changedAt: watched.changedAt };
  }

  /**
   * Looks back for the latest kept state in which the field had another value, and replays from there. So it misses a
   * change that was undone before the next kept state.
   */
  async lastChange(className: string, key: number, field: string): Promise<number | undefined> {
    const { hook } = this;
    const valueIn = (world: World): string | undefined => {
      const fields = fieldsOf(world, { className, key });
      return fields ? JSON.stringify(field === REMOVE || fields[field]) : 'absent';
    };
    const present = valueIn(hook.world);
    let [end, moment]: [number, Moment?] = [hook.world.tick];
    try {
      for (const snapshot of hook.snapshots.filter(({ tick }) => tick < end).reverse()) {
        if (moment?.world.fingerprint === snapshot.fingerprint) moment.world.restore(snapshot);
        else {
          const next = await hook.recall(snapshot.tick);
          moment?.world.close();
          moment = next;
        }
        if (valueIn(moment.world) !== present) break;
        end = snapshot.tick;
      }
      let found: number | undefined;
      while (moment && moment.world.tick < end) {
        const before = valueIn(moment.world);
        await moment.advance();
        // A field that an edit added has not changed.
        if (before !== undefined && before !== valueIn(moment.world)) found = moment.world.tick - 1;
      }
      return found;
    } finally {
      moment?.world.close();
    }
  }

  async why(row: number | string, field: string, tick: number) {
    const { program, fingerprint } = this.hook.world;
    const { world, commands } = await this.hook.recall(tick);
    try {
      // The script on show may stand in for the one that ran only if it means the same.
      const hasLines = world.fingerprint === fingerprint;
      if (hasLines && JSON.stringify(world.program) !== JSON.stringify(program)) await world.changeProgram(program);
      const found = await why(world, { row, field, commands, most: MOST });
      return { explanation: found, program: hasLines ? undefined : world.program, most: MOST };
    } finally {
      world.close();
    }
  }

  private async lookBack(watched: Watched): Promise<void> {
    watched.knowsLast = true;
    // The history may begin here.
    const before = await this.hook.recall(watched.tick - 1).catch(() => undefined);
    if (!before) return;
    this.advance(watched, fieldsOf(before.world, watched));
    before.world.close();
  }

  private advance(watched: Watched, before: DataRecord | undefined): void {
    const { world } = this.hook;
    const fields = fieldsOf(world, watched);
    for (const [name, value] of Object.entries(fields ?? {})) {
      const isNewField = before !== undefined && !Object.hasOwn(before, name);
      if (!isNewField && JSON.stringify(value) !== JSON.stringify(before?.[name]))
        watched.changedAt.set(name, world.tick - 1);
    }
    if (before && !fields) watched.changedAt.set(REMOVE, world.tick - 1);
    Object.assign(watched, { tick: world.tick, fields, knowsLast: true });
  }
}
