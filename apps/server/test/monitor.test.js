import fs from 'node:fs';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { describe, expect, test, vi } from 'vitest';
import { compiler, diskFiles, FUNCTIONS, openGame } from '../src/composition.js';
import { plannedExecutor } from '../src/composition/room.js';
import { Asker } from '../src/monitoring/asker.js';
import { csvLines } from '../src/monitoring/csv.js';
import { readMonitorPlan } from '../src/monitoring/read-plan.js';
import { Sampler } from '../src/monitoring/sampler.js';
import { mixOf } from '../src/monitoring/store.js';
import { SKIRMISH } from './lobby-rig.js';
import { scratchFolder } from './rig.js';

const SCRIPT = fs.readFileSync(path.join(SKIRMISH, 'game.sgl'), 'utf8');
const open = (text, script = SCRIPT) =>
  openGame(diskFiles, scratchFolder({ 'game.sgl': script, 'monitor.yaml': text }), { compiler, functions: FUNCTIONS });
const planOf = (text) => readMonitorPlan(open(text));
const queries = (all, every = '1 tick') =>
  `queries:\n${Object.entries(all)
    .map(([name, query]) => `  ${name}:\n    every: ${every}\n    query: ${query}\n`)
    .join('')}`;
const lines = (samples) =>
  samples.map(({ tick, name, player, label, value }) => [tick, name, player, label, value].join('|'));

async function sample(text, { ticks = 1, rows, clock, executor, script = SCRIPT } = {}) {
  const world = await createWorld(open('', script).program, { seed: 7, executor });
  world.load(rows);
  if (!rows) for (const player of [1, 2]) world.send(player, 'Join', {});
  const sampler = await new Sampler(planOf(text), clock).watch(world);
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    const result = world.step();
    events.push(...result.events);
    sampler.observe(result, clock && tick);
  }
  sampler.finish();
  sampler.close();
  return { samples: sampler.drain() ?? [], hash: world.hash(), events };
}

