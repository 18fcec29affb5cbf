import { describe, expect, test } from 'vitest';
import { History } from '../src/worker/history.js';
import { column, FILES, openBattle, openTab, SCRIPT, serveFiles, until } from './rig.js';

const WITH_MANA = SCRIPT.replace('x, luck;', 'x, luck, mana;').replace('Update: x', 'Update: mana = mana + 1; x');

describe('a battle', () => {
  test('is fetched from beside the page, and runs by itself with the player joined', async () => {
    const files = { ...FILES, 'game.sgl': '\ufeffimport "règles/all #1.sgl";\r\n', 'règles/all #1.sgl': SCRIPT };
    const { client } = openTab({ address: await serveFiles(files) });
    expect(await client.start()).toMatchObject({ ok: true });
    await until(() => client.view?.tick > 3);
    expect(client.view.globals.Setup.humans).toEqual([1]);
    expect(client.state).toMatchObject({ player: 1, canInvite: false, game: { scenarios: ['fast'] } });
  });

  test('pauses each time that a runaway spawn doubles it past 250,000 rows', async () => {
    const script =
      'tickrate 60; class Cell { State: int x; } script Cell { spawn Cell {}; } start { over i in range(20000) { spawn Cell {}; } }';
    const { client, notices } = openTab({ draws: false });
    await client.openFiles({ 'game.sgl': script });
    await until(() => client.state.paused);
    expect(notices).toEqual([expect.stringContaining('grown to 320,000 rows')]);
    await client.setPaused(false);
    await until(() => notices.length === 2);
    expect([notices[1], (await client.hash()).tick]).toEqual([expect.stringContaining('640,000'), 5]);
  });

  test('begins from a scenario, a seed and fields of globals', async () => {
    const tab = await openBattle(FILES, { scenario: 'fast', seed: 7, start: { Setup: { size: 3 } } });
    await tab.client.step(2);
    expect(await column(tab, 'x')).toEqual([20, 20, 20]);
    expect(tab.client.frame.snapshot.seed).toBe(7);
  });

  test.each([
    [{ scenario: 'slow' }, 'There is no scenario "slow"; the game has fast.'],
    [{ start: { Setup: { size: 'many' } } }, 'size'],
    [{ start: [1] }, 'Expected the start to give fields of globals'],
    [{ seed: -1 }, 'The seed must be a whole number'],
  ])('stays as it is when a new one cannot begin from %j', async (options, message) => {
    const { client } = await openBattle();
    const before = await client.hash();
    expect((await client.newGame(options)).problems[0].message).toContain(message);
    expect(await client.hash()).toEqual(before);
  });

  test("comes from a picked folder, of which only the game's files are read", async () => {
    const picked = (path, content) => Object.assign(new File([content], path), { webkitRelativePath: `mine/${path}` });
    const { client } = openTab();
    const [script, secret] = [picked('game.sgl', SCRIPT), picked('keys.json', '{}')];
    expect((await client.openFolder([secret])).problems[0].message).toContain('has no game.sgl');
    const latin = await client.openFolder([script, picked('start.xml', Uint8Array.of(0xe9))]);
    expect(latin.problems).toMatchObject([{ at: { file: 'start.xml' }, message: expect.stringContaining('UTF-8') }]);
    await client.openFolder([script, secret, picked('node_modules/other.sgl', '')]);
    expect(Object.keys(client.state.game.files)).toEqual(['game.sgl']);
  });

  test('reports refusals and faults, and goes on', async () => {
    const tab = await openBattle(FILES, { start: { Setup: { speed: 2_000_000_000 } } });
    tab.client.send('Push', { units: [2], by: 1 });
    await tab.client.step(3);
    expect(await column(tab, 'x')).toEqual([2e9, 2e9]);
    expect(tab.frames.flatMap(({ refusals }) => refusals)).toMatchObject([{ name: 'Push' }]);
    expect(tab.frames.flatMap(({ faults }) => faults)[0]).toMatchObject({ field: 'x', tick: 1 });
  });

  test('sends a hidden page no more frames, and keeps a rare event among many', async () => {
    const tab = await openBattle(FILES, { start: { Setup: { size: 100 } } }, { draws: false });
    await tab.view();
    tab.frames.length = 0;
    await tab.client.step();
    tab.client.send('Win', {});
    await tab.client.step(99);
    await tab.view();
    expect(tab.frames.map(({ snapshot }) => snapshot.tick)).toEqual([1, 100]);
    const { events } = tab.frames[1];
    expect([events.length, events[0].name, events.at(-1).args.x]).toEqual([2049, 'Victory', 99]);
    expect(tab.frames[0].snapshot.tables[0].keys.buffer.byteLength).toBe(0);
  });

  test('hears the page while its ticks take longer than their period', async () => {
    const slow = { threads: 1, profile: () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40) };
    const { client } = await openBattle(FILES, {}, { planner: slow });
    await client.setSpeed(16);
    await client.setPaused(false);
    await until(() => client.view.tick > 2);
    const { tick } = await client.hash();
    await client.setPaused(true);
    expect((await client.hash()).tick - tick).toBeLessThanOrEqual(2);
    await expect(client.setSpeed(0)).rejects.toThrow('The speed must be from 0.125 to 16');
  });
});

