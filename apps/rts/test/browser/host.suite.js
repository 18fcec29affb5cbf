import { describe, expect, test } from 'vitest';
import { hashOf, press, serveDrill } from './player.js';

/* global tercio */

/** Waits until the page's view has some unit of that player that has been told to hold. */
function seesHolding(page, player) {
  return page.waitForFunction((wanted) => {
    const { key, player, order } = tercio.client.view.components.Unit;
    return key.some((each, entity) => each > 0 && player[entity] === wanted && order[entity] === 'Hold');
  }, player);
}

async function orderToHold(page) {
  await page.keyboard.press('Control+a');
  await page.keyboard.press('h');
}

describe('the host', () => {
  // However long a loaded machine takes, the battle does not end.
  const open = serveDrill((edit) =>
    edit('victory.sgl', (text) => text.replace(/if \(isOver\b/, 'if (tick < 0 && isOver')),
  );

  test('keeps a save, its edited sources and an autosave over a reload', async () => {
    const page = await open();
    expect(await page.evaluate(() => globalThis.crossOriginIsolated)).toBe(true);
    await press(page, 'Resume');
    await orderToHold(page);
    await seesHolding(page, 1);
    await page.evaluate(() => {
      const { client } = tercio;
      const added = 'global Age { State: int ticks; Update: ticks = ticks + 1; }';
      return client.apply({ 'game.sgl': `${client.state.game.files['game.sgl']}\n${added}` });
    });
    await page.waitForFunction(() => tercio.client.view.globals.Age?.ticks > 1);
    await press(page, 'Menu');
    await page.getByLabel('Name of the save').fill('<b>Été</b>');
    await press(page, 'Save');
    await page.getByText('<b>Été</b>').waitFor();
    const saved = await hashOf(page);

    await page.reload();
    await page.waitForFunction(() => globalThis.tercio?.client.frame);
    await press(page, 'Menu');
    await page.getByRole('button', { name: 'Load Autosave' }).first().waitFor();
    await press(page, 'Load <b>Été</b>');
    await page.waitForFunction(() => tercio.client.view.globals.Age);
    expect(await hashOf(page)).toEqual(saved);
    await press(page, 'Resume');
    await page.waitForFunction((tick) => tercio.client.view.tick > tick, saved.tick);
  });

  test('joins two pages in one match by a link, and tells one when the other has gone', async () => {
    const viewport = { width: 520, height: 400 };
    const first = await open({ viewport });
    await press(first, 'Menu');
    await first.getByRole('slider').press('Home');
    await press(first, 'Play a friend');
    const second = await open({ viewport, url: await first.getByLabel('Link for your friend').inputValue() });
    const pages = [first, second];
    for (const [i, page] of pages.entries()) {
      await page.waitForFunction(
        () => tercio.field.player > 0 && tercio.client.view.globals.Battle.humans.length === 2,
      );
      expect(await page.evaluate(() => tercio.field.player)).toBe(i + 1);
    }
    for (const page of pages) await orderToHold(page);
    await Promise.all([seesHolding(first, 2), seesHolding(second, 1)]);
    for (const page of pages) {
      await page.getByText(/ping \d+ ms · rollback \d+/).waitFor();
      expect(await page.evaluate(() => tercio.client.state.match.phase)).not.toBe('ended');
    }
    await second.close();
    await first.getByText('The other player has left.').waitFor();
  });
});
