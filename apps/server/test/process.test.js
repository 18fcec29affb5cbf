// The built command, as a process that is signalled and killed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { temporaryPostgres } from '@tercio/persist-postgres/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runProgram } from '../../../tooling/integration-tests/test/support/node.js';
import { findProgram } from '../../../tooling/integration-tests/test/support/programs.js';
import { startBots } from '../src/bots/index.js';
import { newDatabase, scratchFolder, TALLY, testServer, until, visitor } from './rig.js';

const TERCIO = path.join(import.meta.dirname, '../../cli/bin/tercio.js');
const BOTS = 6;
const initdb = findProgram('postgres', 'the test that kills a server on PostgreSQL');
const tercio = (...args) => runProgram(process.execPath, [TERCIO, ...args]);

/** `signal` reaches the rooms too if `toAll`, as from a service manager. It gives the exit code once every process has gone. */
async function serve(database, port = '0') {
  const flags = ['--world', '--load-test', '--database', database, '--port', port];
  const stdio = ['ignore', 'pipe', 'pipe'];
  const child = spawn(process.execPath, [TERCIO, 'serve', TALLY, ...flags], { stdio, detached: true });
  // The rooms share its standard error, which therefore closes with the last of them.
  const closed = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), closed));
  const [log, said] = [[], []];
  readline.createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
  readline.createInterface(child.stderr).on('line', (line) => said.push(line));
  await until(() => said.length > 0);
  expect(said[0]).toMatch(/^Serving at http:\/\/127\.0\.0\.1:/);
  const url = new URL(said[0].split(' ')[2]);
  const signal = async (name, toAll) => (process.kill(toAll ? -child.pid : child.pid, name), (await closed)[0]);
  return { url: url.origin, port: url.port, log, signal };
}

async function databaseOn(kind) {
  if (kind === 'SQLite') return newDatabase();
  const postgres = await temporaryPostgres(initdb);
  onTestFinished(() => postgres.close());
  return postgres.newDatabase();
}

test.each(['SQLite', ...(initdb ? ['PostgreSQL'] : [])])(
  'on %s, bots play through a kill and a clean stop, and each command runs once',
  async (kind) => {
    const [database, toAll] = [await databaseOn(kind), kind === 'PostgreSQL'];
    let server = await serve(database);
    const seen = Array.from({ length: BOTS }, () => ({ sent: 0, acknowledged: 0, tally: undefined, setbacks: 0 }));
    let isSending = true;
    function turn(bot) {
      const [own, [tally]] = [seen[bot.index], bot.rows('Tally')];
      own.acknowledged += bot.acknowledged.length;
      if (!tally) return;
      if (tally.count < Math.max(own.acknowledged, own.tally?.count ?? 0)) own.setbacks++;
      own.tally = tally;
      if (isSending) bot.send('Add', { tally: tally.key, amount: ++own.sent });
    }
    const bots = await startBots({ url: server.url, count: BOTS, thinkMs: 40, turn });
    onTestFinished(bots.stop);
    const when = (check) => Promise.race([bots.failed, until(() => seen.every(check))]);
    function playOn() {
      const before = seen.map(({ sent }) => sent);
      return when(({ acknowledged }, i) => acknowledged >= before[i] + 10);
    }

    await playOn();
    expect(await server.signal('SIGKILL', toAll)).toBe(null);
    server = await serve(database, server.port);
    await playOn();
    expect(server.log.find(({ msg }) => msg === 'room opened').recovery.ticks).toBeGreaterThan(0);

    expect(await server.signal('SIGTERM', toAll)).toBe(0);
    expect(server.log.at(-1).msg).toBe('stopped');
    expect(server.log.filter(({ level }) => level !== 'info')).toEqual([]);
    // Nothing signals the last server, so it needs no process.
    server = await testServer({ database, world: true, port: Number(server.port) });
    await playOn();
    expect(server.log.find(({ msg }) => msg === 'room opened').recovery.ticks).toBe(0);

    isSending = false;
    await when(({ sent, acknowledged }) => acknowledged === sent);
    for (const { sent, tally, setbacks } of seen)
      expect({ ...tally, setbacks }).toMatchObject({ count: sent, last: sent, disorder: 0, setbacks: 0 });
    expect(bots.stats()).toMatchObject({ games: BOTS, refused: 0, unanswered: 0 });
    expect(bots.stats().drops).toBeGreaterThanOrEqual(2 * BOTS);
  },
);

test('tercio operator changes what an account may do on a running server', async () => {
  const database = newDatabase();
  const server = await testServer({ database });
  const { call } = visitor(server.url, (await server.signUp('Zoë')).token);
  expect((await tercio('operator', 'zoë', '--database', database)).stdout).toBe('Zoë is now an operator.\n');
  expect((await call('GET /metrics')).status).toBe(200);
  await tercio('operator', 'Zoë', '--database', database, '--revoke');
  expect((await call('GET /metrics')).status).toBe(403);
});

test("tercio bots queues for a match, plays it with the user's module, and stops at SIGTERM", async () => {
  const server = await testServer();
  const folder = scratchFolder({ 'bot.mjs': "export default (bot) => bot.send('Declare', { winner: 2 });" });
  const flags = ['--count', '2', '--think', '50', '--module', path.join(folder, 'bot.mjs'), '--json'];
  const [bots, ended] = [tercio('bots', server.url, ...flags), once(server.matches, 'ended')];
  onTestFinished(() => void bots.child.kill('SIGKILL'));
  const [match] = await Promise.race([ended, bots]);
  expect(match.result).toEqual({ winningTeam: 2, reason: 'victory' });
  bots.child.kill('SIGTERM');
  expect(JSON.parse((await bots).stdout).acknowledged).toBeGreaterThan(0);
});
