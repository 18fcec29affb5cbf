import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createWorld } from '@tercio/core';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, expectError, folderWith } from './harness.js';

const GAME = `class Unit {
  State: number health = 10; string name;
  Effects: number damage : SUM;
  Update: health = health - damage;
}
script Unit { over u in Unit where u != me { u.damage = me.key; } }
command Smite(Unit u) { u.damage = 0.5; }
start { spawn Unit { name = "Zoë" }; }
`;
const FILES = {
  'game.sgl': GAME,
  'start.json': '{ "Unit": [{ "key": 1 }, { "key": 2 }] }',
  'orders.jsonl': '{ "tick": 1, "sender": 7, "name": "Smite", "args": { "u": 1 } }',
};

/** A line as typed in a game's folder. */
const argumentsOf = (line, folder) =>
  line
    .match(/"[^"]*"|\S+/g)
    .map((word) => (/^\.$|\.jsonl$/.test(word) ? path.join(folder, word) : word.replaceAll('"', '')));

describe('why', () => {
  const STORY = `health of Unit 1 went from 5 to -0.5 in tick 1.

Rule
  game.sgl:4:11  Update: health = health - damage;
  gave -0.5

It read
  health of Unit 1  5

Effect damage of Unit 1 was 5.5: SUM of 3 values
  0.5  from command Smite of player 7  game.sgl:7:25  command Smite(Unit u) { u.damage = 0.5; }
  2    from Unit 2                     game.sgl:6:46  script Unit { over u in Unit where u != me { u.damage = me.key; } }
  3    from Unit 3                     game.sgl:6:46  script Unit { over u in Unit where u != me { u.damage = me.key; } }
`;
  const bare = (text) => text.replace(/ +/g, ' ');

  test('tells the same from the files and from a save, and shows no line of a script that has since changed', async () => {
    const { tercio, at } = folderWith(FILES);
    const store = `--store sqlite:${at('a.db')}`;
    expect((await tercio('why @. 1 health --tick 1 --commands @orders.jsonl')).stdout).toBe(STORY);
    await tercio(`run @. --ticks 2 --commands @orders.jsonl --record ${store}`);
    expect((await tercio(`why @. 1 health ${store}`)).stdout).toBe(STORY);
    expect((await tercio(`why @. 1 health ${store} --tick 2`)).stderr).toMatch(/Tick 2 has not run/);
    expect((await tercio(`why @. 1 health ${store} --tick 3`)).stderr).toMatch(/ends before tick 2/);
    fs.writeFileSync(at('game.sgl'), `// Moved down.\n${GAME}`);
    expect(bare((await tercio(`why @. 1 health ${store}`)).stdout)).toContain('game.sgl:5:11 Update: health');
    fs.writeFileSync(at('game.sgl'), GAME.replace('health - damage', 'health'));
    const changed = await tercio(`why @. 1 health ${store}`);
    expect(changed.stderr).toMatch(/another version of this script/);
    expect(changed.stdout).toContain('game.sgl:4:11\n  gave -0.5');
  });

  test('cuts long lists short unless told not to, and names a wrong row or field', async () => {
    const { tercio } = folderWith({ 'game.sgl': `${GAME} start { over i in range(30) { spawn Unit {}; } }` });
    expect((await tercio('why @. 1 health')).stdout).toMatch(
      /SUM of 30 values\n(.*from Unit.*\n){20} {2}… and 10 more/,
    );
    expect((await tercio('why @. 1 health --all')).stdout.match(/from Unit/g)).toHaveLength(30);
    expect(JSON.parse((await tercio('why @. 1 health --json')).stdout).effects[0].gifts).toHaveLength(30);
    expect((await tercio('why @. 1 helth')).stderr).toMatch(
      /^<command line>.*has no field "helth"; it has health, name, damage/,
    );
    expect((await tercio('why @. 99 health')).stderr).toMatch(/^<command line>.*No row has the key 99 in tick 0/);
  });
});

test('query looks at the files, a written state or a save', async () => {
  const { tercio, at } = folderWith(FILES);
  const store = ['--store', `sqlite:${at('a.db')}`];
  const ask = async (...args) => (await tercio(['query', '@.', ...args])).stdout;
  await tercio(['run', '@.', '--ticks', '2', '--out', '@end.json', '--record', ...store]);
  expect(await ask('SUM(Unit.health)')).toBe('30\n');
  for (const flags of [['--ticks', '2'], ['--state', '@end.json'], store])
    expect(await ask('SUM(Unit.health)', ...flags)).toBe('6\n');
  expect(await ask('SUM(Unit.health)', ...store, '--ticks', '1')).toBe('18\n');
  expect(await ask('all (u in Unit where u.key > me.key)', '--me', '1')).toBe(
    'key  health  name\n2    10      ""\n3    10      "Zoë"\n2 Unit rows\n',
  );
  expect(await ask('ARGMAX(u in Unit, u.key)', '--json')).toBe('{"key":3,"health":10,"name":"Zoë"}\n');
  expect(await ask('(0 / 0, 1)', '--json')).toBe('["NaN",1]\n');
  expectError(await tercio(['query', '@.', 'SUM(Unit.helth)']), '<expression>:1:10', 'Did you mean `health`?');
});

