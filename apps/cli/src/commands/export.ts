import type { Snapshot } from '@tercio/core';
import { readSave, sqlStatements, type ExportOptions } from '@tercio/core/storage';
import { FUNCTIONS, plannedExecutor } from '../composition.js';
import { addressOf, keepApart, STORE_FORMS, withStore } from '../input/store.js';
import { reportRecovery } from '../output/saving.js';
import { writeChunks } from '../output/state-file.js';
import { FlagError, grouped, type Terminal } from '../report.js';

export interface ExportFlags extends ExportOptions {
  readonly slot?: string;
  readonly out?: string;
}

function* scriptOf(snapshot: Snapshot, options: ExportOptions): Generator<string> {
  yield 'BEGIN;\n';
  for (const { sql } of sqlStatements(snapshot, options)) yield `${sql};\n`;
  yield 'COMMIT;\n';
}

export async function exportSave(address: string, flags: ExportFlags, terminal: Terminal): Promise<void> {
  const { slot, out, replace } = flags;
  const destination = addressOf(out ?? '');
  if (out !== undefined && !destination) {
    if (!/\.sql$/i.test(out)) throw new FlagError('--out', `Expected FILE.sql, ${STORE_FORMS}.`);
    keepApart(address, out);
  }
  const executor = await plannedExecutor({});
  const snapshot = await withStore(address, [slot], async (store) => {
    const save = await readSave({ store, slot, executor, functions: FUNCTIONS });
    reportRecovery(terminal, store.name, save.recovery);
    return save.snapshot;
  });
  const report = (name: string) => terminal.stdout.write(`Exported tick ${grouped(snapshot.tick)} to ${name}.\n`);

  if (out === undefined) {
    for (const chunk of scriptOf(snapshot, { replace })) terminal.stdout.write(chunk);
  } else if (destination) {
    // The store is opened only for its name, which has no password, and for the place of its errors.
    await withStore(out, [], async ({ name }) => {
      await destination.database.export(snapshot, destination.target, { replace }).catch((error: Error) => {
        if (error.message.endsWith('already exists.'))
          error.message += ' Nothing was written; --replace drops such tables first.';
        throw error;
      });
      report(name);
    });
  } else {
    await writeChunks(out, scriptOf(snapshot, { replace }));
    report(out);
  }
}
