import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createWorld } from '@tercio/core';
import { authoritativeClient } from '@tercio/net-sync';
import { webSocketClient } from '@tercio/net-sync/node';
import { onTestFinished, vi } from 'vitest';
import { FUNCTIONS } from '../src/composition/functions.js';
import { startServer } from '../src/index.js';

export const TALLY = path.join(import.meta.dirname, 'games/tally');
export const PASSWORD = 'correct horse';
/** A hash at the real cost takes half a second. */
export const QUICK = { passwordCost: 4, registrationsPerHour: 10_000, requestsPerMinute: 100_000 };

export const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 10 });

export function scratchFolder(files = {}, whenDone = onTestFinished) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-server-'));
  whenDone(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** A folder with the tally game and more declarations. */
export const tallyGame = (more, files) =>
  scratchFolder({ 'game.sgl': `${fs.readFileSync(path.join(TALLY, 'game.sgl'), 'utf8')}\n${more}`, ...files });

/** The player's own tally, as the server last showed it. */
export const tallyOf = ({ world }) => world.rows('Tally')[0];

export const newDatabase = (whenDone) => `sqlite:${path.join(scratchFolder({}, whenDone), 'server.db')}`;

/** Speaks to a server as a stranger, or with a token. `call('GET /health')` gives `{ status, headers, body }`. */
export function visitor(url, token, whenDone = onTestFinished) {
  const authorization = token ? { authorization: `Bearer ${token}` } : {};
  async function call(route, body, headers = {}) {
    const [method, address] = route.split(' ');
    const type = body === undefined ? {} : { 'content-type': 'application/json' };
    const options = { method, headers: { ...authorization, ...type, ...headers }, redirect: 'manual' };
    const response = await fetch(url + address, { ...options, body: JSON.stringify(body) });
    const text = await response.text();
    const isJson = text && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** Joins a room with the client that the page uses. It runs until the test ends, or `quit` is called. */
  async function play(id, options = {}) {
    const { body: room } = await call(`GET /api/rooms/${id}`);
    const world = await createWorld((await call(`GET ${room.game}`)).body.program, { functions: FUNCTIONS });
    const transport = webSocketClient(url.replace('http', 'ws') + room.socket, { headers: authorization });
    const clock = { nowMs: () => performance.now() };
    const session = authoritativeClient(world, { transport, clock, predictionTicks: 0, ...options });
    const reports = [];
    const timer = setInterval(() => reports.push(...session.update()), 20);
    const quit = () => (clearInterval(timer), transport.close());
    whenDone(quit);
    const heard = (kind) => until(() => reports.find((report) => report.kind === kind));
    return { world, session, reports, heard, quit };
  }
  return { call, play };
}

/** A server on a free port and a new SQLite file, which plays the tally game in this process unless told otherwise. */
export async function testServer(options = {}, whenDone = onTestFinished) {
  const log = [];
  const server = await startServer({
    game: TALLY,
    port: 0,
    isolation: 'none',
    logStream: { write: (line) => log.push(JSON.parse(line)) },
    ...options,
    database: options.database ?? newDatabase(whenDone),
    limits: { ...QUICK, ...options.limits },
  });
  whenDone(() => server.close());
  const stranger = visitor(server.url);

  /** Registers an account, and gives `{ id, name, token, call, play }`. */
  async function signUp(name, role = 'player') {
    const { body } = await stranger.call('POST /api/accounts', { name, password: PASSWORD });
    if (role !== 'player') await server.accounts.setRole(name, role);
    return { ...body.account, token: body.token, ...visitor(server.url, body.token, whenDone) };
  }
  return { ...server, log, stranger, signUp };
}

/** Registers these players, and gives their match of the tally game once it is running. */
export async function matchOf(server, ...names) {
  const players = await Promise.all(names.map((name) => server.signUp(name)));
  const { id } = await server.matches.start({ players: players.map(({ id }) => ({ accountId: id })) });
  const games = await Promise.all(players.map(({ play }) => play(id)));
  await until(() => games.every(tallyOf));
  return { id, players, games };
}
