import * as bitecs from 'bitecs';
import { addComponent, addEntity, entityExists, hasComponent, observe, onAdd, onRemove, query } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { createWorld } from '../src/index.js';
import { Dice } from '../src/testing/index-dice.js';
import { mirror, type MirrorOptions } from '../src/view/mirror.js';
import { everyType, everyTypeWorld } from './every-type.js';

async function mirrored(keys: number[], options?: MirrorOptions) {
  const world = await createWorld(everyType);
  const put = (...keys: number[]) => world.put({ Unit: keys.map((key) => ({ key, health: 10 * key })) });
  put(...keys);
  const ecs = bitecs.createWorld();
  const view = mirror(world, ecs, options);
  const { Unit, Wall } = view.components;
  const log: string[] = [];
  observe(ecs, onAdd(Unit), (eid) => log.push(`+${view.keyOf(eid)} ${Unit.health[eid]}`));
  observe(ecs, onRemove(Unit), (eid) => log.push(`-${view.keyOf(eid)} ${Unit.health[eid]}`));
  const shown = () => [...query(ecs, [Unit])].map(view.keyOf).sort((a, b) => a - b);
  return { world, ecs, view, Unit, Wall, log, put, shown };
}

test('every type can be read by entity, and globals by name', async () => {
  const view = mirror(await everyTypeWorld(), bitecs.createWorld());
  const { Unit } = view.components;
  const eid = view.entityOf(2);
  const scalars = ['key', 'health', 'player', 'awake', 'name', 'kind', 'target', 'squads', 'friends', 'fears'];
  expect(scalars.map((name) => Unit[name][eid])).toEqual([
    2,
    0.1,
    -7,
    1,
    'Zoë 🏰',
    'Archer',
    5,
    [-1, 4],
    [2, 5],
    ['Archer'],
  ]);
  expect([Unit.pos.x[eid], Unit.pos.y[eid], Unit.aim.z[eid]]).toEqual([1, -2, 3]);
  expect(Unit.name[view.entityOf(Unit.target[eid])]).toBe('\ud800 lone\0');
  expect(view.keyOf(view.entityOf(2 ** 40))).toBe(2 ** 40);
  expect([view.entityOf(3), view.entityOf(null), view.entityOf(0), view.keyOf(9999)]).toEqual([0, 0, 0, 0]);
  expect([view.globals, view.tick]).toEqual([{ Score: { total: 3, leader: 'Zoë 🏰' } }, 1]);
});

test('onAdd sees the new values and can follow references; onRemove sees the last ones', async () => {
  const { world, ecs, view, Unit, log } = await mirrored([1, 2]);
  const targets: number[] = [];
  observe(ecs, onAdd(Unit), (eid) => targets.push(Unit.health[view.entityOf(Unit.target[eid])]));
  world.drop([1]);
  world.load({
    Unit: [
      { key: 3, health: 7, target: 4 },
      { key: 4, health: 8, target: 2 },
    ],
  });
  expect(log).toEqual(['-1 10', '+3 7', '+4 8']);
  expect(targets).toEqual([8, 20]);
});

test("a row that survives a restore keeps its entity and the caller's components", async () => {
  const { world, ecs, view, Unit, log, put } = await mirrored([1, 2]);
  const Selected = {};
  const camera = addEntity(ecs, Selected);
  for (const key of [1, 2]) addComponent(ecs, view.entityOf(key), Selected);
  const saved = world.snapshot();
  world.drop([1]);
  put(3);
  world.restore(saved);
  expect(log).toEqual(['-1 10', '+3 30', '-3 30', '+1 10']);
  expect([...query(ecs, [Unit, Selected])].map(view.keyOf)).toEqual([2]);
  expect([hasComponent(ecs, camera, Selected), view.keyOf(camera)]).toEqual([true, 0]);
});

test('a view that does not follow never shows the middle of a rollback', async () => {
  const { world, view, log, put } = await mirrored([1], { follow: false });
  const saved = world.snapshot();
  put(2);
  expect(log).toEqual([]);
  view.update();
  world.restore(saved);
  put(2);
  view.update();
  expect(log).toEqual(['+2 20']);
});

test('an entity stays with its identity when keys shift, and leaves a key that names another row', async () => {
  let names: Record<number, string> = { 2: 'arrow', 3: 'bolt', 4: 'miss' };
  const identify = (name: string, key: number) => (name === 'Unit' ? names[key] : undefined);
  const { view, Unit, log, put } = await mirrored([1, 2, 3, 4], { identify });
  const [plain, arrow, bolt] = [1, 2, 3].map(view.entityOf);
  names = { 3: 'arrow', 5: 'bolt' };
  put(5);
  expect([1, 3, 5].map(view.entityOf)).toEqual([plain, arrow, bolt]);
  expect([view.keyOf(arrow), Unit.health[arrow]]).toEqual([3, 30]);
  expect(log).toEqual(['-4 40', '+2 20', '+4 40']);
});

test("a worker's snapshots drive a view, and one of another game is refused", async () => {
  const world = await everyTypeWorld();
  const view = mirror(structuredClone(world.snapshot()), bitecs.createWorld());
  const eid = view.entityOf(5);
  world.put({ Unit: [{ key: 5, health: 4 }] });
  view.update(structuredClone(world.snapshot()));
  expect(view.components.Unit.health[eid]).toBe(4);
  expect(() => view.update()).toThrow(/needs a snapshot/);
  const other = await createWorld({ ...everyType, classes: everyType.classes.slice(0, 2) });
  expect(() => view.update(other.snapshot())).toThrow(/it has nothing where the view has global Score/);
});