describe('build', () => {
  test('the module and its start give the run that the files give, and name no folder', async () => {
    const { tercio, at, read } = folderWith({});
    const duel = path.join(EXAMPLES, 'duel');
    expect((await tercio(['build', duel, '--out', '@made/duel.mjs'])).code).toBe(0);
    const { default: game, start } = await import(pathToFileURL(at('made/duel.mjs')).href);
    const world = await createWorld(game);
    world.load(start);
    for (let tick = 0; tick < 9; tick++) world.step();
    const run = JSON.parse((await tercio(['run', duel, '--ticks', '9', '--json'])).stdout);
    expect([world.hash(), world.fingerprint]).toEqual([run.hash, run.fingerprint]);
    expect(game.classes[0].at.file).toBe('game.sgl');
    expect(read('made/duel.d.mts')).toContain('readonly kind: "Knight" | "Archer";');
  });

  test('text in a script stays text', async () => {
    const name = '</script>"`${1}\\\u2028';
    const { tercio, at, read } = folderWith({ 'a.sgl': `global G { State: string name = ${JSON.stringify(name)}; }` });
    await tercio('build @a.sgl --out @a.mjs');
    expect(read('a.mjs')).not.toContain('</script>');
    expect((await import(pathToFileURL(at('a.mjs')).href)).default.classes[0].fields[0].default).toBe(name);
  });

  test("it replaces its own files, but no one else's, and writes nothing for a bad game", async () => {
    const { tercio, at, read } = folderWith({ ...FILES, 'mine.d.ts': 'mine', 'bad.json': '{ "Unit": [{ "hp": 1 }] }' });
    expectError(await tercio('build @. --start @bad.json'), 'bad.json:1:14', 'no such state field');
    expectError(await tercio('build @. --out @mine.js'), 'mine.d.ts:1:1', 'was not made by');
    expect([read('mine.d.ts'), fs.existsSync(at('mine.js')), fs.existsSync(at('game.js'))]).toEqual([
      'mine',
      false,
      false,
    ]);
    for (let time = 0; time < 2; time++)
      expect((await tercio('build @.')).stdout).toContain('as game.js, with types in game.d.ts');
  });
});

describe('fmt', () => {
  test('it formats a folder, passes over what is not the game, and leaves a broken script as it is', async () => {
    const [untidy, tidy] = ['const  A=1;', 'const A = 1;\n'];
    const names = ['a.sgl', 'my units/b.sgl', 'node_modules/c.sgl', '.hidden/d.sgl', 'e.txt'];
    const { tercio, read } = folderWith({
      ...Object.fromEntries(names.map((name) => [name, untidy])),
      '0.sgl': 'const  B=;',
    });
    expectError(await tercio('fmt @a.sgl --check'), 'a.sgl:1:1', 'not formatted');
    expect(read('a.sgl')).toBe(untidy);
    expect(await tercio('fmt @.')).toMatchObject({ code: 1, stderr: expect.stringMatching(/^0.sgl:1:10: /) });
    expect([...names, '0.sgl'].map(read)).toEqual([tidy, tidy, untidy, untidy, untidy, 'const  B=;']);
    expect((await tercio('fmt @a.sgl --check')).code).toBe(0);
    expectError(await tercio('fmt @none.sgl'), 'none.sgl:1:1', 'no such file');
  });

  test('it reads standard input', () => {
    const bin = path.join(import.meta.dirname, '../bin/tercio.js');
    expect(spawnSync(process.execPath, [bin, 'fmt', '-'], { input: 'const  A=1;', encoding: 'utf8' }).stdout).toBe(
      'const A = 1;\n',
    );
  });
});

test("the manual's answers are those of a new game", async () => {
  const { tercio, at } = folderWith({});
  await tercio('new @.');
  const manual = fs.readFileSync(path.join(EXAMPLES, '../docs/tools.md'), 'utf8');
  const runs = [...manual.matchAll(/^\$ tercio (.*)\n([^]*?)(?=^\$ |^```)/gm)];
  expect(runs).toHaveLength(4);
  for (const [, line, answer] of runs) expect((await tercio(argumentsOf(line, at('')))).stdout, line).toBe(answer);
});

test("new makes a tidy game in which the README's commands work, and spoils no folder", async () => {
  const { tercio, at, read } = folderWith({ 'used/notes.txt': 'mine' });
  expect((await tercio(['new', '@Mön jeu'])).code).toBe(0);
  const manifest = JSON.parse(read('Mön jeu/package.json'));
  expect(manifest.name).toBe('mon-jeu');
  for (const [name, range] of Object.entries({ ...manifest.dependencies, ...manifest.devDependencies })) {
    if (name !== 'vite')
      expect(JSON.parse(fs.readFileSync(`${range.slice('file:'.length)}/package.json`, 'utf8')).name).toBe(name);
  }
  const lines = [...read('Mön jeu/README.md').matchAll(/^npx tercio (\w+ .*)$/gm)].map(([, line]) => line);
  expect(lines).toHaveLength(4);
  for (const line of [...lines, 'check .', 'fmt . --check'])
    expect(await tercio(argumentsOf(line, at('Mön jeu'))), line).toMatchObject({ code: 0, stderr: '' });
  expectError(await tercio('new @used'), 'used:1:1', 'already holds notes.txt');
  expect(fs.readdirSync(at('used'))).toEqual(['notes.txt']);
});
