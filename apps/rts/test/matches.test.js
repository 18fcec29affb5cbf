import { createWorld } from '@tercio/core';
import { authoritativeServer } from '@tercio/net-sync';
import { broker, relayRoom, webSocketServer } from '@tercio/net-sync/node';
import { compileOrThrow } from '@tercio/sgl-lang';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLOCK as clock } from '../src/worker/match.js';
import { column, FILES, listen, openTab, SCRIPT, serveFiles, until } from './rig.js';

// Time is counted in turns of the event loop, so that a loaded machine does not look like a bad network.
beforeEach(() => {
  let nowMs = 0;
  const timer = setInterval(() => (nowMs += 8), 8);
  const spy = vi.spyOn(clock, 'nowMs').mockImplementation(() => nowMs);
  return () => (clearInterval(timer), spy.mockRestore());
});

const phaseOf = ({ client }) => client.state.match?.phase;

function rowsOf({ client }) {
  const { keys, fields } = client.frame.snapshot.tables.find(({ name }) => name === 'Unit');
  const [player, x] = fields.map(({ lanes }) => lanes[0]);
  return Array.from(keys, (key, row) => ({ key, player: player[row], x: x[row] }));
}

describe('a match by link', () => {
  const STILL = { seed: 3, start: { Setup: { speed: 0 } } };

  /** The second page may be served other files. `lines` are the players' transports. */
  async function meet(options = STILL, guestFiles = FILES) {
    const rooms = await broker();
    onTestFinished(rooms.close);
    const lines = [];
    async function enter(url, wanted) {
      const room = await relayRoom(url, wanted);
      lines[room.player - 1] = room.transport;
      return room;
    }
    const [home, away] = await Promise.all(
      [FILES, guestFiles].map((files) => serveFiles(files, { broker: rooms.url })),
    );
    const host = openTab({ address: home, relayRoom: enter });
    await host.client.start();
    const link = await host.client.invite(options);
    expect(host.client.state.match).toMatchObject({ phase: 'waiting', link });
    const guest = openTab({ address: link.replace(home, away), relayRoom: enter });
    await guest.client.start();
    await until(() => [host, guest].every((tab) => phaseOf(tab) !== 'waiting'));
    return { tabs: [host, guest].sort((a, b) => a.client.state.player - b.client.state.player), lines };
  }

  test('is played on one scenario to one victory, and left for a battle alone', async () => {
    const { tabs } = await meet({ scenario: 'fast', start: { Setup: { size: 4 } } });
    const [first, second] = tabs;
    second.client.send('Win', {});
    await until(() => tabs.every(({ client }) => client.state.winner === 2 && client.frame.net?.pingMs >= 0));
    for (const tab of tabs) {
      expect(await column(tab, 'player')).toEqual([1, 2, 1, 2]);
      expect(tab.client.view.globals.Setup).toMatchObject({ speed: 10, humans: [1, 2] });
      expect(tab.frames.flatMap(({ events }) => events.filter(({ name }) => name === 'Victory'))).toHaveLength(1);
      expect(tab.address()).not.toContain('#');
    }
    await expect(first.client.setPaused(true)).rejects.toThrow('That cannot be done in a match.');
    await second.client.newGame();
    expect(second.client.state).toMatchObject({ match: undefined, player: 1, winner: undefined });
    await until(() => phaseOf(first) === 'ended');
    expect(first.client.state.match.message).toBe('The other player has left.');
  });

  test('keeps an entity, and an order, with a row whose key a rollback shifts', async () => {
    const { tabs, lines } = await meet();
    const [first, second] = tabs;
    // The second player is kept from hearing of the first's earlier spawn.
    const { receive } = lines[1];
    await until(() => second.client.frame.net?.predictedTicks < 5 && second.client.view.tick > 5);
    lines[1].receive = () => [];
    first.client.send('Raise', {});
    const { tick } = await first.client.hash();
    await until(() => second.client.view.tick >= tick);
    second.client.send('Raise', {});
    await until(() => rowsOf(second).length === 3);
    const entity = second.client.view.entityOf(3);
    second.hide();
    lines[1].receive = receive;
    await until(() => rowsOf(first).length === 4 && first.client.view.tick > tick + 60);
    second.client.send('Push', { units: [3], by: 50 });
    second.show();
    await until(() => tabs.every((tab) => rowsOf(tab)[3]?.x === 50));
    expect(rowsOf(second).slice(2)).toEqual([
      { key: 3, player: 1, x: 0 },
      { key: 4, player: 2, x: 50 },
    ]);
    expect(second.client.view.keyOf(entity)).toBe(4);
    expect(second.client.frame.net.rollbackDepth).toBeGreaterThan(0);
  });

  test('ends for both when their games differ', async () => {
    const { tabs } = await meet(STILL, { 'game.sgl': SCRIPT.replace('roll(6)', 'roll(8)') });
    for (const { client } of tabs)
      expect(client.state.match).toMatchObject({ phase: 'ended', message: expect.stringContaining('another version') });
  });

  test('is not offered for an opened folder, and says that it leaves edits out', async () => {
    const rooms = await broker();
    onTestFinished(rooms.close);
    const { client, notices } = openTab({ address: await serveFiles(FILES, { broker: rooms.url }) });
    const other = { 'game.sgl': SCRIPT.replace('roll(6)', 'roll(8)') };
    await client.start();
    await client.openFiles(other);
    await expect(client.invite()).rejects.toThrow('serve your folder with tercio play');
    expect([client.state.match, client.state.game.files]).toEqual([undefined, other]);
    await client.openFiles(FILES);
    await client.apply(other);
    await client.invite();
    expect(client.state.game.files).toEqual(FILES);
    expect(notices).toEqual([expect.stringContaining('without your edits')]);
  });

  test('says so when its link is cut short, or the server has no broker', async () => {
    const { client, notices } = openTab({ address: `${await serveFiles(FILES)}#match=abc&start=%7B` });
    expect(await client.start()).toMatchObject({ ok: true });
    expect(notices).toEqual(['This link to a match is not whole. Ask for it again.']);
    await expect(client.invite()).rejects.toThrow('cannot bring two players together');
  });
});

