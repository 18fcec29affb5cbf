/* global tercio */
import path from 'node:path';
import { broker } from '@tercio/net-sync/node';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDuel } from './net/duel.js';
import { bundle, findProgram, FROM_SOURCE, serve } from './support/index.js';

const chromium = findProgram('chromium', 'WebRTC, and the duel in two pages');

describe.skipIf(!chromium)('in Chromium', () => {
  let duel;
  beforeAll(async () => void (duel = await openDuel(chromium)), 120_000);
  afterAll(() => duel?.close(), 120_000);

  const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

  test('WebRTC conforms to the port, and carries three players and a spectator', async () => {
    const output = await bundle(path.join(import.meta.dirname, 'net/page/index.html'), FROM_SOURCE);
    const [site, listener, page] = [await serve(output.folder), await broker(), await duel.context.newPage()];
    for (const resource of [output, site, listener, page]) onTestFinished(() => resource.close());
    await page.goto(site.url);
    expect(await page.evaluate((url) => tercio.conform(url), listener.url)).not.toEqual([]);
    const total = [1, 2, 3].reduce((sum, player) => 31 * sum + player * player, 1);
    expect(await page.evaluate((url) => tercio.playAndWatch(url), listener.url)).toEqual(Array(4).fill(total));
  });

  test.each(['webrtc', 'relay', 'sequencer', 'authoritative'])('two pages duel: %s', async (mode) => {
    const errors = [];
    const first = await duel.context.newPage();
    await first.goto(`${duel.url}?mode=${mode}`);
    const [second] = await Promise.all([duel.context.waitForEvent('page'), first.click('#invite')]);
    for (const page of [first, second]) {
      page.on('pageerror', (error) => errors.push(error));
      await shows(page, 'score', 'You 0, the other player 0');
    }
    // As in a hidden tab, which a headless browser never has.
    await second.evaluate(() => void (globalThis.requestAnimationFrame = () => 0));
    await first.fill('#delay', '200');
    await first.keyboard.down('Space');
    await shows(second, 'score', /You 0, the other player [1-9]/);
    await shows(first, 'score', /You [1-9]\d*, the other player 0/);
    await shows(first, 'ping', /^([2-9]\d\d|\d{4}) ms/);
    await shows(second, 'rollbacks', /[1-9]/);
    expect([await first.isVisible('#again'), await second.isVisible('#again')]).toEqual([false, false]);
    await first.goto('about:blank');
    await shows(second, 'message', /has left|Waiting for the other/);
    await Promise.all([first.close(), second.close()]);
    expect(errors).toEqual([]);
  });
});
