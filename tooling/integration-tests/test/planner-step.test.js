import { createWorld } from '@tercio/core';
import { query } from '@tercio/core/debug';
import { planProgram } from '@tercio/planner';
import { measure, stepper } from '@tercio/planner/debug';
import { compileOrThrow, compileQuery } from '@tercio/sgl-lang';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compileGame } from './planner/compare.js';
import { Dice } from './planner/dice.js';
import { randomGame } from './planner/games.js';
import { chosenSeeds } from './planner/property.js';
import { FUNCTIONS } from './planner/schema.js';
import { PLUGINS } from './planner/setups.js';

const keysOf = (rows) => rows && [...rows.keys()];

describe('the rows at each operator of a battle', () => {
  const SOURCE = `
    class Unit {
      State: int team; vec2 pos; number health = 10; bool medic; Set<Unit> pals; Set<int> tags;
      Effects: number damage, healing, fear : SUM; Set<int> tagged : UNION;
      Update:
        health = health - damage + healing; // rules
        tags = tags UNION tagged;
        remove when health <= 0;
    }
    global Score { State: int weak; Effects: int seen : SUM; Update: weak = seen; }
    function near(a, b, r) = dist(a.pos, b.pos) <= r;
    function boxed(a, b) = abs(a.pos.x - b.pos.x) <= 2 && abs(a.pos.y - b.pos.y) <= 2;
    command Hurt(Unit unit) { set unit.health = 1; }
    script Unit {
      let foes = COUNT(u in Unit where u.team != me.team && near(u, me, 3)); // fused
      me.fear = foes;
      if (me.health > 5) { me.fear = SUM(u in Unit where u.team != me.team && u.medic && near(u, me, 2), u.health); }
      if (me.medic) { // medics
        over u in Unit where u.team == me.team && near(u, me, 2) { // join
          u.healing = u.health;
          over p in u.pals where p.health < u.health { // inside
            p.healing = 1;
          }
        }
        over u in Unit where u.team != me.team && boxed(u, me) { // inverted
          u.fear = 1;
        }
      } else {
        ARGMIN(u in Unit where u.team != me.team, dist(u.pos, me.pos)).damage = 3; // nearest
      }
      if (me.team == 0) { me.fear = MIN(u in Unit where u.medic && u != me, dist(u.pos, me.pos)); } // least
      me.fear = SUM(u in me.pals where u.medic, u.health); // pals
      me.tagged = {floor(me.health) mod 2};
    }
    script Score { Score.seen = COUNT(u in Unit where u.health < 3); } // once
  `;
  const program = compileOrThrow(SOURCE);
  const lineOf = (mark) => SOURCE.split('\n').findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
  const ROWS = 40;
  let world, steps;

  beforeAll(async () => {
    const dice = new Dice(7);
    const row = (_, i) => ({
      key: i + 1,
      ...{ team: dice.between(0, 1), pos: [dice.between(0, 20), dice.between(0, 10)], health: dice.between(1, 10) },
      ...{ medic: dice.chance(0.3), pals: [dice.between(1, ROWS)], tags: dice.chance(0.5) ? [0] : [] },
    });
    world = await createWorld(program);
    world.load({ Unit: Array.from({ length: ROWS }, row) });
    steps = await stepper(program, { indices: PLUGINS });
  });
  afterAll(() => steps.close());

  /** The reference executor's answer to which units meet the condition. */
  async function those(condition) {
    const rows = await query(world, compileQuery(`SELECT m.key FROM Unit m WHERE ${condition}`, SOURCE).query);
    return rows.map((row) => Object.values(row)[0]);
  }

  function flowAt(flows, mark, kind, part) {
    const { id, origins } = steps.plan.operators.find(
      (operator) => operator.kind === kind && operator.origins.some(({ at }) => at?.line === lineOf(mark)),
    );
    return part ? flows[id].parts[origins.findIndex(({ text }) => text === part)] : flows[id];
  }

  // For each place: who reaches it, and which pairs of an acting row `a` and another row `b` it finds.
  const nearest = (where) => `b == ARGMIN(u in Unit where ${where}, dist(u.pos, a.pos))`;
  const helps = 'b.team == a.team && near(b, a, 2)';
  const befriends = 'ANY(c in Unit where c.team == a.team && near(c, a, 2) && b in c.pals && b.health < c.health)';
  const SEARCHES = [
    ['fused', 'aggregate', 'COUNT()', 'true', 'b.team != a.team && near(b, a, 3)', 'matched'],
    ['fused', 'aggregate', 'SUM(u.health)', 'a.health > 5', 'b.team != a.team && b.medic && near(b, a, 2)', 'matched'],
    ['join', 'join', '', 'a.medic', helps, 'matched'],
    ['inside', 'select', '', `a.medic && ANY(b in Unit where ${helps})`, befriends, 'matched'],
    ['nearest', 'aggregate', '', '!a.medic', nearest('u.team != a.team'), 'picked'],
    ['nearest', 'combine', '', '!a.medic', nearest('u.team != a.team'), 'given'],
    ['least', 'aggregate', '', 'a.team == 0', nearest('u.medic && u != a'), 'matched'],
    ['pals', 'aggregate', '', 'true', 'b in a.pals && b.medic', 'matched'],
    ['inverted', 'aggregate', '', 'true', 'b.medic && b.team != a.team && boxed(b, a)', 'matched'],
  ];

  test.each(SEARCHES)('%s %s %s, for all units and for one', async (mark, kind, part, reaches, pair, role) => {
    const [asA, asB] = [(text) => text.replace(/\ba\b/g, 'm'), (text) => text.replace(/\bb\b/g, 'm')];
    const [one] = await those(asA(`${reaches} && ANY(b in Unit where ${pair})`));
    for (const row of [undefined, one]) {
      const acts = `${reaches}${row ? ` && a.key == ${row}` : ''}`.replace(/\bb\b/g, 'c');
      const flow = flowAt(steps.trace(world.snapshot(), { row }), mark, kind, part);
      expect(keysOf(flow.reached)).toEqual(await those(asA(acts)));
      expect(keysOf(flow.passed)).toEqual(await those(asA(`${acts} && ANY(b in Unit where ${pair})`)));
      expect(keysOf(flow[role])).toEqual(await those(asB(`ANY(a in Unit where ${acts} && ${pair})`)));
      expect(flow[role].count).toBeGreaterThan(0);
      expect(flow[role].count).toBeLessThan(ROWS);
    }
  });

  test('a fused operator has the rows of all its parts', () => {
    const { parts, matched, reached } = flowAt(steps.trace(world.snapshot()), 'fused', 'aggregate');
    const union = (role) => [...new Set(parts.flatMap((part) => keysOf(part[role])))].sort((a, b) => a - b);
    expect(new Set(parts.map((part) => part.matched.count)).size).toBeGreaterThan(1);
    expect([keysOf(matched), keysOf(reached)]).toEqual([union('matched'), union('reached')]);
  });

  test('what is computed once has matches and no acting row', async () => {
    const { reached, matched } = flowAt(steps.trace(world.snapshot()), 'once', 'aggregate');
    expect([reached, keysOf(matched)]).toEqual([undefined, await those('m.health < 3')]);
  });

  test("each rule passes the rows that it changes, after the tick's commands", async () => {
    const snapshot = world.snapshot();
    const strong = world.rows('Unit').find(({ health }) => health === 10).key;
    const commands = [{ sender: 1, name: 'Hurt', args: { unit: strong } }];
    const flows = steps.trace(snapshot, { commands });
    expect(keysOf(flowAt(flows, 'once', 'aggregate').matched)).toContain(strong);

    const next = await world.sibling(program);
    next.restore(snapshot);
    next.step(commands);
    const [before, isLeft] = [world.rows('Unit'), (key) => next.row('Unit', key) !== undefined];
    const passed = (part) => keysOf(flowAt(flows, 'rules', 'update', part).passed);
    expect(passed('remove')).toEqual(before.map(({ key }) => key).filter((key) => !isLeft(key)));
    expect(passed('remove').length).toBeGreaterThan(0);
    for (const field of ['health', 'tags']) {
      const old = (row) => (row.key === strong && field === 'health' ? 1 : row[field]);
      const changed = before.filter(
        (row) => isLeft(row.key) && `${old(row)}` !== `${next.row('Unit', row.key)[field]}`,
      );
      expect(passed(field).filter(isLeft)).toEqual(changed.map(({ key }) => key));
    }
  });

  test('a row that is not there is refused, and the stepper goes on', () => {
    expect(() => steps.trace(world.snapshot(), { row: 999 })).toThrow('No row has the key 999.');
    expect(() => steps.trace(world.snapshot(), { row: 'Unit' })).toThrow('There is no global "Unit".');
    expect(flowAt(steps.trace(world.snapshot(), { row: 'Score' }), 'once', 'combine').passed.count).toBe(1);
  });
});

