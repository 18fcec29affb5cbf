import { readSummary } from './slot-reader.js';
import { checkSlotName, slotError, type Store } from './store.js';

export type SaveListing = { readonly slot: string } & (
  | { readonly state: 'saved'; readonly tick: number; readonly fingerprint: string; readonly savedAtMs: number }
  /** Its summary cannot be read. Opening it tells more. */
  | { readonly state: 'damaged' | 'newer' }
);

/** By name. A slot whose first save never finished is left out. */
export async function listSaves(store: Store): Promise<SaveListing[]> {
  const listings: SaveListing[] = [];
  for (const slot of (await store.slots()).sort()) {
    const summary = await readSummary(store, slot);
    if (!summary) continue;
    if ('flaw' in summary) {
      listings.push({ slot, state: summary.flaw === 'newer' ? 'newer' : 'damaged' });
      continue;
    }
    const { tick, fingerprint, savedAtMs } = summary;
    listings.push({ slot, state: 'saved', tick, fingerprint, savedAtMs });
  }
  return listings;
}

/** Copies a save as it is at one moment, even while it is being written. The new name must be free. */
export async function copySave(store: Store, from: string, to: string): Promise<void> {
  const [source, target] = [checkSlotName(from), checkSlotName(to)];
  if (!(await readSummary(store, source))) throw slotError('missing', store, source);
  await store.copy(source, target);
}

/** A writer of the save stops at its next write. */
export async function deleteSave(store: Store, slot: string): Promise<void> {
  if (!(await store.delete(checkSlotName(slot)))) throw slotError('missing', store, slot);
}
