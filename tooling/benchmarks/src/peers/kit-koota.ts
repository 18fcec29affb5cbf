import { createQuery, createWorld, getStore, trait, type Entity } from 'koota';
import { Grid } from './grid.js';
import { DT, fieldsOf, gather, rowCount, type Kit, type StartColumns } from './kit.js';

/** Koota packs an id into 20 bits, and does not check. */
const MAX_ENTITIES = 2 ** 20 - 1;

/** Koota with direct access to its stores and cached queries. It has no spatial index, so it gets the grid. */
export function kootaKit(): Kit {
  const world = createWorld();
  let living = 0;

  function table<Field extends string>(start: StartColumns<Field>, capacity: number) {
    const fields = fieldsOf(start);
    const Row = trait(Object.fromEntries(fields.map((field) => [field, 0])));
    const everyRow = createQuery(Row);
    const entityOf = new Int32Array(capacity);
    const ids = new Int32Array(capacity);
    world.query(everyRow);
    const columns = getStore(world, Row) as Record<Field, number[]>;
    // A store is a plain array, which a first write at a high id would turn into a slow dictionary.
    for (const field of fields) for (let id = 0; id < capacity; id++) columns[field].push(0);

    function add(): number {
      if (++living > MAX_ENTITIES) throw new Error(`Koota holds at most ${MAX_ENTITIES} entities.`);
      const entity = world.spawn(Row);
      entityOf[entity.id()] = entity;
      return entity.id();
    }
    for (let i = 0, count = rowCount(start); i < count; i++) {
      const id = add();
      for (const field of fields) columns[field][id] = start[field][i]!;
    }
    return {
      columns,
      everyRow,
      add,
      ids() {
        const entities = world.query(everyRow);
        for (let k = 0; k < entities.length; k++) ids[k] = entities[k]!.id();
        return ids.subarray(0, entities.length);
      },
      remove(dead: readonly number[]) {
        for (const id of dead) (entityOf[id] as Entity).destroy();
        living -= dead.length;
      },
    };
  }

  return {
    hasEntities: true,
    table,
    neighbours: (capacity, greatestRange) => new Grid(capacity, greatestRange),
    particles(start) {
      const { columns, everyRow, ids } = table(start, start.x.length + 1);
      const { x, y, vx, vy } = columns;
      return {
        tick() {
          const entities = world.query(everyRow);
          for (let k = 0; k < entities.length; k++) {
            const id = entities[k]!.id();
            x[id]! += vx[id]! * DT;
            y[id]! += vy[id]! * DT;
          }
        },
        state: () => gather(ids(), [x, y, vx, vy]),
      };
    },
  };
}
