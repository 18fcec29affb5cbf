import v8 from 'node:v8';
import { describeGame, NET_LIMITS, sequencer } from '@tercio/net-sync';
import { describe, expect, test } from 'vitest';
import { expectAgreement, hold, Rig, SERVER_MODES, shipOf } from './net/rig.js';

const fidget = (client) => (frame) => frame % 30 === 0 && hold(client, [frame % 60 === 0 ? 1 : -1, 0], frame);
const seatEvents = ({ server }) =>
  server.reports.filter(({ player }) => player).map(({ kind, player }) => `${kind} ${player}`);

describe.each(SERVER_MODES)('%s', (mode) => {
  test('a tab that is hidden for a minute catches up, and nobody holds the minute for it', async () => {
    const rig = await Rig.open(mode);
    const [active, hidden] = rig.ready();
    let [held, steps] = [0, 0];
    const receive = hidden.transport.receive;
    hidden.transport.receive = () => {
      const arrivals = receive();
      held = Math.max(held, arrivals.length);
      return arrivals;
    };
    hidden.isPaused = true;
    rig.run(3600, fidget(active));
    expect(active.session.tick).toBeGreaterThan(3600);
    hidden.isPaused = false;
    hidden.world.subscribe(() => steps++);
    hold(hidden, [0, 1], 77);
    expect(rig.until(() => hidden.session.confirmedTick > 3600)).toBeLessThan(60);
    expect(held).toBeLessThanOrEqual(NET_LIMITS.inboxMessages);
    expect(steps).toBeLessThan(3600 / 4);
    await expectAgreement(rig);
    expect([hidden.session.player, shipOf(hidden).stamp]).toEqual([2, 77]);
    expect(seatEvents(rig)).toEqual(['joined 1', 'joined 2', 'dropped 2', 'rejoined 2']);
  });

  test('a client that stops reading slows nobody, is dropped, and is resynchronised when it reads again', async () => {
    const rig = await Rig.open(mode, { server: { timeoutMs: 1500 } });
    const [active, deaf] = rig.ready();
    rig.run(60);
    const { receive } = deaf.transport;
    deaf.transport.receive = () => (receive(), []);
    const { tick } = active.session;
    rig.run(240, (frame) => {
      [active, deaf].forEach((client) => fidget(client)(frame));
      expect(active.session.tick - active.session.confirmedTick).toBeLessThan(15);
    });
    expect(active.session.tick - tick).toBeGreaterThanOrEqual(239);
    expect(rig.server.of('dropped')).toMatchObject([{ player: 2, reason: 'slow' }]);
    deaf.transport.receive = receive;
    rig.until(() => deaf.of('started').length === 2);
    await expectAgreement(rig);
    const stamps = [...rig.log().values()].flat().filter(({ sender, name }) => sender === 2 && name === 'Hold');
    expect(stamps.map(({ args }) => args.stamp)).toEqual([0, 30, 60, 90, 120, 150, 180, 210]);
  });

  test("the old socket's close arrives after the reconnect, and changes nothing", async () => {
    const rig = await Rig.open(mode, { present: 1 });
    let socket = rig.network.transport('old');
    const wrap = () => ({ send: (to, bytes) => socket.send(to, bytes), receive: () => socket.receive() });
    await rig.join({ wrap });
    const [, client] = rig.ready();
    socket = rig.network.transport('new');
    rig.network.reportClosed('server', 'new');
    hold(client, [1, 0], 1);
    rig.until(() => client.of('started').length === 2);
    rig.network.reportClosed('old', 'server');
    hold(client, [0, 1], 2);
    await expectAgreement(rig);
    expect(seatEvents(rig)).toEqual(['joined 1', 'joined 2', 'rejoined 2']);
    expect([...rig.log().values()].flat().map(({ args }) => args.stamp ?? 0)).toEqual([0, 0, 1, 2]);
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 9])('a joiner between two changes, %i frames apart, misses neither', async (gap) => {
    const rig = await Rig.open(mode, { present: 1, conditions: { delayMs: 10 }, server: { replayMs: 50 } });
    const [client] = rig.ready();
    rig.run(10);
    hold(client, [0.5, 0]);
    const joiner = await rig.join();
    rig.run(gap);
    hold(client, [0, 0]);
    client.session.send('Build', { label: 1 });
    await expectAgreement(rig);
    expect(shipOf(joiner, 1).pos).toEqual(shipOf(client).pos);
  });

  test("one's own command shows on time and stays, though the server is near and gets it late", async () => {
    const rig = await Rig.open(mode, { conditions: { delayMs: 1 }, client: { inputDelayTicks: 6 } });
    const [client] = rig.ready();
    rig.run(60);
    const { send } = client.transport;
    client.transport.send = () => {};
    hold(client, [1, 0], 5);
    const stamps = [];
    rig.run(24, (frame) => {
      if (frame === 12) client.transport.send = send;
      stamps.push(shipOf(client).stamp);
    });
    expect(stamps.slice(7)).toEqual(Array(17).fill(5));
    await expectAgreement(rig);
  });

  test('a token takes a seat back after a reload, and a seat is given up in the end', async () => {
    const rig = await Rig.open(mode, { server: { timeoutMs: 500, rejoinMs: 1000 } });
    const [stayer, old] = rig.ready();
    const reloaded = await rig.join({ token: old.session.token });
    rig.until(() => shipOf(reloaded));
    hold(reloaded, [0, 0], 3);
    await expectAgreement(rig, [stayer, reloaded]);
    expect([shipOf(reloaded).player, shipOf(reloaded).stamp]).toEqual([2, 3]);
    expect(old.of('ended')).toMatchObject([{ reason: 'replaced' }]);
    reloaded.isPaused = true;
    rig.run(120);
    expect([rig.server.session.players, shipOf(stayer, 2)]).toEqual([[1], undefined]);
  });

  test('clients of a server that has restarted take its game, and their old commands are refused', async () => {
    const rig = await Rig.open(mode);
    const [early, late] = rig.ready();
    rig.run(60, fidget(early));
    late.isPaused = true;
    await rig.startServer();
    for (const { reports } of rig.clients) reports.length = 0;
    hold(early, [0, 1], 99);
    rig.run(120);
    late.isPaused = false;
    rig.until(() => late.of('started').length > 0);
    await expectAgreement(rig);
    expect(early.of('refused')).toMatchObject([{ cause: 'unseated', command: { args: { stamp: 99 } } }]);
    expect([shipOf(early).stamp, shipOf(late).player]).toEqual([0, 2]);
  });

  test('admit, maxPlayers and expel decide who plays, and an admit that throws costs only that joiner', async () => {
    const admit = ({ credentials }) => JSON.parse(credentials);
    const rig = await Rig.open(mode, { present: 0, server: { admit, maxPlayers: 1 } });
    for (const credentials of ['{ "refuse": "Not you." }', 'no JSON', '{ "player": 40 }', '{}'])
      await rig.join({ credentials });
    rig.run(30);
    expect(rig.server.session.players).toEqual([40]);
    expect(rig.server.of('turned-away')[1].error).toBeInstanceOf(SyntaxError);
    rig.server.session.expel(40, 'Time is up.');
    rig.run(30);
    expect(rig.clients.map(({ of }) => of('ended')[0])).toMatchObject([
      { reason: 'denied', message: 'Not you.' },
      { reason: 'denied', message: 'The server could not check the credentials.' },
      { reason: 'expelled', message: 'Time is up.' },
      { reason: 'full' },
    ]);
  });

  test('an answer of admit that is no admission refuses that joiner alone, and expel needs no message', async () => {
    const answers = [undefined, null, true, { player: NaN }, { player: '2' }, { refuse: undefined }, { refuse: true }];
    const admits = [...answers.map((answer) => () => answer), () => Promise.reject(new Error('Late.'))];
    const admit = ({ credentials }) => (credentials ? admits[credentials]() : { reason: 'A regular.' });
    const rig = await Rig.open(mode, { present: 1, server: { admit } });
    for (const place of admits.keys()) await rig.join({ credentials: String(place) });
    rig.run(30);
    expect(rig.server.session.players).toEqual([1]);
    expect(rig.server.of('turned-away').map(({ error }) => error.problem.code)).toEqual(admits.map(() => 'usage'));
    rig.server.session.expel(1);
    rig.run(10);
    expect(rig.clients.map(({ of }) => of('ended')[0].reason)).toEqual(['expelled', ...admits.map(() => 'denied')]);
  });
});

