import { plannedExecutor, slowQueryFinder } from '../composition.js';
import { openGame, type GameFlags } from '../input/game.js';
import { counted, located, startOf, type Terminal } from '../report.js';
import { withSession } from '../session.js';

export interface CheckFlags extends GameFlags {
  readonly commands?: string;
}

/** Does all that a run does before its first tick, and warns of what would make the ticks slow. */
export async function check(target: string, flags: CheckFlags, terminal: Terminal): Promise<void> {
  const game = openGame(target, flags, terminal);
  const slow = (await slowQueryFinder())(game.program);
  for (const { message, at = startOf(game.file) } of slow)
    terminal.stderr.write(`${located(at, `warning: ${message}`)}\n`);
  const executor = await plannedExecutor({ threads: 1 });
  const rows = await withSession(game, executor, flags, terminal, (session) => session.describeRows());
  const files = [game.file, game.startFile, game.map?.file, flags.commands].filter((file) => file !== undefined);
  const warnings = slow.length > 0 ? `, but ${counted(slow.length, 'query is', 'queries are')} quadratic` : '';
  terminal.stdout.write(`No errors in ${files.join(', ')}${warnings}. The game starts with ${rows}.\n`);
}
