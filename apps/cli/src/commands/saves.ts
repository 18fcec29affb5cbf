import { copySave, deleteSave, listSaves, type SaveListing } from '@tercio/core/storage';
import { withStore } from '../input/store.js';
import { grouped, type Terminal } from '../report.js';

function describe(save: SaveListing): string {
  if (save.state !== 'saved') return save.state;
  return `tick ${grouped(save.tick)}, saved ${new Date(save.savedAtMs).toISOString().replace(/\.\d+/, '')}`;
}

export function list(address: string, { json }: { readonly json?: boolean }, { stdout }: Terminal): Promise<void> {
  return withStore(address, [], async (store) => {
    const saves = await listSaves(store);
    const width = saves.reduce((most, { slot }) => Math.max(most, slot.length), 0);
    const lines = saves.map((save) => `${save.slot.padEnd(width)}  ${describe(save)}`);
    stdout.write(`${json ? JSON.stringify(saves) : lines.join('\n') || `There are no saves in ${store.name}.`}\n`);
  });
}

export function copy(address: string, from: string, to: string, { stdout }: Terminal): Promise<void> {
  return withStore(address, [from, to], async (store) => {
    await copySave(store, from, to);
    stdout.write(`Copied ${JSON.stringify(from)} to ${JSON.stringify(to)}.\n`);
  });
}

export function remove(address: string, slot: string, { stdout }: Terminal): Promise<void> {
  return withStore(address, [slot], async (store) => {
    await deleteSave(store, slot);
    stdout.write(`Deleted ${JSON.stringify(slot)}.\n`);
  });
}
