import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLES, folderWith } from './harness.js';

async function run(name, ...flags) {
  const { tercio, read } = folderWith({});
  const args = ['run', path.join(EXAMPLES, name), ...flags.map(String), '--threads', '1', '--out', '@out.json'];
  const { code, stderr } = await tercio(args);
  expect([code, stderr]).toEqual([0, '']);
  return JSON.parse(read('out.json'));
}

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

test.each(['life', 'towers', 'market'])('%s has no quadratic query', async (name) => {
  expect(await folderWith({}).tercio(['check', path.join(EXAMPLES, name)])).toMatchObject({ code: 0, stderr: '' });
});

test('the R-pentomino has 116 cells at generation 1103, each where the rules of Life put it', async () => {
  let cells = JSON.parse(fs.readFileSync(path.join(EXAMPLES, 'life/start.json'), 'utf8')).Cell.map(
    ({ pos }) => `${pos}`,
  );
  for (let generation = 0; generation < 1103; generation++) {
    const [alive, counts] = [new Set(cells), new Map()];
    for (const [x, y] of cells.map((cell) => cell.split(',').map(Number))) {
      for (const spot of [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => `${x + i},${y + j}`)))
        counts.set(spot, (counts.get(spot) ?? 0) + 1);
    }
    cells = [...counts]
      .filter(([spot, count]) => count === 3 || (count === 4 && alive.has(spot)))
      .map(([spot]) => spot);
  }
  const { Cell } = await run('life', '--ticks', 1103);
  expect(Cell).toHaveLength(116);
  expect(Cell.map(({ pos }) => `${pos}`).sort()).toEqual(cells.sort());
});

test('with no towers, the first rat takes a life after walking the road, and two waves end the game', async () => {
  // It is spawned in tick 10, walks 50 cells in ticks 11 to 60, and is counted in tick 61.
  expect((await run('towers', '--ticks', 61)).Player.lives).toBe(10);
  expect((await run('towers', '--ticks', 62)).Player.lives).toBe(9);
  expect(await run('towers', '--ticks', 400)).toEqual({
    Player: { gold: 100, lives: 0, kills: 0, phase: 'Lost' },
    Creep: [],
    Tower: [],
  });
});

test.each(['planned', 'reference'])('three towers stop all three waves on the %s executor', async (executor) => {
  const commands = path.join(EXAMPLES, 'towers/commands.jsonl');
  const { Player } = await run('towers', '--ticks', 300, '--commands', commands, '--executor', executor);
  const [spent, bounties] = [40 + 40 + 70, 10 * 5 + 5 * 20];
  expect(Player).toEqual({ gold: 100 - spent + bounties, lives: 10, kills: 15, phase: 'Won' });
});

test.each([
  [1, 1],
  [2, 40],
  [3, 300],
])('the market keeps its gold and crates, with seed %i for %i ticks', async (seed, ticks) => {
  const { Trader, Market } = await run('market', '--seed', seed, '--ticks', ticks);
  expect([sum(Trader, 'gold'), sum(Trader, 'crates')]).toEqual([200 * 100, 50 * (0 + 1 + 2 + 3)]);
  expect(Trader.filter(({ gold, crates }) => gold < 0 || crates < 0)).toEqual([]);
  expect(Market.deals).toBeGreaterThan(10 * ticks);
  expect(new Set(Trader.map(({ gold }) => gold)).size).toBeGreaterThan(5);
});

test('raiders wait outside the keep until its door opens, and then all get in', async () => {
  expect((await run('keep', '--ticks', 600)).Map.raidersIn).toBe(0);
  const { Map, Unit } = await run('keep', '--ticks', 1200, '--commands', path.join(EXAMPLES, 'keep/commands.jsonl'));
  expect([Map.raidersIn, Unit]).toEqual([80 + 60, []]);
});