test('an update of the same rows keeps every array, and a set until it changes', async () => {
  const world = await everyTypeWorld();
  const view = mirror(world, bitecs.createWorld());
  const { Unit } = view.components;
  const held = () => [Unit.health, Unit.pos.x, Unit.squads[view.entityOf(2)]];
  const before = held();
  world.step();
  held().forEach((array, i) => expect(array).toBe(before[i]));
  world.put({ Unit: [{ key: 2, squads: [-1, 5] }] });
  expect([before[2], held()[2]]).toEqual([
    [-1, 4],
    [-1, 5],
  ]);
});

test('random puts, drops and restores always show the world, with and without identities', async () => {
  for (const identify of [undefined, (_: string, key: number) => (key % 3 ? key % 40 : undefined)]) {
    const { world, ecs, view, Unit, Wall, shown } = await mirrored([], { identify });
    const dice = new Dice(1);
    const saved = [world.snapshot()];
    const own: number[] = [];
    for (let round = 0; round < 150; round++) {
      const keys = dice
        .shuffled(200)
        .slice(0, dice.below(60))
        .map((key) => key + 1);
      world.drop(keys);
      const action = dice.below(5);
      if (action < 2)
        world.put({ Unit: keys.map((key) => ({ key, health: round, squads: [key], name: `n${round}` })) });
      else if (action === 2) world.put({ Wall: keys.map((key) => ({ key })) });
      else if (action === 3) world.restore(dice.oneOf(saved));
      saved.push(world.snapshot());
      own.push(addEntity(ecs));
      const rows = world.rows('Unit').map(({ key, health, squads, name }) => [key, health, squads, name]);
      const eids = shown().map(view.entityOf);
      expect(eids.map((eid) => [Unit.key[eid], Unit.health[eid], Unit.squads[eid], Unit.name[eid]])).toEqual(rows);
      expect(query(ecs, [Wall]).length).toBe(world.count('Wall'));
    }
    view.close();
    expect(new Set(bitecs.getAllEntities(ecs))).toEqual(new Set(own));
  }
});

describe('beside code that does not expect it', () => {
  test('an entity that the caller removes comes back, and its id is left to its next owner', async () => {
    const { world, ecs, view, Unit, shown } = await mirrored([1, 2]);
    for (const key of [1, 2]) bitecs.removeEntity(ecs, view.entityOf(key));
    const own = [addEntity(ecs), addEntity(ecs)];
    world.drop([1]);
    expect(shown()).toEqual([2]);
    expect(own.map((eid) => [entityExists(ecs, eid), hasComponent(ecs, eid, Unit), view.keyOf(eid)])).toEqual(
      own.map(() => [true, false, 0]),
    );
  });

  test("a relation may remove a living row's entity in the middle of an update", async () => {
    const { world, ecs, view, shown } = await mirrored([1, 2, 3]);
    const ChildOf = bitecs.createRelation(bitecs.withAutoRemoveSubject);
    for (const key of [2, 3]) addComponent(ecs, view.entityOf(key), ChildOf(view.entityOf(1)));
    world.drop([1, 2]);
    expect([shown(), bitecs.getAllEntities(ecs).length]).toEqual([[3], 1]);
  });

  test('an observer that throws, or changes the world, is reported and leaves the view whole', async () => {
    const { world, ecs, Unit, put, shown } = await mirrored([1, 2]);
    const stop = observe(ecs, onRemove(Unit), () => expect.unreachable('from the observer'));
    expect(() => world.drop([1, 2])).toThrow(/from the observer/);
    expect(bitecs.getAllEntities(ecs)).toEqual([]);
    stop();
    const stopAdding = observe(ecs, onAdd(Unit), () => put(9));
    expect(() => put(3, 4)).toThrow(/observer cannot change the world/);
    stopAdding();
    world.step();
    expect(shown()).toEqual([3, 4, 9]);
  });

  test('fields may have the names that bitECS looks for', async () => {
    const fields = ['component', 'data'].map((name) => ({ name, type: { kind: 'int' as const }, default: 3 }));
    const world = await createWorld({ ...everyType, classes: [{ ...everyType.classes[1], fields }] });
    world.load({ Wall: [{}] });
    const ecs = bitecs.createWorld();
    const { Wall } = mirror(world, ecs).components;
    expect([...query(ecs, [Wall])].map((eid) => Wall.component[eid] + Wall.data[eid])).toEqual([6]);
  });

  test('versioned ids, a missing bitECS world and a closed view are refused', async () => {
    const { world, view, put, log } = await mirrored([1]);
    const versioned = bitecs.createWorld(bitecs.createEntityIndex(bitecs.withVersioning()));
    expect(() => mirror(world, versioned)).toThrow(/without withVersioning/);
    expect(() => mirror(createWorld(everyType), bitecs.createWorld())).toThrow(/Put await/);
    expect(() => view.update(new Uint8Array(8))).toThrow(/decodeSnapshot/);
    expect(() => mirror(world, {})).toThrow(/expected a bitECS world/);
    view.close();
    view.close();
    put(2);
    expect(log).toEqual(['-1 10']);
    expect(() => view.update()).toThrow(/closed/);
  });
});
