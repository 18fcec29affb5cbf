import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, expectError, folderWith } from './harness.js';

const gameWith = (condition, rows = 300) => `class Dot {
  State: vec2 pos; int seen;
  Effects: int near : SUM;
  Update: seen = near;
}
script Dot {
  me.near = COUNT(d in Dot where ${condition});
}
start { over i in range(${rows}) { spawn Dot { pos = (i, i * 7 mod 50) }; } }`;

const INDEXED = gameWith('dist(d.pos, me.pos) <= 5');
const QUADRATIC = gameWith('sin(d.pos.x * me.pos.y) > 0');
const on = (script, line, screen) => folderWith({ 'game.sgl': script }).tercio(line, screen);

describe('explain', () => {
  test("gives a query's line, index, form, rows, probes and time", async () => {
    const { stdout } = await on(INDEXED, 'explain @ --index grid');
    expect(stdout).toMatch(/^#\d+ aggregate +7 +grid +candidates +300 +300 +[\d.]+ ms$/m);
    expect(stdout).toContain('No query is quadratic.');
  });

  test('gives the same as JSON, for the index that was forced', async () => {
    const { rows, tickMs, operators } = JSON.parse(
      (await on(INDEXED, 'explain @ --index partition --ticks 2 --json')).stdout,
    );
    expect([rows, tickMs.length]).toEqual([{ Dot: 300 }, 2]);
    expect(operators.filter(({ kind }) => kind === 'aggregate')).toMatchObject([
      { origins: [{ at: { file: 'game.sgl', line: 7 } }], measured: { index: 'partition', rows: 300, probes: 300 } },
    ]);
  });

  test('puts operators under their line on a narrow terminal, and beside it on a wide one', async () => {
    expect((await on(INDEXED, 'explain @', { columns: 80 })).stdout).toMatch(
      /^7 +me\.near.*\n( +[├│].*\n)* +[├│] #\d+ aggregate/m,
    );
    expect((await on(INDEXED, 'explain @', { columns: 160 })).stdout).toMatch(/^7 +me\.near.* ├ #\d+ /m);
  });

  test.each(['--width 80', '--width 160', '--width 80 --full'])(
    'fits every operator of the battle in %s',
    async (flags) => {
      const battle = fs.readFileSync(path.join(EXAMPLES, 'battle/game.sgl'), 'utf8').replace('100000', '200');
      const { operators } = JSON.parse((await on(battle, 'explain @ --ticks 0 --json')).stdout);
      const { stdout } = await on(battle, `explain @ --ticks 1 ${flags}`);
      expect(Math.max(...stdout.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(
        Number(flags.split(' ')[1]),
      );
      expect(stdout.match(/(?<=[├│] #)\d+(?= \w+:)/g).sort()).toEqual(operators.map(({ id }) => `${id}`).sort());
      if (flags.includes('--full')) expect(stdout).not.toContain('…');
    },
  );

  test('lists an imported file with its own operators', async () => {
    const { stdout } = await folderWith({ 'game.sgl': 'import "dots.sgl";', 'dots.sgl': INDEXED }).tercio('explain @');
    expect(stdout).toMatch(/^game\.sgl\n1 {2}import "dots\.sgl";\n\ndots\.sgl\n/);
    expect(stdout).toMatch(/^#\d+ aggregate +dots\.sgl:7 /m);
  });

  test('says that a query is quadratic, and why, without running it', async () => {
    const { stdout } = await on(QUADRATIC, 'explain @ --ticks 0 --width 400');
    expect(stdout).toMatch(/^game\.sgl:7:\d+: warning: This query is quadratic: .*sin\(/m);
    expect(stdout).toContain('nothing was measured');
  });

  test('says when only the run shows a query to be quadratic', async () => {
    const { stdout } = await on(gameWith('dist(d.pos, me.pos) <= 5', 2000), 'explain @ --ticks 1 --index partition');
    expect(stdout).toContain('This query is quadratic');
  });

  test('asks for a start when the world is empty', async () => {
    expect((await on(gameWith('d != me', 0), 'explain @')).stdout).toContain('--start');
  });
});

describe('check', () => {
  test('passes a good game in silence', async () => {
    const stdout = 'No errors in game.sgl. The game starts with 300 Dot rows.\n';
    expect(await on(INDEXED, 'check @')).toEqual({ code: 0, stdout, stderr: '' });
  });

  test('warns of a quadratic query, and still succeeds', async () => {
    const { code, stderr } = await on(QUADRATIC, 'check @');
    expect(stderr).toMatch(/^game\.sgl:7:\d+: warning: This query is quadratic: .*sin\(/);
    expect(code).toBe(0);
  });

  test('reports every error of a script', async () => {
    const { code, stderr } = await on(INDEXED.replace('= near', '= naer').replace('d.pos', 'd.poss'), 'check @');
    expect([code, stderr.match(/^game\.sgl:\d+/gm)]).toEqual([1, ['game.sgl:4', 'game.sgl:7']]);
  });

  test("reads the folder's start file", async () => {
    const { tercio } = folderWith({ 'game.sgl': INDEXED, 'start.xml': '<start>\n<Dot sen="1"/></start>' });
    expectError(await tercio('check @'), 'start.xml:2:6', 'seen');
  });
});
