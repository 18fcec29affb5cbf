import { mirror } from '@tercio/core/bitecs';
import { compileOrThrow } from '@tercio/sgl-lang';
import { createWorld as createEcs, observe, onAdd, onRemove } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { expectAgreement, hold, MODES, Rig, shipOf, SOURCE } from './net/rig.js';
import { seededRun } from './net/runs.js';

const SEEDS = 5;

describe.each(MODES)('%s', (mode) => {
  test('every client ends as an offline run does, on seeded bad networks', async () => {
    let rollbacks = 0;
    for (let seed = 1; seed <= SEEDS; seed++) rollbacks += (await seededRun(mode, seed)).rollbacks;
    expect(rollbacks).toBeGreaterThan(SEEDS);
  });

  test.each([
    [0, 0],
    [3, 20],
    [0, 300],
    [3, 300],
  ])("with a delay of %i ticks and a round trip of %i ms, one's own command shows on time", async (delay, tripMs) => {
    const rig = await Rig.open(mode, { conditions: { delayMs: tripMs / 2 }, client: { inputDelayTicks: delay } });
    const [client] = rig.ready();
    rig.run(120);
    const { tick } = client.session;
    hold(client, [1, 0], 5);
    expect(rig.until(() => shipOf(client).stamp === 5)).toBeLessThanOrEqual(delay + 2);
    const moved = client.session.tick - tick - delay;
    expect(shipOf(client).pos[0]).toBe(8 + moved);
  });

  test('a join with another fingerprint is refused by name', async () => {
    const rig = await Rig.open(mode, { present: 1 });
    const world = await rig.newWorld({ program: compileOrThrow(SOURCE.replace('roll(6)', 'roll(7)')) });
    const stranger = await rig.join({ world });
    rig.until(() => stranger.of('ended').length > 0);
    const [{ reason, message }] = stranger.of('ended');
    expect(reason).toBe('fingerprint');
    expect(message).toContain(world.fingerprint);
    expect(message).toContain(rig.clients[0].world.fingerprint);
    expect(stranger.of('started')).toEqual([]);
  });

  test("a client takes the session's fault policy", async () => {
    const rig = await Rig.open(mode, { present: 0, serverWorld: { onFault: 'keep' } });
    await rig.join({ world: await rig.newWorld({ onFault: 'keep' }) });
    await rig.join({ world: await rig.newWorld({ onFault: 'stop' }) });
    const [, client] = rig.ready();
    hold(client, [1e308, 0]);
    rig.run(60);
    expect([client.world.onFault, shipOf(client).pos[0], client.of('ended')]).toEqual(['keep', 1e308, []]);
  });

  test('a fault under the stop policy ends the session for everyone', async () => {
    const rig = await Rig.open(mode);
    hold(rig.ready()[0], [1e308, 0]);
    rig.run(60);
    for (const client of rig.clients) expect(client.of('ended')).toMatchObject([{ reason: 'fault' }]);
  });

  test('the session sends Join and Leave, and only the sender hears of a refusal', async () => {
    const rig = await Rig.open(mode, { players: 3 });
    const [first, second, third] = rig.ready();
    expect(() => first.session.send('Leave', {})).toThrow('The session sends Leave itself.');
    rig.run(30);
    first.session.send('Build', { label: 1 });
    rig.run(2);
    second.session.send('Build', { label: 1 });
    third.session.close();
    rig.run(60);
    const names = [...rig.log().values()].flat().map(({ sender, name }) => `${name} ${sender}`);
    expect(names.sort()).toEqual(['Build 1', 'Build 2', 'Join 1', 'Join 2', 'Join 3', 'Leave 3']);
    expect([first.of('refused'), second.of('refused')]).toMatchObject([[], [{ reason: 'That label is taken.' }]]);
    await expectAgreement(rig, [first, second]);
  });

  test('a late remote spawn shifts a key, but not its entity, its event or the order given to it', async () => {
    const rig = await Rig.open(mode, { conditions: { delayMs: 120 } });
    const [other, client] = rig.ready();
    rig.run(90);
    const { session, world } = client;
    const ecs = createEcs();
    const view = mirror(world, ecs, { follow: false, identify: session.identify });
    const { Drone } = view.components;
    const changes = [];
    observe(ecs, onAdd(Drone), (entity) => changes.push(`add ${Drone.label[entity]}`));
    observe(ecs, onRemove(Drone), (entity) => changes.push(`remove ${Drone.label[entity]}`));
    other.session.send('Build', { label: 1 });
    rig.run(2);
    session.send('Build', { label: 2 });
    rig.run(4, () => view.update());
    const [predicted] = world.rows('Drone');
    expect(predicted.label).toBe(2);
    const [id, entity] = [session.idOf(predicted.key), view.entityOf(predicted.key)];
    session.send('Tell', { drone: predicted.key, label: 2 });
    rig.run(60, () => view.update());

    const key = session.keyOf(id);
    expect(key).not.toBe(predicted.key);
    expect([view.entityOf(key), Drone.label[entity], Drone.told[entity]]).toEqual([entity, 2, 2]);
    expect(changes).toEqual(mode === 'authoritative' ? ['add 2'] : ['add 2', 'add 1']);
    expect(other.world.rows('Drone')[0]).toMatchObject({ key: key - 1, label: 1, told: 0 });
    const built = client.of('event').filter(({ event }) => event.args.label === 2);
    expect(built).toMatchObject([
      { status: 'predicted', first: true },
      { status: 'confirmed', first: false, id: built[0].id },
    ]);
  });

  test('a spawn that never comes true is cancelled, and an order to it reaches nobody', async () => {
    const rig = await Rig.open(mode, { conditions: { delayMs: 120 } });
    const [other, client] = rig.ready();
    rig.run(90);
    other.session.send('Build', { label: 1 });
    rig.run(2);
    client.session.send('Build', { label: 1 });
    rig.run(4);
    const [{ key, player }] = client.world.rows('Drone');
    const id = client.session.idOf(key);
    client.session.send('Tell', { drone: key, label: 9 });
    rig.run(60);
    expect([player, client.session.keyOf(id)]).toEqual([2, undefined]);
    const tells = [...rig.log().values()].flat().filter(({ name }) => name === 'Tell');
    expect(tells).toMatchObject([{ args: { drone: null } }]);
    const [predicted] = client.of('event');
    const fate = client.of('event').filter((it) => it.id === predicted.id);
    expect(fate.map(({ status }) => status)).toEqual(['predicted', 'cancelled']);
    await expectAgreement(rig);
  });

  test('an event that a late command puts off until after the latest tick is first only once', async () => {
    const program = compileOrThrow(`
      tickrate 60;
      event Rang();
      class Bell { State: int player, at; }
      script Bell { if (tick == me.at) { emit Rang(); } }
      start { spawn Bell { player = 1, at = 120 }; }
      command PutOff() { over bell in Bell { set bell.at = 125; } }`);
    const rig = await Rig.open(mode, { program, conditions: { delayMs: 120 } });
    const [client, other] = rig.clients;
    // The news then comes between the two ticks.
    rig.until(() => other.session.tick >= (mode === 'peer' ? 113 : 104));
    other.session.send('PutOff', {});
    rig.run(60);
    expect(client.of('event')).toMatchObject([
      { status: 'predicted', first: true, id: 1, tick: 120 },
      { status: 'confirmed', first: false, id: 1, tick: 125 },
    ]);
  });

  test.each([2 ** 16, 2 ** 32])('ticks count past %i', async (edge) => {
    function prepare(world) {
      world.load();
      world.restore({ ...world.snapshot(), tick: edge - 50 });
    }
    const rig = await Rig.open(mode, { prepare, conditions: { delayMs: 40, loss: 0.1 } });
    const clients = rig.ready();
    expect(clients[0].session.tick).toBeLessThan(edge);
    rig.run(80, (frame) => hold(clients[frame % 2], [(frame % 3) - 1, 0], frame, true));
    rig.run(40);
    expect(clients[0].session.confirmedTick).toBeGreaterThan(edge + 30);
    expect(clients.map((client) => shipOf(client).stamp)).toEqual([78, 79]);
    await expectAgreement(rig);
  });

  test('an order for 50,000 units arrives whole over a lossy link', async () => {
    const program = compileOrThrow(`
      tickrate 4;
      class Unit { State: int told; }
      command Tell(Set<Unit> units, int told) { over u in units { set u.told = told; } }`);
    const keys = Array.from({ length: 50_000 }, (_, i) => 1 + 3 * i);
    const prepare = (world) => world.load({ Unit: [...keys, 200_000].map((key) => ({ key })) });
    const rig = await Rig.open(mode, { program, prepare, conditions: { delayMs: 40, loss: 0.2 } });
    const [sender, other] = rig.clients;
    rig.until(() => rig.clients.every((client) => client.of('started').length > 0));
    sender.session.send('Tell', { units: keys, told: 7 });
    rig.until(() => other.world.row('Unit', keys.at(-1))?.told === 7);
    const told = other.world.rows('Unit').filter((unit) => unit.told === 7);
    expect(told.map(({ key }) => key)).toEqual(keys);
  });

  test('lists travel in commands, events and rows, and behaviors roll back', async () => {
    const program = compileOrThrow(`
      tickrate 60;
      event Sent(List<vec2, 2> route, List<Post, 3> posts, List<bool, 2> flags);
      class Post { State: int player; }
      class Walker {
        State: int player; vec2 pos; List<vec2, 2> route; List<Post, 3> posts;
        Effects: vec2 step : SUM;
        Update: pos = pos + step;
      }
      behavior Walker walk { loop { let leg = me.route[0]; wait 3; me.step = leg; } }
      command Join() { spawn Walker { player = sender }; }
      command Plant() { spawn Post { player = sender }; }
      command Send(List<vec2, 2> route, List<Post, 3> posts, List<bool, 2> flags) {
        over w in Walker where w.player == sender { set w.route = route; set w.posts = posts; }
        emit Sent(route, posts, flags);
      }
      view Walker;
      view Post where player == viewer;`);
    const rig = await Rig.open(mode, { program, conditions: { delayMs: 120 } });
    const [other, client] = rig.clients;
    rig.run(120);
    other.session.send('Plant', {});
    rig.run(2);
    client.session.send('Plant', {});
    rig.run(4);
    const [route, flags] = [[[0.25, -1e9]], [true, false]];
    client.session.send('Send', { route, posts: [null, client.world.rows('Post')[0].key], flags });
    rig.run(60);
    const offline = await rig.offline(client.session.tick);
    const walker = offline.rows('Walker')[1];
    expect(walker).toMatchObject({ route, posts: [null, 4] });
    expect(walker.pos[0]).toBeGreaterThan(1);
    expect(client.world.rows('Walker')[1]).toEqual(walker);
    expect(other.world.rows('Walker')[1]).toMatchObject({ route, posts: [null, mode === 'authoritative' ? null : 4] });
    expect(client.of('event').at(-1).event.args).toEqual({ route, posts: [null, 4], flags });
  });

  test('too many commands at once are refused, and those that were taken all run', async () => {
    const rig = await Rig.open(mode);
    const [client] = rig.ready();
    for (let stamp = 1; stamp <= 300; stamp++) hold(client, [0, 0], stamp);
    rig.run(60);
    expect(client.of('refused').map(({ cause }) => cause)).toEqual(Array(44).fill('busy'));
    expect([shipOf(client).stamp, client.of('ended')]).toEqual([256, []]);
  });
});
