// An answer with no bound could be more than a NATS server holds for a reader, and on a bus that loses messages all of its parts
// might never come at one try.
import { PUBSUB_LIMITS } from '../limits.js';
import { bytesOf, type Ledger } from './ledger.js';
import type { Answer, Mark, Run } from './protocol.js';

/** Whether the changes up to a version take no more than this room. */
function fits(runs: readonly Run[], version: number, room: number): boolean {
  for (const [, , changes] of runs)
    for (let i = 0; i < changes.length && changes[i]![0] <= version; i++)
      if ((room -= bytesOf(changes[i]!)) < 0) return false;
  return true;
}

/** The version up to which the changes fit, or else the first one's. */
function lastThatFits(runs: readonly Run[], latest: number, room: number): number {
  if (fits(runs, latest, room)) return latest;
  let low = runs.reduce((least, [, , changes]) => Math.min(least, changes[0]![0]), latest);
  for (let high = latest; high - low > 1;) {
    const middle = Math.floor((low + high) / 2);
    if (fits(runs, middle, room)) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * What one answer takes of the repairs that are `due` and the cells that are wanted whole. A change may have to wait for a whole
 * cell or for an older change, so those go first: otherwise what cannot be applied might fill every answer.
 */
export function portionOf(
  ledger: Ledger,
  due: readonly Run[],
  fresh: readonly Mark[],
): Pick<Answer, 'runs' | 'wholes' | 'rest'> {
  const [runs, wholes, rest]: [Run[], Answer['wholes'][number][], number[]] = [[], [], []];
  let room: number = PUBSUB_LIMITS.answerBytes;
  for (const [cell] of fresh) {
    if (room > 0) {
      const rows = ledger.rowsIn(cell);
      wholes.push([cell, rows]);
      for (const row of rows) room -= bytesOf(row);
    } else rest.push(cell);
  }
  const last = room > 0 ? lastThatFits(due, ledger.version, room) : 0;
  for (const [cell, firstPlace, changes] of due) {
    const end = changes.findIndex(([version]) => version > last);
    if (end !== 0) runs.push([cell, firstPlace, end < 0 ? changes : changes.slice(0, end)]);
    if (end >= 0) rest.push(cell);
  }
  return { runs, wholes, rest };
}
