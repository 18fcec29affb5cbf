import { afterAll, describe, expect, test } from 'vitest';
import { centreOf, distance, keysOf, mean, openTable, SECOND } from './game/rig.js';

const HEALTH = { Knight: 80, Archer: 32, Healer: 32 };

const { world, clear } = await openTable();
afterAll(() => world.close());

// The field is 192 by 120 paces. A wall runs down x = 150 from the top to y = 90, with a gate from y = 42 to 48.
clear();
world.load({
  Battle: { units: 100 },
  WallSketch: [
    { from: [50, 0], to: [50, 14] },
    { from: [50, 16], to: [50, 30] },
  ],
  GroundSketch: [
    { ground: 'Wood', from: [10, 35], to: [10, 35], radius: 3 },
    { ground: 'Hill', from: [30, 35], to: [30, 35], radius: 2 },
  ],
  BannerSketch: [{ at: [5, 5] }],
});
world.step();
const field = world.snapshot();

const unit = (kind, player, pos, more) => ({
  ...{ kind, player, pos, goal: pos, health: HEALTH[kind], arrows: kind === 'Archer' ? 30 : 0 },
  ...more,
});
/** It neither moves nor strikes. */
const dummy = (kind, player, pos, more) => unit(kind, player, pos, { order: 'Hold', cooldown: 1e6, ...more });
const block = (count, [x, y], make, width = Math.ceil(Math.sqrt(count))) =>
  Array.from({ length: count }, (_, i) => make([x + 1.5 * (i % width), y + 1.5 * Math.floor(i / width)]));

/** Returns the units' keys. */
function deploy(...units) {
  world.restore(field);
  world.load({ Unit: units.flat() });
  return keysOf(world.rows('Unit'));
}

function run(seconds, afterTick = () => {}) {
  const events = [];
  for (let i = 0; i < seconds * SECOND; i++) {
    events.push(...world.step().events);
    afterTick();
  }
  return (wanted) => events.filter(({ name }) => name === wanted).map(({ args }) => args);
}

function runUntil(seconds, isDone) {
  for (let i = 0; i < seconds && !isDone(); i++) run(1);
  expect(isDone()).toBe(true);
}

const now = (key) => world.row('Unit', key);
const army = (player) => world.rows('Unit').filter((each) => each.player === player);
const order = (name, units, args, sender = 1) => world.send(sender, name, { units, ...args });
const move = (units, to, queue = false) => order('Move', units, { to, queue });
const sees = (player, key) => world.row('Tile', now(key).tile).seenBy.includes(player);

describe('d20 combat', () => {
  /** The damage of a hundred attacks under each of twenty seeds, each on a target of its own. */
  function attacks(kind, targetKind, [x, y], gap, more) {
    world.restore(field);
    const tiles = world.rows('Tile');
    const tileAt = (atY) => tiles[Math.floor(atY / 3) * 64 + Math.floor(x / 3)].key;
    const targets = Array.from({ length: 100 }, (_, i) => field.lastKey + 1 + i);
    deploy(
      targets.map((key) => unit(targetKind, 2, [x, y + gap], { key, tile: tileAt(y + gap), order: 'Move', ...more })),
      targets.map((foe) => unit(kind, 1, [x, y], { key: foe + 100, tile: tileAt(y), foe })),
    );
    const poised = world.snapshot();
    return Array.from({ length: 20 }, (_, seed) => {
      world.restore({ ...poised, seed });
      world.step();
      return targets.map((key) => HEALTH[targetKind] - now(key).health);
    }).flat();
  }

  test.each([
    ['a knight hits a knight on 11', 'Knight', 'Knight', [60, 60], 1.4, {}, 10],
    ['a knight hits an archer on 6', 'Knight', 'Archer', [60, 60], 1.4, {}, 15],
    ['a knight hits a knight from behind on 7', 'Knight', 'Knight', [60, 60], 1.4, { facing: [0, 1] }, 14],
    ['an archer hits a knight on 12', 'Archer', 'Knight', [60, 60], 12, {}, 9],
    ['an archer hits a knight that holds its ground on 14', 'Archer', 'Knight', [60, 60], 12, { order: 'Hold' }, 7],
    ['an archer hits a knight in a wood on 17', 'Archer', 'Knight', [30, 90], 14, {}, 4],
    ['an archer on a hill hits a knight on 10, and further off', 'Archer', 'Knight', [90, 106], -21, {}, 11],
  ])('%s', (_, kind, targetKind, at, gap, more, faces) => {
    const wounds = attacks(kind, targetKind, at, gap, more);
    const hits = wounds.filter((wound) => wound > 0);
    expect(Math.round((20 * hits.length) / wounds.length)).toBe(faces);
    // Only a natural 20 rolls the die twice.
    const die = kind === 'Knight' ? 10 : 8;
    expect(Math.min(...hits)).toBe(1);
    expect(Math.max(...hits)).toBeGreaterThan(die);
    expect(Math.max(...hits)).toBeLessThanOrEqual(2 * die);
    expect(hits.filter((wound) => wound > die).length).toBeLessThan(wounds.length / 20);
  });

  test('a knight goes for a foe, kills it, and returns to its post', () => {
    const [knight] = deploy(unit('Knight', 1, [60, 60]), dummy('Archer', 2, [72, 60]));
    expect(run(25)('Death')).toMatchObject([{ player: 2, kind: 'Archer' }]);
    expect(distance(now(knight).pos, [60, 60])).toBeLessThan(3);
  });

  test('arrows run out, and a banner of its own fills the quiver', () => {
    const [archer] = deploy(unit('Archer', 1, [60, 20], { arrows: 3 }), dummy('Knight', 2, [72, 20]));
    expect(run(12)('Shot')).toHaveLength(3);
    expect(now(archer).arrows).toBe(0);
    move([archer], [15, 15]);
    expect(run(24)('Capture')).toMatchObject([{ player: 1 }]);
    expect(now(archer).arrows).toBeGreaterThan(0);
  });
});

