import { TercioError, type Fault } from '@tercio/core';
import type { TimelineEvent } from '../events.js';
import type { Entry, Game, Saved, Stepped } from '../game/game.js';
import { EventLedger } from './event-ledger.js';

export interface RollbackStats {
  readonly rollbacks: number;
  /** Ticks that were undone, in all. Divide by `rollbacks` for the mean depth. */
  readonly undoneTicks: number;
  readonly lastDepth: number;
  readonly maxDepth: number;
}

export const NO_ROLLBACKS: RollbackStats = { rollbacks: 0, undoneTicks: 0, lastDepth: 0, maxDepth: 0 };

export function countRollback({ rollbacks, undoneTicks, maxDepth }: RollbackStats, depth: number): RollbackStats {
  return {
    rollbacks: rollbacks + 1,
    undoneTicks: undoneTicks + depth,
    lastDepth: depth,
    maxDepth: Math.max(maxDepth, depth),
  };
}

/** What a session knows of the commands, and what it does with confirmed ticks. */
interface Script {
  /** The best guess, by sender. An unchanged command must be the same object each time. */
  entriesAt(tick: number): readonly Entry[];
  /** `after` is the state that the tick left. */
  confirmed(entries: readonly Entry[], after: Saved): void;
  report(event: TimelineEvent): void;
}

interface Frame {
  readonly entries: readonly Entry[];
  readonly stepped: Stepped;
  readonly after: Saved;
}

const sameEntries = (a: readonly Entry[], b: readonly Entry[]): boolean =>
  a.length === b.length && a.every((entry, i) => entry === b[i]);

/** A confirmed state and the ticks predicted from it. It runs them again only if their commands turn out otherwise. */
export class Timeline {
  /** The last state that no late command can change. */
  confirmed: Saved;
  /** The local player, whose refusals are reported. */
  player = 0;
  stats = NO_ROLLBACKS;
  private readonly game: Game;
  private readonly script: Script;
  private readonly ledger = new EventLedger();
  private frames: Frame[] = [];
  /** Ticks before this have been reported as confirmed, and are silent if a rejoin runs them again. */
  private reportedTick = 0;

  constructor(game: Game, script: Script) {
    this.game = game;
    this.script = script;
    this.confirmed = game.save();
  }

  get tick(): number {
    return this.confirmed.tick + this.frames.length;
  }

  /**
   * Corrects what was mispredicted, runs on until `targetTick` ticks have run, and confirms those before `finalTick`.
   * Returns the fault if a final tick stopped. A predicted tick that stops is only waited at, since it may never happen.
   */
  run(targetTick: number, finalTick: number): Fault | undefined {
    const start = this.confirmed.tick;
    const wrong = this.frames.findIndex(({ entries }, i) => !sameEntries(entries, this.script.entriesAt(start + i)));
    targetTick = Math.max(targetTick, this.tick);
    if (wrong >= 0) this.rollBack(wrong);
    let fault: Fault | undefined;
    this.confirm(finalTick);
    while (this.tick < targetTick && !(fault = this.step())) this.confirm(finalTick);
    this.ledger.settle(this.confirmed.tick, (event) => this.script.report(event));
    return this.tick < finalTick ? fault : undefined;
  }

  /** Replaces everything with a confirmed state from elsewhere. Throws a `Violation` if it is no state. */
  adopt(bytes: Uint8Array, tick: number, isNewGame: boolean): void {
    this.game.adopt(bytes, tick);
    if (isNewGame) {
      this.reportedTick = 0;
      this.ledger.abandon();
    } else this.ledger.rewind(0);
    this.frames = [];
    this.confirmed = this.game.save();
  }

  private rollBack(kept: number): void {
    this.stats = countRollback(this.stats, this.frames.splice(kept).length);
    this.game.restore(this.frames.at(-1)?.after ?? this.confirmed);
    this.ledger.rewind(this.tick);
  }

  private step(): Fault | undefined {
    const { tick } = this;
    const entries = this.script.entriesAt(tick);
    let stepped: Stepped;
    try {
      stepped = this.game.step(entries);
    } catch (error) {
      if (error instanceof TercioError && error.problem.code === 'fault') return error.problem.fault;
      throw error;
    }
    this.frames.push({ entries, stepped, after: this.game.save() });
    if (tick >= this.reportedTick) this.ledger.add(tick, stepped.happenings);
    return undefined;
  }

  private confirm(finalTick: number): void {
    while (this.frames.length > 0 && this.confirmed.tick < finalTick) {
      const { tick } = this.confirmed;
      const { entries, stepped, after } = this.frames.shift()!;
      this.game.confirm((this.confirmed = after));
      this.script.confirmed(entries, after);
      if (tick < this.reportedTick) continue;
      this.reportedTick = tick + 1;
      const { commands, refusals, faults } = stepped;
      if (commands.length > 0) this.script.report({ kind: 'commands', tick, commands });
      for (const refusal of refusals)
        if (refusal.command.sender === this.player) this.script.report({ kind: 'refused', ...refusal });
      for (const fault of faults) this.script.report({ kind: 'fault', fault });
    }
  }
}
