import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { planner } from '@tercio/planner';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runNode, runProgram, temporaryFolder } from './support/index.js';
import { DEADLINE, recovery, threadError } from './threads/expect.js';

const ROOT = path.resolve(import.meta.dirname, '../../..');
const SCRIPT = path.join(import.meta.dirname, 'threads/in-node.js');
const scenario = (name, options = {}) => runNode('--expose-gc', SCRIPT, name, JSON.stringify(options));
/** With one processor the default is one thread. */
const withProcessors = test.runIf(availableParallelism() > 1);

describe('a worker that fails is an error, and the world goes on unchanged', () => {
  test.each([
    [{ mood: 'throw', threads: 3 }, 'RangeError: no more patience'],
    [{ mood: 'exit', backend: 'js' }, 'exited with code 3'],
    [{ mood: 'hang', ...DEADLINE }, 'no answer within'],
    [{ mood: 'late', backend: 'js', ...DEADLINE }, 'no answer within'],
  ])('in a task: %j', async (options, cause) => {
    expect(await scenario('failure', options)).toMatchObject(recovery(cause, options.threads));
  });

  test('and its snapshot has threads again in a new world, as the error says', async () => {
    expect(await scenario('restored')).toEqual({
      error: threadError('restore its snapshot'),
      agrees: true,
      threads: 2,
    });
  });

  test('between ticks', async () => {
    expect(await scenario('diesWhileIdle')).toMatchObject({ error: threadError('exited'), agrees: true, threads: 1 });
  });

  test('during a loop of steps that never sees the exit event', async () => {
    expect(await scenario('diesUnnoticed')).toEqual({ error: threadError('no answer within 200 ms'), agrees: true });
  });
});

test.skipIf(process.platform === 'win32')(
  'a process suspended past the deadline does not blame its worker',
  async () => {
    const options = JSON.stringify(DEADLINE);
    const running = runProgram(process.execPath, [SCRIPT, 'suspended', options]);
    const wake = () => setTimeout(() => running.child.kill('SIGCONT'), DEADLINE.threadTimeoutMs + 500);
    running.child.stderr.once('data', wake);
    expect(JSON.parse((await running).stdout)).toEqual({ threads: 2, reasons: [], agrees: true });
  },
);

describe('a plugin that a worker cannot load', () => {
  test.each([
    ['./absent.js', 'could not load index moody from file:'],
    ['./worlds.js', 'not among the tasks that its module exports'],
  ])('is an error if threads were asked for: %s', async (module, cause) => {
    expect(await scenario('badPlugin', { module, threads: 2 })).toEqual(threadError(cause));
  });

  withProcessors('is otherwise reported once, even inside a loop of steps', async () => {
    const reasons = [expect.stringContaining('could not load index moody')];
    expect(await scenario('badPlugin', { module: './absent.js' })).toEqual({ threads: 1, reasons });
  });
});

describe('workers', () => {
  test('let the process exit with a world still open', async () => {
    expect(await scenario('neverClosed')).toEqual({ threads: 2, reasons: [] });
  });

  test('end when the last world is closed or collected, and start again for the next', async () => {
    expect(await scenario('closedAndDropped')).toEqual({ threads: 2, reasons: [], workers: 2 });
  });

  test('are shared by a planner’s worlds, and replaced for the others when one world loses them', async () => {
    expect(await scenario('manyWorlds')).toEqual({
      first: { agree: true, threads: 3, workers: 2 },
      afterChanges: { agree: true, threads: 3, workers: 2 },
      afterFailure: { code: 'thread', agree: true, workers: 4 },
    });
  });

  test.each(['wasm', 'js'])('follow the memory as it grows, on %s', async (backend) => {
    const rounds = await scenario('growth', { backend });
    expect(rounds).toMatchObject(Array(4).fill({ agrees: true, threads: 2 }));
    expect(new Set(rounds.map(({ bytes }) => bytes)).size).toBe(4);
  });

  test('take no part in a small world, and by default are not started for it', async () => {
    const alone = { threads: 1, reasons: [], agrees: true };
    expect(await scenario('smallWorld')).toEqual({ byDefault: alone, workersByDefault: 0, withThreads: alone });
  });

  withProcessors('join a large world in the middle of a loop of steps', async () => {
    expect(await scenario('busyLoop')).toEqual({ threads: Math.min(availableParallelism(), 8), reasons: [] });
  });
});

test.each([
  ...[0, -1, 1.5, 257, NaN, '2', null].map((threads) => ({ threads })),
  ...['gpu', '', null].map((backend) => ({ backend })),
  ...[-1, NaN, '5'].map((threadedRows) => ({ threadedRows })),
  ...[0, Infinity, NaN, 2 ** 31, '5'].map((threadTimeoutMs) => ({ threadTimeoutMs })),
])('the planner refuses %o', (options) => {
  expect(() => planner(options)).toThrow(`${Object.keys(options)[0]} must be`);
});

test('tercio run --threads changes no result of a world that is large enough to use them', async () => {
  const { folder, close } = temporaryFolder();
  onTestFinished(close);
  const game = path.join(folder, 'game.sgl');
  const battle = fs.readFileSync(path.join(ROOT, 'examples/battle/game.sgl'), 'utf8');
  fs.writeFileSync(game, battle.replace(/UNITS = \d+/, 'UNITS = 9000'));
  const command = [path.join(ROOT, 'apps/cli/bin/tercio.js'), 'run', game, '--ticks', '3', '--json', '--threads'];
  const [one, three] = await Promise.all(['1', '3'].map((count) => runProgram(process.execPath, [...command, count])));
  expect(three.stderr).toBe('');
  expect(JSON.parse(three.stdout)).toMatchObject({ tick: 3, hash: JSON.parse(one.stdout).hash });
});