describe('an edit', () => {
  test('takes effect in the running battle, with a new view for a new schema', async () => {
    const tab = await openBattle();
    await tab.client.step(5);
    const old = await tab.view();
    await tab.client.apply({ 'game.sgl': SCRIPT.replace('x + Setup.speed', 'x + 100') });
    await tab.client.step();
    expect(await tab.view()).toBe(old);
    const { notes } = await tab.client.apply({ 'game.sgl': WITH_MANA });
    expect(notes).toEqual([{ kind: 'added', name: 'Unit.mana' }]);
    await tab.client.step(2);
    const view = await tab.view();
    expect(['x', 'mana'].map((field) => view.components.Unit[field][view.entityOf(1)])).toEqual([107, 2]);
    expect(tab.client.state.game).toMatchObject({ files: { 'game.sgl': WITH_MANA }, original: FILES });
  });

  test('that would lose data can begin the same battle again', async () => {
    const tab = await openBattle(FILES, { scenario: 'fast', seed: 5 });
    const text = SCRIPT.replace(', luck', '').replace('luck = luck + roll(6);', '');
    await tab.client.apply({ 'game.sgl': text }, { restart: true });
    const game = { files: { 'game.sgl': text }, original: FILES, options: { scenario: 'fast', seed: 5 } };
    expect(tab.client.state.game).toMatchObject(game);
  });

  test.each([
    [
      'has an error',
      SCRIPT.replace('x + Setup', 'y + Setup'),
      { at: { file: 'game.sgl', line: 6, column: 15 }, length: 1 },
    ],
    [
      'would lose data',
      SCRIPT.replace(', luck', '').replace('luck = luck + roll(6);', ''),
      { message: expect.stringContaining('luck') },
    ],
    ['deletes the script', null, { message: expect.stringContaining('no such file') }],
  ])('that %s leaves the battle running', async (_, text, problem) => {
    const { client } = await openBattle();
    await client.setPaused(false);
    expect(await client.apply({ 'game.sgl': text })).toMatchObject({ ok: false, problems: [problem] });
    const { tick } = await client.hash();
    await until(() => client.view?.tick > tick);
    expect(client.state.game.files).toEqual(FILES);
  });
});

describe('history', () => {
  /** Returns the hash at each tick's edge. */
  async function playEventfully(client) {
    const hashes = [];
    for (let tick = 0; tick <= 70; tick++) {
      if (tick > 0) await client.step();
      if (tick % 9 === 0) client.send('Push', { units: [1], by: tick });
      if (tick === 30) await client.apply({ 'game.sgl': WITH_MANA });
      if (tick === 50) client.send('Win', {});
      hashes.push((await client.hash()).hash);
    }
    return hashes;
  }

  test('gives back every state, across an edit and a victory', async () => {
    const { client } = await openBattle();
    const hashes = await playEventfully(client);
    for (const tick of [69, 0, 29, 30, 31, 70, 50, 51, 19, 45]) {
      await client.seek(tick);
      expect(await client.hash()).toEqual({ tick, hash: hashes[tick] });
      expect(client.state.game.files['game.sgl']).toBe(tick < 30 ? SCRIPT : WITH_MANA);
      expect(client.state.winner).toBe(tick > 50 ? 1 : undefined);
    }
    await Promise.all([5, 60, -8, 1000, 12].map((tick) => client.seek(tick)));
    await client.step(58);
    expect((await client.hash()).hash).toBe(hashes[70]);
  });

  test('has its future replaced by a command', async () => {
    const tab = await openBattle();
    await playEventfully(tab.client);
    await tab.client.seek(5);
    tab.client.send('Push', { units: [1], by: 1000 });
    await tab.client.step(55);
    await tab.client.seek(45);
    expect(await column(tab, 'x')).toEqual([1045, 45]);
    expect(tab.client.frame.history).toEqual({ first: 0, last: 60, edits: [] });
  });

  test('stays within its limits, with keyframes closest near the present', () => {
    const keyframe = (tick) => ({ snapshot: { tick, tables: [{ keys: new Float64Array(1 << 14), fields: [] }] } });
    const limits = { keyframeBytes: 4 << 20, logBytes: 100_000 };
    const history = new History(keyframe(0), limits);
    for (let tick = 20; tick <= 20_000; tick += 20) history.addKeyframe(keyframe(tick));
    expect(history.bytes).toBeLessThanOrEqual(limits.keyframeBytes);
    expect(history.first).toBe(0);
    for (const age of [100, 1000, 10_000])
      expect(20_000 - history.keyframeFor(20_000 - age).snapshot.tick).toBeLessThan(3 * age);
    for (let tick = 20_020; tick <= 22_000; tick += 20) {
      history.addCommand(tick - 1, { args: { text: 'x'.repeat(1000) } });
      history.addKeyframe(keyframe(tick));
    }
    expect(history.bytes).toBeLessThanOrEqual(limits.keyframeBytes + limits.logBytes);
    expect(history.first).toBeGreaterThan(20_000);
  });

  test('is saved as a replay that ends in the same hash, from wherever the player is looking', async () => {
    const { client } = await openBattle();
    const hashes = await playEventfully(client);
    await client.seek(10);
    const { client: other } = openTab();
    await other.loadReplay(await client.saveReplay());
    await other.setSpeed(16);
    await until(() => other.state.paused);
    expect(other.state).toMatchObject({ winner: 1, replay: { status: 'matched', endTick: 70 } });
    expect(await other.hash()).toEqual({ tick: 70, hash: hashes[70] });
    await other.seek(35);
    expect((await other.hash()).hash).toBe(hashes[35]);
    other.send('Raise', {});
    await until(() => !other.state.replay);
  });
});
