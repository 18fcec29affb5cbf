import { slotError, storeError, type RecordKey, type Store, type StoredRecord } from './store.js';

interface Slot {
  readonly records: readonly StoredRecord[];
  readonly writer?: string;
  readonly revision: number;
}

const compareKeys = (a: RecordKey, b: RecordKey): number => a.position - b.position || a.part - b.part;
const copyOf = (record: StoredRecord): StoredRecord => ({ ...record, bytes: new Uint8Array(record.bytes) });

/** A store that lasts as long as the process, for tests. Stores made with one `slots` map are connections to one database. */
export function memoryStore(slots = new Map<string, Slot>()): Store {
  let closed = false;

  async function call<Result>(work: () => Result): Promise<Result> {
    if (closed) throw storeError('closed', store.name);
    return work();
  }

  const store: Store = {
    name: 'memory',
    slots: () => call(() => [...slots.keys()]),
    read: (slot, from, limit) =>
      call(() => {
        const { records = [] } = slots.get(slot) ?? {};
        const found = records.filter((record) => record.kind === from.kind && compareKeys(record, from) >= 0);
        return found.sort(compareKeys).slice(0, limit).map(copyOf);
      }),
    claim: (slot, writer) => call(() => void slots.set(slot, { records: [], ...slots.get(slot), writer, revision: 0 })),
    write: (slot, { writer, base, revision, put, drop }) =>
      call(() => {
        const old = slots.get(slot);
        if (old?.writer !== writer || old.revision < base || old.revision >= revision)
          throw slotError('conflict', store, slot);
        const kept = old.records.filter(
          (record) =>
            !drop.some(
              ({ kind, from, to }) => record.kind === kind && record.position >= from && record.position < to,
            ) && !put.some((other) => other.kind === record.kind && compareKeys(other, record) === 0),
        );
        slots.set(slot, { writer, revision, records: [...kept, ...put.map(copyOf)] });
      }),
    copy: (from, to) =>
      call(() => {
        if (!slots.has(from)) throw slotError('missing', store, from);
        if (slots.has(to)) throw slotError('exists', store, to);
        slots.set(to, { records: slots.get(from)!.records, revision: 0 });
      }),
    delete: (slot) => call(() => slots.delete(slot)),
    close: async () => void (closed = true),
  };
  return store;
}
