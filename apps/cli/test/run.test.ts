import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, expectError, folderWith, marked } from './harness.js';

const COUNTER = `class Cell { State: int age; number luck; Update: age = age + 1; luck = random(); }
global Bank { State: int coins; }
command Pay(int coins) { require coins > 0 else "Pay something."; set Bank.coins = Bank.coins * 10 + coins; }
command Reset() { set Bank.coins = 0; }
start { spawn Cell { age = 10 }; }`;
const FAULTY = `class Tank {
  State: number level = 1;
  Update:
    level = level / (1 - tick);
}
start { over i in range(150) { spawn Tank {}; } }`;

const counter = (files = {}) => folderWith({ 'game.sgl': COUNTER, ...files });
const pay = (tick, sender, coins) => JSON.stringify({ tick, sender, name: 'Pay', args: { coins } });

describe('a run', () => {
  test('prints one JSON object, whose hash follows the seed', async () => {
    const { tercio } = counter();
    const summary = async (seed) => JSON.parse((await tercio(`run @game.sgl --ticks 3 --json --seed ${seed}`)).stdout);
    const first = await summary(1);
    expect(first).toMatchObject({ tick: 3, seed: 1, executor: 'planned', rows: { Cell: 1 } });
    expect(first.tickMs.map((timeMs) => timeMs > 0)).toEqual([true, true, true]);
    expect((await summary(1)).hash).toBe(first.hash);
    expect((await summary(2)).hash).not.toBe(first.hash);
  });

  test('draws a progress bar on a terminal only, and clears it', async () => {
    const { tercio } = counter();
    const piped = await tercio('run @ --ticks 3');
    expect(piped.stderr).toBe('');
    expect(piped.stdout).toContain('Ran 3 ticks of game.sgl');
    const { stderr } = await tercio('run @ --ticks 3', { isTTY: true, columns: 80 });
    expect(stderr).toContain('tick 0 of 3');
    expect(stderr.endsWith('\r\x1b[K')).toBe(true);
  });

  test('stops at a fault, naming its line', async () => {
    expectError(await folderWith({ 'game.sgl': FAULTY }).tercio('run @'), 'game.sgl:4:5', 'Tank.level of key 1');
  });

  test('keeps old values on request, and prints only the first hundred faults', async () => {
    const { code, stdout, stderr } = await folderWith({ 'game.sgl': FAULTY }).tercio(
      'run @ --ticks 3 --on-fault keep --json',
    );
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ tick: 3, faults: 150 });
    expect(stderr.match(/^game\.sgl:4:5: warning: /gm)).toHaveLength(100);
  });

  test.each(['battle', 'flock'])('gives the reference hash for a small %s under every index', async (name) => {
    const script = fs.readFileSync(path.join(EXAMPLES, name, 'game.sgl'), 'utf8');
    const { tercio } = folderWith({ 'game.sgl': script.replace(/ = 10+;\nconst SIDE/, ' = 150;\nconst SIDE') });
    const summary = async (flags) => JSON.parse((await tercio(`run @ --ticks 2 --json ${flags}`)).stdout);
    const { hash, rows } = await summary('--executor reference');
    expect(Object.values(rows)).toEqual([150]);
    for (const index of ['range-tree', 'grid', 'kd-tree', 'partition']) {
      expect((await summary(`--index ${index}`)).hash).toBe(hash);
    }
  });

  test('plays the duel example to its end', async () => {
    const duel = path.join(EXAMPLES, 'duel');
    const { tercio, read } = folderWith({});
    await tercio(['run', duel, '--commands', path.join(duel, 'commands.jsonl'), '--out', '@out.json']);
    expect(JSON.parse(read('out.json')).Unit).toMatchObject([{ name: 'Brand', target: null }, { name: 'Odo' }]);
  });
});

