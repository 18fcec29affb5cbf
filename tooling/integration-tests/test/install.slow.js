// Packs every package, and uses the tarballs as other teams would: with plain npm, outside the checkout.
import fs from 'node:fs';
import path from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { temporaryPostgres } from '@tercio/persist-postgres/testing';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  commandIn,
  expectNewGame,
  expectStrictTypes,
  expectWorkingCommand,
  newProject,
  npmInstall,
  packAll,
  runIn,
} from './packaging/npm.js';
import { PUBLISHED, ROOT } from './packaging/published.js';
import { findProgram, launchChromium, serve, temporaryFolder } from './support/index.js';

const SLOW_MS = 600_000;
const scratch = temporaryFolder();
const at = (...names) => path.join(scratch.folder, ...names);
const read = (...names) => fs.readFileSync(path.resolve(import.meta.dirname, ...names), 'utf8');
const node = (folder, ...args) => runIn(folder, process.execPath, args);
const chromium = findProgram('chromium', 'the pages of installed packages');
const initdb = findProgram('postgres', "the example in PostgreSQL's README");

let tarballs;
beforeAll(async () => void (tarballs = await packAll(scratch.folder)), SLOW_MS);
afterAll(scratch.close, SLOW_MS);

const project = (name, packages, files, others = []) =>
  newProject(at(name), [...packages.map((name) => tarballs[name]), ...others], files);

function exampleOf(name, place = 0) {
  const code = [...read(ROOT, 'packages', name, 'README.md').matchAll(/```[jt]s\r?\n(.*?)```/gs)][place][1];
  return { code, lines: Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line) };
}

/** Builds a project's page with its own Vite, and returns the first line that the page logs. */
async function logOfPage(folder) {
  fs.writeFileSync(path.join(folder, 'index.html'), '<script type="module" src="main.js"></script>');
  await node(folder, 'node_modules/vite/bin/vite.js', 'build');
  const [site, browser] = [await serve(path.join(folder, 'dist')), await launchChromium(chromium)];
  onTestFinished(() => Promise.all([site.close(), browser.close()]));
  const page = await browser.newPage();
  return new Promise((resolve, reject) => {
    page.on('console', (message) => message.type() === 'log' && resolve(message.text())).on('pageerror', reject);
    page.goto(site.url).catch(reject);
  });
}

describe('a few packages', { timeout: SLOW_MS }, () => {
  const files = { 'main.js': read('packaging/core-alone.js') };

  test('core alone runs a game, and installs nothing else', async () => {
    const folder = await project('core', ['core'], files);
    expect(JSON.parse(await node(folder, 'main.js'))).toEqual({ near: 13, used: [] });
    expect(Object.keys(JSON.parse(read(folder, 'package-lock.json')).packages)).toEqual([
      '',
      'node_modules/@tercio/core',
    ]);
  });

  test('core, the planner and one index run it on two threads', async () => {
    const folder = await project('planned', ['core', 'planner', 'index-grid'], files);
    expect(JSON.parse(await node(folder, 'main.js', 'planned'))).toEqual({ near: 13, used: ['grid'] });
  });

  test('net-sync plays a simulation that is not ours', async () => {
    const sources = { 'main.js': read('packaging/foreign-peers.js'), 'counter.js': read('net/counter.js') };
    const folder = await project('net', ['core', 'net-sync'], sources);
    const total = 31 * (31 + 5) + 2 * 7;
    expect(JSON.parse(await node(folder, 'main.js', './counter.js'))).toEqual([total, total]);
  });

  describe.skipIf(!chromium)('in a Vite page', () => {
    let folder;
    beforeAll(async () => {
      const config = {
        'vite.config.js': exampleOf('vite-plugin').code,
        'game.sgl': 'class A {} start { spawn A {}; }',
      };
      folder = await project('page', ['core', 'sgl-lang', 'vite-plugin', 'persist-indexeddb'], config, ['vite@~8.4.5']);
    }, SLOW_MS);

    test("the Vite plugin's example imports an .sgl file", async () => {
      const main = `${exampleOf('vite-plugin', 1).code}world.step(); console.log(world.count('A'), 'at', world.tick);`;
      fs.writeFileSync(path.join(folder, 'main.js'), main);
      expect(await logOfPage(folder)).toBe('1 at 1');
    });

    test("IndexedDB's example prints what its comment says", async () => {
      const { code, lines } = exampleOf('persist-indexeddb');
      fs.writeFileSync(path.join(folder, 'main.js'), code);
      expect([await logOfPage(folder)]).toEqual(lines);
    });
  });
});

