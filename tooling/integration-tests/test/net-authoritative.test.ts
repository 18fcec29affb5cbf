import { createWorld } from '@tercio/core';
import { bsp } from '@tercio/index-bsp';
import { grid } from '@tercio/index-grid';
import { authoritativeServer, thinClient } from '@tercio/net-sync';
import { planner } from '@tercio/planner';
import { compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { expectAgreement, hold, Rig, shipOf, skirmish } from './net/rig.js';

function tap(rig, address) {
  const packets = [];
  rig.network.watch((_from, to, bytes) => to === address && packets.push(Buffer.from(bytes)));
  return () => Buffer.concat(packets);
}

async function pictured(rig, { session }) {
  const world = await rig.newWorld();
  world.restore(session.picture());
  return world;
}

describe('view rules', () => {
  test("a client's bytes are the same whatever the hidden rows and fields hold", async () => {
    const program = compileOrThrow(`
      event Stirred(Spy spy);
      class Spy {
        State: bool seen; int cash; string name, note; vec2 pos; Spy boss; Set<Spy> friends;
        Update: pos = pos + (seen ? (1, 0) : (cash, random())); cash = cash + roll(9);
      }
      script Spy { emit Stirred(me.boss); }
      view Spy (name, pos, boss, friends) where seen;`);
    async function bytesFor({ cash, note, hidden, isShown = false }) {
      const keys = Array.from({ length: hidden }, (_, i) => i + 2);
      const Spy = [
        { key: 1, seen: true, name: 'Overt', cash, note, boss: keys[0] ?? null, friends: [1, ...keys] },
        ...keys.map((key) => ({ key, seen: isShown, name: `Covert ${key}`, cash, boss: 1 })),
      ];
      const rig = await Rig.open('authoritative', { program, players: 1, prepare: (world) => world.load({ Spy }) });
      const bytes = tap(rig, 'p1');
      rig.run(60);
      expect(rig.clients[0].of('event').length).toBeGreaterThan(10);
      return bytes();
    }
    const bare = await bytesFor({ cash: 0, note: '', hidden: 0 });
    expect(bare.includes('Overt')).toBe(true);
    expect((await bytesFor({ cash: 12_345, note: 'Classified', hidden: 40 })).equals(bare)).toBe(true);
    expect((await bytesFor({ cash: 0, note: '', hidden: 1, isShown: true })).includes('Covert 2')).toBe(true);
  });

  test('rows come into sight and leave it, under the planner too, and secrets stay with their owner', async () => {
    const executor = () => planner({ indices: [grid()], threads: 1 });
    const rig = await Rig.open('authoritative', { executor });
    const bytes = tap(rig, 'p1');
    const [watcher, rover] = rig.ready();
    const sightings = [];
    for (const held of [
      [0, 0],
      [1, 0],
      [-1, 0],
    ]) {
      hold(rover, held);
      await expectAgreement(rig, [watcher], 44);
      sightings.push(shipOf(watcher, 2)?.secret);
    }
    expect(sightings).toEqual(['', undefined, '']);
    expect([bytes().includes('secret of p1'), bytes().includes('secret of p2')]).toEqual([true, false]);
  });

  test("a condition may call a plugin's function, and a wall's shadow hides a row", async () => {
    const functions = bsp();
    const source = `
      class Wall { State: vec2 a, b; }
      class Unit { State: int player; vec2 pos; }
      command Move(Unit unit, vec2 to) { set unit.pos = to; }
      start { spawn Wall { a = (5, -5), b = (5, 5) }; spawn Unit { player = 1 }; spawn Unit { pos = (10, 0) }; }
      view Wall;
      view Unit where ANY(u in Unit where u.player == viewer && visible(u.pos, me.pos, Wall));`;
    const [program, executor] = [compileOrThrow(source, { functions }), () => planner({ threads: 1 })];
    const rig = await Rig.open('authoritative', { program, functions, executor, players: 1 });
    const [{ world, session }] = rig.clients;
    rig.run(30);
    expect([world.count('Wall'), world.count('Unit')]).toEqual([1, 1]);
    session.send('Move', { unit: world.rows('Unit')[0].key, to: [0, 20] });
    rig.run(40);
    expect(world.count('Unit')).toBe(2);
  });

  test('every type of field travels exactly, and float32 rounds only those that it names', async () => {
    const program = compileOrThrow(`
      enum Kind { A, B }
      class Thing {
        State: number exact, rough; int whole; bool flag; string text; Kind kind; vec3 place; Thing other;
          Set<number> numbers; Set<int> ints; Set<Kind> kinds;
        Update: exact = -1.1 * exact; rough = exact; whole = -1 - whole; flag = !flag; place = place / 3;
          numbers = {exact, 0.5}; ints = {whole, 3}; remove when key == 1 && tick > 5;
      }`);
    const thing = { exact: 0.1, whole: 2 ** 31 - 1, text: 'é\ud800', kind: 'B', place: [1e300, -1e-300, 1] };
    const Thing = [1, 2, 2 ** 51].map((key) => ({ ...thing, key, other: 1, kinds: ['A', 'B'] }));
    const settings = { program, prepare: (world) => world.load({ Thing }), server: { float32: ['Thing.rough'] } };
    const rig = await Rig.open('authoritative', settings);
    rig.run(60);
    const [{ world, session }] = rig.clients;
    const rows = (await rig.offline(session.confirmedTick)).rows('Thing');
    expect(world.rows('Thing')).toEqual(rows.map((row) => ({ ...row, rough: Math.fround(row.rough) })));
    expect(rows).toHaveLength(2);
  });

  test('a global that is hidden, for good or for a while, reads as zeros', async () => {
    const program = compileOrThrow(`
      global Deck { State: int top = 7; string trump = "Spades"; Set<int> cards = {1, 2}; }
      global Turn { State: int who = 1, card = 9; }
      command Pass() { set Turn.who = 2; }
      view Turn where who == viewer;`);
    const rig = await Rig.open('authoritative', { program });
    const bytes = tap(rig, 'p1');
    const Deck = { top: 0, trump: '', cards: [] };
    const seen = (who) => ({ Deck, Turn: { who, card: who && 9 } });
    rig.run(30);
    expect(rig.clients.map(({ world }) => world.dump())).toEqual([seen(1), seen(0)]);
    rig.clients[0].session.send('Pass', {});
    rig.run(40);
    expect(rig.clients.map(({ world }) => world.dump())).toEqual([seen(0), seen(2)]);
    expect(bytes().includes('Spades')).toBe(false);
  });

  test("a global's event goes to those who see that global, whatever other globals are hidden", async () => {
    const program = compileOrThrow(`
      event Rang(string who);
      global Deck { State: int top; }
      global Match { State: int round; }
      global Plot { State: int plotter = 2; }
      script Deck { if (tick == 10) { emit Rang("Deck"); } }
      script Match { if (tick == 10) { emit Rang("Match"); } }
      script Plot { if (tick == 10) { emit Rang("Plot"); } }
      view Match;
      view Plot where plotter == viewer;`);
    const rig = await Rig.open('authoritative', { program });
    rig.run(60);
    const heard = ({ of }) =>
      of('event').flatMap(({ status, event }) => (status === 'confirmed' ? event.args.who : []));
    expect(rig.clients.map(heard)).toEqual([['Match'], ['Match', 'Plot']]);
  });

  test.each([
    ['its own fields', 'viewer == player || viewer in friends', (bee) => [bee.player, ...bee.friends]],
    [
      'a row of another class',
      'viewer == hive.player',
      (bee, { Hive }) => [Hive.find(({ key }) => key === bee.hive).player],
    ],
    ['a row of its class', 'viewer == next.player', (bee, { Bee }) => [Bee.find(({ key }) => key === bee.next).player]],
    [
      'a search',
      'ANY(b in Bee where b.player == viewer && b.next == me)',
      (bee, { Bee }) => [Bee.find(({ next }) => next === bee.key).player],
    ],
    ['no join', 'viewer * 2 > player', ({ player }) => [1, 2].filter((viewer) => viewer * 2 > player)],
  ])(
    "between patches, a row's event goes to those who saw it as the tick began, by %s",
    async (_, where, watchersOf) => {
      const program = compileOrThrow(`
      event Buzz(number key);
      class Hive { State: int player; Update: player = 3 - player; }
      class Bee { State: int player; Set<int> friends; Hive hive; Bee next; Update: player = player mod 3 + 1; }
      script Bee { if (tick >= 20 && tick < 32 && (tick + me.key) mod 5 == 0) { emit Buzz(me.key); } }
      view Bee where ${where};`);
      const Bee = [0, 1, 2, 3, 4].map((i) => {
        return {
          key: 3 + i,
          player: 1 + (i % 3),
          friends: i % 2 ? [] : [1 + i / 2, 9],
          hive: 1 + (i % 2),
          next: 3 + ((i + 1) % 5),
        };
      });
      const prepare = (world) => world.load({ Hive: [1, 2].map((key) => ({ key, player: key })), Bee });
      const rig = await Rig.open('authoritative', {
        program,
        prepare,
        server: { patchTicks: 5 },
        client: { predictionTicks: 0 },
      });
      rig.until(() => rig.clients.every(({ session }) => session.confirmedTick >= 32));
      const [world, expected] = [await rig.newWorld(), [[], []]];
      while (world.tick < 32) {
        const [before, { tick, events }] = [world.dump(), world.step()];
        for (const { args } of events)
          for (const viewer of new Set(watchersOf(before.Bee[args.key - 3], before)))
            expected[viewer - 1]?.push([tick, args.key]);
      }
      expect(expected[0].length).toBeGreaterThan(1);
      expect(rig.clients.map(({ of }) => of('event').map(({ tick, event }) => [tick, event.args.key]))).toEqual(
        expected,
      );
    },
  );

  test('showEvent overrules who is told, and if it throws only that event is lost', async () => {
    const program = compileOrThrow(`
      event Said(string text);
      class Wall { State: int height; }
      command Say(string text) { emit Said(text); }
      view Wall;`);
    const showEvent = ({ args }, viewer, usual) => usual || JSON.parse(args.text).to === viewer;
    const rig = await Rig.open('authoritative', { program, players: 3, server: { showEvent } });
    rig.run(30);
    for (const text of ['no JSON', '{ "to": 2 }']) rig.clients[0].session.send('Say', { text });
    rig.run(40);
    const heard = ({ of }) => of('event').flatMap(({ first, event }) => (first ? event.args.text : []));
    expect(rig.clients.map(heard)).toEqual([['no JSON', '{ "to": 2 }'], ['{ "to": 2 }'], []]);
    expect(rig.server.of('unshown')).toMatchObject(
      [2, 3].map((viewer) => ({ viewer, error: expect.any(SyntaxError) })),
    );
    expect([...rig.log().values()].flat()).toHaveLength(2);
  });

  test('a field or a command that the game lacks is named', async () => {
    const ports = { transport: { receive: () => [] }, clock: { nowMs: () => 0 } };
    const start = async (options) => authoritativeServer(await createWorld(skirmish), { ...ports, ...options });
    await expect(start({ float32: ['pos'] })).rejects.toThrow('float32 names pos');
    await expect(start({ compensate: { Shoot() {} } })).rejects.toThrow('compensate names Shoot');
    for (const ownerField of ['owner', 'secret', 'hits'])
      await expect(start({ ownerField })).rejects.toThrow(`ownerField is ${ownerField}, but no class has an int field`);
  });
});

test("a client that reads its last patch together with the server's farewell still takes it in", async () => {
  const program = compileOrThrow(`
    event Won(int player);
    global Match { State: int winner; }
    command Win() { set Match.winner = sender; emit Won(sender); }`);
  const rig = await Rig.open('authoritative', { program, present: 1, client: { predictionTicks: 0 } });
  const [viewer] = rig.clients;
  const bot = thinClient(await rig.newWorld(), { transport: rig.network.transport('bot'), clock: rig.network });
  rig.run(30, () => bot.update());
  bot.send('Win', {});
  bot.update();
  viewer.isPaused = true;
  rig.run(20);
  rig.server.session.close();
  viewer.isPaused = false;
  rig.run(10);
  expect([viewer.world.global('Match').winner, viewer.of('event').length]).toEqual([bot.player, 1]);
  expect(bot.update().map(({ kind }) => kind)).toEqual(['acknowledged', 'event', 'ended']);
});

test('patches keep to the budget, own rows go first, and every row arrives in the end', async () => {
  const program = compileOrThrow(`
    class Mote { State: int player; number x; Update: x = tick < 80 ? random() : x; }`);
  const prepare = (world) => world.load({ Mote: Array.from({ length: 800 }, (_, i) => ({ player: +(i === 700) })) });
  const bytesPerSecond = 10_000;
  const settings = { program, prepare, players: 1, server: { bytesPerSecond }, conditions: { delayMs: 30, loss: 0.1 } };
  const rig = await Rig.open('authoritative', settings);
  const [client] = rig.clients;
  const bytes = tap(rig, 'p1');
  rig.until(() => client.of('started').length > 0);
  expect(client.world.row('Mote', 701)).toBeDefined();
  rig.run(240);
  expect(bytes().length / (rig.network.nowMs() / 1000)).toBeLessThan(1.2 * bytesPerSecond);
  expect(bytes().length / (rig.network.nowMs() / 1000)).toBeGreaterThan(0.5 * bytesPerSecond);
  rig.run(120);
  expect(client.world.dump()).toEqual(rig.server.world.dump());
});

test("a picture has one's own ship ahead of the server, and the others moving evenly behind it", async () => {
  const rig = await Rig.open('authoritative', { conditions: { seed: 2, delayMs: 60, jitterMs: 10, loss: 0.05 } });
  const clients = rig.ready();
  for (const client of clients) hold(client, [0, 0.5]);
  rig.run(120);
  const heights = [];
  const heightsIn = (world) => clients.map(({ session }) => shipOf({ world, session }).pos[1]);
  for (let frame = 0; frame < 40; frame++) {
    rig.run(1);
    const [own, other] = heightsIn(await pictured(rig, clients[0]));
    const [trueOwn, trueOther] = heightsIn(rig.server.world);
    expect(own).toBe(trueOwn + 0.5 * (clients[0].session.tick - rig.server.session.tick));
    expect(own).toBeGreaterThan(trueOwn);
    expect(other).toBeCloseTo(trueOther - 0.5 * (rig.server.session.tick - clients[0].session.shownTick), 9);
    heights.push(other);
  }
  for (let i = 1; i < heights.length; i++) expect(Math.abs(heights[i] - heights[i - 1] - 0.5)).toBeLessThan(0.15);
});

test('a row that one spawned and does not own shows at once, stays, and then moves evenly', async () => {
  const program = compileOrThrow(`
    tickrate 60;
    class Ball { State: int player; number x; Update: x = x + 1; }
    command Throw() { spawn Ball {}; }`);
  const rig = await Rig.open('authoritative', { program, players: 1 });
  const [{ session }] = rig.clients;
  rig.run(60);
  session.send('Throw', {});
  rig.run(3);
  expect((await pictured(rig, { session })).count('Ball')).toBe(1);
  const places = [];
  rig.run(50, () => places.push(...session.picture().tables[0].fields[1].lanes[0]));
  expect(places).toHaveLength(50);
  for (let i = 25; i < places.length; i++) expect(Math.abs(places[i] - places[i - 1] - 1)).toBeLessThan(0.3);
});

test.each([0, 1])('a row that one spawned for player %i keeps its id until its last event', async (owner) => {
  const program = compileOrThrow(`
    tickrate 60;
    event Burst(Ball ball);
    class Ball { State: int player, age; Update: age = age + 1; remove when age == 20; }
    script Ball { if (me.age == 19) { emit Burst(me); } }
    command Throw(int owner) { spawn Ball { player = owner }; }`);
  const rig = await Rig.open('authoritative', { program, players: 1 });
  const [{ session, of }] = rig.clients;
  rig.run(60);
  session.send('Throw', { owner });
  const ids = new Set();
  rig.run(60, () => session.picture().tables[0].keys.forEach((key) => ids.add(session.idOf(key))));
  expect([...ids]).toEqual([of('event').find(({ status }) => status === 'confirmed').rows.ball]);
});

describe('lag compensation', () => {
  const program = compileOrThrow(`
    tickrate 60;
    event Found(Duck duck);
    class Duck { State: number x; int hits; Update: x = x + 1; }
    start { spawn Duck {}; }
    command Aim(number at) { require sender == 0; emit Found(ONEOF(all (d in Duck where abs(d.x - at) <= 1))); }
    command Shoot(number at, Duck duck) { set duck.hits = duck.hits + 1; }`);
  const compensate = {
    Shoot({ args: { at } }, past) {
      const { events } = past.step([{ sender: 0, name: 'Aim', args: { at } }]);
      return { at, duck: events[0].args.duck };
    },
  };

  async function shoot(server, aim = (x) => x) {
    const rig = await Rig.open('authoritative', { program, players: 1, server, conditions: { delayMs: 100 } });
    const [client] = rig.clients;
    rig.run(120);
    const [{ x }] = (await pictured(rig, client)).rows('Duck');
    client.session.send('Shoot', { at: aim(x), duck: null });
    rig.run(40);
    return { hits: rig.server.world.rows('Duck')[0].hits, refused: client.of('refused').length };
  }

  test('answers a query as of the tick that the shooter saw', async () => {
    expect(await shoot({ compensate })).toEqual({ hits: 1, refused: 0 });
    expect(await shoot({ compensate }, (x) => x + 3)).toEqual({ hits: 0, refused: 0 });
  });

  test('looks no further back than its limit', async () => {
    expect(await shoot({ compensate, maxRewindMs: 100 })).toEqual({ hits: 0, refused: 0 });
  });

  test('refuses a command for which it throws', async () => {
    expect(await shoot({ compensate }, () => 'here')).toEqual({ hits: 0, refused: 1 });
  });
});
