import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { memoryStore } from '@tercio/core/storage';
import { relayRoom, webSocketClient } from '@tercio/net-sync/node';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from '../../../tooling/integration-tests/test/support/site.js';
import { connect } from '../src/client/client.js';
import { INDICES } from '../src/composition/simulation.js';
import { serveGame } from '../src/serve/index.js';
import { serveHost } from '../src/worker/host.js';

export const SCRIPT = `
tickrate 60;
global Setup { State: int size = 2; int speed = 1; Set<int> humans; }
class Unit {
  State: int player, x, luck;
  Update: x = x + Setup.speed; luck = luck + roll(6);
}
event Victory(int player);
event Step(int x);
script Unit stride { emit Step(me.x); }
command Join() { set Setup.humans = Setup.humans UNION {sender}; }
command Push(Set<Unit> units, int by) { require !ANY(u in units where u.player != sender); over u in units { set u.x = u.x + by; } }
command Raise() { spawn Unit { player = sender }; }
command Win() { emit Victory(sender); }
start { over i in range(Setup.size) { spawn Unit { player = 1 + i mod 2 }; } }
`;

export const FILES = { 'game.sgl': SCRIPT, 'scenarios/fast.xml': '<start><Setup speed="10"/></start>' };

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });

export function folderOf(files) {
  const { folder, close } = temporaryFolder();
  onTestFinished(close);
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  return folder;
}

/** Returns the address of an HTTP server that lasts as long as the test. */
export async function listen(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

export function serveFiles(files, options) {
  const game = serveGame(folderOf(files), options);
  return listen((request, response) => game(request, response, () => response.writeHead(404).end()));
}

/** A client and its worker's side in this thread, with a channel between them. `draws: false` is a hidden tab. */
export function openTab({ address = 'http://127.0.0.1/', draws = true, ...platform } = {}) {
  const { port1, port2 } = new MessageChannel();
  const planner = { indices: INDICES, threads: 1, backend: 'js' };
  const stop = serveHost(port2, { planner, store: memoryStore(), relayRoom, webSocketClient, ...platform });
  const page = {
    failed: new Promise(() => {}),
    address: () => address,
    setAddress: (next) => (address = next),
    close: stop,
  };
  const client = connect(port1, page);
  const [frames, notices] = [[], []];
  client.on('frame', (frame) => frames.push(frame));
  client.on('notice', (message) => notices.push(message));
  const drawing = setInterval(() => draws && client.update(), 2);
  onTestFinished(async () => (clearInterval(drawing), await stop(), port1.close()));

  /** The view, once it shows the worker's present state. */
  async function view() {
    await client.hash();
    do client.update();
    while ((await client.hash(), client.update()));
    return client.view;
  }
  return {
    client,
    frames,
    notices,
    view,
    address: page.address,
    hide: () => (draws = false),
    show: () => (draws = true),
  };
}

/** A tab that is paused at the start of a battle. */
export async function openBattle(files = FILES, options = { seed: 1 }, platform = {}) {
  const tab = openTab(platform);
  await tab.client.openFiles(files);
  await tab.client.newGame(options);
  await tab.client.setPaused(true);
  await tab.client.seek(0);
  return tab;
}

/** A field of each unit, in key order. */
export async function column(tab, field) {
  await tab.view();
  const { fields } = tab.client.frame.snapshot.tables.find(({ name }) => name === 'Unit');
  return [...fields.find(({ name }) => name === field).lanes[0]];
}
