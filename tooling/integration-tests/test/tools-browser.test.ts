/* global document, world, outcome, editor, report */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import * as compiler from '@tercio/sgl-lang';
import { tercio } from '@tercio/vite-plugin';
import ts from 'typescript';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bundle, findProgram, FROM_SOURCE, launchChromium, serve, temporaryFolder } from './support/index.js';

const chromium = findProgram('chromium', 'the tests of built games, hot reload and the editor');
const BIN = path.resolve(import.meta.dirname, '../../../apps/cli/bin/tercio.js');
const PATIENCE = { timeout: 90_000 };
const PAGE = '<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="./main.ts"></script>';
const POLICY = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";

/** A scratch project in which the workspace's packages are installed. */
function project(files) {
  const { folder, close } = temporaryFolder();
  onTestFinished(close);
  const root = fs.realpathSync(folder);
  const at = (name) => path.join(root, name);
  const write = (name, text) => fs.writeFileSync(at(name), text);
  const cli = (...args) => execFileSync(process.execPath, [BIN, ...args], { cwd: root, encoding: 'utf8' });
  if (!files) cli('new', '.');
  for (const [name, text] of Object.entries(files ?? {})) write(name, text);
  fs.symlinkSync(path.resolve(import.meta.dirname, '../node_modules'), at('node_modules'), 'junction');
  return { root, at, write, cli };
}

async function built(entry, config = {}) {
  const output = await bundle(entry, config);
  onTestFinished(output.close);
  return output.folder;
}

const textOf = (folder) =>
  fs
    .readdirSync(path.join(folder, 'assets'))
    .map((name) => fs.readFileSync(path.join(folder, 'assets', name), 'utf8'))
    .join('\n');

test('a new game builds with Vite, and its types hold the page to the script', async () => {
  const { at, root, write } = project(undefined);
  const code = textOf(await built(at('index.html'), { plugins: [tercio({ compiler })] }));
  expect([code.includes('Whistle'), code.includes('ClassDeclaration'), code.includes(root)]).toEqual([
    true,
    false,
    false,
  ]);
  const slips = ["world.send(1, 'Whistle', { to: 1 });", "world.rows('Shep');", "world.global('Pen').arrivals;"];
  write('main.ts', fs.readFileSync(at('main.ts'), 'utf8') + slips.join('\n'));
  const { options } = ts.parseJsonConfigFileContent(
    JSON.parse(fs.readFileSync(at('tsconfig.json'), 'utf8')),
    ts.sys,
    root,
  );
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([at('main.ts')], options));
  expect(
    errors.map(({ file, start }) => file.text.split('\n')[file.getLineAndCharacterOfPosition(start).line]),
  ).toEqual(slips);
});

test.each(['a.sgl', 'b.sgl'])('a Vite build names %s when it is not UTF-8', async (name) => {
  const { at } = project({ 'main.ts': "export { default } from './a.sgl';", 'a.sgl': 'import "b.sgl";', 'b.sgl': '' });
  fs.writeFileSync(at(name), '// café', 'latin1');
  await expect(built(at('main.ts'), { plugins: [tercio({ compiler })], logLevel: 'silent' })).rejects.toThrow(
    `${name} is not UTF-8 text; save it as UTF-8`,
  );
});

test('an error in an imported script fails a Vite build at its line', async () => {
  const { at } = project({
    'main.ts': "export { default } from './a.sgl';",
    'a.sgl': 'import "b.sgl";',
    'b.sgl': '\uFEFF\r\nconst A = B;',
  });
  await expect(built(at('main.ts'), { plugins: [tercio({ compiler })], logLevel: 'silent' })).rejects.toThrow(
    /b\.sgl:2:11: There is no `B` here/,
  );
});

