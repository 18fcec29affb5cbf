import { postgresStore } from '@tercio/persist-postgres';
import { sqliteStore } from '@tercio/persist-sqlite';

export const storeAt = (url) =>
  url.startsWith('sqlite:') ? sqliteStore(url.slice('sqlite:'.length)) : postgresStore(url);

/** Every record of a slot, in one list. */
export async function recordsOf(store, slot = 'main') {
  const kinds = ['summary', 'checkpoint', 'page', 'log'];
  return (await Promise.all(kinds.map((kind) => store.read(slot, { kind, position: 0, part: 0 }, 1e6)))).flat();
}

/** Changes records behind the saver's back. */
export async function tamper(store, { put = [], drop = [] }, slot = 'main') {
  await store.claim(slot, 'vandal');
  await store.write(slot, { writer: 'vandal', base: 0, revision: 1, put, drop });
}

/** The store, with `write` in place of its own. It is given the real write, and how many came before. */
export function withWrites(store, write) {
  let count = 0;
  const methods = ['slots', 'read', 'claim', 'copy', 'delete', 'close'].map((name) => [name, store[name].bind(store)]);
  return {
    ...Object.fromEntries(methods),
    name: store.name,
    write: async (slot, given) => write(() => store.write(slot, given), count++, given),
  };
}

export const failure = (cause, message = /./) => ({
  problem: { code: 'storage', cause },
  message: expectText(message),
});

const expectText = (pattern) => ({ asymmetricMatch: (text) => pattern.test(text), toString: () => String(pattern) });
