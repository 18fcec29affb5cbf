import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Attempts } from '../src/accounts/attempts.js';
import { SERVER_LIMITS } from '../src/index.js';
import { newDatabase, PASSWORD, testServer, visitor } from './rig.js';

const signIn = (server, name, password = PASSWORD, headers) =>
  server.stranger.call('POST /api/session', { name, password }, headers);
const isSignedIn = async (server, token) => (await visitor(server.url, token).call('GET /api/session')).status === 200;

function handClock() {
  const clock = { timeMs: Date.UTC(2030, 0), nowMs: () => clock.timeMs };
  return clock;
}

test('a name is the same in any case, spacing or encoding of accents, and so is the password in any encoding', async () => {
  const server = await testServer();
  const register = (name, password = PASSWORD) => server.stranger.call('POST /api/accounts', { name, password });
  const { status, body, headers } = await register('  Zoë  Díaz ', 'crème brûlée');
  expect([status, body.account]).toEqual([201, { id: 1, name: 'Zoë Díaz', role: 'player' }]);
  expect(headers.get('set-cookie')).toMatch(/^tercio_token=[\w-]{43};.* HttpOnly; SameSite=Strict$/);
  expect((await register('ZOË DÍAZ'.normalize('NFD'))).body.code).toBe('name-taken');
  expect((await signIn(server, 'zoë díaz', 'crème brûlée'.normalize('NFD'))).body.account.id).toBe(1);
  for (const name of ['', ' ', 'a\u200bb', 'a\u0000', 'x'.repeat(33)])
    expect((await register(name)).body.code).toBe('bad-name');
  expect((await register('Bo', 'short')).body.code).toBe('bad-password');
  const hostile = `<b>'); DROP TABLE accounts;--`;
  await register(hostile);
  expect((await signIn(server, hostile)).body.account.name).toBe(hostile);
});

test('a name cannot pass for another, and may be spelt as its language or a phone spells it', async () => {
  const server = await testServer();
  const register = async (name) =>
    (await server.stranger.call('POST /api/accounts', { name, password: PASSWORD })).body;
  for (const [name, twin] of [
    ['Ada', 'ＡＤＡ'],
    ['O’Brien', "O'Brien"],
    ['Jean-Luc', 'Jean\u2011Luc'],
    ['Иван ❤\uFE0F Bo', 'иван ❤ bo'],
    ['علی\u200Cرضا', 'علیرضا'],
  ]) {
    const { account } = await register(name);
    expect([(await register(twin)).code, (await signIn(server, twin)).body.account]).toEqual(['name-taken', account]);
  }
  for (const name of ['\u0410da', '\u0391da', 'A\u200Cda']) expect((await register(name)).code).toBe('bad-name');
});

test('nobody can ask to be an operator, and a new server has no account', async () => {
  const server = await testServer();
  expect(await server.database.sql.selectFrom('accounts').selectAll().execute()).toEqual([]);
  const { body } = await server.stranger.call('POST /api/accounts', {
    name: 'admin',
    password: PASSWORD,
    role: 'operator',
  });
  expect(body.account.role).toBe('player');
});

test('a password is kept as scrypt of 128 MiB, and a weaker hash is replaced at the next sign-in', async () => {
  const database = newDatabase();
  const weak = await testServer({ database });
  await weak.signUp('Ana');
  await weak.close();
  const server = await testServer({ database, limits: { passwordCost: SERVER_LIMITS.passwordCost } });
  expect((await signIn(server, 'Ana')).status).toBe(200);
  const [{ passwordHash }] = await server.database.sql.selectFrom('accounts').select('passwordHash').execute();
  expect(passwordHash).toMatch(/^\$scrypt\$ln=17,r=8,p=1\$[\w+/]{22}\$[\w+/]{43}$/);
});

test('neither the database nor the log holds a password or a token', async () => {
  const [database, metricsToken] = [newDatabase(), 'a-token-for-prometheus'];
  const server = await testServer({ database, metricsToken, world: true, logLevel: 'debug' });
  const ana = await server.signUp('Ana');
  await (await ana.play('world')).heard('started');
  await signIn(server, 'Ana', 'a mistyped one');
  await server.stranger.call('GET /api/session', undefined, { cookie: `tercio_token=${ana.token}` });
  await visitor(server.url, metricsToken).call('GET /metrics');
  const headers = { 'content-type': 'application/json' };
  await fetch(`${server.url}/api/session`, { method: 'POST', headers, body: `{"password": ${PASSWORD}}` });
  // As a form does that is sent before its script has loaded.
  await server.stranger.call(`GET /nowhere?password=${encodeURIComponent(PASSWORD)}&token=${ana.token}`);
  await server.close();
  const file = database.replace('sqlite:', '');
  const kept = JSON.stringify(server.log) + fs.readFileSync(file, 'latin1');
  expect(server.log.map(({ msg }) => msg)).toEqual(expect.arrayContaining(['registered', 'client joined', 'stopped']));
  for (const secret of ['correct', 'mistyped', ana.token, metricsToken])
    expect(kept.includes(secret), secret).toBe(false);
  if (process.platform !== 'win32') expect(fs.statSync(file).mode & 0o77).toBe(0);
});

