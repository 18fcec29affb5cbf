import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { createWorld } from '@tercio/core';
import { listSaves, loadWorld, openWorld, replayWorld, sqlStatements } from '@tercio/core/storage';
import { exportToPostgres, postgresStore } from '@tercio/persist-postgres';
import { temporaryPostgres } from '@tercio/persist-postgres/testing';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, expectExported, EXPORTED_GAME, EXPORTED_ROWS, fillUp, testDatabase } from './storage/databases.js';
import { bank, compile, playTick, playUntil, start, unbrokenRun } from './storage/game.js';
import { failure } from './storage/stores.js';
import { findProgram } from './support/index.js';

const initdb = findProgram('postgres', "the PostgreSQL store's tests");

test('a malformed URL is refused without showing its password', () => {
  for (const url of [
    'mysql://u:secret@h/d',
    'postgres://u:secret/x@h/d',
    'postgres://u:1/secret@h/d',
    'postgres://u:1#secret@h',
  ])
    expect(() => postgresStore(url)).toThrow(/^Expected a URL(?!.*secret)/);
});

describe.skipIf(!initdb)('on a real server', () => {
  let postgres;
  let shared;
  let schemas = 0;
  beforeAll(async () => {
    postgres = await temporaryPostgres(initdb);
    shared = await postgres.newDatabase();
  }, 300_000);
  afterAll(() => postgres?.close(), 120_000);

  async function sql(url, text) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query({ text, rowMode: 'array' }).finally(() => client.end())).rows;
  }

  /** A schema is much quicker to make than a database. */
  async function newDatabase(settings = '') {
    const schema = `s${++schemas}`;
    await sql(shared, `CREATE SCHEMA ${schema}`);
    return `${shared}?options=${encodeURIComponent(`-c search_path=${schema} ${settings}`)}`;
  }

  /** Runs PL/pgSQL before each record is stored. */
  async function beforeInsert(url, body) {
    await connect(url).claim('other', 'a');
    await sql(
      url,
      `CREATE FUNCTION guard() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${body} RETURN NEW; END $$;
       CREATE TRIGGER guard BEFORE INSERT ON tercio_records FOR EACH ROW EXECUTE FUNCTION guard()`,
    );
  }

  testDatabase(newDatabase);

  test.each(['fast', 'immediate'])(
    'through a restart (%s) acknowledgements wait, the backlog is bounded, and the game goes on',
    async (mode) => {
      const [store, events, maxBacklogBytes] = [connect(await newDatabase()), [], 50_000];
      const onEvent = ({ kind }) => events.push(kind);
      const opened = await openWorld(bank, {
        store,
        start,
        record: true,
        checkpointEveryTicks: 7,
        maxBacklogBytes,
        onEvent,
      });
      const { world, saver } = opened;
      const receipts = [];
      let [acknowledged, isRunning] = [0, true];
      const game = (async () => {
        while (isRunning) {
          await saver.room();
          receipts.push(playTick(opened).then(() => acknowledged++));
          await setImmediate();
        }
      })();
      const until = (condition) => expect.poll(condition, { timeout: 60_000, interval: 5 }).toBe(true);
      await until(() => acknowledged > 10);
      await postgres.stop(mode);
      await until(() => events.includes('stalled') && !saver.hasRoom);
      const stalled = { acknowledged, tick: world.tick };
      expect(stalled.tick).toBeGreaterThan(acknowledged);
      expect(() => world.step()).toThrow(/must wait too.*Cannot reach postgres:/);
      await expect(saver.submit(1, 'Open', { owner: 'late' })).rejects.toMatchObject(failure('backlog'));
      await new Promise((resolve) => setTimeout(resolve, 200));
      expect({ acknowledged, tick: world.tick }).toEqual(stalled);
      expect(saver.backlogBytes).toBeLessThan(maxBacklogBytes + 2000);

      await postgres.start();
      await until(() => acknowledged > stalled.tick + 10);
      isRunning = false;
      await game;
      await Promise.all(receipts);
      await saver.close();
      expect(events).toContain('resumed');
      const replayed = await replayWorld({ store });
      expect([replayed.recovery.ticks, replayed.world.hash()]).toEqual([world.tick, (await unbrokenRun())(world.tick)]);
    },
  );

  test('a write that times out is tried again, and is stored once', async () => {
    const url = await newDatabase();
    const [store, events] = [postgresStore(url, { timeoutMs: 2000 }), []];
    const blocker = new pg.Client(url);
    onTestFinished(() => Promise.all([store.close(), blocker.end()]));
    await (await openWorld(bank, { store: connect(url), start })).saver.close();
    // On a busy machine the opening too may time out.
    const opened = await vi.waitFor(() => openWorld(bank, { store, onEvent: ({ kind }) => events.push(kind) }), 60_000);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK tercio_slots');
    const receipt = playTick(opened);
    await expect.poll(() => events, { timeout: 60_000 }).toContain('stalled');
    await blocker.query('COMMIT');
    await receipt;
    await playUntil(opened, 3);
    expect((await loadWorld(bank, { store: connect(url) })).world.hash()).toBe((await unbrokenRun())(3));
  });

  test('disk_full is a clear error that keeps the save, and the game goes on once there is room', async () => {
    const url = await newDatabase();
    const isFull = '(SELECT sum(length(bytes)) FROM tercio_records) + length(NEW.bytes) > 30000';
    await beforeInsert(url, `IF ${isFull} THEN RAISE disk_full; END IF;`);
    await fillUp(connect(url), () => sql(url, 'DROP TRIGGER guard ON tercio_records'));
  });

  test('commits are synchronous even where the default is not', async () => {
    const url = await newDatabase('-c synchronous_commit=off');
    await beforeInsert(url, `ASSERT current_setting('synchronous_commit') = 'on';`);
    expect(await sql(url, 'SHOW synchronous_commit')).toEqual([['off']]);
    await playUntil(await openWorld(bank, { store: connect(url), start }), 1);
  });

  test('reading makes no tables, newer ones are refused, and no message shows a password', async () => {
    const url = await newDatabase();
    expect(await listSaves(connect(url))).toEqual([]);
    expect(await sql(url, "SELECT to_regclass('tercio_slots')")).toEqual([[null]]);
    await connect(url).claim('main', 'a');
    await sql(url, 'UPDATE tercio_format SET version = 2');
    const named = /postgres:\/\/127.0.0.1:\d+\/game1 is newer/;
    await expect(openWorld(bank, { store: connect(url) })).rejects.toMatchObject(failure('newer', named));
    const wrong = connect(url.replace(/:[^:]*@/, ':secret@'));
    await expect(wrong.slots()).rejects.toMatchObject(failure('failed', /^(?!.*secret).*authentication failed/));
  });

  test('an export replaces no table of another schema on the search path', async () => {
    const [url, world] = [await newDatabase(), await createWorld(bank)];
    await sql(url, 'CREATE SCHEMA "My report"; CREATE TABLE "Ledger" AS SELECT 42 AS own');
    const path = encodeURIComponent(`-c search_path="My\\ report",s${schemas}`);
    await exportToPostgres(world.snapshot(), `${shared}?options=${path}`, { replace: true });
    expect(await sql(url, 'SELECT own, payments FROM "Ledger" a, "My report"."Ledger" b')).toEqual([[42, 0]]);
  });

  test('an export is ordinary tables, replaces none unless told to, and equals its script', async () => {
    const world = await createWorld(compile(EXPORTED_GAME));
    world.load(EXPORTED_ROWS);
    const [direct, scripted, snapshot] = [await newDatabase(), await newDatabase(), world.snapshot()];
    await exportToPostgres(snapshot, direct);
    await expect(exportToPostgres(snapshot, direct)).rejects.toThrow('already exists');
    await exportToPostgres(snapshot, direct, { replace: true });
    for (const statement of sqlStatements(snapshot)) await sql(scripted, statement.sql);
    for (const url of [direct, scripted]) await expectExported((text) => sql(url, text));
  });

  test('a save of the first format still opens, and plays its log', async () => {
    const url = await newDatabase();
    await sql(url, fs.readFileSync(new URL('storage/version-1.postgres.sql', import.meta.url), 'utf8'));
    const { world, recovery } = await loadWorld(bank, { store: connect(url) });
    expect(recovery).toEqual({ checkpointTick: 4, ticks: 3, hashes: 3, warnings: [] });
    expect(world.hash()).toBe((await unbrokenRun())(7));
  });
});
