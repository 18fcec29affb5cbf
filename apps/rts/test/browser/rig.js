import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { broker } from '@tercio/net-sync/node';
import { build } from 'vite';
import { afterAll, expect } from 'vitest';
import {
  drawSeldom,
  findProgram,
  FROM_SOURCE,
  GAME_PAGE_FLAGS,
  launchChromium,
  temporaryFolder,
} from '../../../../tooling/integration-tests/test/support/index.js';
import { serveGame, servePage } from '../../src/serve/index.js';

export const chromiumPath = findProgram('chromium', 'the tests of the RTS page');

let output, browser;
const contexts = [];
const errors = [];

/** Serves the built page with a game folder. Close it when done. */
export async function serveSite(folder) {
  const [game, page] = [serveGame(folder, { broker: 'broker' }), servePage(output.folder)];
  const server = http.createServer((request, response) => game(request, response, () => page(request, response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const rooms = await broker({ server, path: '/broker' });
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => rooms.close().then(() => server.close().closeAllConnections()),
  };
}

export async function openRig() {
  output = temporaryFolder();
  const root = path.join(import.meta.dirname, '../..');
  await build({
    ...FROM_SOURCE,
    root,
    mode: 'production',
    logLevel: 'warn',
    build: { outDir: output.folder, emptyOutDir: false },
  });
  browser = await launchChromium(chromiumPath, GAME_PAGE_FLAGS);
}

/** Runs in the page. */
function keepMessages() {
  globalThis.heard = [];
  const note = ({ target }) => target.closest?.('.messages') && globalThis.heard.push(target.textContent);
  const observer = new globalThis.MutationObserver((changes) => changes.forEach(note));
  observer.observe(globalThis.document, { childList: true, subtree: true });
}

/**
 * Opens the page in a new profile, and waits for its first frame. It is closed after the test,
 * which fails if it logged an error. In the page, `tercio.client` is the client.
 */
export async function openPage({ url, viewport }) {
  const context = await browser.newContext({ viewport });
  contexts.push(context);
  await drawSeldom(context, 50);
  await context.addInitScript(keepMessages);
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(url);
  await page.waitForFunction(() => globalThis.tercio?.client.frame);
  return page;
}

/** Opening a page is most of a test's cost. This one is opened by the first test of a suite that asks, and outlasts it. */
export function sharedPage(open) {
  let page;
  afterAll(() => page?.context().close());
  return async () => {
    if (page) return page;
    page = await open();
    contexts.splice(contexts.indexOf(page.context()), 1);
    return page;
  };
}

export async function closePages() {
  const logged = errors.splice(0);
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  errors.length = 0;
  expect(logged).toEqual([]);
}

export async function closeRig() {
  await browser?.close();
  output?.close();
}
