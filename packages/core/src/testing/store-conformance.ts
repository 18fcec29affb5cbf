import { storageCause, type RecordKind, type Store, type StoredRecord, type Write } from '../storage/store.js';
import { expectSame } from './expectations.js';

export interface StoreCheck {
  readonly name: string;
  /** Rejects if the store breaks its port's contract. */
  run(): Promise<void>;
}

/** Makes an empty database, and returns a function that opens a connection to it. The suite closes what it opens. */
export type NewDatabase = () => (() => Store | Promise<Store>) | Promise<() => Store | Promise<Store>>;

const LARGE_BYTES = 3_000_000;
const RACERS = 6;

const record = (kind: RecordKind, position: number, part = 0, ...bytes: number[]): StoredRecord => ({
  kind,
  position,
  part,
  bytes: Uint8Array.from(bytes),
});

const write = (revision: number, put: StoredRecord[], drop: Write['drop'] = [], writer = 'a'): Write => ({
  writer,
  base: revision - 1,
  revision,
  put,
  drop,
});

const outcomeOf = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => 'success',
    (error: unknown) => storageCause(error) ?? `${String(error)}, which is no storage error`,
  );

async function expectFailure(call: Promise<unknown>, cause: string, what: string): Promise<void> {
  expectSame(await outcomeOf(call), cause, what);
}

/** Records as `position.part=bytes`. */
async function contents(store: Store, slot: string, kind: RecordKind, position = 0, part = 0, limit = 100) {
  const records = await store.read(slot, { kind, position, part }, limit);
  for (const found of records) {
    const types = [found.kind, typeof found.position, typeof found.part, found.bytes instanceof Uint8Array];
    expectSame(types, [kind, 'number', 'number', true], "A record's kind and types");
  }
  return records.map((found) => `${found.position}.${found.part}=${[...found.bytes].join()}`);
}

type Check = (store: Store, connect: () => Promise<Store>) => Promise<void>;

