import { addComponent, addEntity, asBuffer, createWorld, query, removeEntity } from 'bitecs';
import Flatbush from 'flatbush';
import { DT, gather, rowCount, SLACK, typedColumns } from './kit.js';
import type { Column, Kit, Neighbours, StartColumns } from './kit.js';

class PackedTree implements Neighbours {
  readonly rows: Int32Array;
  readonly runs = new Int32Array(2);
  private tree: Flatbush | undefined;
  private ids: ArrayLike<number> = [];

  constructor(capacity: number) {
    this.rows = new Int32Array(capacity);
  }

  build(ids: ArrayLike<number>, x: Column, y: Column): void {
    this.ids = ids;
    // Flatbush is static, and refuses to be empty.
    const tree = (this.tree = ids.length > 0 ? new Flatbush(ids.length) : undefined);
    if (!tree) return;
    for (let k = 0; k < ids.length; k++) tree.add(x[ids[k]!]!, y[ids[k]!]!);
    tree.finish();
  }

  find(x: number, y: number, range: number): number {
    const reach = range * SLACK;
    this.runs[1] = 0;
    this.tree?.search(x - reach, y - reach, x + reach, y + reach, this.collect);
    return 2;
  }

  /** Taking matches in the filter, and turning them down, spares flatbush an array of results for every probe. */
  private readonly collect = (item: number): boolean => {
    this.rows[this.runs[1]!++] = this.ids[item]!;
    return false;
  };
}

/** bitECS with typed-array components and buffered queries, and flatbush. */
export function bitecsKit(): Kit {
  const world = createWorld();
  let nextId = 1;

  function table<Field extends string>(start: StartColumns<Field>, capacity: number) {
    const columns = typedColumns(start, capacity, nextId);
    const terms = [columns];
    function add(): number {
      const id = addEntity(world);
      addComponent(world, id, columns);
      return id;
    }
    for (let left = rowCount(start); left > 0; left--) nextId = add() + 1;
    return {
      columns,
      ids: () => query(world, terms, asBuffer),
      add,
      remove: (ids: readonly number[]) => ids.forEach((id) => removeEntity(world, id)),
    };
  }

  return {
    hasEntities: true,
    table,
    neighbours: (capacity) => new PackedTree(capacity),
    particles(start) {
      const { columns, ids } = table(start, start.x.length + 1);
      const { x, y, vx, vy } = columns;
      return {
        tick() {
          const entities = ids();
          for (let k = 0; k < entities.length; k++) {
            const id = entities[k]!;
            x[id]! += vx[id]! * DT;
            y[id]! += vy[id]! * DT;
          }
        },
        state: () => gather(ids(), [x, y, vx, vy]),
      };
    },
  };
}