describe('a game', () => {
  test('imports relative to the importing file, and reads each file once', async () => {
    const { stateAfter } = folderWith({
      'game.sgl': '\uFEFFimport "lib/a.sgl";\r\nimport "./lib/b.sgl";\r\nglobal G { State: int n = A; }',
      'lib/a.sgl': 'import "b.sgl"; import "../game.sgl"; const A = B + 1;',
      'lib/b.sgl': 'const B = 4;',
    });
    expect(await stateAfter('run @ --ticks 0')).toEqual({ G: { n: 5 } });
  });

  test('reports a missing import where it is imported', async () => {
    const { code, stderr } = await folderWith({ 'game.sgl': '\nimport "gone.sgl";' }).tercio('run @');
    expect(code).toBe(1);
    expect(stderr).toMatch(/^game\.sgl:2:\d+: .*gone\.sgl/);
  });

  test.each([
    ['run @gone.sgl', 'gone.sgl'],
    ['run @ --start @gone.json', 'gone.json'],
    ['run @ --commands @gone.jsonl', 'gone.jsonl'],
  ])('names the missing file of: %s', async (line, file) => {
    expectError(await counter().tercio(line), `${file}:1:1`, 'no such file');
  });

  test('with two start files needs --start', async () => {
    const { tercio, stateAfter } = counter({ 'start.json': '{"Cell":[{"age":1}]}', 'start.xml': '<start/>' });
    expectError(await tercio('run @'), 'start.xml:1:1', '--start');
    expect((await stateAfter('run @ --ticks 0 --start @start.json')).Cell).toMatchObject([{ age: 1 }, { age: 10 }]);
  });
});

describe('commands', () => {
  const RUN = 'run @ --ticks 2 --commands @c.jsonl';

  test('run by tick, then by sender, then as given, however the file is saved', async () => {
    const reset = '{"tick": 0, "sender": 0, "name": "Reset"}';
    const lines = [pay(1, 1, 4), pay(0, 2, 3), '', `  ${pay(0, 1, 1)} `, pay(0, 1, 2), reset, ''];
    expect((await counter({ 'c.jsonl': `\uFEFF${lines.join('\r\n')}` }).stateAfter(RUN)).Bank.coins).toBe(1234);
  });

  test('that are refused or never sent are reported by line, and the run goes on', async () => {
    const lines = [pay(0, 1, 0), '', pay(0, 1, 'x'), '{"tick":1,"sender":1,"name":"Py"}', pay(1, 1, 5), pay(2, 1, 6)];
    const { tercio, read } = counter({ 'c.jsonl': lines.join('\n') });
    const { code, stdout, stderr } = await tercio(`${RUN} --json --out @out.json`);
    expect(stderr.trimEnd().split('\n')).toEqual([
      'c.jsonl:1:1: Refused in tick 0: Pay something.',
      expect.stringMatching(/^c\.jsonl:3:1: Refused in tick 0: .*coins/),
      expect.stringMatching(/^c\.jsonl:4:1: Refused in tick 1: .*Py/),
      expect.stringMatching(/^c\.jsonl:6:1: warning: .*1 command not sent/),
    ]);
    expect([code, JSON.parse(stdout).refusals, JSON.parse(read('out.json')).Bank.coins]).toEqual([0, 3, 5]);
  });

  test.each([
    ['{"tick": 0‸', 'expected }'],
    ['‸[\n]', 'one command on each line'],
    ['‸{\n"tick": 0}', 'one command on each line'],
    [' ‸null', 'Expected a command'],
    ['‸{"tick": 0, "name": "Pay"}', 'sender: expected'],
    ['{‸"tick": -1, "sender": 1, "name": "Pay"}', 'whole number'],
    ['{"tick": 0, "sender": 1, "name": "Pay", ‸"args": []}', 'an object'],
    ['{"tick": 0, "sender": 1, "name": "Pay", ‸"arg": {}}', 'no "arg"'],
    ['{"tick": 0, ‸"tick": 1}', 'given twice'],
  ])('are refused before the run at the mark: %s', async (line, cause) => {
    const { text, place } = marked(`${pay(0, 1, 1)}\n\n${line}`);
    expectError(await counter({ 'c.jsonl': text }).tercio(RUN), `c.jsonl:${place}`, cause);
  });
});

