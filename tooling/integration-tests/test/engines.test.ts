import path from 'node:path';
import { json } from 'node:stream/consumers';
import { OPERATORS } from '@tercio/core/executor';
import { bsp } from '@tercio/index-bsp';
import { planProgram } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { POND } from './engines/game.js';
import { bundle, findProgram, launchChromium, openInFirefox, runNode, runProgram, serve } from './support/index.js';

const inFolder = (file) => path.join(import.meta.dirname, 'engines', file);
const [chromium, firefox, jsc] = (['chromium', 'firefox', 'jsc'] as const).map((program) =>
  findProgram(program, `the long game on ${program}`),
);

// Threads hand over thousands of times in a game, and on a busy machine each must wait its turn.
vi.setConfig({ testTimeout: 400_000, hookTimeout: 400_000 });

let reference;
beforeAll(async () => {
  reference = await runNode(inFolder('in-node.js'), 'reference');
});

function expectReferenceResults(runs, threadCounts) {
  expect(runs, String(runs)).toBeInstanceOf(Array);
  for (const run of runs) {
    const { settings } = run;
    expect(run).toEqual({ settings, outcome: reference, threadsAtEnd: settings.threads, usedForcedIndex: true });
  }
  expect(new Set(runs.map(({ settings }) => `${settings.backend} ${settings.threads}`))).toEqual(
    new Set(threadCounts.flatMap((threads) => [`wasm ${threads}`, `js ${threads}`])),
  );
}

const program = compileOrThrow(POND, { functions: bsp() });

test('the game uses every math function, and random', () => {
  const used = new Set([...JSON.stringify(program).matchAll(/"(?:op|operator)":"(\w+)"/g)].map(([, op]) => op));
  const notMath = 'eq ne lt le gt ge not x y z set range in union setminus intersect ordinal'.split(' ');
  expect([...Object.keys(OPERATORS), 'draw'].filter((op) => !used.has(op) && !notMath.includes(op))).toEqual([]);
});

test('the game casts single rays, and sifts', () => {
  const lines = planProgram(program, bsp()).operators.flatMap(({ text, details }) => [text, ...details]);
  expect(lines).toContain('the index for firstHit over Reed');
  expect(lines).toContain('sieve: visible(me.pos, u.pos, Reed)');
});

// Engines agree within one run of this file. This makes versions of Node, processors and releases agree too.
test('the game ends as it always has', () => {
  expect(reference.hashes.at(-1)).toBe('1713f85d4c61b17f');
});

test('the game stays busy to its end', () => {
  expect(reference.pond.births).toBeGreaterThan(50);
  expect(reference.pond.deaths).toBeGreaterThan(50);
  expect(reference.pond.peak).toBeGreaterThan(300);
  expect(reference.fish).toBeGreaterThan(15);
});

test('Node gives the reference’s hashes on both back ends, with and without threads', async () => {
  expectReferenceResults(await runNode(inFolder('in-node.js')), [1, 2]);
});

test.skipIf(!jsc)('so does JavaScriptCore’s shell, which has no console, URL or TextEncoder', async () => {
  const built = await bundle(inFolder('in-jsc.js'));
  onTestFinished(built.close);
  const { stdout } = await runProgram(jsc, ['-m', path.join(built.folder, 'in-jsc.js')]);
  expectReferenceResults(JSON.parse(stdout), [1]);
});

describe.skipIf(!chromium && !firefox)('in a worker of an isolated page', () => {
  let built;
  beforeAll(async () => {
    built = await bundle(inFolder('index.html'));
    return built.close;
  });

  /** Serves the page, and takes what it posts to /report. */
  async function servePage() {
    let resolve;
    const report = new Promise((given) => (resolve = given));
    const takeReport = (request, response) => resolve(json(request).finally(() => response.end()));
    const plugin = {
      name: 'report',
      configurePreviewServer: ({ middlewares }) => void middlewares.use('/report', takeReport),
    };
    const { url, close } = await serve(built.folder, { isolated: true, plugins: [plugin] });
    onTestFinished(close);
    return { url, report };
  }

  test.skipIf(!chromium)('so does Chromium', async () => {
    const { url, report } = await servePage();
    const browser = await launchChromium(chromium);
    onTestFinished(() => browser.close());
    await (await browser.newPage()).goto(url);
    expectReferenceResults(await report, [1, 2]);
  });

  test.skipIf(!firefox)('so does Firefox', async () => {
    const { url, report } = await servePage();
    const { ended, close } = openInFirefox(firefox, url);
    onTestFinished(close, 60_000);
    expectReferenceResults(await Promise.race([report, ended.then((log) => `Firefox ended early: ${log}`)]), [1, 2]);
  });
});

describe('a missing program', () => {
  test('is reported as skipped', () => {
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => write.mockRestore());
    expect(findProgram('jsc', 'the game', { PATH: inFolder('') })).toBeUndefined();
    expect(write).toHaveBeenCalledWith(expect.stringMatching(/^Skipped the game: .*libjavascriptcoregtk/));
  });

  test('is a failure under CI', () => {
    expect(() => findProgram('jsc', 'the game', { PATH: inFolder(''), CI: 'true' })).toThrow(
      'CI may not skip the game',
    );
  });
});