describe('in random games', () => {
  const NUMBER = { kind: 'number' };
  const siteOf = (kind, at) => `${kind} ${at?.line}:${at?.column}`;

  /** Who ran each give, spawn and emit, and who received, by an event before each on the reference executor. */
  async function bruteForce(program, snapshot, commands) {
    const sites = [];
    const instrument = (owner) => (statement) => {
      const inner = (part) => statement[part].flatMap(instrument(owner));
      if (statement.kind === 'if') return { ...statement, then: inner('then'), else: inner('else') };
      if (statement.kind === 'over') return { ...statement, body: inner('body') };
      if (!['give', 'spawn', 'emit'].includes(statement.kind)) return statement;
      const me = { op: 'me', type: { kind: 'ref', class: owner } };
      const args = [me, statement.row ?? me].map((row) => ({ op: 'key', row, type: NUMBER }));
      args.push({ op: 'literal', type: NUMBER, value: sites.push({ statement, owner }) - 1 });
      return [{ kind: 'emit', event: 'Ran', args }, statement];
    };
    const classes = program.classes.map((definition) => {
      const routine = (each) => ({ ...each, body: each.body.flatMap(instrument(definition.name)) });
      return { ...definition, scripts: definition.scripts.map(routine), onRemove: definition.onRemove.map(routine) };
    });
    const ran = { name: 'Ran', parameters: ['actor', 'target', 'site'].map((name) => ({ name, type: NUMBER })) };
    const events = [...program.events, ran];
    const world = await createWorld({ ...program, classes, events }, { functions: FUNCTIONS, onFault: 'keep' });
    world.restore(snapshot);
    return world
      .step(commands)
      .events.filter(({ name }) => name === 'Ran')
      .flatMap(({ args: { actor, target, site } }) => {
        const { statement, owner } = sites[site];
        const table = statement.row?.type.class;
        if (table && !snapshot.tables.find(({ name }) => name === table).keys.includes(target)) return [];
        return {
          site: siteOf(statement.kind, statement.at),
          passed: `${owner} ${actor}`,
          given: table && `${table} ${target}`,
        };
      });
  }

  const names = (rows) => (keysOf(rows) ?? []).map((key) => `${rows.class} ${key}`);

  test.each(chosenSeeds(12))('the rows that run each statement are those of the reference: seed %i', async (seed) => {
    const game = randomGame(seed, { hasHostWrites: false });
    const program = compileGame(game);
    const world = await createWorld(program, { seed, functions: FUNCTIONS });
    world.load(game.start);
    const [snapshot, { commands }] = [world.snapshot(), game.steps[0]];
    const force = [undefined, ...PLUGINS.map(({ name }) => name)][seed % 4];
    const steps = await stepper(program, {
      indices: PLUGINS,
      force,
      functions: FUNCTIONS,
      backend: seed % 3 ? 'wasm' : 'js',
    });
    expect(steps.plan).toEqual(planProgram(program, FUNCTIONS));
    const runs = await bruteForce(program, snapshot, commands);

    for (const row of [undefined, game.start.A[0]?.key]) {
      const flows = steps.trace(snapshot, { commands, row });
      const statements = steps.plan.operators.filter(({ kind }) => kind === 'combine' || kind === 'output');
      const site = ({ origins: [{ text, at }] }) => siteOf(text, at);
      for (const place of new Set([...statements.map(site), ...runs.map((run) => run.site)])) {
        const operators = statements.filter((operator) => site(operator) === place);
        // There `me` is the receiver.
        const isInverted = operators.some(({ rewrites }) => rewrites.includes('invert-effect'));
        const own = runs.filter(
          (run) => run.site === place && (!row || run[isInverted ? 'given' : 'passed'] === `A ${row}`),
        );
        for (const role of isInverted ? ['given'] : ['passed', 'given']) {
          const found = new Set(operators.flatMap(({ id }) => names(flows[id][role])));
          expect(found, `${role} at ${place}`).toEqual(new Set(own.flatMap((run) => run[role] ?? [])));
        }
      }
      for (const { reached, passed } of flows) expect(names(reached)).toEqual(expect.arrayContaining(names(passed)));
    }
    steps.close();
  });
});

test('step mode refuses the options that the planner refuses', async () => {
  const program = compileOrThrow('class A {}');
  await expect(stepper(program, { force: 'grid' })).rejects.toThrow('There is no index "grid" to force');
  await expect(stepper(program, { backend: 'gpu' })).rejects.toThrow('backend must be');
});

test('an operator that runs in one tick of five is measured at a fifth of its time, without its warming', () => {
  const ticks = Array.from({ length: 20 }, (_, tick) => [
    tick % 5 === 0 ? { operator: 0, probes: 7, timeMs: tick === 0 ? 900 : 10 } : { operator: 0, probes: 0, timeMs: 0 },
  ]);
  expect(measure({ operators: [{ id: 0 }] }, ticks)[0].measured).toEqual({ probes: 7, timeMs: 2 });
});
