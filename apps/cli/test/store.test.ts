import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectError, folderWith } from './harness.js';

const GAME = `tickrate 200;
class Cell { State: int age; number luck; Update: age = age + 1; luck = random(); }
global Bank { State: int coins; }
command Pay(int coins) { set Bank.coins = Bank.coins * 10 + coins; }`;
const RENAMED = GAME.replaceAll('age', 'years');
const ORDERS = [1, 4].map((tick) => JSON.stringify({ tick, sender: 1, name: 'Pay', args: { coins: tick } }));

/** In a command line, `$name` is an SQLite store in the scratch folder. */
function saving(files = {}) {
  const start = '{ "Cell": [{ "age": 10 }] }';
  const folder = folderWith({ 'game.sgl': GAME, 'start.json': start, 'orders.jsonl': ORDERS.join('\n'), ...files });
  const tercio = (line) =>
    folder.tercio(line.split(' ').map((arg) => (arg[0] === '$' ? `sqlite:${folder.at(arg.slice(1))}` : arg)));
  async function json(line) {
    const { code, stdout, stderr } = await tercio(`${line} --json`);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { ...folder, tercio, json };
}

describe('--store', () => {
  test('resumes, ignores the start, sends no command twice, and runs --ticks more', async () => {
    const { json, at } = saving();
    const run = 'run @ --commands @orders.jsonl --seed 5';
    const unbroken = await json(`${run} --ticks 7`);
    expect(await json(`${run} --ticks 3 --store $a.db`)).not.toHaveProperty('resumedAt');
    fs.writeFileSync(at('start.json'), 'no longer read');
    expect(await json(`${run} --ticks 4 --store $a.db`)).toMatchObject({ resumedAt: 3, tick: 7, hash: unbroken.hash });
  });

  test('refuses a script that would lose data, at its line, and takes it with a rename', async () => {
    const { tercio, json, read } = saving({ 'bad.sgl': RENAMED, 'good.sgl': `${RENAMED} rename Cell.age to years;` });
    await json('run @ --ticks 2 --store $a.db');
    expectError(await tercio('run @bad.sgl --store $a.db'), 'bad.sgl:2:1', '`rename Cell.age to years;`');
    const { stderr } = await tercio('run @good.sgl --ticks 1 --store $a.db --out @out.json');
    expect(stderr).toContain('renamed Cell.age to Cell.years');
    expect(JSON.parse(read('out.json')).Cell).toMatchObject([{ years: 13 }]);
  });

  test('keeps every tick before a fault', async () => {
    const { tercio, json } = saving({ 'game.sgl': GAME.replace('random()', '1 / (3 - tick)') });
    expect((await tercio('run @ --store $a.db')).code).toBe(1);
    expect(await json('saves list $a.db')).toMatchObject([{ slot: 'main', tick: 3 }]);
  });

  test.each([
    ['run @ --store saves.db', 'Expected a store: sqlite:FILE'],
    ['run @ --record', '--record needs --store'],
    ['run @ --store $game.sgl', 'is no database'],
    ['run @ --store $none/a.db', 'its folder does not exist'],
    ['run @ --store $a.db --out @a.db', 'would replace its saves'],
    ['replay $a.db', 'There is no save "main"'],
    ['export $a.db --out @a.csv', 'Expected FILE.sql'],
  ])('%s is refused, and changes no file', async (line, cause) => {
    const { tercio, at, read } = saving();
    const before = fs.readdirSync(at(''));
    const { code, stderr } = await tercio(line);
    expect(stderr).toContain(cause);
    expect([code > 0, fs.readdirSync(at('')), read('game.sgl')]).toEqual([true, before, GAME]);
  });
});

test('replay plays a recorded game with no script, on either executor, and up to a tick', async () => {
  const { json, at } = saving();
  const run = 'run @ --commands @orders.jsonl --store $a.db --ticks 3';
  const [middle, end] = [await json(`${run} --record`), await json(run)];
  fs.rmSync(at('game.sgl'));
  expect(await json('replay $a.db --executor reference')).toMatchObject({ from: 0, tick: 6, hash: end.hash });
  expect(await json('replay $a.db --until 3')).toMatchObject({ ticks: 3, hashes: 4, hash: middle.hash });
});

test('replay says so when --until lies outside the save', async () => {
  const { tercio, json } = saving();
  for (const ticks of [2, 2]) await json(`run @ --store $a.db --ticks ${ticks}`);
  expectError(await tercio('replay $a.db --until 1'), 'sqlite:a.db:1:1', 'reaches back to tick 2, not to 1');
  expect((await tercio('replay $a.db --until 9')).stderr).toContain('warning: The save ends at tick 4');
});

test('~ in a store is the home folder', async () => {
  const { json, at } = saving();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, at(''));
  onTestFinished(() => void vi.unstubAllEnvs());
  await json('run @ --ticks 1 --store sqlite:~/a.db');
  expect(await json('saves list $a.db')).toMatchObject([{ tick: 1 }]);
});

