import type { Mode } from '../frame/section.js';
import type { ContenderName } from './contenders.js';
import type { Cell, Heat } from './heat.js';

/** A shared machine's speed drifts over seconds, by more than the margins that targets allow. */
const ROUNDS = { quick: 1, full: 5, long: 5 };

/** A failure is never hidden by a round that passed. */
function better(a: Cell, b: Cell): Cell {
  if (a.status === 'failed' || b.status === 'skipped') return a;
  if (b.status === 'failed' || a.status === 'skipped') return b;
  return b.medianMs < a.medianMs ? b : a;
}

/** Runs a heat several times, and keeps each contender's trial with the least median. */
export async function bestOfRounds(mode: Mode, runRound: (round: number) => Promise<Heat>): Promise<Heat> {
  const first = await runRound(0);
  const cells = { ...first.cells };
  for (let round = 1; round < ROUNDS[mode]; round++) {
    const later = Object.entries((await runRound(round)).cells) as [ContenderName, Cell][];
    for (const [contender, cell] of later) cells[contender] = better(cells[contender] ?? cell, cell);
  }
  return { ...first, cells };
}
