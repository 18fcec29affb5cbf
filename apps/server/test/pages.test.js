// The built pages and Knights and Archers, in Chromium.
import fs from 'node:fs';
import path from 'node:path';
import { GAME_FOLDER } from '@tercio/rts';
import { expect, onTestFinished, test } from 'vitest';
import {
  drawSeldom,
  findProgram,
  GAME_PAGE_FLAGS,
  launchChromium,
} from '../../../tooling/integration-tests/test/support/index.js';
import { PASSWORD, scratchFolder, testServer, until } from './rig.js';

const chromiumPath = findProgram('chromium', "the test of the server's pages");
const NAMES = ['<img src=x>Zoë', '=SUM(1+1)'];
/** The field is drawn by the processor, so it is kept small. */
const [FIELD, DESK] = [
  { width: 420, height: 420 },
  { width: 1000, height: 700 },
];
/** The drill is too lopsided for the game's own lobby, and is over in seconds. */
const LOBBY = 'title: Knights and Archers\nscenarios:\n  start:\n  drill: { title: The Drill }\n';

/** A slow machine must not forfeit a player, drop their ticket or void their match. */
const PATIENT = { arrivalMs: 400_000, abandonMs: 400_000, ticketMs: 400_000, tickMs: 400_000 };

/** The drill's own two minutes might pass before a slow machine has given its order. */
const LIMIT_SECONDS = 600;

const shows = (part) => expect.poll(() => part.innerText(), { timeout: 60_000 });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const press = (page, name) => page.getByRole('button', { name }).click();

async function signIn(page, name, isNew) {
  if (isNew) await press(page, 'Register');
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, isNew ? 'Create account' : 'Sign in');
}

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return fs.readFileSync(await file.path(), 'utf8');
}

/** Selects the whole army, and sends it to fight its way across the field. */
async function attack(page) {
  await page.waitForFunction(() => globalThis.tercio?.field.scene?.own(1).length > 0, null, { polling: 100 });
  await page.keyboard.press('Control+a');
  await page.keyboard.press('a');
  await page.mouse.click(FIELD.width - 10, FIELD.height / 2);
}

test.skipIf(!chromiumPath)(
  'two new players are matched, play to a result and see their ratings change, and the operator sees their game',
  { timeout: 400_000 },
  async () => {
    const game = scratchFolder();
    fs.cpSync(GAME_FOLDER, game, { recursive: true });
    fs.writeFileSync(path.join(game, 'lobby.yaml'), LOBBY);
    const drill = path.join(game, 'scenarios/drill.xml');
    fs.writeFileSync(drill, fs.readFileSync(drill, 'utf8').replace(/(?<=limitSeconds=")\d+/, LIMIT_SECONDS));
    const server = await testServer({ game, isolation: 'process', limits: PATIENT });
    const browser = await launchChromium(chromiumPath, GAME_PAGE_FLAGS);
    onTestFinished(() => browser.close());
    const errors = [];
    async function open() {
      const page = await browser.newPage({ viewport: FIELD, reducedMotion: 'reduce' });
      page.setDefaultTimeout(180_000);
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.stack));
      await drawSeldom(page, 400);
      await page.goto(server.url);
      return page;
    }

    const pages = [];
    for (const name of NAMES) {
      const page = await open();
      await signIn(page, name, true);
      await shows(region(page, 'Your rating')).toMatch(/1000\s+No rated games yet/);
      if (pages.push(page) === 1) await page.getByLabel('The Drill').check();
      await press(page, 'Find a match');
    }
    await Promise.all(pages.map((page) => page.waitForURL(/\/play\/\?room=/, { waitUntil: 'commit' })));
    const [{ id, scenario, players }] = server.matches.all;
    expect(scenario).toBe('drill');
    const names = players.map(({ name }) => name);
    const [winner, loser] = names.map((name) => pages[NAMES.indexOf(name)]);

    await attack(winner);
    for (const [page, heading, rating] of [
      [winner, 'Victory', /1138\s+\+138\s+1 win · 0 losses.*Skill 27\.64/s],
      [loser, 'Defeat', /927\s+−73\s+0 wins · 1 loss.*Skill 22\.36/s],
    ]) {
      await page.getByRole('heading', { name: heading }).waitFor();
      // A page may hear of the victory before the server has rated it.
      await until(async () => (await server.matches.get(id)).result);
      await page.getByRole('link', { name: 'Back to the lobby' }).click();
      await shows(region(page, 'Your rating')).toMatch(rating);
      expect(await region(page, 'Leaderboard').locator('bdi').allInnerTexts()).toEqual(names);
    }
    // By the units' deaths, and not by the clock.
    const { result, ticks } = await server.matches.get(id);
    expect([result, ticks < LIMIT_SECONDS * server.game.program.tickrate]).toEqual([
      { winningTeam: 1, reason: 'victory' },
      true,
    ]);
    await press(loser, 'Review');
    await loser.getByRole('dialog').getByText('Army mix').waitFor();
    expect(await loser.getByText('Tick time').count()).toBe(0);
    await loser.goto(`${server.url}/operator`);
    await loser.getByText('Your account may read no stream.').waitFor();

    await server.signUp('Operator', 'operator');
    const desk = loser;
    await press(desk, 'Sign out');
    await desk.setViewportSize(DESK);
    await signIn(desk, 'Operator');
    await region(desk, 'Win rate by army mix').getByText('Archers 100%').waitFor();
    await shows(region(desk, 'Games')).toContain(`${names[0]} v ${names[1]}`);
    await shows(region(desk, 'Win rate by side')).toMatch(/The Drill\s+Side 1\s.*100%.*Side 2\s.*\s0%/s);
    const chart = (title) => desk.getByRole('figure').filter({ hasText: title });
    await shows(chart('Tick time')).toMatch(/longest\s*\d.*mean\s*\d/s);
    // The last sample is of the last tick, when the loser has nobody left.
    await shows(chart('Units on the field').locator('.u-series').last()).toMatch(/\D0$/);
    expect(await desk.locator('img').count()).toBe(0);
    expect(await downloaded(desk, 'Games CSV')).toContain(`"${id}"`);
    const samples = await downloaded(desk, 'Samples CSV');
    for (const name of ['"<img src=x>Zoë"', `"'=SUM(1+1)"`]) expect(samples).toContain(name);
    expect(errors).toEqual([]);
  },
);