describe('a hosted match', () => {
  test('is joined, found again after a lost connection, and ends with the result', async () => {
    const program = compileOrThrow(SCRIPT);
    const transport = await webSocketServer();
    const world = await createWorld(program, { onFault: 'keep' });
    world.load({ Setup: { speed: 0 } });
    const server = await authoritativeServer(world, { transport, clock });
    const addresses = new Set();
    const { send } = transport;
    transport.send = (to, bytes) => (addresses.add(to), send(to, bytes));
    const ticking = setInterval(() => server.update(), 4);
    onTestFinished(() => (clearInterval(ticking), transport.close()));
    const players = [1, 2].map((player) => ({ player, name: `<${player}>`, team: player - 1 }));
    const room = { kind: 'match', status: 'running', player: 1, players, game: '/api/game', socket: transport.url };
    const routes = { '/api/rooms/7': room, '/api/game': { program, files: FILES } };
    const lobby = await listen(({ url }, response) => response.end(JSON.stringify(routes[url])));

    const tab = openTab({ address: `${lobby}play/?room=7` });
    const { client } = tab;
    const phases = new Set();
    client.on('state', ({ match }) => phases.add(match?.phase));
    await client.start();
    await until(() => phaseOf(tab) === 'playing');
    for (const address of addresses) transport.disconnect(address);
    await until(() => phases.has('interrupted') && phaseOf(tab) === 'playing');
    client.send('Push', { units: [1], by: 9 });
    await until(() => world.row('Unit', 1).x === 9 && rowsOf(tab)[0]?.x === 9);

    Object.assign(room, { status: 'finished', result: { winningTeam: 1, reason: 'victory' } });
    server.close();
    await until(() => client.state.winner === 2);
    expect(client.state.match).toMatchObject({ phase: 'ended', lobby, names: { 1: '<1>', 2: '<2>' } });
  });

  test('leads a player who is not signed in back to the lobby', async () => {
    const lobby = await listen((_, response) => response.writeHead(401).end());
    const { client } = openTab({ address: `${lobby}play/?room=7` });
    expect(await client.start()).toMatchObject({ ok: false });
    expect(client.state.match).toMatchObject({
      phase: 'ended',
      lobby,
      message: expect.stringContaining('not signed in'),
    });
  });
});
