import fs from 'node:fs';
import { memoryStore } from '@tercio/core/storage';
import { compileOrThrow } from '@tercio/sgl-lang';
import { foundCluster, planZones, readZoneParts, ZONE_LIMITS } from '@tercio/zones';
import { describe, expect, test } from 'vitest';
import { Dice } from '../planner/dice.js';
import { GAMES } from './games.js';
import { ownersIn, planned, playAlone, playInZones, startedWorld } from './rig.js';

const compile = (source) => compileOrThrow(source, { file: 'game.sgl' });

async function founded(program, start, options) {
  const store = memoryStore();
  const map = await foundCluster(await startedWorld(program, { start }), { store, ...options });
  return { map, parts: await readZoneParts({ store }) };
}

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  return expect.fail('Nothing was thrown.');
}

test('three zones on a bus that loses and reorders give every event, refusal and bit of one process', async () => {
  const [program, play] = GAMES.frontier(2, 12);
  const mishaps = { seed: 1, loss: 0.2, reordering: 0.3 };
  expect(await playInZones(program, { ...play, zones: 3, mishaps })).toEqual(await playAlone(program, play));
});

test.each([1, 2, 3])(
  'whole-class aggregates and searches find the rows that one process does, seed %i',
  async (seed) => {
    const dice = new Dice(seed);
    const term = () =>
      dice.pick(['u.pos.x', 'u.pos.y', 'u.team', '-u.team', 'length(u.pos)', 'tick', '1', 'u.team / 0']);
    const condition = () =>
      dice.choose(
        [4, () => `${term()} ${dice.pick(['==', '==', '!=', '<', '>='])} ${term()}`],
        [1, () => dice.pick(['u.pos == (1, 1)', 'u.team in {0, 2}', 'u.name == "b"', 'random() < 0.5'])],
        [3, () => `(${condition()} ${dice.pick(['&&', '||'])} !(${condition()}))`],
        [1, () => `(${condition()} ? ${term()} : ${term()}) > 1`],
      );
    const total = () =>
      dice.pick([
        `COUNT(u in Unit where ${condition()})`,
        `${dice.pick(['SUM', 'AVG'])}(u in Unit where ${condition()}, ${dice.pick(['u.pos', 'u.pos * u.team'])}).y`,
        `${dice.pick(['SUM', 'MIN', 'MAX', 'PRODUCT'])}(u in Unit where ${condition()}, ${term()})`,
      ]);
    const marks = dice.many(
      8,
      8,
      (i) => `command Mark${i}() { over u in Unit where ${condition()} { u.mark = ${2 ** i}; } }`,
    );
    const program = compile(`
    event Total(number value);
    class Unit { State: vec2 pos; int team, marks; string name; Effects: int mark : SUM; Update: marks = mark; }
    global Census { State: int unused; }
    script Census { ${dice.many(20, 20, () => `emit Total(clamp(${total()}, -1000, 1000));`).join('\n')} }
    ${marks.join('\n')}`);
    const unit = () => ({
      pos: dice.many(2, 2, () => dice.between(0, 4)),
      team: dice.between(0, 2),
      name: dice.pick(['a', 'b']),
    });
    const commands = marks.map((_, i) => ({ tick: 1, sender: 0, name: `Mark${i}`, args: {} }));
    const play = { start: { Unit: dice.many(30, 30, unit) }, commands, ticks: 2, onFault: 'keep' };
    const alone = await playAlone(program, play);
    expect(alone.outputs.at(-1).events.length).toBeGreaterThan(10);
    expect(await playInZones(program, { ...play, zones: 3 })).toEqual(alone);
  },
);