const CHECKS: Readonly<Record<string, Check>> = {
  async 'starts empty, and reading makes no slot'(store) {
    expectSame(await contents(store, 's', 'log'), [], 'The records of an unknown slot');
    expectSame(await store.slots(), [], 'The slots');
    expectSame(await store.delete('s'), false, 'Deleting an unknown slot');
  },

  async 'reads one kind of one slot, in order, from a key, up to a limit'(store) {
    const last = Number.MAX_SAFE_INTEGER - 1;
    for (const slot of ['r', 's', 't']) {
      await store.claim(slot, 'a');
      const pages = [record('page', last), record('page', 10, 2), record('page', 10, 10), record('page', 9, 70_000)];
      await store.write(slot, write(1, [...pages, record('log', 10), record('summary', 0), record('checkpoint', 10)]));
    }
    expectSame(await contents(store, 's', 'page'), ['9.70000=', '10.2=', '10.10=', `${last}.0=`], 'All pages');
    expectSame(await contents(store, 's', 'page', 10, 3), ['10.10=', `${last}.0=`], 'Pages from 10.3');
    expectSame(await contents(store, 's', 'page', 10, 2, 1), ['10.2='], 'One page from 10.2');
    expectSame(await contents(store, 's', 'log', 11), [], 'The log past its end');
  },

  async 'keeps bytes exactly, for other connections and after closing'(store, connect) {
    const large = new Uint8Array(LARGE_BYTES + 7).map((_, i) => Math.imul(i, 0x9e3779b1) >>> 24);
    const bytes = large.subarray(3, 3 + LARGE_BYTES);
    await store.claim('s', 'a');
    await store.write('s', write(1, [{ ...record('log', 0), bytes }]));
    expectSame(bytes.length, LARGE_BYTES, "The length of the caller's bytes after the write");
    await store.close();
    const [found] = await (await connect()).read('s', record('log', 0), 1);
    expectSame(found?.bytes.length, LARGE_BYTES, 'The length');
    expectSame(
      found!.bytes.findIndex((byte, i) => byte !== bytes[i]),
      -1,
      'The first byte that differs',
    );
  },

  async 'replaces a record, and drops a range without its upper end'(store) {
    const logs = [1, 2, 3, 4].map((position) => record('log', position, 0, position));
    for (const slot of ['s', 't']) {
      await store.claim(slot, 'a');
      await store.write(slot, write(1, [...logs, record('log', 3, 9), record('page', 2)]));
    }
    const drop = [
      { kind: 'log', from: 2, to: 4 },
      { kind: 'page', from: 2, to: 2 },
      { kind: 'page', from: 3, to: 1 },
    ] as const;
    await store.write('s', write(2, [record('log', 1, 0, 9, 9)], drop));
    await store.write('s', write(3, []));
    expectSame(await contents(store, 's', 'log'), ['1.0=9,9', '4.0=4'], 'The log');
    expectSame(await contents(store, 's', 'page'), ['2.0='], 'The pages');
    expectSame((await contents(store, 't', 'log')).length, 5, "The length of another slot's log");
  },

  async 'takes a retry whether or not the attempt before it landed, but no write that is early or late'(store) {
    const attempt = (base: number, revision: number, position: number) =>
      store.write('s', { ...write(revision, [record('log', position, 0, revision)]), base });
    await store.claim('s', 'a');
    await attempt(0, 1, 0);
    await attempt(0, 2, 0);
    await expectFailure(attempt(3, 4, 5), 'conflict', 'A write whose base was never stored');
    await attempt(2, 4, 1);
    await expectFailure(attempt(2, 3, 1), 'conflict', 'An attempt that lands after its retry');
    await expectFailure(attempt(2, 4, 2), 'conflict', 'The same revision again');
    expectSame(await contents(store, 's', 'log'), ['0.0=2', '1.0=4'], 'The log');
  },

  async 'shuts out the last writer at a claim, and applies none of its write'(store, connect) {
    await expectFailure(store.write('s', write(1, [])), 'conflict', 'A write with no claim');
    await store.claim('s', 'a');
    await store.write('s', write(1, [record('log', 0)]));
    const other = await connect();
    await other.claim('s', 'b');
    for (const revision of [1, 2]) {
      const stale = write(revision, [record('log', 1)], [{ kind: 'log', from: 0, to: 1 }]);
      await expectFailure(store.write('s', stale), 'conflict', "The last writer's write");
    }
    await other.write('s', write(1, [record('log', 2)], [], 'b'));
    expectSame(await contents(store, 's', 'log'), ['0.0=', '2.0='], 'The log');
  },

  async 'lets one of several racing writers win'(_store, connect) {
    const stores = await Promise.all(Array.from({ length: RACERS }, connect));
    await Promise.all(stores.map((store, i) => store.claim('s', `w${i}`)));
    const writes = stores.map((store, i) => store.write('s', write(1, [record('log', i)], [], `w${i}`)));
    const outcomes = await Promise.all(writes.map(outcomeOf));
    expectSame(outcomes.toSorted(), [...Array<string>(RACERS - 1).fill('conflict'), 'success'], 'The outcomes');
    expectSame(await contents(stores[0]!, 's', 'log'), [`${outcomes.indexOf('success')}.0=`], 'The log');
  },

  async 'shows a claimer every write that the last writer was told had succeeded'(store, connect) {
    const other = await connect();
    for (let delay = 0; delay < RACERS; delay++) {
      const slot = `s${delay}`;
      await store.claim(slot, 'a');
      let seen: Promise<string[]> | undefined;
      let written = 0;
      for (let outcome = 'success'; outcome === 'success'; written += Number(outcome === 'success')) {
        if (written === delay) seen = other.claim(slot, 'b').then(() => contents(other, slot, 'log', 0, 0, 1e6));
        outcome = await outcomeOf(store.write(slot, write(written + 1, [record('log', written)])));
        if (written > delay + 50) await seen;
        if (written > delay + 52) throw new Error('The last writer was never shut out.');
      }
      expectSame((await seen)?.length, written, 'How many records the claimer saw');
    }
  },

  async 'copies a slot without its writer, and never over another'(store) {
    await store.claim('s', 'a');
    await store.write('s', write(1, [record('log', 0, 0, 1), record('page', 0, 1, 2)]));
    await store.copy('s', 't');
    await store.write('s', write(2, [record('log', 0, 0, 3)]));
    await expectFailure(store.copy('s', 't'), 'exists', 'Copying over a slot');
    await expectFailure(store.copy('s', 's'), 'exists', 'Copying a slot to itself');
    await expectFailure(store.copy('none', 'u'), 'missing', 'Copying an unknown slot');
    for (const revision of [1, 2]) await expectFailure(store.write('t', write(revision, [])), 'conflict', 'A write');
    expectSame([await contents(store, 't', 'log'), await contents(store, 't', 'page')], [['0.0=1'], ['0.1=2']], 'It');
    expectSame((await store.slots()).sort(), ['s', 't'], 'The slots');
  },

  async 'deletes a slot with its records and its writer'(store) {
    for (const slot of ['s', 's2']) {
      await store.claim(slot, 'a');
      await store.write(slot, write(1, [record('log', 0), record('summary', 0)]));
    }
    expectSame(await store.delete('s'), true, 'Deleting');
    await expectFailure(store.write('s', write(2, [record('log', 1)])), 'conflict', 'A write after the deletion');
    expectSame(await store.slots(), ['s2'], 'The slots');
    await store.claim('s', 'b');
    expectSame([await contents(store, 's', 'log'), await contents(store, 's', 'summary')], [[], []], 'Its records');
    expectSame(await contents(store, 's2', 'log'), ['0.0='], "Another slot's log");
  },

  async 'treats the name of a slot as text'(store) {
    const names = [
      "'; DROP TABLE tercio_slots; --",
      'Zoë 🏰',
      '%',
      'a',
      'A',
      'a ',
      '007',
      '7',
      '__proto__',
      '$1 ?1 "\\',
    ];
    for (const [i, name] of names.entries()) {
      await store.claim(name, 'a');
      await store.write(name, write(1, [record('log', i)]));
    }
    expectSame((await store.slots()).sort(), names.toSorted(), 'The slots');
    for (const [i, name] of names.entries()) expectSame(await contents(store, name, 'log'), [`${i}.0=`], name);
  },

  async 'can be closed twice, and then refuses calls'(store) {
    await store.claim('s', 'a');
    await store.close();
    await store.close();
    await expectFailure(store.slots(), 'closed', 'Listing');
    await expectFailure(store.write('s', write(1, [])), 'closed', 'Writing');
  },
};

/** The contract of the `Store` port, as checks for any test runner. */
export function storeConformance(newDatabase: NewDatabase): StoreCheck[] {
  return Object.entries(CHECKS).map(([name, check]) => ({
    name,
    async run() {
      const open = await newDatabase();
      const opened: Store[] = [];
      async function connect(): Promise<Store> {
        const store = await open();
        opened.push(store);
        return store;
      }
      try {
        await check(await connect(), connect);
      } finally {
        await Promise.all(opened.map((store) => store.close()));
      }
    },
  }));
}
