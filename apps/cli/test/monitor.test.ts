import fs from 'node:fs';
import path from 'node:path';
import { sealRecord, unsealRecord } from '@tercio/core/storage';
import { expect, test } from 'vitest';
import { testServer } from '../../server/test/rig.js';
import { expectError, folderWith } from './harness.js';

// Two units stride by 1 for 12 ticks. An edit gives them `mana` after the fourth, and the first is pushed by 7 in the ninth.
const REPLAY = fs.readFileSync(path.join(import.meta.dirname, '../../rts/test/fixtures/version-1.tercio-replay'));
const { data, attachment } = unsealRecord(REPLAY);
const PLAN = `
queries:
  far: { every: 5 ticks, query: 'SELECT player, x FROM Unit' }
  mana: { every: 3 ticks, for: designers, query: SUM(Unit.mana) + 1 }
events:
  steps: { every: 10 ticks, event: Step }`;
const FILES = {
  'game.sgl': data.inputs[1].files['game.sgl'],
  'monitor.yaml': PLAN,
  'old battle.tercio-replay': REPLAY,
};
const SAMPLE = ['monitor', '@old battle.tercio-replay', '@game.sgl'];
const linesOf = (csv) => csv.trim().replaceAll('"', '').split('\r\n');
const changed = (change) => sealRecord(JSON.stringify({ ...data, ...change }), attachment);

test("samples the page's replay file, through its commands and edits", async () => {
  const { tercio, read } = folderWith(FILES);
  const { stdout, stderr } = await tercio([...SAMPLE, '--audience', 'operators']);
  expect(linesOf(stdout)).toEqual([
    'tick,name,player,player_name,label,value',
    expect.stringMatching(/^1,tercio.problems,0,,mana does not fit/),
    ...['5,far,1,,,5', '5,far,2,,,5', '10,steps,0,,,20', '10,far,1,,,17', '10,far,2,,,10'],
    ...['12,steps,0,,,4', '12,far,1,,,19', '12,far,2,,,12'],
  ]);
  expect(stderr).toMatch(/^old battle.tercio-replay:1:1: warning: mana does not fit this game/);
  const written = await tercio([...SAMPLE, '--audience', 'designers', '--out', '@out.csv']);
  expect(written.stdout).toBe('Sampled 12 ticks, from tick 0, into out.csv.\n');
  expect(linesOf(read('out.csv')).slice(1)).toEqual(['6,mana,0,,,1', '9,mana,0,,,1', '12,mana,0,,,1']);
});

test("stores a replay once, however often it is sampled, for the operator's page", async () => {
  const { tercio, at } = folderWith(FILES);
  const database = `sqlite:${at('server.db')}`;
  await tercio([...SAMPLE, '--out', database]);
  fs.writeFileSync(at('monitor.yaml'), PLAN.replace('every: 5', 'every: 6'));
  const id = `replay-${data.end.hash}`;
  expect((await tercio([...SAMPLE, '--out', database])).stdout).toContain(`as the game ${id}.`);
  const server = await testServer({ game: at('game.sgl'), database });
  const [operator, player] = [await server.signUp('Operator', 'operator'), await server.signUp('Player')];
  const { replays } = (await operator.call('GET /api/streams/operators/games')).body;
  expect(replays).toMatchObject([{ id, title: 'old battle', ticks: 12 }]);
  const { charts } = (await operator.call(`GET /api/streams/operators/games/${id}`)).body;
  expect(charts[0]).toMatchObject({ name: 'far', ticks: [6, 12], series: [{ values: [6, 19] }, { values: [6, 12] }] });
  expect((await player.call(`GET /api/streams/players/games/${id}`)).status).toBe(403);
});

test('samples a game that was recorded in a store', async () => {
  const { tercio, at } = folderWith(FILES);
  const store = `sqlite:${at('saves.db')}`;
  await tercio(['run', '@game.sgl', '--ticks', '4', '--store', store, '--slot', 'first', '--record']);
  const { stdout, stderr } = await tercio([
    'monitor',
    store,
    '@game.sgl',
    '--slot',
    'first',
    '--audience',
    'operators',
  ]);
  expect([stderr, ...linesOf(stdout).slice(1)]).toEqual(['', '4,steps,0,,,8', '4,far,1,,,4', '4,far,2,,,4']);
});

test.each([
  ['cut short', REPLAY.subarray(0, 500), 'This replay is '],
  ['no replay', 'tick,name\n', 'This replay is '],
  ['newer', changed({ version: 2 }), 'has format version 2'],
  ['of another game', changed({ inputs: [] }), 'does not end in the state that it recorded'],
  ['of a broken script', changed({ files: { 'game.sgl': 'class {' } }), 'cannot compile'],
  ['missing', undefined, 'no such file'],
])('a file that is %s is refused, and nothing is written', async (_, bytes, cause) => {
  const { tercio, at } = folderWith({ ...FILES, ...(bytes && { bad: bytes }) });
  expectError(await tercio(['monitor', '@bad', '@game.sgl', '--out', `sqlite:${at('new.db')}`]), 'bad:1:1', cause);
  expect(fs.existsSync(at('new.db'))).toBe(false);
});

test('says what is wrong with its flags, or that there is nothing to sample', async () => {
  const { tercio, at } = folderWith(FILES);
  for (const [flags, cause] of [
    [['--audience', 'all'], 'Expected one of operators, designers for --audience'],
    [['--slot', 'main'], '--slot names a save in a store'],
    [['--out', '@samples.db'], 'Expected FILE.csv'],
    [['--out', `sqlite:${at('a.db')}`, '--audience', 'designers'], "every audience's stream"],
  ])
    expect(await tercio([...SAMPLE, ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  fs.rmSync(at('monitor.yaml'));
  expectError(await tercio(SAMPLE), 'monitor.yaml:1:1', 'to name queries or events');
});
