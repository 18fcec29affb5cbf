import type { Command } from 'commander';
import { exportSave, type ExportFlags } from '../commands/export.js';
import { replay, type ReplayFlags } from '../commands/replay.js';
import * as saves from '../commands/saves.js';
import { STORE_FORMS } from '../input/store.js';
import type { Terminal } from '../report.js';
import { SLOT_HELP, withOutcomeFlags, withPlannerFlags } from './shared.js';
import { wholeNumber } from './values.js';

export function addStoreCommands(tercio: Command, terminal: Terminal): void {
  const storeCommand = (parent: Command, name: string, description: string): Command =>
    parent.command(name).description(description).argument('<store>', STORE_FORMS);

  withOutcomeFlags(withPlannerFlags(storeCommand(tercio, 'replay', 'play a recorded game again and check its hashes')))
    .option('--slot <name>', SLOT_HELP)
    .option('--until <tick>', 'stop before this tick', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action((store: string, flags: ReplayFlags) => replay(store, flags, terminal));

  storeCommand(tercio, 'export', 'write a saved world as ordinary SQL tables')
    .option('--slot <name>', SLOT_HELP)
    .option('--out <target>', `FILE.sql, ${STORE_FORMS}; without it, the SQL is printed`)
    .option('--replace', 'drop tables of the same names first')
    .action((store: string, flags: ExportFlags) => exportSave(store, flags, terminal));

  const slots = tercio.command('saves').description("list, copy and delete a store's saves");
  storeCommand(slots, 'list', 'show each save, with its tick and time')
    .option('--json', 'print a JSON list')
    .action((store: string, flags: { json?: boolean }) => saves.list(store, flags, terminal));
  storeCommand(slots, 'copy', 'copy a save to a new name, even while it runs')
    .arguments('<from> <to>')
    .action((store: string, from: string, to: string) => saves.copy(store, from, to, terminal));
  storeCommand(slots, 'delete', 'delete a save')
    .arguments('<slot>')
    .action((store: string, slot: string) => saves.remove(store, slot, terminal));
}