describe('tactics', () => {
  const line = (kind, x) => [54, 57, 60, 63, 66].map((y) => dummy(kind, 1, [x, y]));

  test.each([
    ['in front', [68, 60]],
    ['behind', [52, 60]],
    ['to one side', [60, 68]],
  ])('an archer puts a knight between itself and an enemy %s', (_, at) => {
    const between = [(at[0] + 60) / 2, (at[1] + 60) / 2 + 1];
    const [archer, knight] = deploy(unit('Archer', 1, between), dummy('Knight', 1, [60, 60]), dummy('Knight', 2, at));
    run(6);
    const [own, screen] = [now(archer).pos, now(knight).pos];
    expect(distance(own, at)).toBeGreaterThan(distance(screen, at) + 2);
    expect(distance(own, screen) + distance(screen, at)).toBeLessThan(1.1 * distance(own, at));
  });

  test('healers stand between the knights and the archers, and spread out', () => {
    const healers = deploy(
      block(3, [54, 59], (pos) => unit('Healer', 1, pos), 1),
      line('Knight', 68),
      line('Archer', 58),
      block(3, [74, 59], (pos) => dummy('Knight', 2, pos), 1),
    ).slice(0, 3);
    run(10);
    const places = healers.map((key) => now(key).pos);
    for (const [i, place] of places.entries()) {
      expect(place[0]).toBeGreaterThan(59);
      expect(place[0]).toBeLessThan(67);
      expect(distance(place, places[(i + 1) % 3])).toBeGreaterThan(3.5);
    }
  });

  test('a wounded knight falls back to a healer, and returns when it is healed', () => {
    const [knight, healer, foe] = deploy(
      unit('Knight', 1, [70, 60], { health: 15, cooldown: 1e6 }),
      unit('Healer', 1, [55, 60], { order: 'Hold' }),
      dummy('Knight', 2, [71.4, 60]),
    );
    run(5);
    expect(now(knight).mood).toBe('Wounded');
    expect(distance(now(knight).pos, now(healer).pos)).toBeLessThan(4);
    runUntil(45, () => distance(now(knight).pos, now(foe).pos) < 2);
    expect(now(knight).mood).toBe('Steady');
    expect(now(knight).health).toBeGreaterThanOrEqual(60);
  });

  test('a wounded knight with no healer fights on', () => {
    deploy(unit('Knight', 1, [70, 60], { health: 15 }), dummy('Knight', 2, [71.4, 60]));
    expect(run(5)('Blow').length).toBeGreaterThan(2);
  });

  test.each([
    [3, 'Steady'],
    [12, 'Routed'],
  ])('two knights who face %i are %s', (foes, mood) => {
    deploy(
      block(2, [66, 60], (pos) => unit('Knight', 1, pos)),
      block(foes, [70, 59], (pos) => dummy('Knight', 2, pos)),
    );
    run(5);
    expect(army(1).map((each) => each.mood)).toEqual([mood, mood]);
    expect(distance(centreOf(army(1)), centreOf(army(2))) > 8).toBe(mood === 'Routed');
    runUntil(20, () => army(1).every((each) => each.mood === 'Steady'));
  });
});

