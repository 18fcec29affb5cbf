import { fork } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld } from '@tercio/core';
import { MAX_MESSAGE_BYTES } from '@tercio/core/network';
import { transportConformance } from '@tercio/core/testing';
import { authoritativeServer, describeGame, sequencer, sequencerClient } from '@tercio/net-sync';
import { broker, relayRoom, webSocketClient, webSocketServer } from '@tercio/net-sync/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { hold, MODES, shipOf, skirmish, viewOf } from './net/rig.js';

const clock = { nowMs: () => performance.now() };
const newWorld = () => createWorld(skirmish, { seed: 7 });
const eventually = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 5 });

function closing(resource) {
  onTestFinished(() => resource.close());
  return resource;
}

/** Turns a session's loop until the test ends, and returns what it reports. */
function turning(session) {
  const reports = [];
  const timer = setInterval(() => reports.push(...session.update()), 4);
  onTestFinished(() => clearInterval(timer));
  return reports;
}

describe('a WebSocket server', () => {
  async function connect() {
    const hub = await webSocketServer();
    const spokes = [0, 1].map(() => ({ transport: webSocketClient(hub.url), hubAddress: 'server' }));
    const close = () => (spokes.forEach(({ transport }) => transport.close()), hub.close());
    return { hub, spokes, pause: () => sleep(5), close };
  }
  for (const { name, run } of transportConformance(connect)) test(name, run);

  test('closes a socket that sends too long a message, and refuses a page of another origin', async () => {
    const { url } = closing(await webSocketServer({ origins: ['http://127.0.0.1:1'] }));
    const socket = new WebSocket(url, { origin: 'http://127.0.0.1:1' });
    await once(socket, 'open');
    socket.send(new Uint8Array(MAX_MESSAGE_BYTES + 1));
    await once(socket, 'close');
    await expect(once(new WebSocket(url, { origin: 'http://127.0.0.1:2' }), 'open')).rejects.toThrow('401');
  });
});

describe("a broker's relay", () => {
  async function connect() {
    const listener = await broker();
    const rooms = await Promise.all([0, 1, 2].map(() => relayRoom(listener.url, { room: 'a', players: 3 })));
    const [hub, ...others] = rooms;
    const spokes = others.map(({ transport }) => ({ transport, hubAddress: hub.peers[hub.player] }));
    return { hub: hub.transport, spokes, pause: () => sleep(5), close: () => listener.close() };
  }
  for (const { name, run } of transportConformance(connect)) test(name, run);

  test('keeps rooms apart, seats a spectator, tells of one who leaves, and lets a wait be stopped', async () => {
    const { url } = closing(await broker());
    await expect(relayRoom(url, { room: 'é &', spectator: true })).rejects.toThrow('No game that can be watched');
    const stop = new AbortController();
    const elsewhere = relayRoom(url, { room: 'é', signal: stop.signal });
    const rooms = await Promise.all([0, 1].map(() => relayRoom(url, { room: 'é &' })));
    const watcher = await relayRoom(url, { room: 'é &', spectator: true });
    expect([...rooms, watcher].map(({ player }) => player).sort()).toEqual([0, 1, 2]);
    stop.abort(new Error('Enough.'));
    await expect(elsewhere).rejects.toThrow('Enough.');
    rooms[0].close();
    expect(await eventually(() => rooms[1].transport.receive()[0])).toEqual({
      kind: 'closed',
      from: String(rooms[0].player),
    });
    expect(() => webSocketClient('127.0.0.1:80')).toThrow('starts with ws://');
  });
});

test.each(MODES)('%s: two processes play over real sockets, and end as an offline run does', async (mode) => {
  const listener = closing(await (mode === 'peer' ? broker() : webSocketServer()));
  const ports = { transport: listener, clock };
  let serverReports;
  if (mode === 'sequencer') turning(sequencer(describeGame(await newWorld()), ports));
  if (mode === 'authoritative') serverReports = turning(await authoritativeServer(await newWorld(), ports));
  const results = [0, 1].map(async () => {
    const script = path.join(import.meta.dirname, 'net/player.js');
    const child = fork(script, [mode, listener.url], { serialization: 'advanced', execArgv: [] });
    onTestFinished(() => void child.kill());
    const exit = once(child, 'exit').then(([code]) => Promise.reject(new Error(`A player ended with code ${code}.`)));
    return (await Promise.race([once(child, 'message'), exit]))[0];
  });
  for (const { player, snapshot, reports } of await Promise.all(results)) {
    const log = (serverReports ?? (await results[0]).reports).filter(({ commands }) => commands);
    const [offline, shown] = [await newWorld(), await newWorld()];
    while (offline.tick < snapshot.tick) offline.step(log.find(({ tick }) => tick === offline.tick)?.commands);
    shown.restore(snapshot);
    expect(shown.dump()).toEqual(serverReports ? viewOf(offline.dump(), player) : offline.dump());
    expect(offline.rows('Ship').map(({ stamp }) => stamp > 0)).toEqual([true, true]);
    expect(reports.filter(({ kind }) => kind === 'desync' || kind === 'ended')).toEqual([]);
  }
});

test("a client whose socket goes dead dials again, and the old socket's late close changes nothing", async () => {
  const listener = closing(await webSocketServer());
  const reports = turning(sequencer(describeGame(await newWorld()), { transport: listener, clock }));
  const pairs = [];
  const proxy = net.createServer((near) => {
    const far = net.connect(Number(new URL(listener.url).port), '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(closing(proxy).listen(0, '127.0.0.1'), 'listening');
  const world = await newWorld();
  const transport = closing(webSocketClient(`ws://127.0.0.1:${proxy.address().port}`));
  const session = sequencerClient(world, { transport, clock, timeoutMs: 1500, joinArgs: { secret: '' } });
  const own = turning(session);
  await eventually(() => shipOf({ world, session }));
  const dead = pairs.at(-1);
  for (const socket of dead) socket.unpipe();
  await eventually(() => own.filter(({ kind }) => kind === 'started').length === 2);
  for (const socket of dead) socket.destroy();
  hold({ session }, [0, 0], 5);
  await eventually(() => own.some(({ commands }) => commands?.[0].args.stamp === 5));
  expect(reports.map(({ kind }) => kind)).toEqual(['joined', 'rejoined']);
  expect(own.filter(({ kind }) => kind === 'dropped')).toHaveLength(1);
});
