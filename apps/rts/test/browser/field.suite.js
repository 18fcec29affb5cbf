import { describe, expect, test } from 'vitest';
import { cameraOf, chestOf, clickAt, drag, eventually, hasHeard, hashOf, pause, pointAt, press } from './player.js';
import { restart, run, selectedOn, serveDrill, unitsOn, withShift } from './player.js';
import { sharedPage } from './rig.js';

/* global tercio */

const RIGHT = { button: 'right' };
const keysOf = (units) => units.map(({ key }) => key);
const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const middleOf = (units) => [0, 1].map((axis) => units.reduce((sum, { pos }) => sum + pos[axis], 0) / units.length);

/** The middle of the pixels in Azure's blue, in a part of the window that no panel covers. */
async function blueOn(page) {
  const clip = { x: 0, y: 150, width: 820, height: 200 };
  const png = await page.screenshot({ clip, style: '.deck, .messages { display: none !important }' });
  return page.evaluate(
    async ([bytes, { y: top, width, height }]) => {
      const context = new globalThis.OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      context.drawImage(
        await globalThis.createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))])),
        0,
        0,
      );
      const { data } = context.getImageData(0, 0, width, height);
      let [x, y, count] = [0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        if (data[4 * i + 2] < 180 || data[4 * i] > 110) continue;
        [x, y, count] = [x + (i % width), y + Math.floor(i / width), count + 1];
      }
      return [x / count, top + y / count];
    },
    [png.toString('base64'), clip],
  );
}

describe('a player', () => {
  const open = sharedPage(serveDrill());

  test('selects units, orders them and sees them go, and finds the way round the field', async () => {
    const page = await open();
    await restart(page);
    await run(page);
    const army = await unitsOn(page, 1);
    const [x, y] = middleOf(army);
    const opening = await cameraOf(page);
    expect(opening.y).toBeCloseTo(y, -0.5);
    expect(opening.x).toBeGreaterThan(x);

    // A box round the front rank, a click that leaves one out, and a double click for all of a kind.
    const front = Math.max(...army.map(({ pos }) => pos[0]));
    const rank = army.filter(({ pos }) => pos[0] > front - 0.7);
    await drag(page, await pointAt(page, [front + 3, y - 5]), await pointAt(page, [front - 0.6, y + 5]));
    expect(await selectedOn(page)).toEqual(keysOf(rank));
    await page.getByText(`${rank.length} selected`).waitFor();
    await withShift(page, () => clickAt(page, chestOf(rank[0])));
    expect(await selectedOn(page)).toEqual(keysOf(rank.slice(1)));
    const archers = army.filter(({ kind }) => kind === 'Archer');
    await clickAt(page, chestOf(archers[0]), { clickCount: 2 });
    expect(await selectedOn(page)).toEqual(keysOf(archers));

    await page.keyboard.press('Shift+Digit4');
    await page.keyboard.press('h');
    await page.keyboard.press('Escape');
    expect(await selectedOn(page)).toEqual([]);
    await run(page);
    const held = (await unitsOn(page, 1)).filter(({ order, squads }) => order === 'Hold' && squads.includes(4));
    expect(keysOf(held)).toEqual(keysOf(archers));
    await page.keyboard.press('4');
    expect(await selectedOn(page)).toEqual(keysOf(archers));

    // A march with a second leg queued, which the picture follows.
    const [first, second] = [
      [x + 8, y],
      [x + 8, y - 3],
    ];
    await press(page, 'Squad 1');
    await clickAt(page, first, RIGHT);
    await withShift(page, () => clickAt(page, second, RIGHT));
    await run(page);
    for (const { order, goal, route } of await unitsOn(page, 1)) {
      expect([order, route.length]).toEqual(['Move', 1]);
      expect(Math.max(gap(goal, first), gap(route[0], second))).toBeLessThan(1);
    }
    const { zoom } = await cameraOf(page);
    const blueFrom = (place) => eventually(async () => gap(await blueOn(page), await pointAt(page, place)));
    await blueFrom([x, y]).toBeLessThan(2 * zoom);
    await run(page, 35);
    const reached = middleOf(await unitsOn(page, 1));
    expect(reached[0] - x).toBeGreaterThan(5);
    await blueFrom(reached).toBeLessThan(2 * zoom);

    // A button that waits for a place takes it from the minimap too.
    const map = await page.getByLabel('Minimap').boundingBox();
    const { right, bottom } = await page.evaluate(() => tercio.field.scene.bounds);
    await press(page, 'Attack');
    await page.getByText('Attack: click on the field.').waitFor();
    await page.mouse.click(map.x + map.width * 0.75, map.y + map.height / 2);
    await page.keyboard.press('w');
    await run(page);
    for (const { order, goal, route } of await unitsOn(page, 1)) {
      expect([order, route]).toEqual(['AttackMove', []]);
      expect(gap(goal, [right * 0.75, bottom / 2])).toBeLessThan(3);
    }
    await page.getByRole('button', { name: 'Knights', pressed: true }).waitFor();

    await page.mouse.click(map.x + map.width / 4, map.y + map.height / 4);
    const looking = await cameraOf(page);
    expect(gap([looking.x, looking.y], [right / 4, bottom / 4])).toBeLessThan(2);
    await drag(page, [400, 200], [300, 200], RIGHT);
    expect((await cameraOf(page)).x).toBeCloseTo(looking.x + 100 / zoom);
    const fixed = await page.evaluate(() => tercio.field.camera.toField(300, 100));
    const under = await pointAt(page, fixed);
    await page.mouse.move(...under);
    await page.mouse.wheel(0, 200);
    await page.waitForFunction((before) => tercio.field.camera.zoom < before, zoom);
    expect(gap(await pointAt(page, fixed), under)).toBeLessThan(1);
    const { y: before } = await cameraOf(page);
    await page.keyboard.down('ArrowDown');
    await page.waitForFunction((from) => tercio.field.camera.y > from, before);
    await page.keyboard.up('ArrowDown');
    await page.keyboard.press('Home');
    const home = await cameraOf(page);
    expect(gap([home.x, home.y], reached)).toBeLessThan(3);
  });

  test('plays to a victory, and watches a replay that ends in the same hash', async () => {
    const page = await open();
    await page.setViewportSize({ width: 480, height: 560 });
    await restart(page);
    await run(page);
    await page.keyboard.press('Control+a');
    const [target] = await unitsOn(page, 2);
    await page.evaluate(([x, y]) => tercio.field.camera.moveTo(x, y + 3), target.pos);
    await clickAt(page, chestOf(target), RIGHT);
    await run(page);
    for (const { order, quarry } of await unitsOn(page, 1)) expect([order, quarry]).toEqual(['Attack', target.key]);

    const hurry = async () => {
      for (const speed of ['2×', '4×', '8×', '16×']) {
        await page.keyboard.press('+');
        await page.getByLabel('Speed').getByText(speed).waitFor();
      }
    };
    // Those who break are hunted down, wherever they run.
    await page.keyboard.press('a');
    await withShift(page, () => clickAt(page, [target.pos[0] + 4, target.pos[1]]));
    await page.keyboard.press('Escape');
    await hurry();
    await page.keyboard.press('Space');
    await page.getByRole('heading', { name: 'Victory' }).waitFor();
    await pause(page);
    const end = await hashOf(page);

    await press(page, 'Watch the replay');
    await hasHeard(page, 'Replay. An order takes it over.');
    await hurry();
    await page.getByText('The replay has ended as the battle did.').waitFor();
    expect(await hashOf(page)).toEqual(end);
    await press(page, 'Play again');
    await page.waitForFunction(() => !tercio.client.state.replay && tercio.field.winner === undefined);
  });
});