describe('walls, crowds and fog', () => {
  test.each([
    ['a wall', 20, false],
    ['a gate', 45, true],
  ])('archers on either side of %s', (_, y, isOpen) => {
    const [, other] = deploy(unit('Archer', 1, [144, y], { order: 'Hold' }), dummy('Archer', 2, [156, y]));
    expect(run(3)('Shot').length > 0).toBe(isOpen);
    expect(sees(1, other)).toBe(isOpen);
  });

  test('a crowd goes through the gate, with none through the wall, on top of another or left behind', () => {
    const keys = deploy(block(64, [128, 12], (pos) => unit('Knight', 1, pos)));
    move(keys, [170, 16]);
    const crossings = new Map();
    let closest = Infinity;
    run(40, () => {
      if (world.tick % 5 !== 0) return;
      const units = army(1);
      for (const { key, pos } of units) if (pos[0] > 150 && !crossings.has(key)) crossings.set(key, pos[1]);
      for (const a of units) for (const b of units) if (a !== b) closest = Math.min(closest, distance(a.pos, b.pos));
    });
    expect([...crossings.values()].filter((y) => y > 41 && y < 49)).toHaveLength(64);
    expect(closest).toBeGreaterThan(0.8999);
    expect(army(1).filter((each) => each.order !== 'Guard' || distance(each.pos, [170, 16]) > 14)).toEqual([]);
  });

  test('two crowds steer past each other', () => {
    const keys = deploy([50, 80].flatMap((x) => block(36, [x, 56], (pos) => unit('Knight', 1, pos))));
    move(keys.slice(0, 36), [100, 60]);
    move(keys.slice(36), [36, 60]);
    run(22);
    expect(Math.min(...keys.slice(0, 36).map((key) => now(key).pos[0]))).toBeGreaterThan(90);
    expect(Math.max(...keys.slice(36).map((key) => now(key).pos[0]))).toBeLessThan(46);
  });

  test('a wall that is added in mid-battle is walked round', () => {
    const [knight] = deploy(unit('Knight', 1, [60, 60]));
    world.load({ Wall: [{ a: [66, 51], b: [66, 69] }] });
    move([knight], [72, 60]);
    runUntil(12, () => distance(now(knight).pos, [72, 60]) < 2);
  });

  test('fog hides a far enemy, lifts as a scout comes near, and closes behind it', () => {
    const [scout, foe] = deploy(unit('Healer', 1, [40, 60]), dummy('Knight', 2, [80, 60]));
    run(1);
    expect([sees(1, scout), sees(1, foe)]).toEqual([true, false]);
    order('Attack', [scout], { target: foe, queue: false });
    expect(world.step().refusals).toMatchObject([{ reason: 'There is no such enemy in sight.' }]);
    move([scout], [58, 60]);
    runUntil(8, () => sees(1, foe));
    move([scout], [40, 60]);
    runUntil(8, () => !sees(1, foe));
  });

  test('a wood hides an archer until it shoots', () => {
    const [archer] = deploy(dummy('Archer', 1, [31, 105], { cooldown: 25 }), dummy('Knight', 2, [46, 105]));
    run(1);
    expect(sees(2, archer)).toBe(false);
    expect(run(1)('Shot')).toHaveLength(1);
    expect(sees(2, archer)).toBe(true);
  });
});