test('export writes the same tables to the screen and to a file, and fills a database once', async () => {
  const { tercio, json, read } = saving();
  await json('run @ --commands @orders.jsonl --ticks 5 --store $a.db');
  const { stdout } = await tercio('export $a.db');
  expect(stdout).toMatch(/^BEGIN;\nCREATE TABLE "Cell".*INSERT INTO "Bank" VALUES\s+\(14\);\nCOMMIT;\n$/s);
  await tercio('export $a.db --out @a.sql');
  expect(read('a.sql')).toBe(stdout);
  expect((await tercio('export $a.db --out $b.db')).stdout).toBe('Exported tick 5 to sqlite:b.db.\n');
  expectError(
    await tercio('export $a.db --out $b.db'),
    'sqlite:b.db:1:1',
    'already exists. Nothing was written; --replace',
  );
  expect((await tercio('export $a.db --out $b.db --replace')).code).toBe(0);
});

test('saves are copied, run apart, listed and deleted', async () => {
  const { tercio, json } = saving();
  await json('run @ --ticks 2 --store $a.db');
  await tercio('saves copy $a.db main Zoë');
  await json('run @ --ticks 1 --store $a.db --slot Zoë');
  expect((await tercio('saves list $a.db')).stdout).toMatch(/^Zoë {3}tick 3, .*\nmain {2}tick 2, .*\n$/);
  expectError(await tercio('saves copy $a.db main Zoë'), 'sqlite:a.db:1:1', 'There is already a save "Zoë"');
  await tercio('saves delete $a.db main');
  expect(await json('saves list $a.db')).toMatchObject([{ slot: 'Zoë' }]);
});

test.skipIf(process.platform === 'win32')('--watch applies edits, outlives bad ones, and saves at Ctrl-C', async () => {
  const { at, json, read } = saving({ 'game.sgl': 'import "cell.sgl";', 'cell.sgl': GAME });
  const bin = path.join(import.meta.dirname, '../bin/tercio.js');
  const flags = '--watch --store sqlite:a.db --record --out out.json --json'.split(' ');
  const game = spawn(process.execPath, [bin, 'run', '.', ...flags], { cwd: at('') });
  onTestFinished(() => void game.kill('SIGKILL'));
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(printed)) game[name].on('data', (text) => (printed[name] += text));
  const told = (pattern) => expect.poll(() => printed.stderr, { timeout: 100_000 }).toMatch(pattern);

  await told(/Watching/);
  const edits = [
    [GAME.replace('age + 1', 'agee + 1'), /^cell.sgl:2:\d+: .*agee.*The old script goes on running/s],
    [RENAMED, /Cell.age is not in the new program.*The old script goes on running/s],
    [`${RENAMED} rename Cell.age to years;`, /Applied game.sgl at tick [\d,]+: renamed Cell.age to Cell.years/],
  ];
  for (const [text, message] of edits) {
    printed.stderr = '';
    // As many editors save.
    fs.writeFileSync(at('cell.tmp'), text);
    fs.renameSync(at('cell.tmp'), at('cell.sgl'));
    await told(message);
  }
  game.kill('SIGINT');
  expect(await once(game, 'close')).toEqual([0, null]);
  const { tick, hash } = JSON.parse(printed.stdout);
  expect(JSON.parse(read('out.json')).Cell).toMatchObject([{ years: 10 + tick }]);
  expect(await json('replay $a.db')).toMatchObject({ from: 0, tick, hash });
});
