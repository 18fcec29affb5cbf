import { TercioError } from '@tercio/core';
import { why as explain } from '@tercio/core/debug';
import { beforeTick, type MomentFlags } from '../debug/moment.js';
import { Story } from '../debug/story.js';
import { toJson } from '../debug/values.js';
import { openGame } from '../input/game.js';
import { CLI_LIMITS } from '../limits.js';
import { FlagError, located, startOf, type Terminal } from '../report.js';

export interface WhyFlags extends MomentFlags {
  readonly tick?: number;
}

export async function why(
  target: string,
  row: string,
  field: string,
  flags: WhyFlags,
  terminal: Terminal,
): Promise<void> {
  const game = openGame(target, flags, terminal);
  const most = flags.all ? Infinity : CLI_LIMITS.listed;
  await beforeTick(game, flags, flags.tick, terminal, async (played, commands) => {
    // A save holds the program that ran, but not its text. The script may stand in for it only if it means the same.
    const scripted = await played.sibling(game.program);
    try {
      const isSame = scripted.fingerprint === played.fingerprint;
      if (isSame) scripted.restore(played.peek());
      else {
        const message = 'warning: That tick ran under another version of this script, so its lines are not shown.';
        terminal.stderr.write(`${located(startOf(game.file), message)}\n`);
      }
      const world = isSame ? scripted : played;
      const explanation = await explain(world, { row: /^\d+$/.test(row) ? Number(row) : row, field, commands, most });
      const story = new Story(world.program, isSame ? game.sources : new Map(), most);
      terminal.stdout.write(`${flags.json ? toJson(explanation) : story.tell(explanation).join('\n')}\n`);
    } catch (error) {
      if (!(error instanceof TercioError) || error.problem.code !== 'data') throw error;
      throw new FlagError(error.problem.path[0] === 'row' ? row : field, error.message);
    } finally {
      scripted.close();
    }
  });
}
