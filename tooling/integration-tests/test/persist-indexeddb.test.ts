/* global tercio, indexedDB */
import fs from 'node:fs';
import path from 'node:path';
import { storeConformance } from '@tercio/core/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { unbrokenRun } from './storage/game.js';
import { bundle, findProgram, FROM_SOURCE, launchChromium, serve } from './support/index.js';

const chromium = findProgram('chromium', "the IndexedDB store's tests");

describe.skipIf(!chromium)('in Chromium', () => {
  let output, site, browser, page;

  async function visit(context) {
    const tab = await context.newPage();
    await tab.goto(site.url, { timeout: 0 });
    return tab;
  }

  beforeAll(async () => {
    output = await bundle(path.join(import.meta.dirname, 'storage/page/index.html'), FROM_SOURCE);
    site = await serve(output.folder);
    browser = await launchChromium(chromium);
    page = await visit(await browser.newContext());
  }, 300_000);

  afterAll(async () => {
    await browser?.close();
    await site?.close();
    output?.close();
  }, 120_000);

  storeConformance(undefined).forEach(({ name }, i) =>
    test(name, () => page.evaluate((i) => tercio.checks[i].run(), i)),
  );

  test('a second tab takes the game over, and a third finds it after that one is closed unwarned', async () => {
    const play = async (ticks) => {
      const { openWorld, indexedDbStore, bank, start, playUntil } = tercio;
      globalThis.opened ??= await openWorld(bank, { store: indexedDbStore(), start, checkpointEveryTicks: 4 });
      await playUntil(globalThis.opened, ticks);
      return globalThis.opened.world.hash();
    };
    const hashAfter = await unbrokenRun();
    await page.evaluate(play, 6);
    const second = await visit(page.context());
    expect(await second.evaluate(play, 0)).toBe(hashAfter(6));
    await expect(page.evaluate(play, 7)).rejects.toThrow('Another writer');
    await second.evaluate(play, 15);
    await second.close();
    expect(await (await visit(page.context())).evaluate(play, 0)).toBe(hashAfter(15));
  });

  test('a save of the first format still opens, and plays its log', async () => {
    // Every store holds the same records.
    const dump = fs.readFileSync(path.join(import.meta.dirname, 'storage/version-1.postgres.sql'), 'utf8');
    const records = Array.from(
      dump.matchAll(/'main', '(\w+)', (\d+), (\d+), '\\x(\w+)'/g),
      ([, kind, position, part, hex]) => [['main', kind, Number(position), Number(part)], [...Buffer.from(hex, 'hex')]],
    );
    const hash = await page.evaluate(async (records) => {
      const opening = indexedDB.open('first', 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore('slots').put({ revision: 0 }, 'main');
        const store = opening.result.createObjectStore('records');
        for (const [key, bytes] of records) store.put(Uint8Array.from(bytes), key);
      };
      await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
      opening.result.close();
      return (await tercio.loadWorld(tercio.bank, { store: tercio.indexedDbStore('first') })).world.hash();
    }, records);
    expect(hash).toBe((await unbrokenRun())(7));
  });

  test('a full quota is a clear error that keeps the last save', async () => {
    const tab = await visit(await browser.newContext());
    const devtools = await tab.context().newCDPSession(tab);
    const allow = (quotaSize) =>
      devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.url).origin, quotaSize });
    await allow(1_000_000);
    const outcome = await tab.evaluate(async () => {
      const { openWorld, loadWorld, saveWorld, deleteSave, indexedDbStore, bank, start, playUntil } = tercio;
      const store = indexedDbStore();
      const failureOf = (work) => work.catch(({ problem, message }) => [problem.cause, message]);
      const opened = await openWorld(bank, { store, start });
      await playUntil(opened, 5);
      await saveWorld(opened.world, { store, slot: 'spare' });
      // Random, since Chromium compresses what it stores.
      opened.world.load({ Account: Array.from({ length: 60_000 }, () => ({ pos: [Math.random(), Math.random()] })) });
      const logging = await failureOf(opened.saver.durable());
      opened.saver.abandon();
      const replacing = await failureOf(saveWorld(opened.world, { store, replace: true }));
      const kept = (await loadWorld(bank, { store })).world.hash();
      await deleteSave(store, 'spare');
      return { logging, replacing, kept };
    });
    const full = ['full', expect.stringMatching(/^There is no room in indexeddb:tercio.*is kept/)];
    const hashAfter = await unbrokenRun();
    expect(outcome).toEqual({ logging: full, replacing: full, kept: hashAfter(5) });

    // Chromium goes on counting deleted records for a time, so the room must come from the quota.
    await allow(100_000_000);
    const later = await tab.evaluate(async () => {
      const { openWorld, loadWorld, indexedDbStore, bank, playUntil } = tercio;
      await playUntil(await openWorld(bank, { store: indexedDbStore() }), 6);
      return (await loadWorld(bank, { store: indexedDbStore() })).world.hash();
    });
    expect(later).toBe(hashAfter(6));
  });

  test('a newer database is refused by name', async () => {
    const refusal = page.evaluate(async () => {
      await new Promise((resolve) => (indexedDB.open('later', 2).onsuccess = resolve));
      await tercio.listSaves(tercio.indexedDbStore('later'));
    });
    await expect(refusal).rejects.toThrow('The store indexeddb:later is newer');
  });
});