describe("a game's own interface", () => {
  const MARKUP = '<img src=x onerror=alert(1)> Été';
  const escaped = MARKUP.replace('<', '&lt;');
  const open = serveDrill((edit) => {
    edit(
      'game.sgl',
      (text) => `${text}\ncommand Yield() { over u in Unit where u.player == sender { set u.health = 0; } }`,
    );
    edit('interface.xml', (text) =>
      text
        .replace(/<counter .*/, (counter) => counter.repeat(4))
        .replace('name="Ember"', `name="${escaped}"`)
        .replace(
          '</interface>',
          `<button label="${escaped}" key="Y" command="Yield"/><button command="Yeild"/></interface>`,
        ),
    );
  });

  test('gives a new command its button and key, shows names as text, and leads from a defeat to another scenario', async () => {
    const page = await open();
    await page.getByRole('button', { name: MARKUP }).waitFor();
    await hasHeard(page, /interface\.xml:\d+:\d+: There is no command `Yeild`/);
    // However many counters there are, they push nothing out of the window.
    expect(await page.locator('.bar').evaluate((bar) => bar.scrollWidth - bar.clientWidth)).toBe(0);
    await page.keyboard.press('y');
    await run(page, 5);
    await page.getByRole('heading', { name: 'Defeat' }).waitFor();
    await page.getByText(`${MARKUP} has the field`).waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);

    await press(page, 'New battle');
    await page.getByText('The Pass', { exact: true }).click();
    const slider = page.getByRole('slider', { name: 'Units' });
    await slider.press('End');
    expect(await slider.getAttribute('aria-valuetext')).toBe('100,000');
    await slider.press('Home');
    await press(page, 'Start');
    await page.waitForFunction(() => tercio.client.view.globals.Battle.name === 'The Pass');
    expect(await page.evaluate(() => tercio.client.view.globals.Battle.units)).toBe(100);
    await page.getByRole('heading', { name: 'Defeat' }).waitFor({ state: 'hidden' });
  });
});
