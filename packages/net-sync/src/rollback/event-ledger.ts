import type { MarkedEvent } from '../events.js';
import type { Happening } from '../game/game.js';

interface Line {
  readonly tick: number;
  readonly happening: Happening;
  /** Absent until it has been reported. */
  id?: number;
}

/** Reports each event once as it first happens, however often its tick is run, and once more when its fate is known. */
export class EventLedger {
  /** The events of the ticks that stand, from the first that `settle` has not seen confirmed. */
  private lines: Line[] = [];
  /** Reported events whose ticks have been undone. Another rollback may bring one back until its tick is confirmed. */
  private orphans: Line[] = [];
  /** Reported events of a game that has been given up. */
  private abandoned: Line[] = [];
  private lastId = 0;

  add(tick: number, happenings: readonly Happening[]): void {
    for (const happening of happenings) this.lines.push({ tick, happening });
  }

  /** Undoes this tick and later ones. */
  rewind(tick: number): void {
    const undone = this.lines.splice(this.lines.findLastIndex((line) => line.tick < tick) + 1);
    this.orphans = [...this.orphans, ...undone.filter(({ id }) => id !== undefined)];
  }

  /** Undoes everything, for a game whose ticks and events have nothing to do with these. */
  abandon(): void {
    this.rewind(0);
    this.abandoned = [...this.abandoned, ...this.orphans.splice(0)];
  }

  /** Call it when the undone ticks have been run again. */
  settle(confirmedTick: number, report: (event: MarkedEvent) => void): void {
    const tell = (status: MarkedEvent['status'], line: Line): void => {
      const { event, rows } = line.happening;
      const first = line.id === undefined;
      report({ kind: 'event', status, first, id: (line.id ??= ++this.lastId), tick: line.tick, event, rows });
    };
    // A hit that a late input moved by a tick is still the hit whose sound has played.
    this.adopt('name');
    this.adopt('timelessName');
    for (const line of this.abandoned.splice(0)) tell('cancelled', line);
    for (const orphan of this.orphans) if (orphan.tick < confirmedTick) tell('cancelled', orphan);
    this.orphans = this.orphans.filter(({ tick }) => tick >= confirmedTick);
    for (const line of this.lines) {
      if (line.tick < confirmedTick) tell('confirmed', line);
      else if (line.id === undefined) tell('predicted', line);
    }
    this.lines = this.lines.filter(({ tick }) => tick >= confirmedTick);
  }

  /** Passes orphans' ids on to unreported events that have the same name. */
  private adopt(by: 'name' | 'timelessName'): void {
    if (this.orphans.length === 0) return;
    const waiting = new Map<string | number, Line[]>();
    for (const orphan of this.orphans.toReversed()) {
      const name = orphan.happening[by];
      if (!waiting.get(name)?.push(orphan)) waiting.set(name, [orphan]);
    }
    for (const line of this.lines) {
      const orphan = line.id === undefined ? waiting.get(line.happening[by])?.pop() : undefined;
      if (orphan) [line.id, orphan.id] = [orphan.id, undefined];
    }
    this.orphans = this.orphans.filter(({ id }) => id !== undefined);
  }
}