describe('a sequencer', () => {
  /** From tick 40 to 49 this world's ships lose health that nobody else's do. */
  async function strayWorld(rig) {
    const world = await rig.newWorld();
    const step = world.step.bind(world);
    world.step = (...args) => {
      const result = step(...args);
      if (result.tick === 40) world.put({ Ship: [{ ...world.row('Ship', 1), health: 5 }] });
      return result;
    };
    return world;
  }

  test('gives a late joiner a snapshot that the others agree on, and mends the one that does not', async () => {
    const rig = await Rig.open('sequencer', { present: 0, server: { replayMs: 500 } });
    const stray = await rig.join({ world: await strayWorld(rig) });
    await rig.join();
    await rig.join();
    rig.run(120, fidget(rig.ready()[1]));
    expect(shipOf(stray).health).toBe(5);
    const joiner = await rig.join();
    rig.run(60);
    await expectAgreement(rig);
    expect(joiner.of('started')[0].tick).toBeGreaterThan(120);
    expect(rig.server.of('outvoted')).toMatchObject([{ player: 1 }]);
  });

  test('takes a description that has been serialised, and names one that JSON has spoilt', async () => {
    const rig = new Rig('sequencer', {});
    const game = describeGame(await rig.newWorld());
    const ports = { transport: rig.network.transport('server'), clock: rig.network };
    expect(() => sequencer(JSON.parse(JSON.stringify(game)), ports)).toThrow('JSON does not keep one');
    const server = sequencer(v8.deserialize(v8.serialize(game)), ports);
    const client = await rig.join();
    rig.run(40, () => server.update());
    expect(shipOf(client).player).toBe(1);
  });

  test('replays from the last agreed state when two disagree', async () => {
    const rig = await Rig.open('sequencer', { present: 1, server: { replayMs: 500 } });
    await rig.join({ world: await strayWorld(rig) });
    rig.run(120);
    const joiner = await rig.join();
    rig.run(60);
    await expectAgreement(rig, [joiner]);
    expect([joiner.of('started')[0].tick, rig.server.of('disputed').length]).toEqual([0, 1]);
  });

  test('serves a joiner while the only other player is silent', async () => {
    const rig = await Rig.open('sequencer', { players: 1, server: { replayMs: 500 } });
    const [silent] = rig.ready();
    rig.run(90, fidget(silent));
    silent.isPaused = true;
    const joiner = await rig.join();
    rig.until(() => shipOf(joiner), 200);
    expect(shipOf(joiner, 1).stamp).toBe(60);
  });

  test('cuts its log at a snapshot once it is long', async () => {
    const rig = await Rig.open('sequencer', { server: { replayMs: 1000 }, conditions: { delayMs: 5 } });
    const clients = [...rig.ready()];
    const text = 'x'.repeat(NET_LIMITS.commandBytesPerSecond - 1000);
    const seconds = Math.ceil(NET_LIMITS.logBytes / text.length);
    rig.run(
      60 * seconds + 60,
      (frame) => frame % 60 === 0 && clients.forEach((it) => it.session.send('Pad', { text })),
    );
    for (const client of clients) client.isPaused = true;
    const joiner = await rig.join();
    rig.until(() => shipOf(joiner));
    expect(joiner.of('started')[0].tick).toBeGreaterThan(30 * seconds - 60);
  });
});
