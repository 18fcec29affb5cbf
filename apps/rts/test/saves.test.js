import fs from 'node:fs';
import { memoryStore, sealRecord, storeError, unsealRecord } from '@tercio/core/storage';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { AUTOSAVE_MS } from '../src/worker/saving.js';
import { column, FILES, openBattle, openTab, SCRIPT, until } from './rig.js';

const EDITED = SCRIPT.replace('x + Setup.speed', 'x + 100');

describe('a save', () => {
  test('brings back the state, the edited sources and the orders given in a pause', async () => {
    const store = memoryStore();
    const first = await openBattle(FILES, { seed: 1 }, { store });
    await first.client.step(3);
    await first.client.apply({ 'game.sgl': EDITED });
    first.client.send('Push', { units: [1], by: 7 });
    const { id } = await first.client.save('  Été <b> ');
    const second = openTab({ store });
    await second.client.refreshSaves();
    expect(second.client.state.saves.find((save) => save.id === id)).toMatchObject({ name: 'Été <b>', tick: 3 });
    await second.client.load(id);
    expect(second.client.state).toMatchObject({
      paused: true,
      game: { files: { 'game.sgl': EDITED }, original: FILES },
    });
    await Promise.all([first, second].map(({ client }) => client.step()));
    expect(await column(second, 'x')).toEqual([110, 103]);
    expect(await second.client.hash()).toEqual(await first.client.hash());
  });

  test("never replaces another tab's, whatever its name", async () => {
    const store = memoryStore();
    const tabs = await Promise.all([1, 2].map((seed) => openBattle(FILES, { seed }, { store })));
    for (const { client } of tabs) client.send('Raise', {});
    await Promise.all(tabs.flatMap(({ client }) => [client.save('Mine'), client.autosave()]));
    const { client } = tabs[0];
    await until(async () => (await client.refreshSaves(), client.state.saves.length === 4));
    const found = [];
    for (const { id, name } of client.state.saves)
      found.push((await client.load(id), `${name} ${client.state.game.options.seed}`));
    expect(found.sort()).toEqual(['Autosave 1', 'Autosave 2', 'Mine 1', 'Mine 2']);
  });

  test('that fails leaves the others, and one that is deleted is gone', async () => {
    const store = memoryStore();
    const { client, notices } = await openBattle(FILES, {}, { store });
    const { id } = await client.save('Old');
    const write = vi.spyOn(store, 'write').mockRejectedValue(storeError('full', 'the test', 'no space'));
    await expect(client.save('New')).rejects.toThrow('There is no room');
    await expect(client.save(' ')).rejects.toThrow('A save needs a name');
    client.send('Raise', {});
    client.autosave();
    await until(() => notices.length > 0);
    expect(notices[0]).toContain('The battle was not autosaved. There is no room');
    await client.load(id);
    write.mockRestore();
    await client.save('New');
    await client.deleteSave(id);
    expect(client.state.saves.filter(({ isAutosave }) => !isAutosave).map(({ name }) => name)).toEqual(['New']);
    await expect(client.load(id)).rejects.toThrow('no longer there');
  });

  test('is made by itself as time passes', async () => {
    const { client } = await openBattle();
    const now = performance.now.bind(performance);
    await client.step(2);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + AUTOSAVE_MS);
    onTestFinished(() => clock.mockRestore());
    await client.setPaused(false);
    await until(() => client.state.saves[0]?.isAutosave && client.state.saves[0].tick >= 2);
  });

  test('that is automatic gives way to later ones, unless its tab is still open', async () => {
    const [store, held] = [memoryStore(), new Set()];
    const locks = {
      request: async (name, work) => (held.add(name), await work(), held.delete(name)),
      query: async () => ({ held: [...held].map((name) => ({ name })) }),
    };
    const [idle, busy] = await Promise.all([1, 2].map(() => openBattle(FILES, {}, { store, locks })));
    async function autosave({ client }) {
      const before = client.state.saves;
      client.send('Raise', {});
      await client.setPaused(true);
      await until(() => client.state.saves !== before);
      return client.state.saves[0].id;
    }
    const kept = await autosave(idle);
    for (let battle = 0; battle < 10; battle++) await busy.client.newGame().then(() => autosave(busy));
    expect(busy.client.state.saves).toHaveLength(9);
    expect(busy.client.state.saves.at(-1).id).toBe(kept);
  });
});

describe('a replay file', () => {
  const bytes = new Uint8Array(fs.readFileSync(new URL('fixtures/version-1.tercio-replay', import.meta.url)));
  const { data, attachment } = unsealRecord(bytes);
  const rewritten = (changes) => sealRecord(JSON.stringify({ ...data, ...changes }), attachment);

  test.each([
    ['matched', bytes],
    ['differs', rewritten({ inputs: data.inputs.slice(0, -1) })],
  ])('of version 1 ends as %s', async (status, file) => {
    const { client } = openTab();
    await client.loadReplay(new Blob([file]));
    await client.seek(Infinity);
    expect(client.state.replay).toMatchObject({ status, endTick: 12 });
  });

  test.each([
    ['is cut short', bytes.subarray(0, 200)],
    ['is cut short, at 0 bytes', new Uint8Array()],
    ['does not match its checksum', bytes.with(100, bytes[100] ^ 1)],
    ['is not a Tercio record', SCRIPT],
    ['is another kind of Tercio record', sealRecord('{}')],
    ['has format version 2, and this Tercio reads up to 1', rewritten({ version: 2 })],
    ['is damaged', rewritten({ inputs: data.inputs.toReversed() })],
    ['is damaged', rewritten({ inputs: [null] })],
    ['holds scripts that this Tercio cannot compile', rewritten({ files: { 'game.sgl': 'class' } })],
  ])('that %s is refused, and the battle stays', async (reason, file) => {
    const { client } = await openBattle();
    const before = await client.hash();
    await expect(client.loadReplay(new Blob([file]))).rejects.toThrow(`This replay ${reason}`);
    expect(await client.hash()).toEqual(before);
  });
});