describe('every package', { timeout: SLOW_MS }, () => {
  let folder;
  const names = PUBLISHED.map(({ name }) => name);
  beforeAll(async () => void (folder = await project('all', names, {}, ['bitecs@0.4.0'])), SLOW_MS);

  test.each(PUBLISHED)('$name has right exports and types, source maps, a licence and a README', async (published) => {
    const installed = path.join(folder, 'node_modules', published.manifest.name);
    expect((await publint({ pkgDir: installed, pack: false, level: 'warning' })).messages).toEqual([]);
    const files = fs.readdirSync(installed, { recursive: true }).filter((file) => !file.startsWith('node_modules'));
    expect(files).toEqual(expect.arrayContaining(['LICENSE', 'README.md']));
    const maps = files.filter((file) => file.endsWith('.map') && !/page/.test(file));
    expect(maps.length).toBeGreaterThan(0);
    const sources = maps.flatMap((map) =>
      JSON.parse(read(installed, map)).sources.map((to) => path.join(map, '..', to)),
    );
    expect(sources.filter((source) => !files.includes(source))).toEqual([]);

    const { dependencies = {}, peerDependencies = {} } = JSON.parse(read(installed, 'package.json'));
    if (published.folder.startsWith(path.join(ROOT, 'packages')) && published.name !== 'core') {
      expect(peerDependencies['@tercio/core']).toMatch(/^\^\d/);
      expect(Object.keys(dependencies).filter((name) => name.startsWith('@tercio/'))).toEqual([]);
    }

    const tarball = createPackageFromTarballData(fs.readFileSync(tarballs[published.name]));
    const { types, problems = [] } = await checkPackage(tarball);
    expect(types).toBeTruthy();
    // The packages are ES modules, for resolvers that read `exports`.
    const isOurs = ({ resolutionKind, resolutionOption }) => !/node10|cjs/.test(resolutionKind ?? resolutionOption);
    expect(problems.filter(isOurs)).toEqual([]);
  });

  async function expectExample(name, env) {
    const { code, lines } = exampleOf(name);
    fs.writeFileSync(path.join(folder, `${name}.js`), code);
    expect((await runIn(folder, process.execPath, [`${name}.js`], env)).trimEnd().split('\n')).toEqual(lines);
  }

  const ELSEWHERE = ['persist-indexeddb', 'persist-postgres', 'vite-plugin'];
  const plain = names.filter((name) => fs.existsSync(path.join(ROOT, 'packages', name)) && !ELSEWHERE.includes(name));
  test.each(plain)("the example in %s's README prints what its comments say", (name) => expectExample(name));

  test.skipIf(!initdb)("so does persist-postgres's", async () => {
    const postgres = await temporaryPostgres(initdb);
    onTestFinished(() => postgres.close());
    await expectExample('persist-postgres', { DATABASE_URL: await postgres.newDatabase() });
  });

  test('tercio runs a battle and serves the RTS', () => expectWorkingCommand(folder));

  test('a strict TypeScript project needs no further types', () => expectStrictTypes(folder));

  test('`tercio new` makes a game that builds', () => expectNewGame(folder, at('my game')));

  describe('an outside index plugin', () => {
    const plugin = at('my plugin');
    const tercio = (...args) => runIn(plugin, commandIn(plugin), args);
    const edit = (file, text) => fs.writeFileSync(path.join(plugin, file), text);
    const indicesUsed = async (...flags) =>
      JSON.parse(await tercio('explain', 'game.sgl', '--ticks', '1', '--json', ...flags)).operators.flatMap(
        ({ measured }) => measured?.index ?? [],
      );

    test('`tercio new plugin` makes one that passes the suite and has a benchmark', async () => {
      await runIn(scratch.folder, commandIn(folder), ['new', 'plugin', plugin]);
      await npmInstall(plugin);
      expect(await runIn(plugin, 'npm', ['test'])).toMatch(/pass 15\n.* fail 0\n/);
      expect(await runIn(plugin, 'npm', ['run', 'bench', '500'])).toMatch(/sorted, ms[^]* 500 /);
      expect(await indicesUsed('--plugin', '.', '--index', 'sorted')).toEqual(['sorted']);
    });

    test("the suite fails it if it drops a row at a range's edge", async () => {
      edit(
        'index.js',
        read(plugin, 'index.js').replace('probes.high[0] + probe], false', 'probes.high[0] + probe], true'),
      );
      const failing = node(plugin, '--test-name-pattern=on the edges of ranges', 'conformance.js');
      await expect(failing).rejects.toMatchObject({ stdout: expect.stringMatching(/row \d+/i) });
    });

    test('the interval index passes, is chosen for intervals alone, and gives the same bits on two threads', async () => {
      const intervals = (file) => read(ROOT, 'examples/interval-index', file);
      edit('index.js', intervals('index.js'));
      expect(await runIn(plugin, 'npm', ['test'])).toMatch(/pass 15\n.* fail 0\n/);
      expect(await indicesUsed('--plugin', '.')).not.toContain('intervals');

      edit('game.sgl', intervals('game.sgl').replace('20000', '9000'));
      expect(await indicesUsed('--plugin', '.')).toEqual(['intervals']);
      // Each thread notes that it loaded the plugin.
      const noting = "fs.appendFileSync('threads.txt', threadId + '\\n');";
      const imports = "import fs from 'node:fs'; import { threadId } from 'node:worker_threads';";
      edit('index.js', `${imports}\n${noting}\n${intervals('index.js')}`);
      const hashOf = async (...flags) =>
        JSON.parse(await tercio('run', 'game.sgl', '--ticks', '3', '--json', ...flags)).hash;
      expect(await hashOf('--plugin', 'index.js', '--threads', '2')).toBe(await hashOf('--threads', '1'));
      expect(read(plugin, 'threads.txt')).toBe('0\n1\n');
    });
  });
});
