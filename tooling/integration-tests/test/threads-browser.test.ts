import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { createServer } from 'vite';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bundle, findProgram, ISOLATION_HEADERS, launchChromium, serve, temporaryFolder } from './support/index.js';
import { DEADLINE, recovery, threadError } from './threads/expect.js';

const FOLDER = path.join(import.meta.dirname, 'threads');
const SHARED = { threads: 2, threadedRows: 0 };
const TOGETHER = { threads: 2, reasons: [], agrees: true };
const chromium = findProgram('chromium', 'threads in a browser');

describe.skipIf(!chromium)('threads in Chromium', () => {
  let context, isolated, plain;
  beforeAll(async () => {
    const built = await bundle(path.join(FOLDER, 'index.html'));
    [isolated, plain] = [await serve(built.folder, { isolated: true }), await serve(built.folder)];
    const browser = await launchChromium(chromium);
    context = await browser.newContext();
    return async () => {
      for (const each of [browser, isolated, plain, built]) await each.close();
    };
  }, 120_000);

  async function open(url) {
    const page = await context.newPage();
    onTestFinished(() => page.close());
    await page.goto(url, { timeout: 0 });
    return (entry, request) => page.evaluate(([entry, request]) => globalThis[entry](request), [entry, request]);
  }
  const inWorker = async (request, { url } = isolated) => (await open(url))('inWorker', request);
  const alone = (reason) => ({ threads: 1, reasons: [expect.stringContaining(reason)], agrees: true });

  test('work from a production bundle', async () => {
    const call = await open(isolated.url);
    expect(await call('inOneScript', SHARED)).toEqual(TOGETHER);
    expect(await call('inWorker', { scenario: 'ordinary', ...SHARED })).toEqual(TOGETHER);
  });

  test('work from the development server', async () => {
    const cache = temporaryFolder();
    const server = await createServer({
      configFile: false,
      logLevel: 'warn',
      root: FOLDER,
      cacheDir: cache.folder,
      server: { host: '127.0.0.1', port: 0, headers: ISOLATION_HEADERS, watch: null },
      // Vite does this by itself to installed packages, but not to a workspace's links.
      optimizeDeps: {
        include: ['core', 'sgl-lang', 'planner', 'planner/worker', 'index-range-tree'].map((name) => `@tercio/${name}`),
      },
    });
    onTestFinished(() => server.close().then(cache.close));
    const [url] = (await server.listen()).resolvedUrls.local;
    const call = await open(url);
    expect(await call('inOneScript', SHARED)).toEqual(TOGETHER);
    expect(await call('inWorker', { scenario: 'ordinary', ...SHARED })).toEqual(TOGETHER);
  });

  test('work from esbuild, with no entry for the threads', async () => {
    const { folder, close } = temporaryFolder();
    onTestFinished(close);
    const entryPoints = ['one-script.js', 'worlds.js'].map((file) => path.join(FOLDER, file));
    await build({ entryPoints, bundle: true, minify: true, format: 'esm', outdir: folder });
    fs.copyFileSync(path.join(FOLDER, 'index.html'), path.join(folder, 'index.html'));
    const site = await serve(folder, { isolated: true });
    onTestFinished(site.close);
    expect(await (await open(site.url))('inOneScript', SHARED)).toEqual(TOGETHER);
  });

  test.runIf(availableParallelism() > 1)('join a loop of steps that never yields', async () => {
    const { threads, reasons } = await inWorker({ scenario: 'busyLoop' });
    expect(reasons).toEqual([]);
    expect(threads).toBeGreaterThan(1);
  });

  test('are done without, with the reason, on a page that is not isolated', async () => {
    expect(await inWorker({ scenario: 'ordinary', ...SHARED }, plain)).toEqual(alone('Cross-Origin-Embedder-Policy'));
  });

  test('are done without, with a warning on the console, unless one thread was asked for', async () => {
    const call = await open(plain.url);
    const warned = alone('Tercio runs on one thread. The page is not cross-origin isolated');
    expect(await call('inWorker', { scenario: 'byDefault', ...SHARED })).toEqual(warned);
    expect(await call('inWorker', { scenario: 'byDefault', threads: 1 })).toEqual({ ...warned, reasons: [] });
  });

  test('are done without, with the reason, on the page’s own thread', async () => {
    expect(await (await open(isolated.url))('onPage', SHARED)).toEqual(alone('inside a worker'));
  });

  test('are done without, with the reason, when there is no spawnWorker', async () => {
    expect(await inWorker({ scenario: 'ordinary', spawn: 'none', ...SHARED })).toEqual(alone('spawnWorker'));
  });

  test.each([
    [{ scenario: 'refused', spawn: 'absent' }, 'its script did not load'],
    [{ scenario: 'refused', spawn: 'throwing' }, 'workers are not allowed here'],
    [{ scenario: 'unservedIndex' }, 'has index other, but serveThread was not given it'],
  ])('that cannot start are an error: %j', async (request, cause) => {
    expect(await inWorker({ ...request, ...SHARED })).toEqual(threadError(cause));
  });

  test.each([
    [{ mood: 'throw' }, 'no more patience'],
    [{ mood: 'late', ...DEADLINE }, 'no answer within'],
  ])('that fail leave the world unchanged: %j', async (options, cause) => {
    expect(await inWorker({ scenario: 'failure', ...options })).toMatchObject(recovery(cause));
  });
});