describe('--out', () => {
  test('writes many rows, and a start that loads to the same state', async () => {
    const Cell = Array.from({ length: 5000 }, (_, i) => ({ key: i + 1, luck: i / 7 }));
    const game = 'class Cell { State: number luck; }';
    const { stateAfter } = folderWith({ 'game.sgl': game, 'start.json': JSON.stringify({ Cell }) });
    expect(await stateAfter('run @ --ticks 0')).toEqual({ Cell });
    expect(await stateAfter('run @ --ticks 0 --start @out.json')).toEqual({ Cell });
  });

  test('leaves the old file, and nothing else, when the run fails', async () => {
    const { tercio, read, at } = folderWith({ 'game.sgl': FAULTY, 'out.json': 'old' });
    expect((await tercio('run @ --out @out.json')).code).toBe(1);
    expect(read('out.json')).toBe('old');
    expect(fs.readdirSync(at(''))).toEqual(['game.sgl', 'out.json']);
  });

  test.skipIf(process.platform === 'win32')('writes through a link, and keeps a private file private', async () => {
    const { stateAfter, at, read } = counter({ 'real.json': 'old' });
    fs.chmodSync(at('real.json'), 0o600);
    fs.symlinkSync('real.json', at('out.json'));
    expect(await stateAfter('run @ --ticks 1')).toEqual(JSON.parse(read('real.json')));
    expect(fs.statSync(at('real.json')).mode & 0o777).toBe(0o600);
  });

  test.each([
    ['gone/out.json', 'no such file'],
    ['folder', 'not a folder'],
    ['game.sgl', 'replace a script'],
    ['out.xml', 'is JSON'],
  ])('refuses %s before any tick can fault', async (out, cause) => {
    const { tercio } = folderWith({ 'game.sgl': FAULTY, 'folder/a': '' });
    expectError(await tercio(`run @ --out @${out}`), `${out}:1:1`, cause);
  });
});

describe('flags', () => {
  test.each([
    ['run g ‸--tick 3', 'Did you mean --ticks'],
    ['run g ‸--ticks -1', 'whole number'],
    ['run g --json ‸--ticks=1.5', 'whole number'],
    ['run g ‸--ticks 1e3', 'plain digits'],
    ['run g ‸--ticks', 'missing'],
    ['run g ‸--threads 0', 'from 1 to 64'],
    ['run g ‸--threads 65', 'from 1 to 64'],
    ['run g ‸--threads auto', 'from 1 to 64'],
    ['run g ‸--backend gpu', 'wasm, js'],
    ['run g ‸--ticks 10000001', 'from 0 to 10,000,000'],
    ['run g ‸--seed 9007199254740992', '9,007,199,254,740,991'],
    ['run g ‸--executor fast', 'planned, reference'],
    ['run g ‸--index quad', 'range-tree, grid, kd-tree, partition'],
    ['run g --executor reference ‸--index grid', 'planned executor'],
    ['‸rum g', 'Did you mean run'],
    ['run ‸', 'game'],
    ['run g ‸start.json', 'Too many arguments'],
  ])('are refused at the mark: %s', async (line, cause) => {
    const { place } = marked(`tercio ${line}`);
    expectError(await counter().tercio(marked(line).text), `<command line>:${place}`, cause);
  });

  test('have help, which is an error only when nothing was asked', async () => {
    const { tercio } = counter();
    expect(await tercio('run --help')).toMatchObject({ code: 0, stdout: expect.stringContaining('--on-fault') });
    expect(await tercio('')).toMatchObject({ code: 2, stderr: expect.stringContaining('explain') });
  });
});
