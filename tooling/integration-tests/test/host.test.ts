// What a host brings: its own functions, and fields that it alone writes.
import { createWorld } from '@tercio/core';
import { defineFunction, defineGame } from '@tercio/core/builder';
import { loadWorld, memoryStore, openWorld, replayWorld } from '@tercio/core/storage';
import { planner } from '@tercio/planner';
import { compile, compileOrThrow } from '@tercio/sgl-lang';
import { describe, expect, test } from 'vitest';
import { failure, play } from './core/play.js';
import { PLUGINS } from './planner/setups.js';
import { everywhere } from './language/everywhere.js';

const TERRAIN = { name: 'slope', version: 1, parameters: ['vec2', 'bool'], returns: 'vec2' };

describe("a host's function", () => {
  const slope = defineFunction({ ...TERRAIN, evaluate: ([x, y], isUp) => (isUp ? [y, x] : [-y, -x]) });
  const TEXT = 'class A { State: vec2 pos; Update: pos = slope(pos + (1, 0), key == 1); }';

  test('gives the same in SGL and in the builder, on every executor', async () => {
    const game = defineGame({ classes: { A: { state: { pos: 'vec2' } } } });
    game.update('A', (me) => ({ pos: game.plugin(slope)(me.pos.add([1, 0]), me.key.eq(1)) }));
    const functions = [slope];
    for (const program of [compileOrThrow(TEXT, { functions }), game.build()]) {
      const { world } = await everywhere(program, { rows: { A: [{}, { pos: [2, 5] }] }, functions });
      expect(world.rows('A').map(({ pos }) => pos)).toEqual([
        [0, 1],
        [-5, -3],
      ]);
    }
  });

  test('puts its version in the fingerprint', async () => {
    const program = compileOrThrow(TEXT, { functions: [slope] });
    const worlds = await Promise.all(
      [1, 2].map((version) => createWorld(program, { functions: [{ ...slope, version }] })),
    );
    expect(worlds[0].fingerprint).not.toBe(worlds[1].fingerprint);
  });

  test.each([
    ['vec2', [1, 2, 3]],
    ['vec2', { x: 1, y: 2 }],
    ['int', 1.5],
    ['number', undefined],
    ['bool', 1],
  ])('that promises %s and returns %j stops the tick, and the world is as it was', async (returns, result) => {
    const functions = [defineFunction({ name: 'f', version: 1, parameters: [], returns, evaluate: () => result })];
    const world = await createWorld(
      compileOrThrow(`global G { State: ${returns} v; Update: v = f(); }`, { functions }),
      { functions },
    );
    expect(failure(() => world.step()).message).toContain(`"f" must return ${returns}`);
    expect(world.tick).toBe(0);
  });

  test('needs a version and known types', () => {
    expect(() => defineFunction({ ...TERRAIN, version: undefined })).toThrow('needs a whole version');
    expect(() => defineFunction({ ...TERRAIN, parameters: ['float'] })).toThrow('cannot take "float"');
    expect(() => defineFunction({ ...TERRAIN, returns: 'string' })).toThrow('cannot return "string"');
  });
});

describe("a host's field", () => {
  const BALLS = `global Air { State: host number wind; int ticks; Update: ticks = ticks + 1; }
    class Ball { State: host vec2 pos; host Ball touching; Set<int> tags = {4}; int near;
      Update: near = COUNT(b in Ball where abs(b.pos.x - pos.x) <= 1 + Air.wind); }
    behavior Ball split { wait until me.pos.x > 3; spawn Ball { pos = me.pos }; }`;
  const rows = { Ball: [{}, { pos: [9, 0] }, {}] };

  test('changes in a write, and nothing else does', async () => {
    const world = await play(BALLS, rows);
    world.step();
    const before = world.dump();
    world.write({
      Ball: [
        { key: 3, pos: [5, -0], touching: 2 },
        { key: 1, pos: [1, 1] },
      ],
      Air: { wind: 2 },
    });
    Object.assign(before.Ball[0], { pos: [1, 1] });
    Object.assign(before.Ball[2], { pos: [5, 0], touching: 2 });
    expect(world.dump()).toEqual({ ...before, Air: { wind: 2, ticks: 1 } });
  });

  test('is logged, so a replay and a recovery need no physics', async () => {
    const [program, store] = [compileOrThrow(BALLS), memoryStore()];
    const executor = planner({ indices: PLUGINS, force: 'range-tree' });
    const { world, saver } = await openWorld(program, { store, executor, start: (fresh) => fresh.load(rows) });
    const hashes = [];
    for (let tick = 0; tick < 8; tick++) {
      const moved = world.rows('Ball').map(({ key, pos: [x] }) => ({ key, pos: [x + Math.random() + 0.5, tick] }));
      world.write({ Ball: moved, Air: { wind: Math.random() } });
      world.step();
      hashes.push(world.hash());
    }
    expect(world.count('Ball')).toBeGreaterThan(5);
    await saver.durable();
    const replayed = [];
    const replay = await replayWorld({ store, onTick: (each) => void replayed.push(each.hash()) });
    expect(replayed).toEqual(hashes);
    const loaded = await loadWorld(program, { store });
    expect([loaded.world.tick, loaded.world.hash()]).toEqual([8, world.hash()]);
    await saver.close();
    for (const each of [world, replay.world, loaded.world]) each.close();
  });

  test.each([
    [{ key: 1, near: 3 }, 'Ball[1].near: the host does not own this field'],
    [{ key: 7, pos: [0, 0] }, 'no Ball has key 7'],
    [{ pos: [0, 0] }, 'Ball[1].key: expected a whole number'],
    [{ key: 2, pos: [0, 0] }, 'duplicate key 2'],
    [{ key: 1, pos: [NaN, 0] }, 'expected a finite number'],
    [{ key: 1, touching: 8 }, 'dangling reference'],
  ])('refuses a write of %j whole', async (row, message) => {
    const world = await play(BALLS, rows);
    const hash = world.hash();
    expect(failure(() => world.write({ Ball: [{ key: 2, pos: [1, 1] }, row] })).message).toContain(message);
    expect(world.hash()).toBe(hash);
  });

  test.each([
    ['class A { State: host int n; Update: n = 1; }', 'The host owns `n`'],
    ['class A { State: host int n; } command C(A a) { set a.n = 1; }', 'The host owns `n`'],
    ['class A { Effects: host int n : SUM; }', 'only a state field'],
  ])('%s is refused', (text, message) => {
    expect(compile(text).diagnostics.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
  });

  test('leaves `host` free as a name', async () => {
    const world = await play('class host { State: host host; host host guest; }', { host: [{}] });
    world.write({ host: [{ key: 1, guest: 1 }] });
    expect(world.rows('host')).toEqual([{ key: 1, host: null, guest: 1 }]);
  });
});
