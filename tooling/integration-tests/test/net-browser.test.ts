import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openDuel } from './net/duel.js';
import { findProgram } from './support/index.js';

const chromium = findProgram('chromium', 'the duel in two browser pages');

describe.skipIf(!chromium)('two pages of the duel in Chromium', () => {
  let duel;
  beforeAll(async () => void (duel = await openDuel(chromium)), 120_000);
  afterAll(() => duel?.close(), 120_000);

  const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

  test.each(['webrtc', 'relay', 'sequencer', 'authoritative'])('play each other: %s', async (mode) => {
    const errors = [];
    const first = await duel.context.newPage();
    await first.goto(`${duel.url}?mode=${mode}`);
    const [second] = await Promise.all([duel.context.waitForEvent('page'), first.click('#invite')]);
    for (const page of [first, second]) {
      page.on('pageerror', (error) => errors.push(error));
      await shows(page, 'score', 'You 0, the other player 0');
    }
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
