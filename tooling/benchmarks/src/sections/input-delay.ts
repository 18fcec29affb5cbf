import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { GAME_FOLDER, serveGame, servePage } from '@tercio/rts';
import { chromium, type Page } from 'playwright-core';
import { count, duration, median, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';

const SIZES = { quick: [200], full: [1000, 10_000, 100_000], long: [1000, 10_000, 30_000, 100_000] };
const PRESSES = { quick: 2, full: 12, long: 60 };
const WARM_UP_TICKS = 10;
/** The page has no use for this key. */
const KEY = 'F9';
const TIMEOUT_MS = 120_000;

interface Press {
  readonly heardMs: number;
  readonly shownMs: number;
}

interface Delays {
  readonly units: number;
  readonly tickMs: number;
  readonly presses: readonly Press[];
}

/** Runs in the page. Each press makes one unit the whole of squad 9, and leaves a promise of the delays. */
const LISTEN = `{
  const { client } = tercio;
  const { keys, fields } = client.frame.snapshot.tables.find(({ name }) => name === 'Unit');
  const players = fields.find(({ name }) => name === 'player').lanes[0];
  const own = keys.filter((_, row) => players[row] === client.state.player);
  let presses = 0;
  addEventListener('keydown', ({ timeStamp }) => {
    const heardMs = performance.now() - timeStamp;
    let key;
    do key = own[presses++]; while (!client.view.entityOf(key));
    client.send('SetSquad', { units: [key], squad: 9 });
    globalThis.press = new Promise((resolve) => {
      const stop = client.on('frame', () => {
        if (client.view.components.Unit.squads[client.view.entityOf(key)]?.includes(9) === false) return;
        stop();
        resolve({ heardMs, shownMs: performance.now() - timeStamp });
      });
    });
  });
}`;

function findChromium(): string {
  const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const found = process.env.TERCIO_CHROMIUM || onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error("chromium is not on the PATH. Install Debian's chromium, or set TERCIO_CHROMIUM.");
  return found;
}

async function measureAt(page: Page, units: number, times: number): Promise<Delays> {
  await page.waitForFunction('globalThis.tercio?.client.frame');
  await page.evaluate(`tercio.client.newGame({ seed: 1, start: { Battle: { units: ${units} } } })`);
  await page.waitForFunction(`tercio.client.frame.snapshot.seed === 1 && tercio.client.view.tick > ${WARM_UP_TICKS}`);
  await page.evaluate(LISTEN);
  const presses: Press[] = [];
  for (let i = 0; i < times; i++) {
    await setTimeout(100 + ((i * 137) % 400));
    await page.keyboard.press(KEY);
    presses.push(await page.evaluate<Press>('press'));
  }
  return { units, presses, tickMs: await page.evaluate<number>('tercio.client.frame.tickMs') };
}

export const inputDelay: Section<Delays[]> = {
  name: 'input-delay',

  async measure(run) {
    const args = ['--enable-unsafe-swiftshader', '--disable-background-networking', '--no-proxy-server'];
    const browser = await chromium.launch({ executablePath: findChromium(), args });
    const [game, site] = [serveGame(GAME_FOLDER), servePage()];
    const server = http.createServer((request, response) =>
      game(request, response, () => site(request, response, () => response.writeHead(404).end())),
    );
    try {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const results = [];
      for (const units of SIZES[run.mode]) {
        run.log(`input delay, ${count(units)} units`);
        const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
        page.setDefaultTimeout(TIMEOUT_MS);
        page.on('pageerror', ({ message }) => run.fail(`At ${count(units)} units the page threw: ${message}`));
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
        results.push(await measureAt(page, units, PRESSES[run.mode]));
        await page.close();
      }
      return results;
    } finally {
      await browser.close();
      server.close();
    }
  },

  render(results) {
    const spread = (timesMs: number[]): string => `${duration(median(timesMs))}; ${duration(Math.max(...timesMs))}`;
    const rows = results.map(({ units, tickMs, presses }) => [
      count(units),
      duration(tickMs),
      spread(presses.map(({ heardMs }) => heardMs)),
      spread(presses.map(({ shownMs }) => shownMs)),
    ]);
    return { markdown: table(['Units', 'Tick', 'Key heard', 'Order shown'], rows, 0) };
  },
};
