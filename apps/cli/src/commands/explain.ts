import { measurer, planOf, type OperatorProfile } from '../composition.js';
import { plannerFor } from '../executor.js';
import { listing } from '../explain/listing.js';
import { timings } from '../explain/timings.js';
import { openGame } from '../input/game.js';
import type { Terminal } from '../report.js';
import { withSession } from '../session.js';
import type { PlayFlags } from './run.js';

const PIPE_COLUMNS = 100;

export interface ExplainFlags extends PlayFlags {
  readonly width?: number;
  readonly full?: boolean;
}

export async function explain(target: string, flags: ExplainFlags, terminal: Terminal): Promise<void> {
  const game = openGame(target, flags, terminal);
  const plan = await planOf(game.program);
  const measure = await measurer();
  const profiles: OperatorProfile[][] = [];
  const executor = await plannerFor(flags, (operators) =>
    profiles.push(operators.map((operator) => ({ ...operator }))),
  );
  await withSession(game, executor, flags, terminal, (session) => {
    session.play(flags.ticks);
    const { rows, tickMs } = session;
    const explanation = { file: game.file, rows, tickMs, operators: measure(plan, profiles) };
    const columns = flags.width ?? (terminal.stdout.columns || PIPE_COLUMNS);
    const lines = flags.json
      ? [JSON.stringify(explanation)]
      : [
          ...listing(explanation.operators, game.sources, { columns, full: flags.full ?? false }),
          ...timings(explanation, session.describeRows(), columns),
        ];
    terminal.stdout.write(lines.map((line) => `${line.trimEnd()}\n`).join(''));
  });
}
