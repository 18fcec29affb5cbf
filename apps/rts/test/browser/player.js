// What a player does with the mouse and the keys, and what the page then holds.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { temporaryFolder } from '../../../../tooling/integration-tests/test/support/index.js';
import { GAME_FOLDER } from '../../src/serve/index.js';
import { openPage, serveSite } from './rig.js';

/* global tercio */

/**
 * Serves the real rules with the drill as their start, which is cheap to run and to draw. `edit` may change the copy.
 * Returns a function that opens a page on it, with the card of controls put away. Unless it is in a match, its battle is
 * paused at tick 0, so that nothing depends on how long the page took to open.
 */
export function serveDrill(edit = () => {}) {
  let game, site;
  beforeAll(async () => {
    game = temporaryFolder();
    fs.cpSync(GAME_FOLDER, game.folder, { recursive: true });
    fs.copyFileSync(path.join(game.folder, 'scenarios/drill.xml'), path.join(game.folder, 'start.xml'));
    edit((file, change) => {
      const place = path.join(game.folder, file);
      fs.writeFileSync(place, change(fs.readFileSync(place, 'utf8')));
    });
    site = await serveSite(game.folder);
  });
  afterAll(() => (game.close(), site.close()));
  return async (options) => {
    const page = await openPage({ url: site.url, viewport: { width: 820, height: 480 }, ...options });
    if (!options?.url) await pauseAt(page, 0);
    await page.waitForFunction(() => tercio.field.drawCount > 0);
    await press(page, 'Close the controls');
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const eventually = (read) => expect.poll(read, { timeout: 90_000 });
export const hashOf = (page) => page.evaluate(() => tercio.client.hash());
export const cameraOf = (page) => page.evaluate(() => ({ ...tercio.field.camera }));
export const selectedOn = (page) =>
  page.evaluate(() => tercio.field.selection.entities.map(tercio.client.view.keyOf).sort((a, b) => a - b));

/** Waits until the page has put a message over the field, even one that has since gone by itself. */
export const hasHeard = (page, message) =>
  eventually(() => page.evaluate(() => globalThis.heard)).toContainEqual(expect.stringMatching(message));

/** Waits until the page shows the worker's present tick. */
export async function settle(page) {
  const { tick } = await hashOf(page);
  await page.waitForFunction(
    (wanted) => tercio.client.frame.game === tercio.client.state.game && tercio.client.view.tick === wanted,
    tick,
  );
}

export async function pause(page) {
  await page.keyboard.press('Space');
  await page.getByText('Paused', { exact: true }).waitFor();
  await settle(page);
}

/** Pauses at a tick, however far the battle has run by itself. */
export async function pauseAt(page, tick) {
  await page.evaluate(() => tercio.client.seek(0));
  await (tick > 0 ? run(page, tick) : settle(page));
}

/** Begins the battle again with a known seed, paused at its first ticks. */
export async function restart(page) {
  await page.evaluate(() => Promise.all([tercio.client.newGame({ seed: 1 }), tercio.client.setPaused(true)]));
  await pauseAt(page, 2);
}

/** Runs a paused game on, with no wait between its ticks. */
export async function run(page, ticks = 1) {
  await page.evaluate((count) => tercio.client.step(count), ticks);
  await settle(page);
}

/** The units that the page draws, in key order. */
export function unitsOn(page, wanted) {
  return page.evaluate((player) => {
    const { shown, component } = tercio.field.scene.layers.find(({ look }) => look.className === 'Unit');
    const { key, kind, pos, order, goal, route, quarry, squads } = component;
    return Array.from(shown)
      .filter((entity) => component.player[entity] === player)
      .map((entity) => ({
        key: key[entity],
        kind: kind[entity],
        pos: [pos.x[entity], pos.y[entity]],
        order: order[entity],
        goal: [goal.x[entity], goal.y[entity]],
        route: route[entity],
        quarry: quarry[entity],
        squads: squads[entity],
      }))
      .sort((a, b) => a.key - b.key);
  }, wanted);
}

/** Where in the window a place of the field is. */
export function pointAt(page, place) {
  return page.evaluate(([x, y]) => {
    const { left, top } = globalThis.document.querySelector('.field > canvas').getBoundingClientRect();
    const [across, down] = tercio.field.camera.toScreen(x, y);
    return [left + across, top + down];
  }, place);
}

export async function clickAt(page, place, options) {
  const point = await pointAt(page, place);
  const isClear = await page.evaluate(
    (at) => globalThis.document.elementFromPoint(...at)?.matches('.field > canvas'),
    point,
  );
  expect(isClear, `whether the field is under ${point}`).toBe(true);
  await page.mouse.click(...point, options);
}

/** A figure stands on its place, so its chest is a little above that. */
export const chestOf = ({ pos: [x, y] }) => [x, y - 0.55];

export async function drag(page, from, to, options) {
  await page.mouse.move(...from);
  await page.mouse.down(options);
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up(options);
}

export async function withShift(page, act) {
  await page.keyboard.down('Shift');
  await act();
  await page.keyboard.up('Shift');
}