describe('across a border', () => {
  const program = compile(`
    class Chest { State: vec2 pos; int gold; Effects: Thief taker : ARGMIN; Update: remove when taker != null; }
    class Thief {
      State: vec2 pos; int gold, speed;
      Effects: Chest goal : ARGMIN;
      Update: gold = gold + (goal.taker == me ? goal.gold : 0);
    }
    script Thief { over c in Chest where dist(c.pos, me.pos) <= 5 { me.goal = c; c.taker = me by -me.speed; } }
    command Pay(Thief from, Thief to, int gold) {
      set to.gold = to.gold + gold;
      set from.gold = from.gold - gold;
      require from.gold >= 0 else "Too poor.";
    }`);
  const thieves = [-500, -3, 3, 500].map((x, i) => ({ key: i + 1, pos: [x, 0], gold: 10 }));
  const goldOf = ({ state }) => state.Thief.map(({ gold }) => gold);

  test.each([
    [
      [2, 1],
      [10, 17, 10, 10],
    ],
    [
      [1, 2],
      [10, 10, 17, 10],
    ],
    [
      [1, 1],
      [10, 17, 10, 10],
    ],
  ])('a chest goes to one thief, at speeds %j', async (speeds, gold) => {
    const Thief = thieves.map((thief, i) => ({ ...thief, speed: speeds[i - 1] ?? 0 }));
    const start = { Thief, Chest: [{ key: 9, pos: [0, 0], gold: 7 }] };
    const { map } = await founded(program, start, { zones: 2 });
    expect([map.zoneAt(-3), map.zoneAt(3)]).toEqual([0, 1]);
    const end = await playInZones(program, { start, zones: 2, ticks: 2 });
    expect([goldOf(end), end.state.Chest]).toEqual([gold, []]);
  });

  test('a command changes rows in distant zones, all or none, and the next one sees it', async () => {
    const start = { Thief: thieves };
    const { parts } = await founded(program, start, { zones: 4 });
    expect(ownersIn(parts, 'Thief').map(({ zone }) => zone)).toEqual([0, 1, 2, 3]);
    const pay = (from, to, gold) => ({ tick: 0, sender: 1, name: 'Pay', args: { from, to, gold } });
    const commands = [pay(1, 4, 6), pay(1, 3, 6), pay(4, 2, 15)];
    const end = await playInZones(program, { start, commands, zones: 4, ticks: 1 });
    expect(goldOf(end)).toEqual([4, 25, 10, 1]);
    expect(end.outputs[0].refusals.map((refusal) => refusal.at(-1))).toEqual(['Too poor.']);
  });
});

describe('the reach', () => {
  const game = (script) =>
    compile(`class Unit { State: vec2 pos; number sight; int seen; Unit pal; Effects: int hits : SUM; Update: pos = pos + (sight, 0); seen = hits; }
script Unit {
${script}
}`);

  test('is the widest range unless it is given', () => {
    const program = game('me.hits = COUNT(u in Unit where dist(u.pos, me.pos + (3, 0)) <= 20);');
    expect(planZones(program).reach).toBe(23);
    expect(planZones(program, { reach: 40 }).reach).toBe(40);
    expect(planZones(game('me.hits = COUNT(u in Unit where dist(u.pos, me.pos) <= 2 * roll(6));')).reach).toBe(12);
    expect(
      planZones(game('over u in Unit { if (dist(u.pos, me.pos) > roll(8) / 2) {} else { u.hits = 1; } }')).reach,
    ).toBe(4);
  });

  test.each([
    ['me.hits = COUNT(u in Unit where dist(u.pos, me.pos) <= 20);', { reach: 10 }, 'needs a reach of at least 20'],
    ['me.hits = COUNT(u in Unit where u.seen > me.seen);', { reach: 10 }, 'may match any Unit'],
    ['me.hits = COUNT(u in Unit where abs(u.pos.x - me.pos.x) <= 5);', { reach: 10 }, 'may match any Unit'],
    ['me.hits = COUNT(u in Unit where !(dist(u.pos, me.pos) > min(3, sqrt(u.pos.x))));', {}, 'may match any Unit'],
    ['me.pal.hits = 1;', {}, 'Set the reach'],
  ])('refuses %s before any tick', (script, settings, message) => {
    const error = thrownBy(() => planZones(game(script), settings));
    expect(error.message).toContain(message);
    expect(error.problem).toMatchObject({ code: 'reach', at: { file: 'game.sgl', line: 3 } });
  });

  // A unit moves as far in a tick as it sees.
  test.each([
    ['me.pal.hits = 1;', { sight: 4, pal: 2 }, 'this reference to Unit', 3],
    ['me.hits = COUNT(u in Unit where dist(u.pos, me.pos) <= me.sight);', { sight: 11 }, 'this query of Unit', 0],
    // No distance is greater than NaN.
    ...['3 + 0 * sqrt(9 - me.pos.x)', 'min(3, sqrt(-u.sight))', 'clamp(u.seen / (u.sight - 4), 0, 3)'].map(
      (range, i) => [
        `me.hits = COUNT(u in Unit where !(dist(u.pos, me.pos) > ${range}));`,
        { sight: 4 },
        'this query of Unit',
        i === 0 ? 3 : 0,
      ],
    ),
  ])('stops %s in the same tick on any number of zones', async (script, first, what, tick) => {
    const start = { Unit: [{ key: 1, ...first }, { key: 2 }, { key: 3, pos: [9, 0] }] };
    for (const zones of [1, 3]) {
      const end = await playInZones(game(script), { start, zones, ticks: 6, settings: { reach: 10 } });
      expect(end.error).toBe(`For the Unit of key 1, ${what} goes further than the reach of 10, in tick ${tick}.`);
      expect(end.hash).toBe((await playAlone(game(script), { start, ticks: tick })).hash);
    }
  });
});