describe('a sampler', () => {
  test('turns values, records and rows into series', async () => {
    const { samples } = await sample(
      queries({
        all: 'COUNT(Unit) + tick / 10',
        both: 'SELECT COUNT(key) AS units, MAX(player) AS top FROM Unit',
        kinds: 'SELECT player, kind FROM Unit',
        sums: 'SELECT kind, 2 AS legs, player == 1 AS first FROM Unit',
        none: 'MIN(u in Unit where u.player == 9, u.health)',
      }),
    );
    expect(lines(samples)).toEqual([
      ...['1|all|0||8.1', '1|both|0|units|8', '1|both|0|top|2'],
      ...['1|kinds|1|Knight|3', '1|kinds|1|Archer|1', '1|kinds|2|Archer|4'],
      ...['1|sums|0|Knight legs|6', '1|sums|0|Knight first|3', '1|sums|0|Archer legs|10', '1|sums|0|Archer first|1'],
    ]);
  });

  test("gives the reference's samples under the planner, compiles once, and leaves the game's hash alone", async () => {
    const text = fs.readFileSync(path.join(SKIRMISH, 'monitor.yaml'), 'utf8');
    const opened = vi.spyOn(Asker, 'open');
    const planned = await sample(text, { ticks: 31, executor: plannedExecutor(1) });
    expect(opened).toHaveBeenCalledOnce();
    opened.mockRestore();
    expect(planned).toEqual(await sample(text, { ticks: 31 }));
    expect(planned.hash).toBe((await sample('', { ticks: 31 })).hash);
    const named = (wanted) => planned.samples.filter(({ name }) => name === wanted);
    expect(named('health').map(({ tick }) => tick)).toEqual([3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 31]);
    expect(named('wounds').reduce((sum, { value }) => sum + value, 0)).toBe(planned.events.length / 2);
    expect(planned.events.length).toBeGreaterThan(50);
  });

  test('adds series past the limit together, and makes any string fit to store', async () => {
    const Unit = Array.from({ length: 100 }, (_, i) => ({
      motto: i > 0 ? `motto ${i}` : `a\0\uD800${'b'.repeat(500)}`,
    }));
    const { samples } = await sample(queries({ mottoes: 'SELECT motto FROM Unit' }), { rows: { Unit } });
    expect([samples.length, samples[0].label, samples[64]]).toMatchObject([
      65,
      `a\uFFFD\uFFFD${'b'.repeat(97)}`,
      { label: '(others)', value: 36 },
    ]);
  });

  test('goes on without a query that fails, or that does not fit the game', async () => {
    const ask = Asker.prototype.ask;
    const spy = vi.spyOn(Asker.prototype, 'ask').mockImplementation(function (due) {
      if (due.some(({ name }) => name === 'greedy')) throw new Error('Out of memory.');
      return ask.call(this, due);
    });
    const { samples } = await sample(queries({ greedy: '1', fine: '2' }), { ticks: 2 });
    spy.mockRestore();
    expect(lines(samples)).toEqual([
      '1|tercio.problems|0|greedy failed, and is sampled no more: Out of memory.|1',
      '1|fine|0||2',
      '2|fine|0||2',
    ]);

    const older = await sample(queries({ mottoes: 'SELECT motto FROM Unit', fine: '2' }), {
      script: SCRIPT.replace('string motto;', ''),
    });
    expect(lines(older.samples)).toEqual([
      expect.stringMatching(/^0\|tercio.problems\|0\|mottoes does not fit this game: .*motto/),
      '1|fine|0||2',
    ]);
  });

  test("keeps a live game's queries to their share of its time, and reports tick times", async () => {
    let readings = 0;
    // Each sample seems to take 100 ms. In 20 s, they may take the 1 s saved up and 1 s more.
    const { samples } = await sample(queries({ slow: '1' }), { ticks: 400, clock: { nowMs: () => 100 * readings++ } });
    expect(samples.filter(({ name }) => name === 'slow')).toHaveLength(20 + 1);
    expect(lines(samples.filter(({ name, tick }) => name !== 'slow' && tick <= 20))).toEqual([
      '12|tercio.problems|0|Some samples were skipped, as the queries took too long.|1',
      '20|tercio.tick-time|0|mean|9.5',
      '20|tercio.tick-time|0|longest|19',
    ]);
  });
});

