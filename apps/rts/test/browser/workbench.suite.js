import fs from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../../../tooling/integration-tests/test/support/index.js';
import { folderOf } from '../rig.js';
import { SKIRMISH } from '../skirmish.js';
import { eventually, pauseAt, press, restart, serveDrill } from './player.js';
import { openPage, serveSite, sharedPage } from './rig.js';

/* global tercio */

const ROOT = path.join(import.meta.dirname, '../../../..');
const VIEWPORT = { width: 900, height: 640 };

const seesText = (page, text) => page.locator('.wb').getByText(text).first().waitFor();
const tickOf = (page) => page.evaluate(() => tercio.client.frame.snapshot.tick);

/** One field of each unit on show, by key. */
const column = (page, name) =>
  page.evaluate((field) => {
    const { keys, fields } = tercio.client.frame.snapshot.tables.find((table) => table.name === 'Unit');
    const [values] = fields.find((each) => each.name === field).lanes;
    return Object.fromEntries(Array.from(keys, (key, row) => [key, values[row]]));
  }, name);

/** The tabs of files are made again a moment after an edit, and a click at that moment is lost. */
async function openTab(page, name) {
  const tab = page.getByRole('tab', { name, exact: true });
  await eventually(() => tab.click().then(() => tab.getAttribute('aria-selected'))).toBe('true');
}

async function openWorkbench(page) {
  await page.keyboard.press('F2');
  await page.locator('.cm-content').waitFor();
}

/** Returns a function that gives the suite's one page, at the start of a new skirmish and with the workbench open. */
function serveSkirmish() {
  let game, site;
  beforeAll(async () => {
    game = temporaryFolder();
    for (const [file, text] of Object.entries(SKIRMISH)) fs.writeFileSync(path.join(game.folder, file), text);
    site = await serveSite(game.folder);
  });
  afterAll(() => (game.close(), site.close()));
  const shared = sharedPage(async () => {
    const page = await openPage({ url: site.url, viewport: VIEWPORT });
    await openWorkbench(page);
    return page;
  });
  return async () => {
    const page = await shared();
    const seed = await page.evaluate(async (files) => {
      await tercio.client.openFiles(files);
      return tercio.client.state.game.options.seed;
    }, SKIRMISH);
    await page.waitForFunction((wanted) => tercio.client.frame.snapshot.seed === wanted, seed);
    await openTab(page, 'Plan');
    return page;
  };
}

/** Types at the start of a line, counted from 1. */
async function typeAt(page, file, line, text) {
  await openTab(page, file);
  await page.locator('.cm-content').press('Control+Alt+g');
  await page.locator('.cm-panel input').fill(String(line));
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(text);
}

/** Types a listing's added lines after the unmarked line above them, or else before the one below, or else at the end. */
async function typeListing(page, file, listing) {
  const lines = (await page.evaluate((name) => tercio.client.state.game.files[name], file)).split('\n');
  const runs = listing.match(/^ .*|(^\+.*\n)+/gm);
  const find = (run, from) => lines.findIndex((line, i) => i >= from && line.trim().startsWith(run.trim()));
  let place;
  for (const [i, run] of runs.entries()) {
    if (!run.startsWith('+')) {
      place = find(run, place ?? 0) + 1;
      continue;
    }
    place ??= runs[i + 1] ? find(runs[i + 1], 0) : lines.length - 1;
    const text = run.replace(/^\+/gm, '');
    await typeAt(page, file, place + 1, text);
    lines.splice(place, 0, ...text.split('\n').slice(0, -1));
  }
}

async function clickRow(page, key) {
  const [x, y] = await page.evaluate((row) => {
    tercio.field.lookAt(row);
    return tercio.field.camera.toScreen(...tercio.field.scene.placeOf(row));
  }, key);
  await page.getByLabel('Battlefield').click({ position: { x, y } });
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return fs.readFileSync(await file.path());
}