describe.skipIf(!chromium)('in Chromium', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium(chromium)), 120_000);
  afterAll(() => browser?.close(), 120_000);

  async function visit(url) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url, PATIENCE);
    return page;
  }

  async function served(folder, headers = {}) {
    const addHeaders = { name: 'headers', config: () => ({ preview: { headers } }) };
    const site = await serve(folder, { plugins: [addHeaders] });
    onTestFinished(site.close);
    return visit(site.url);
  }

  test("a built game runs planned and indexed where 'unsafe-eval' is forbidden, and gives the command line's hash", async () => {
    const { at, cli } = project({
      'index.html': PAGE,
      'game.sgl': fs
        .readFileSync(path.resolve(BIN, '../../../../examples/flock/game.sgl'), 'utf8')
        .replace('10000', '3000'),
      'main.ts': `
        import { createWorld } from '@tercio/core';
        import { grid } from '@tercio/index-grid';
        import { planner } from '@tercio/planner';
        import game from './game.js';
        const indices = new Set();
        const profile = (operators) => operators.forEach(({ index }) => index && indices.add(index));
        const world = await createWorld(game, { executor: planner({ indices: [grid()], threads: 1, profile }) });
        for (let tick = 0; tick < 5; tick++) world.step();
        const refusal = await createWorld(game, { executor: planner({ backend: 'js', threads: 1 }) }).catch(String);
        globalThis.outcome = { hash: world.hash(), indices: [...indices], refusal };`,
    });
    cli('build', '.');
    const folder = await built(at('index.html'), FROM_SOURCE);
    expect(textOf(folder)).not.toContain('ClassDeclaration');
    const page = await served(folder, { 'Content-Security-Policy': POLICY });
    await expect.poll(() => page.evaluate(() => globalThis.outcome), PATIENCE).toBeDefined();
    expect(await page.evaluate(() => outcome)).toEqual({
      hash: JSON.parse(cli('run', '.', '--ticks', '5', '--json')).hash,
      indices: ['grid'],
      refusal: expect.stringMatching(/^TercioError: The Content-Security-Policy forbids JavaScript kernels/),
    });
  });

  test('an edit reaches running worlds, in the page and in a worker, and a bad one reaches the overlay', async () => {
    const script = (field, more = '') =>
      `import "pace.sgl";\nglobal G { State: int ${field}; Update: ${field} = ${field} + PACE; } ${more}`;
    const { root, write, at } = project({
      'index.html': PAGE,
      'game.sgl': script('n'),
      'pace.sgl': 'const PACE = one;',
      'play.ts': `
        import { createWorld } from '@tercio/core';
        import game, { follow } from './game.sgl';
        export const world = await createWorld(game);
        world.step();
        follow(world);
        const ended = await createWorld(game);
        follow(ended);
        ended.close();`,
      'worker.ts': `
        import { world } from './play.ts';
        setInterval(() => postMessage({ fingerprint: world.fingerprint, ...world.global('G') }), 20);`,
      'main.ts': `
        import { world } from './play.ts';
        globalThis.world = world;
        new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }).onmessage = ({ data }) => (globalThis.report = data);`,
    });
    const config = { ...FROM_SOURCE, configFile: false, root, logLevel: 'silent', plugins: [tercio({ compiler })] };
    const server = await createServer({
      ...config,
      cacheDir: at('.vite'),
      // Vite would reload the page whenever it had bundled a dependency that it found late.
      optimizeDeps: { noDiscovery: true },
      // Without this, the watcher drops a change that comes within 50 ms of the file's last.
      server: { host: '127.0.0.1', port: 0, watch: { awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 } } },
    });
    onTestFinished(() => server.close());
    const page = await visit((await server.listen()).resolvedUrls.local[0]);
    const see = (look) => expect.poll(() => page.evaluate(look), PATIENCE);
    const overlay = () =>
      see(() => document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.window').innerText ?? '');
    const step = () => page.evaluate(() => (world.step(), world.global('G')));
    await overlay().toMatch(/There is no `one` here/);
    write('pace.sgl', 'const PACE = 1;');
    await see(() => globalThis.report?.n).toBe(1);
    expect(await step()).toEqual({ n: 2 });

    write('pace.sgl', 'const PACE = 1 +;');
    await overlay().toMatch(/pace\.sgl:1:17: Expected a value/);
    expect(await step()).toEqual({ n: 3 });

    const first = await page.evaluate(() => world.fingerprint);
    write('pace.sgl', 'import "later.sgl";');
    await overlay().toMatch(/Cannot import "later.sgl"/);
    write('later.sgl', 'const PACE = 100;');
    await see(() => world.fingerprint).not.toBe(first);
    await overlay().toBe('');
    expect(await step()).toEqual({ n: 103 });

    write('game.sgl', script('count'));
    await overlay().toMatch(/game\.sgl:2:1: G\.n is not in the new program.*rename G\.n to count/s);
    expect(await step()).toEqual({ n: 203 });

    write('game.sgl', script('count', 'rename G.n to count;'));
    await see(() => [world.global('G'), report.count, report.fingerprint === world.fingerprint]).toEqual([
      { count: 203 },
      1,
      true,
    ]);
    await overlay().toBe('');
    expect(fs.readFileSync(at('game.sgl.d.ts'), 'utf8')).toContain('readonly count: number;');
    expect(textOf(await built(at('index.html'), { ...FROM_SOURCE, plugins: [tercio({ compiler })] }))).toContain(
      'postMessage',
    );
  });

  test('CodeMirror completes, marks an error, explains a name and goes to its declaration', async () => {
    const { at } = project({
      'index.html': PAGE,
      'main.ts': `
        import { sgl } from '@tercio/sgl-lang/codemirror';
        import { basicSetup, EditorView } from 'codemirror';
        const doc = 'class Unit {\\n  // <b>Life</b>\\n  State: int health;\\n}\\n';
        globalThis.editor = new EditorView({ doc, extensions: [basicSetup, sgl()], selection: { anchor: doc.length }, parent: document.body });
        editor.focus();`,
    });
    const page = await served(await built(at('index.html'), { ...FROM_SOURCE, logLevel: 'error' }));
    const texts = (selector) => expect.poll(() => page.locator(selector).allTextContents(), PATIENCE);
    await page.keyboard.type('script Unit { let a = me.');
    await texts('.cm-completionLabel').toEqual(['health', 'key']);
    await page.keyboard.type('helth; ');
    await texts('.cm-lintRange-error').toEqual(['helth']);
    for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'a', 'Escape'])
      await page.keyboard.press(key);
    await texts('.cm-lintRange-error').toEqual([]);
    const { left, top } = await page.evaluate(() => editor.coordsAtPos(editor.state.selection.main.head));
    await page.mouse.move(left, top + 4, { steps: 2 });
    await texts('.cm-sgl-hover').toEqual(['int health\n<b>Life</b>\n\nA state field of Unit.']);
    await page.keyboard.press('F12');
    expect(await page.evaluate(() => editor.state.doc.lineAt(editor.state.selection.main.head).number)).toBe(3);
  });
});
