import { replayWorld } from '@tercio/core/storage';
import { FUNCTIONS } from '../composition.js';
import { executorFor, type ExecutorFlags } from '../executor.js';
import { keepApart, withStore } from '../input/store.js';
import { reportRecovery, warn } from '../output/saving.js';
import { checkStateFile, writeStateFile } from '../output/state-file.js';
import { counted, grouped, type Terminal } from '../report.js';

export interface ReplayFlags extends ExecutorFlags {
  readonly slot?: string;
  readonly until?: number;
  readonly out?: string;
  readonly json?: boolean;
}

export async function replay(address: string, flags: ReplayFlags, terminal: Terminal): Promise<void> {
  const { slot, until, out } = flags;
  if (out !== undefined) keepApart(address, out);
  if (out !== undefined) await checkStateFile(out, []);
  const executor = await executorFor(flags);
  await withStore(address, [slot], async (store) => {
    const { world, recovery } = await replayWorld({ store, slot, executor, functions: FUNCTIONS, untilTick: until });
    try {
      reportRecovery(terminal, store.name, recovery);
      if (until !== undefined && world.tick < until)
        warn(terminal, store.name, `The save ends at tick ${grouped(world.tick)}, before --until.`);
      if (out !== undefined) await writeStateFile(out, world);
      const { checkpointTick: from, ticks, hashes } = recovery;
      const [{ tick, fingerprint }, hash] = [world, world.hash()];
      const lines = [
        `Replayed ${counted(ticks, 'tick')} of ${store.name}, from tick ${grouped(from)} to tick ${grouped(tick)}.`,
        `  Checked  ${counted(hashes, 'hash', 'hashes')}, and none differs`,
        `  Hash     ${hash}`,
        ...(from > 0 ? ['The save keeps no earlier ticks. To keep all, start the game with --record.'] : []),
      ];
      const json = JSON.stringify({ tick, hash, fingerprint, from, ticks, hashes });
      terminal.stdout.write(`${flags.json ? json : lines.join('\n')}\n`);
    } finally {
      world.close();
    }
  });
}
