import fs from 'node:fs';
import { compileOrThrow } from '@tercio/sgl-lang';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Drafts } from '../src/workbench/editor/drafts.js';
import { openBattle } from './rig.js';
import { SKIRMISH } from './skirmish.js';

const searchIn = ({ operators }) => operators.find((measured) => measured?.index);

describe("the workbench's worker", () => {
  test('finds a change, a removal and a spawn far back in the history, across an edit', async () => {
    const { client } = await openBattle(SKIRMISH);
    await client.step(45);
    const schema = SKIRMISH['schema.sgl'].replace('int player;', 'int player, luck;');
    await client.apply({ 'schema.sgl': `${schema}command Raise() { spawn Unit { player = 1 }; }` });
    await client.step(5);
    client.send('Raise', {});
    await client.step(45);
    const before = await client.hash();
    const questions = [
      [4, 'health'],
      [5, 'remove'],
      [7, 'health'],
      [6, 'health'],
      [4, 'luck'],
      [99, 'remove'],
    ];
    const ticks = questions.map(([key, field]) => client.workbench.lastChange('Unit', key, field));
    expect(await Promise.all(ticks)).toEqual([3, 3, 50, undefined, undefined, undefined]);

    const { explanation, program } = await client.workbench.why(4, 'health', 3);
    expect(explanation).toMatchObject({ before: 10, after: 3 });
    expect(program.commands).toEqual([]);
    expect(await client.hash()).toEqual(before);
  });

  test('measures a paused battle with and without indices, and it plays on the same', async () => {
    const options = { seed: 1, start: { Setup: { units: 6000 } } };
    const files = {
      ...SKIRMISH,
      'game.sgl': SKIRMISH['game.sgl'].replaceAll('i < 3', 'i < 1000').replace('7 : 14', '1 : 2'),
    };
    const [{ client }, usual] = [await openBattle(files, options), await openBattle(files, options)];
    const indexed = searchIn(await client.workbench.figures());
    expect(indexed).toMatchObject({ probes: 1000, rows: 6000 });
    expect(indexed.index).not.toBe('partition');

    const comparison = await client.workbench.turnIndicesOff();
    expect(searchIn(await client.workbench.figures()).index).toBe('partition');
    await usual.client.step(comparison.ticks);
    const { hash } = await usual.client.hash();
    expect([comparison.indexed.hash, comparison.unindexed.hash]).toEqual([hash, hash]);
    await client.step(comparison.ticks);
    expect((await client.hash()).hash).toBe(hash);

    await client.workbench.turnIndicesOn();
    expect(searchIn(await client.workbench.figures()).index).not.toBe('partition');
  });

  test("tells the changes of fields that are named as JavaScript's own", async () => {
    const fields = 'State: int toString, valueOf; Update: valueOf = valueOf + 1;';
    const { client } = await openBattle({ 'game.sgl': `class Unit { ${fields} } start { spawn Unit {}; }` });
    await client.step(2);
    const { changedAt } = await client.workbench.watch('Unit', 1);
    expect([changedAt.get('toString'), changedAt.get('valueOf')]).toEqual([undefined, 1]);
  });

  test('measures a search that runs only every few ticks', async () => {
    const script = SKIRMISH['game.sgl'].replace('me.player == 1', 'me.player == 1 && tick mod 5 == 0');
    const { client } = await openBattle({ ...SKIRMISH, 'game.sgl': script });
    await client.workbench.figures();
    await client.step(8);
    expect(searchIn(await client.workbench.figures())).toMatchObject({ probes: 3, rows: 6 });
  });

  test('keeps the indices in a battle that would stall without them', async () => {
    const files = { ...SKIRMISH, 'game.sgl': SKIRMISH['game.sgl'].replaceAll('i < 3', 'i < 10000') };
    const { client } = await openBattle(files, { seed: 1, start: { Setup: { units: 20_000 } } });
    await expect(client.workbench.turnIndicesOff()).rejects.toThrow('200 million pairs');
    const figures = await client.workbench.figures();
    expect(figures.isOff).toBe(false);
    expect(searchIn(figures).index).not.toBe('partition');
  });

  test('warns only of the quadratic queries that an edit adds', async () => {
    const query = (by) => `script Unit { me.damage = COUNT(u in Unit where dist(u.pos, me.pos) > ${by}); }`;
    const source = SKIRMISH['schema.sgl'] + query(900);
    const { client } = await openBattle({ 'game.sgl': source });
    expect(await client.workbench.newQuadratics(compileOrThrow(`\n${source}`))).toEqual([]);
    const added = await client.workbench.newQuadratics(compileOrThrow(`${source}\n${query('u.health')}`));
    expect(added.map(({ at }) => at.line)).toEqual([11]);
  });
});

describe('drafts', () => {
  const { files, localStorage: items } = JSON.parse(
    fs.readFileSync(new URL('fixtures/version-1.drafts.json', import.meta.url), 'utf8'),
  );
  const methods = {
    getItem(key) {
      return this[key];
    },
    setItem(key, text) {
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  };
  function open(original, more = {}) {
    vi.stubGlobal('localStorage', Object.assign(Object.create({ ...methods, ...more }), items));
    return new Drafts({ files: original, original });
  }
  afterEach(() => vi.unstubAllGlobals());

  test('of version 1 open, and keep the line ends of a file saved on Windows', () => {
    expect(open(files).saved('game.sgl')).toBe('const SPEED = 2;\n');
    const drafts = open({ 'game.sgl': `\uFEFF${files['game.sgl'].replace('\n', '\r\n')}` });
    expect([drafts.unapplied, drafts.saved('game.sgl')]).toEqual([['game.sgl'], 'const SPEED = 2;\r\n']);
    drafts.revert();
    expect([drafts.unapplied, Object.keys(localStorage)]).toEqual([[], []]);
  });

  test('do not hide a script that has changed on disk', () => {
    expect(open({ 'game.sgl': 'const SPEED = 3;\n' }).text('game.sgl')).toBe('const SPEED = 3;\n');
  });

  test('say so when the browser has no room, and keep the edit', () => {
    const drafts = open(files, { setItem: () => expect.unreachable('No room') });
    drafts.set('game.sgl', '// Rewritten');
    expect([drafts.text('game.sgl'), drafts.trouble]).toEqual(['// Rewritten', expect.stringContaining('Download')]);
  });
});