describe('the workbench of Knights and Archers', () => {
  const open = serveDrill();

  test("follows the manual's demonstration: a field, an effect, a rule and a button, without a reload", async () => {
    const page = await open({ viewport: VIEWPORT });
    await restart(page);
    await openWorkbench(page);
    const ownInView = () => {
      const { scene, camera } = tercio.field;
      const inView = scene.within(camera.box());
      return camera.width < 600 && scene.own(1).every((entity) => inView.includes(entity));
    };
    await page.waitForFunction(ownInView);
    const manual = fs.readFileSync(path.join(ROOT, 'docs/workbench.md'), 'utf8').replaceAll('\r', '');
    const listings = [...manual.matchAll(/`([\w.]+)`, add .*\n\n```diff\n([^`]+)```/g)];
    expect(listings).toHaveLength(3);
    for (const [, file, listing] of listings) await typeListing(page, file, listing);
    const [players, health] = [await column(page, 'player'), await column(page, 'health')];
    await press(page, 'Apply');
    await seesText(page, /^Applied\..* Added Unit\.javelins\./);
    await page.getByRole('button', { name: 'Javelins' }).waitFor();
    expect([await tickOf(page), await column(page, 'health')]).toEqual([2, health]);

    const thrower = Number(Object.keys(players).find((key) => players[key] === 1));
    await page.evaluate((key) => {
      tercio.field.selection.set([tercio.client.view.entityOf(key)]);
      tercio.field.inspect(key);
    }, thrower);
    await press(page, 'Javelins');
    await page.evaluate(() => tercio.client.step(9));
    await eventually(() => tickOf(page)).toBe(11);
    expect(Object.entries(await column(page, 'javelins')).filter(([, left]) => left !== 3)).toEqual([
      [String(thrower), 2],
    ]);
    const wounds = Object.entries(await column(page, 'health')).filter(([key]) => players[key] === 2);
    expect(wounds.map(([key, left]) => health[key] - left)).toContain(8);
    await press(page, 'Why javelins');
    await seesText(page, `javelins of Unit ${thrower} went from 3 to 2 in tick 10.`);
  });
});

describe('the workbench', () => {
  const openSkirmish = serveSkirmish();

  test('shows the plan, and walks a tick with the rows of each operator lit', async () => {
    const page = await openSkirmish();
    await pauseAt(page, 3);
    await eventually(() => page.locator('.wb-card', { hasText: 'Search' }).innerText()).toMatch(
      /line 5[^]*\d ms[^]*for 3 rows/,
    );
    await page
      .locator('.wb-card', { hasText: 'me.player == 1' })
      .getByText('6 → 3 rows in the next tick')
      .first()
      .waitFor();
    await page.getByRole('switch', { name: 'Indices' }).click();
    await seesText(page, 'Both ways end in the same state');

    const lit = () => page.evaluate(() => tercio.field.highlights.map(({ keys }) => Array.from(keys)));
    const step = (text) => page.locator('.wb-stops .wb-stop', { hasText: text }).first().click();
    await openTab(page, 'Steps');
    await press(page, 'Step through the next tick');
    await eventually(lit).toEqual([[1, 2, 3, 4, 5, 6]]);
    await press(page, 'Next step');
    await eventually(lit).toEqual([
      [1, 2, 3, 4, 5, 6],
      [1, 2, 3],
    ]);
    await step('Give effect');
    await eventually(lit).toEqual([
      [4, 5],
      [1, 2],
    ]);
    expect(await page.locator('.wb-marked').innerText()).toContain('foe.damage = me.key == 1 ? 7 : 14;');

    const computes = page.locator('.wb-stops .wb-stop', { hasText: 'Compute' });
    expect(await computes.count()).toBe(0);
    await page.getByRole('switch', { name: 'Every step' }).click();
    await computes.first().waitFor();

    await clickRow(page, 2);
    await page.getByRole('switch', { name: 'Follow only Unit 2' }).click();
    await eventually(lit).toEqual([[5], [2]]);
    await step('Update');
    expect(await tickOf(page)).toBe(3);
    await page.keyboard.press('ArrowRight');
    await seesText(page, /^1 of \d+ in tick 4$/);
    expect(await column(page, 'health')).toEqual({ 1: 10, 2: 10, 3: 10, 4: 3, 6: 10 });
    await press(page, 'Done');
    expect(await lit()).toEqual([]);
  });

  test('says why a clicked unit changed, scrubs back, and saves and loads a replay', async () => {
    const page = await openSkirmish();
    await pauseAt(page, 50);
    await clickRow(page, 4);
    const health = () =>
      page
        .getByRole('row', { name: /^health/ })
        .locator('code')
        .innerText();
    await eventually(health).toBe('3');
    await press(page, 'Why health');
    await seesText(page, 'health of Unit 4 went from 10 to 3 in tick 3.');
    await seesText(page, '7 from Unit 1 at game.sgl:7');

    await page.getByRole('slider', { name: 'Timeline' }).fill('3');
    await eventually(health).toBe('10');
    await press(page, 'Forward one tick');
    await eventually(health).toBe('3');

    const buffer = await download(page, 'Save replay');
    const load = (bytes) =>
      page.getByLabel('Replay file').setInputFiles({ name: 'a.tercio-replay', mimeType: '', buffer: bytes });
    await load(buffer.subarray(0, 100));
    await seesText(page, /^This replay is cut short/);
    await load(Buffer.from('<b>Not a replay</b>'.repeat(9)));
    await seesText(page, 'This replay is not a Tercio record.');
    await load(buffer);
    await page.evaluate(() => tercio.client.setSpeed(16));
    await seesText(page, 'The replay ended in the state that was recorded');
  });

  test('draws the rows of a folder that has no interface, and refuses a broken folder', async () => {
    const page = await openSkirmish();
    const open = (folder) => page.getByLabel('Game folder').setInputFiles(folder);
    await open(folderOf({ 'game.sgl': '\nclass Dot { State: vector pos; }' }));
    await seesText(page, /game\.sgl:2:20: .*vector/);
    expect(await page.evaluate(() => tercio.client.state.game.files)).toEqual(SKIRMISH);

    const drawn = await page.evaluate(() => tercio.field.drawCount);
    await open(path.join(ROOT, 'examples/duel'));
    await seesText(page, 'A few fighters walk to their targets');
    await page.waitForFunction((count) => tercio.client.view.globals.Score && tercio.field.drawCount > count, drawn);
    await pauseAt(page, 0);
    await clickRow(page, 2);
    await eventually(() => page.getByRole('row', { name: /^name/ }).innerText()).toContain('Brand');
  });

  // The last, since it leaves a draft behind.
  test('marks a broken edit in its own file, plays on, and keeps the draft over a reload', async () => {
    const page = await openSkirmish();
    await typeAt(page, 'schema.sgl', 2, 'const FAR = RAECH;\n');
    await page.keyboard.press('Control+Enter');
    await seesText(page, 'Not applied: 1 error.');
    expect(await page.locator('.cm-lintRange-error').innerText()).toBe('RAECH');
    const tick = await tickOf(page);
    await eventually(() => tickOf(page)).toBeGreaterThan(tick + 2);
    expect(await page.evaluate(() => tercio.client.state.game.files)).toEqual(SKIRMISH);

    await page.reload();
    await page.waitForFunction(() => globalThis.tercio?.client.frame);
    await openWorkbench(page);
    await press(page, 'schema.sgl:2');
    await page.keyboard.press('Shift+End');
    await page.keyboard.insertText('2 * REACH;');
    await page.keyboard.press('Control+s');
    await seesText(page, /^Applied\./);
    const edited = SKIRMISH['schema.sgl'].replace('\n', '\nconst FAR = 2 * REACH;\n');
    expect(await page.evaluate(() => tercio.client.state.game.files['schema.sgl'])).toBe(edited);
    expect(strFromU8(unzipSync(await download(page, 'Download'))['game/schema.sgl'])).toBe(edited);

    await openTab(page, 'game.sgl');
    await page.locator('.cm-content').getByText('REACH').click();
    await page.keyboard.press('F12');
    await page.getByRole('tab', { name: 'schema.sgl', selected: true }).waitFor();
  });
});