describe('orders', () => {
  test('queued orders are followed in turn, and a new order drops them', () => {
    const stops = [[70, 60], [70, 70], [60, 70]]; // prettier-ignore
    const [knight] = deploy(unit('Knight', 1, [60, 60]));
    stops.forEach((stop) => move([knight], stop, true));
    const visited = new Set();
    run(10, () => visited.add(stops.findIndex((stop) => distance(now(knight).pos, stop) < 2)));
    expect([...visited]).toEqual([-1, 0, 1, 2]);
    stops.forEach((stop) => move([knight], stop, true));
    move([knight], [50, 70]);
    run(8);
    expect(distance(now(knight).pos, [50, 70])).toBeLessThan(2);
  });

  test('a queued attack follows its target to where it has gone', () => {
    const [knight, foe] = deploy(unit('Knight', 1, [60, 60]), dummy('Knight', 2, [70, 60]));
    run(0.5);
    move([knight], [55, 60]);
    order('Attack', [knight], { target: foe, queue: true });
    order('Move', [foe], { to: [70, 78], queue: false }, 2);
    run(2);
    expect(now(knight)).toMatchObject({ order: 'Attack', quarry: foe });
    runUntil(12, () => now(foe).health < HEALTH.Knight);
    expect(now(knight).pos[1]).toBeGreaterThan(70);
  });

  test('queued attacks take their targets in turn, and pass over one that has died', () => {
    const [archer, first, doomed, last] = deploy(
      unit('Archer', 1, [60, 60], { cooldown: 25 }),
      dummy('Archer', 2, [75, 60], { health: 1 }),
      dummy('Archer', 2, [60, 82], { health: 1 }),
      dummy('Archer', 2, [45, 60], { health: 1 }),
      dummy('Knight', 1, [60, 83.4], { cooldown: 15 }),
    );
    run(0.5);
    for (const target of [first, doomed, last]) order('Attack', [archer], { target, queue: true });
    move([archer], [60, 50], true);
    const [quarries, places] = [new Set(), []];
    const watch = () => (quarries.add(now(archer).quarry), places.push(now(archer).pos));
    do run(1, watch);
    while (now(archer).order !== 'Guard' && world.tick < 30 * SECOND);
    expect([...quarries]).toEqual([first, null, last]);
    expect(army(2)).toEqual([]);
    expect(Math.max(...places.map((place) => distance(place, [60, 55])))).toBeLessThan(7);
    expect(distance(places.at(-1), [60, 50])).toBeLessThan(2);
  });

  test('a seventh queued order is refused', () => {
    const [knight] = deploy(unit('Knight', 1, [60, 60]));
    for (let i = 0; i < 8; i++) move([knight], [90, 60 + i], true);
    expect(world.step().refusals).toMatchObject([{ reason: 'A unit remembers only six orders.' }]);
    expect(now(knight).route).toHaveLength(6);
  });

  test.each([
    ['Move', false],
    ['AttackMove', true],
  ])('%s past an enemy', (name, fights) => {
    const [knight] = deploy(unit('Knight', 1, [60, 60]), dummy('Knight', 2, [70, 61.5]));
    order(name, [knight], { to: [85, 60], queue: false });
    expect(run(5)('Blow').length > 0).toBe(fights);
    expect(now(knight).pos[0] > 78).toBe(!fights);
  });

  test('Attack picks its target over a nearer one', () => {
    const [archer, near, far] = deploy(
      unit('Archer', 1, [60, 60], { cooldown: 30 }),
      dummy('Knight', 2, [70, 60]),
      dummy('Knight', 2, [60, 82]),
    );
    run(0.5);
    order('Attack', [archer], { target: far, queue: false });
    const shots = run(8)('Shot');
    expect(shots.length).toBeGreaterThan(1);
    expect(mean(shots.map(({ to }) => distance(to, now(far).pos)))).toBe(0);
    expect(now(near).health).toBe(HEALTH.Knight);
  });

  test('Hold keeps a knight from a foe, and Stop lets it go', () => {
    const [knight] = deploy(unit('Knight', 1, [60, 60]), dummy('Knight', 2, [68, 60]));
    order('Hold', [knight]);
    run(3);
    expect(now(knight).pos).toEqual([60, 60]);
    order('Stop', [knight]);
    expect(run(3)('Blow').length).toBeGreaterThan(0);
  });

  test("setting a squad replaces its members, and leaves other squads and another player's alone", () => {
    const keys = deploy(
      [1, 1, 1, 2].map((player, i) => unit('Knight', player, [10 + 30 * i, 60], { squads: i % 3 ? [] : [3] })),
    );
    order('SetSquad', keys.slice(0, 2), { squad: 4 });
    order('SetSquad', keys.slice(1, 3), { squad: 3 });
    run(0.1);
    expect(keys.map((key) => now(key).squads)).toEqual([[4], [3, 4], [3], [3]]);
  });

  test.each([
    ['Move', () => ({ to: [9, 9], queue: false })],
    ['AttackMove', () => ({ to: [9, 9], queue: true })],
    ['Attack', (target) => ({ target, queue: false })],
    ['Stop', () => ({})],
    ['Hold', () => ({})],
    ['SetSquad', () => ({ squad: 1 })],
  ])("%s is refused whole if one unit is another player's", (name, argsFor) => {
    const keys = deploy(unit('Knight', 1, [60, 60]), unit('Knight', 2, [75, 60]));
    run(0.5);
    const before = world.snapshot();
    order(name, keys, argsFor(keys[1]));
    expect(world.step().refusals).toMatchObject([{ reason: 'Those units are not yours.' }]);
    const refused = world.hash();
    world.restore(before);
    world.step();
    expect(world.hash()).toBe(refused);
  });
});