describe('monitor.yaml', () => {
  test('reads the same with a byte-order mark, CRLF, blank lines and spaces', () => {
    const clean =
      'queries:\n  armée:\n    for: [designers]\n    every: 2s\n    query: |\n      COUNT(\n        Unit)\n';
    const messy = `\uFEFF${clean.replaceAll(': ', ':   ').replaceAll('s\n', 's  \n\n').replaceAll('\n', '\r\n').normalize('NFD')}`;
    expect(planOf(clean).queries).toMatchObject([{ name: 'armée', audiences: ['designers'], everyTicks: 40 }]);
    expect({ ...planOf(messy).queries[0] }).toEqual(planOf(clean).queries[0]);
    expect(planOf(clean.replaceAll(' ', '\u00A0').replaceAll('\n', '\r'))).toEqual(planOf(clean));
    expect(planOf('# Nothing yet.\nqueries:\n')).toEqual({ queries: [], events: [], mix: undefined });
  });

  test('of version 1 opens, and one that is called monitor.yml is not passed over', () => {
    const text = fs.readFileSync(path.join(import.meta.dirname, 'fixtures/version-1.monitor.yaml'), 'utf8');
    expect(planOf(text)).toMatchObject({
      mix: 'army',
      queries: [
        { name: 'army', title: 'Army', audiences: ['operators', 'players'], everyTicks: 40, by: ['player', 'kind'] },
      ],
      events: [{ name: 'wounds', event: 'Wound', everyTicks: 10, by: ['kind'], values: ['damage'] }],
    });
    const game = open(text);
    fs.renameSync(...['yaml', 'yml'].map((ending) => path.join(game.file, `../monitor.${ending}`)));
    expect(() => readMonitorPlan(game)).toThrow('monitor.yml:1:1: This file is read only as monitor.yaml.');
  });

  test.each([
    [queries({ a: 'COUNT(Unit) + SUM(Unit.helth)' }), /:4:35: .*`helth`.*`health`/],
    [queries({ a: '"SUM(Unit.helth)"' }), /:4:22: .*`helth`/],
    [queries({ a: '>-\n      1 +\n\n        SUM(Unit.helth)' }), /:7:18: .*`helth`/],
    [queries({ a: '1 +' }), /:4:15: .*the end/],
    [queries({ a: 'true ? 1 : 2' }), /:4:12: .*under a `\|`/],
    [queries({ a: 'AVG(Unit.pos)' }), /:4:12: The column `value` is a vec2, which cannot be charted/],
    [
      queries({ a: 'SUM(u in Unit, COUNT(v in Unit where u.health * v.health > 3))' }),
      /:4:12: This query is quadratic/,
    ],
    [queries({ a: 'COUNT(i in range(tick * 9999) where i > 3)' }), /:4:12: .*`range` takes a plain number/],
    [queries({ a: '1' }, '5'), /:3:12: Expected a time from one tick to a day/],
    [queries({ 'a.b': '1' }), /:2:3: A name is a letter/],
    [queries(Object.fromEntries(Array.from({ length: 33 }, (_, i) => [`q${i}`, '1']))), /:98:3: .*at most 32/],
    [`${queries({ a: '1' })}events:\n  a: { event: Wound }`, /:6:3: .*called `a` already/],
    [`${queries({ a: '1' })}mix: a`, /:5:6: There is no query or event by player called `a`/],
    ['queries:\n  a:\n', /:2:3: Give it a `query`/],
    ['events:\n  a: { event: Wond }', /:2:15: There is no event `Wond`. Expected one of Wound, Victory./],
    ['events:\n  a: { event: Wound, by: [at] }', /:2:27: `at` is a vec2, but `by` takes/],
    ['events:\n  a: { event: Wound, for: [] }', /:2:27: Name at least one audience/],
    ['events:\n  a: &same { event: Wound }\n  b: *same', /:3:6: An alias is not read here/],
    ['events:\n  a: { event: Wound, for: Operator }', /:2:27: That audience is called `operators`/],
    ['events:\n  a:\n    event: Wound\n    by: player, kind', /:4:9: Put the list in brackets: \[player, kind\]/],
    [queries({ a: '! ANY(Unit)' }), /:4:14: YAML takes a leading `!` for a tag/],
    ['queries:\n\ta:', /:2:1: Tabs are not allowed/],
    ['```yaml\nqueries:\n```', /:1:1: This is a Markdown fence/],
    ['querys:', /:1:1: There is no setting `querys`/],
    ['- a', /:1:1: Expected `name: value` lines/],
    ['charts: 1\nversion: 2', /:2:10: This file is of version 2/],
    ['#'.repeat(70_000), /:1:1: Cannot read this file/],
    [`mix: ${'['.repeat(20_000)}`, /monitor.yaml:1:\d+: /],
  ])('a mistake is given with its place: %#', (text, message) => {
    expect(() => planOf(text)).toThrow(message);
  });
});

test('a mix totals 100%, and leaves out what rounds to nothing', () => {
  const mix = (totals) => mixOf(Object.entries(totals).map(([label, total]) => ({ label, total })));
  expect(mix({ c: 1, b: 1, a: 1 })).toBe('a 40%, b 30%, c 30%');
  expect(mix({ a: 97, b: 3 })).toBe('a 100%');
});

test('CSV marks as text whatever a spreadsheet would run', () => {
  const formulas = ['=A1', '+1', '-1', '@SUM(A1)', '\tx', '\rx', '  =A1', '＝A1'];
  expect(csvLines([formulas])).toBe(`${formulas.map((text) => `"'${text}"`).join(',')}\r\n`);
  expect(csvLines([['a;=1', 'a-b', -1, null]])).toBe('"a;=1","a-b",-1,\r\n');
});
