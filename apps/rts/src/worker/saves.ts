import { sealRecord, unsealRecord, type RecordKind, type Store } from '@tercio/core/storage';
import type { SaveInfo } from '../client/state.js';

export const SAVE_LIMITS = { nameLength: 200, autosaves: 8 } as const;

const keyOf = (kind: RecordKind) => ({ kind, position: 0, part: 0 });

export const newSaveId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/**
 * The saves of one browser. Each has a slot under a random id, with a `summary` record to list it by and a `checkpoint`
 * record that holds the battle. A tab writes only to slots of its own making, so it cannot overwrite another's.
 */
export class Saves {
  private readonly store: Store;
  private readonly locks: LockManager | undefined;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(store: Store, locks: LockManager | undefined) {
    this.store = store;
    this.locks = locks;
  }

  async list(): Promise<SaveInfo[]> {
    const saves = await Promise.all((await this.store.slots()).map((id) => this.describe(id)));
    return saves.filter((save) => save !== undefined).sort((a, b) => b.savedAtMs - a.savedAtMs);
  }

  /** Both records are written in one transaction, so a failure leaves what the slot had. */
  write({ id, ...summary }: SaveInfo, bytes: Uint8Array): Promise<void> {
    const put = [
      { ...keyOf('summary'), bytes: sealRecord(JSON.stringify(summary)) },
      { ...keyOf('checkpoint'), bytes },
    ];
    const written = this.lastWrite
      .then(() => this.store.claim(id, id))
      .then(() => this.store.write(id, { writer: id, base: 0, revision: 1, put, drop: [] }));
    this.lastWrite = written.catch(() => undefined);
    return written;
  }

  async read(id: string): Promise<Uint8Array> {
    const [record] = await this.store.read(id, keyOf('checkpoint'), 1);
    if (!record) throw new Error('That save is no longer there. It may have been deleted in another tab.');
    return record.bytes;
  }

  async delete(id: string): Promise<void> {
    await this.store.delete(id);
  }

  /** Keeps every tab from pruning an autosave, until the returned function is called or this tab is closed. */
  hold(id: string): () => void {
    let release = (): void => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    this.locks?.request(id, () => held).catch(() => undefined);
    return release;
  }

  async pruneAutosaves(): Promise<void> {
    const oldest = (await this.list()).filter(({ isAutosave }) => isAutosave).slice(SAVE_LIMITS.autosaves);
    const { held = [] } = (await this.locks?.query()) ?? {};
    for (const { id } of oldest) if (!held.some(({ name }) => name === id)) await this.delete(id);
  }

  private async describe(id: string): Promise<SaveInfo | undefined> {
    const [stored] = await this.store.read(id, keyOf('summary'), 1);
    const record = stored && unsealRecord<SaveInfo>(stored.bytes);
    if (!record || !('flaw' in record)) return record && { ...record.data, id };
    return {
      id,
      name: 'Unreadable save',
      isAutosave: false,
      savedAtMs: 0,
      tick: 0,
      flaw: `This save ${record.reason}.`,
    };
  }
}