test('a token expires, and its game connection ends', async () => {
  const clock = handClock();
  const server = await testServer({ clock, world: true, limits: { recheckMs: 50 } });
  const { token, play } = await server.signUp('Ana');
  const game = await play('world');
  await game.heard('started');
  clock.timeMs += server.limits.tokenMs - 1;
  expect(await isSignedIn(server, token)).toBe(true);
  clock.timeMs += 1;
  expect(await isSignedIn(server, token)).toBe(false);
  expect((await game.heard('ended')).reason).toBe('denied');
});

test.each([
  ['signing out', [false, true], ({ ana }) => ana.call('DELETE /api/session')],
  ['signing out everywhere', [false, false], ({ ana }) => ana.call('DELETE /api/sessions')],
  [
    'a new password',
    [false, false],
    ({ ana }) => ana.call('PUT /api/password', { password: PASSWORD, newPassword: 'another one' }),
  ],
  [
    'a failed change of password',
    [true, true],
    ({ ana }) => ana.call('PUT /api/password', { password: 'a guess', newPassword: 'another one' }),
  ],
  [
    "an operator's revocation",
    [false, false],
    ({ operator }) => operator.call('POST /api/revocations', { name: 'ana' }),
  ],
  ['one sign-in too many', [false, true], ({ server }) => signIn(server, 'Ana')],
])("after %s, the account's two tokens are good: %j", async (_name, expected, act) => {
  const clock = handClock();
  const server = await testServer({ clock, limits: { tokensPerAccount: 2 } });
  const [ana, operator] = [await server.signUp('Ana'), await server.signUp('Op', 'operator')];
  clock.timeMs++;
  const tokens = [ana.token, (await signIn(server, 'Ana')).body.token, operator.token];
  await act({ server, ana, operator });
  expect(await Promise.all(tokens.map((token) => isSignedIn(server, token)))).toEqual([...expected, true]);
});

test('wrong passwords are limited, however many come at once, and an unknown name looks the same', async () => {
  const clock = handClock();
  const server = await testServer({ clock });
  await server.signUp('Ana');
  const guesses = async (name) => {
    const forged = (i) => ({ 'x-forwarded-for': `192.0.2.${i}` });
    const answers = await Promise.all(Array.from({ length: 8 }, (_, i) => signIn(server, name, 'a guess', forged(i))));
    return answers.map(({ status, body }) => `${status} ${body.message}`).sort();
  };
  const answers = await guesses('Ana');
  expect(answers.map((answer) => parseInt(answer))).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
  expect(await guesses('Nobody')).toEqual(answers);
  expect((await signIn(server, 'ANA')).headers.get('retry-after')).toBe('900');
  clock.timeMs += server.limits.loginWindowMs;
  expect((await signIn(server, 'Ana')).status).toBe(200);
});

test('attempts that were not wrong, however many, do not wipe out the count of those that were', () => {
  const attempts = new Attempts({ ...SERVER_LIMITS, loginFailures: 1 }, handClock());
  attempts.begin('ana', 'here');
  for (let i = 0; i < 60_000; i++) attempts.begin(`name ${i}`, 'here')();
  expect(() => attempts.begin('ana', 'here')).toThrow('Too many wrong passwords');
});

test("behind a proxy, one address's guesses do not lock a player out, and many addresses' do", async () => {
  const limits = { loginFailures: 1, loginFailuresPerAddress: 2, loginFailuresPerName: 3 };
  const server = await testServer({ trustProxy: '127.0.0.1', limits });
  await server.signUp('Ana');
  const from = async (address, name, password) =>
    (await signIn(server, name, password, { 'x-forwarded-for': address })).status;
  expect([await from('2001:db8::1', 'Ana', 'a guess'), await from('2001:db8::2', 'Ana')]).toEqual([401, 429]);
  expect([await from('2001:db8::1', 'Bo'), await from('2001:db8::1', 'Cy')]).toEqual([401, 429]);
  expect(await from('192.0.2.1', 'Ana')).toBe(200);
  for (const address of ['192.0.2.2', '192.0.2.3']) await from(address, 'Ana', 'a guess');
  expect(await from('192.0.2.1', 'Ana')).toBe(429);
});
