import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { deleteSave, listSaves, loadWorld, openWorld, sqlStatements } from '@tercio/core/storage';
import { exportToSqlite, sqliteStore } from '@tercio/persist-sqlite';
import Libsql from 'libsql';
import { afterAll, expect, test } from 'vitest';
import { connect, expectExported, EXPORTED_GAME, EXPORTED_ROWS, fillUp, testDatabase } from './storage/databases.js';
import { bank, compile, playUntil, start, unbrokenRun } from './storage/game.js';
import { failure, tamper } from './storage/stores.js';
import { temporaryFolder } from './support/index.js';

const scratch = temporaryFolder();
afterAll(scratch.close);
let files = 0;
const newFile = () => path.join(scratch.folder, `${++files}.db`);

testDatabase(() => `sqlite:${newFile()}`);

async function savedFile() {
  const file = newFile();
  const store = sqliteStore(file);
  const opened = await openWorld(bank, { store, start });
  await playUntil(opened, 5);
  await opened.saver.close();
  await store.close();
  return file;
}

test('a full file is a clear error that keeps the save, and the game goes on once there is room', async () => {
  const store = sqliteStore(newFile(), { maxBytes: 200_000 });
  await tamper(store, { put: [{ kind: 'log', position: 0, part: 0, bytes: new Uint8Array(100_000) }] }, 'ballast');
  await fillUp(store, () => deleteSave(store, 'ballast'));
  await store.close();
});

test.skipIf(process.platform === 'win32')('a write that the system cuts short loses nothing acknowledged', async () => {
  const file = newFile();
  const victim = path.join(import.meta.dirname, 'storage/victim.js');
  const { stdout, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1001 && exec "$0" "$1"', process.execPath, victim], {
    env: { ...process.env, TERCIO_VICTIM_STORE: `sqlite:${file}` },
    encoding: 'utf8',
  });
  expect(stderr).toContain(`Cannot use sqlite:${file}: disk I/O error`);
  const { world } = await loadWorld(bank, { store: connect(`sqlite:${file}`) });
  expect(world.tick).toBeGreaterThan(Number(stdout.trim().split('\n').at(-1)));
  expect(world.hash()).toBe((await unbrokenRun())(world.tick));
});

test.skipIf(process.platform === 'win32')('a writer whose file is deleted acknowledges no more', async () => {
  const [file, gone] = [newFile(), failure('conflict', /deleted, moved or replaced/)];
  const stores = [sqliteStore(file), sqliteStore(file)];
  const olds = [];
  for (const [i, store] of stores.entries()) olds.push(await openWorld(bank, { store, start, slot: `${i}` }));
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(file + suffix);
  await expect(playUntil(olds[0], 1)).rejects.toMatchObject(gone);
  await playUntil(await openWorld(bank, { store: connect(`sqlite:${file}`), start }), 3);
  await expect(playUntil(olds[1], 1)).rejects.toMatchObject(gone);
  for (const store of stores) await store.close();
  const { world } = await loadWorld(bank, { store: connect(`sqlite:${file}`) });
  expect(world.hash()).toBe((await unbrokenRun())(3));
});

test('a power cut that tears or garbles the last write to the file costs only that write', async () => {
  const [file, hashAfter] = [newFile(), await unbrokenRun()];
  const opened = await openWorld(bank, { store: connect(`sqlite:${file}`), start });
  await playUntil(opened, 5);
  const before = fs.statSync(`${file}-wal`).size;
  await playUntil(opened, 6);
  const log = fs.readFileSync(`${file}-wal`);
  const cuts = [before, before + 1, before + 512, (before + log.length) >> 1, log.length - 1];
  const remains = [log, ...cuts.flatMap((cut) => [log.subarray(0, cut), Buffer.from(log).fill(0xa5, cut)])];
  for (const bytes of remains) {
    const copy = newFile();
    fs.copyFileSync(file, copy);
    fs.writeFileSync(`${copy}-wal`, bytes);
    const { world } = await loadWorld(bank, { store: connect(`sqlite:${copy}`) });
    expect(world.hash()).toBe(hashAfter(bytes.equals(log) ? 6 : 5));
  }
});

test('a file that is cut short, is no database or is newer is refused by name and left untouched', async () => {
  const saved = await savedFile();
  const [cut, text, newer] = [newFile(), newFile(), newFile()];
  fs.writeFileSync(cut, fs.readFileSync(saved).subarray(0, 10_000));
  fs.writeFileSync(text, 'class Unit {}\n'.repeat(100));
  fs.copyFileSync(saved, newer);
  new Libsql(newer).exec('PRAGMA journal_mode = DELETE; UPDATE tercio_format SET version = 2');
  for (const [file, cause] of Object.entries({ [cut]: 'damaged', [text]: 'damaged', [newer]: 'newer' })) {
    const [bytes, store] = [fs.readFileSync(file), sqliteStore(file)];
    await expect(openWorld(bank, { store, start })).rejects.toMatchObject(failure(cause, RegExp(path.basename(file))));
    await store.close();
    expect(fs.readFileSync(file).equals(bytes)).toBe(true);
  }
});

test('a closed save is one file, reading makes none, and a bad path is named', async () => {
  expect(fs.existsSync(`${await savedFile()}-wal`)).toBe(false);
  const file = newFile();
  expect(await listSaves(connect(`sqlite:${file}`))).toEqual([]);
  expect(fs.existsSync(file)).toBe(false);
  await expect(openWorld(bank, { store: connect(`sqlite:${file}/a.db`) })).rejects.toThrow('its folder does not exist');
  await expect(openWorld(bank, { store: connect(`sqlite:${scratch.folder}`) })).rejects.toThrow('it is a folder');
  expect(() => sqliteStore('')).toThrow('Expected the path');
});

test('a save of the first format still opens, and plays its log', async () => {
  const file = newFile();
  fs.copyFileSync(path.join(import.meta.dirname, 'storage/version-1.db'), file);
  const { world, recovery } = await loadWorld(bank, { store: connect(`sqlite:${file}`) });
  expect(recovery).toEqual({ checkpointTick: 4, ticks: 3, hashes: 3, warnings: [] });
  expect(world.hash()).toBe((await unbrokenRun())(7));
});

test('an export is ordinary tables, replaces none unless told to, and equals its script', async () => {
  const world = await createWorld(compile(EXPORTED_GAME));
  world.load(EXPORTED_ROWS);
  const [file, snapshot] = [newFile(), world.snapshot()];
  await exportToSqlite(snapshot, file);
  await expect(exportToSqlite(snapshot, file)).rejects.toThrow('already exists');
  await exportToSqlite(snapshot, file, { replace: true });
  const scripted = new Libsql(newFile());
  for (const { sql } of sqlStatements(snapshot)) scripted.exec(sql);
  for (const database of [new Libsql(file), scripted]) await expectExported((sql) => database.prepare(sql).raw().all());
});
