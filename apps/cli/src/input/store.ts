import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TercioError } from '@tercio/core';
import { checkSlotName, type Store } from '@tercio/core/storage';
import { DATABASES, type Database } from '../composition.js';
import { FlagError, refuse, startOf } from '../report.js';

export const STORE_FORMS = 'sqlite:FILE or a postgres:// URL';

/** A database as the command line names it. `target` is a file's path, or the whole URL. */
interface Address {
  readonly database: Database;
  readonly target: string;
}

export function addressOf(text: string): Address | undefined {
  if (/^postgres(ql)?:/i.test(text)) return { database: DATABASES.postgres, target: text };
  // sqlite:///tmp/a.db and sqlite://a.db are common spellings.
  const file = /^sqlite:(?:\/\/)?(.*)$/is.exec(text)?.[1];
  if (file === undefined) return undefined;
  // A shell expands no ~ in the middle of a word.
  return { database: DATABASES.sqlite, target: file.replace(/^~(?=[/\\])/, os.homedir) };
}

/** Refuses an `--out` that would overwrite the store's file, even one that is yet to be made. */
export function keepApart(store: string | undefined, out: string): void {
  const { database, target = '' } = addressOf(store ?? '') ?? {};
  const real = (file: string): string => (fs.existsSync(file) ? fs.realpathSync(file) : path.resolve(file));
  if (database === DATABASES.sqlite && real(target) === real(out))
    throw new FlagError('--out', '--out names the file of the store, and would replace its saves.');
}

/** Blames an argument for whatever the work finds wrong with its value. */
async function blaming<Result>(argument: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof TercioError && error.problem.code === 'usage'
      ? new FlagError(argument, error.message)
      : error;
  }
}

/** Lends a store, closes it afterwards, and reports the engine's errors as the store's. */
export async function withStore<Result>(
  text: string,
  slots: readonly (string | undefined)[],
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const address = addressOf(text);
  if (!address) throw new FlagError(text, `Expected a store: ${STORE_FORMS}.`);
  for (const slot of slots) if (slot !== undefined) await blaming(slot, () => checkSlotName(slot));
  const store = await blaming(text, () => address.database.open(address.target));
  try {
    return await work(store);
  } catch (error) {
    if (!(error instanceof TercioError)) throw error;
    return refuse(startOf(store.name), error.message);
  } finally {
    await store.close();
  }
}
