import { misuse, TercioError, type StorageCause } from '../errors.js';
import { show } from '../state/codec.js';
import { STORAGE_LIMITS } from './limits.js';

/** docs/persistence.md says what each holds. A store need only keep them apart. */
export type RecordKind = 'summary' | 'checkpoint' | 'page' | 'log';

/** `position` is a whole number below 2^53, and `part` one below 2^31. */
export interface RecordKey {
  readonly kind: RecordKind;
  readonly position: number;
  readonly part: number;
}

export interface StoredRecord extends RecordKey {
  readonly bytes: Uint8Array;
}

/** Every record of a kind whose position is at least `from` and less than `to`. */
export interface RecordRange {
  readonly kind: RecordKind;
  readonly from: number;
  readonly to: number;
}

export interface Write {
  /** As given to `claim`. */
  readonly writer: string;
  /** Greater at each attempt, so that one which was given up on cannot land on top of a later one. */
  readonly revision: number;
  /**
   * The last revision known to be stored, or 0 after a claim. A database that has lost it takes no more. A write that puts
   * nothing need not store its revision, since a browser at its quota takes only deletions.
   */
  readonly base: number;
  /** Each replaces any record with its key. No two have one key, and none lies in a range of `drop`. */
  readonly put: readonly StoredRecord[];
  readonly drop: readonly RecordRange[];
}

/**
 * Named slots of opaque records. Each call is one transaction: all of it happens or none, and it is durable before the
 * promise resolves. Every failure is a `storage` error. `storeConformance` checks an adapter.
 */
export interface Store {
  /** For messages, so it holds no password. */
  readonly name: string;
  /** In any order. */
  slots(): Promise<string[]>;
  /** Up to `limit` records of one kind, from this key on, by position and then part. An unknown slot has none. */
  read(slot: string, from: RecordKey, limit: number): Promise<StoredRecord[]>;
  /** Makes the slot if need be, and makes this its only writer, at revision 0. */
  claim(slot: string, writer: string): Promise<void>;
  /** Fails as a `conflict` unless the slot has this writer, and its revision is at least `base` and below `revision`. */
  write(slot: string, write: Write): Promise<void>;
  /** The copy has no writer. Fails as `missing` if there is no `from`, and otherwise as `exists` if there is a `to`. */
  copy(from: string, to: string): Promise<void>;
  /** Returns whether there was such a slot. */
  delete(slot: string): Promise<boolean>;
  /** Later calls fail as `closed`. */
  close(): Promise<void>;
}

export function storageError(cause: StorageCause, message: string): TercioError {
  return new TercioError(message, { code: 'storage', cause });
}

/** Undefined for anything but a `storage` error. */
export function storageCause(error: unknown): StorageCause | undefined {
  return error instanceof TercioError && error.problem.code === 'storage' ? error.problem.cause : undefined;
}

export const describeSlot = (store: Pick<Store, 'name'>, slot: string): string =>
  `${JSON.stringify(slot)} in ${store.name}`;

/** The failures that the port prescribes, worded alike for every adapter. */
export function slotError(cause: 'conflict' | 'missing' | 'exists', store: Pick<Store, 'name'>, slot: string) {
  const save = describeSlot(store, slot);
  const messages = {
    conflict: `Another writer has opened, replaced or deleted the save ${save}, or its database was put back to an earlier state. This writer can save no more; open the save again to go on.`,
    missing: `There is no save ${save}.`,
    exists: `There is already a save ${save}. Delete it first, or choose another name.`,
  };
  return storageError(cause, messages[cause]);
}

/** A database's failure, worded alike for every adapter. `reason` is in the database's own words. */
export function storeError(cause: StorageCause, store: string, reason = ''): TercioError {
  const detail = reason.replace(/\.$/, '');
  const messages: Partial<Record<StorageCause, string>> = {
    unavailable: `Cannot reach ${store}: ${detail}.`,
    full: `There is no room in ${store}: ${detail}. What was saved before is kept; free some space to go on.`,
    damaged: `The store ${store} is damaged, or is no database: ${detail}. It was left untouched.`,
    newer: `The store ${store} is newer: ${detail}. Upgrade Tercio to open it.`,
    closed: `The store ${store} is closed.`,
  };
  return storageError(cause, messages[cause] ?? `Cannot use ${store}: ${detail}.`);
}

/** Databases disagree about control characters and halves of a surrogate pair, so no name has them. */
export function checkSlotName(slot: string): string {
  const { slotNameLength } = STORAGE_LIMITS;
  if (typeof slot === 'string' && slot !== '' && slot.length <= slotNameLength && !/[\p{Cc}\p{Cs}]/u.test(slot))
    return slot.normalize();
  const expected = `1 to ${slotNameLength} characters, with no control characters`;
  misuse(`The name of a save must have ${expected}, but got ${show(slot)}.`);
}