test.each([undefined, planned()])(
  'a stored set is counted however far its members are, executor %#',
  async (executor) => {
    const program = compile(`
    global Realm { State: Set<Unit> roll; int size; Effects: Set<Unit> born : UNION; Update: roll = roll UNION born; size = COUNT(roll); }
    class Unit {
      State: vec2 pos; Set<Unit> known; int size;
      Update: known = Realm.roll; size = ANY(known) ? COUNT(known) - 1 : -1; remove when pos.x == 100 * tick;
    }
    script Unit { Realm.born = {me}; }
    start { over i in range(9) { spawn Unit { pos = (100 * i, 0) }; } }`);
    const alone = await playAlone(program, { ticks: 4 });
    expect(alone.state.Unit.map(({ size }) => size)).toEqual([5, 5, 5, 5, 5]);
    expect(await playInZones(program, { ticks: 4, zones: 3, executor })).toEqual(alone);
  },
);

describe('the map', () => {
  const program = compile(`
    class Unit { State: vec2 pos; int seen; Update: seen = COUNT(u in Unit where dist(u.pos, pos) <= 1); }
    class Tree { State: vec2 pos; }`);

  test.each([2, 3, 7])('is cut so that %i zones share the rows that act, however they crowd', async (zones) => {
    const dice = new Dice(zones);
    const Unit = dice.many(840, 840, (i) => ({
      pos: [dice.next(), dice.next()].map((at) => at * (i % 8 ? 30 : 5000)),
    }));
    const Tree = dice.many(500, 500, (i) => ({ pos: [4000 + i, 4000] }));
    const owners = ownersIn((await founded(program, { Unit, Tree }, { zones })).parts, 'Unit');
    for (let zone = 0; zone < zones; zone++)
      expect(Math.abs(owners.filter((row) => row.zone === zone).length - 840 / zones)).toBeLessThanOrEqual(1);
  });

  test('is cut across a long strip, where the border is short', async () => {
    const dice = new Dice(1);
    const Unit = dice.many(400, 400, () => ({ pos: [3 * dice.next(), 1000 * dice.next()] }));
    const { map } = await founded(program, { Unit }, { zones: 2 });
    expect(map.areas[0]).toMatchObject({ left: -Infinity, right: Infinity });
  });

  test.each([0, 5])('may have more zones than places, with %i rows on one spot', async (count) => {
    const play = { start: { Unit: Array.from({ length: count }, () => ({ pos: [2, 2] })) }, ticks: 2 };
    expect(await playInZones(program, { ...play, zones: 4 })).toEqual(await playAlone(program, play));
  });
});

test('the manual gives every limit of a cluster', () => {
  const manual = fs.readFileSync(new URL('../../../../docs/cluster.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+)` +\| ([\d,]+) /gm)];
  const listed = rows.map(([, name, value]) => [name, Number(value.replaceAll(',', ''))]);
  expect(Object.fromEntries(listed)).toEqual(ZONE_LIMITS);
});
