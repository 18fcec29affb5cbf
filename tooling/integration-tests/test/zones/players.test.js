import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ROAM, roam } from '../../../../apps/server/test/cluster-rig.js';
import { PASSWORD, until, visitor } from '../../../../apps/server/test/rig.js';
import { findProgram } from '../support/programs.js';
import { TERCIO } from './site.js';

const hasServers = ['nats', 'postgres'].every((name) => findProgram(name, 'players on a cluster of processes'));
const MANUAL = fs.readFileSync(new URL('../../../../docs/gateways.md', import.meta.url), 'utf8');
const [, LISTING] = /```js\n(.*?)```/s.exec(MANUAL);

test.skipIf(!hasServers)('a player who signs in once crosses a border, and outlasts the death of a zone', async () => {
  const flags = ['--port=0', '--zones=2', '--threads=1', '--limit=passwordCost=4'];
  const env = { ...process.env, TERCIO_NATS: undefined, TERCIO_STORE: undefined };
  const cluster = spawn(process.execPath, [TERCIO, 'cluster', ROAM, ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = once(cluster, 'close');
  onTestFinished(() => (cluster.kill('SIGINT'), ended));
  let log = '';
  for (const stream of [cluster.stdout, cluster.stderr]) stream.on('data', (text) => (log += text));
  function find(pattern) {
    if (cluster.exitCode !== null) throw new Error(log);
    return [...log.matchAll(pattern)].at(-1)?.[1];
  }
  const pidOf = (zone) => Number(find(new RegExp(`Process (\\d+): Running zone ${zone}`, 'g')));
  const url = await until(() => pidOf(0) && pidOf(1) && find(/Players sign in at (\S+)\//g));

  async function join(name) {
    const { token } = (await visitor(url).call('POST /api/accounts', { name, password: PASSWORD })).body;
    const account = { token, ...visitor(url, token) };
    return { ...account, ...(await roam(url, account)) };
  }
  const [ada, bo] = [await join('Ada'), await join('Bob')];
  const options = { cwd: import.meta.dirname, timeout: 100_000 };
  const listing = promisify(execFile)(process.execPath, ['--input-type=module', '-e', LISTING, '_', url], options);
  listing.catch(() => undefined);
  const whereIs = async ({ call }) => (await call('POST /api/cluster/tickets')).body;
  await until(async () => (await whereIs(ada)).zone === 0);
  const west = await whereIs(ada);
  await ada.walkTo(140);
  await until(() => ada.rows('Milestone').some(({ pos }) => pos[0] === 190));
  const east = await whereIs(ada);
  expect([west.zone, east.zone, west.socket === east.socket]).toEqual([0, 1, false]);

  // Commands go on before the death, while nobody has the zone, and after.
  let payments = 0;
  const paying = setInterval(() => payments < 99 && (payments++, ada.pay(bo.key, 1)), 80);
  onTestFinished(() => clearInterval(paying));
  await until(() => ada.own().gold < 95);
  const [victim, starts] = [pidOf(1), ada.all('started').length];
  process.kill(victim, 'SIGKILL');
  await until(() => ada.all('started').length > starts && pidOf(1) !== victim);
  clearInterval(paying);
  await ada.walkTo(136);
  await bo.walkTo(24);
  expect([ada.own().gold, bo.own().gold]).toEqual([100 - payments, 100 + payments]);
  expect((await whereIs(ada)).zone).toBe(1);
  expect([ada, bo].flatMap(({ all }) => [...all('refused'), ...all('ended')])).toEqual([]);

  bo.pay(ada.key, 1000);
  expect(await bo.heard('refused')).toMatchObject({ reason: 'You cannot pay that.' });
  expect(LISTING).toContain(`// ${(await listing).stdout.trim()}\n`);

  cluster.kill('SIGINT');
  expect(await ended).toEqual([0, null]);
  expect(log).toContain('3 Rover rows');
  expect(log).not.toContain('You cannot pay that.');
});
