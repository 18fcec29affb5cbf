import { Grid } from './grid.js';
import { DT, rowCount, typedColumns, type Kit, type StartColumns } from './kit.js';

/** Dense typed arrays and a grid, with no library. */
export const arraysKit: Kit = {
  hasEntities: false,
  neighbours: (capacity, greatestRange) => new Grid(capacity, greatestRange),

  table<Field extends string>(start: StartColumns<Field>, capacity: number) {
    const columns = typedColumns(start, capacity, 0);
    const all = Object.values<StartColumns<Field>[Field]>(columns);
    const places = new Int32Array(capacity).map((_, i) => i);
    let count = rowCount(start);
    return {
      columns,
      ids: () => places.subarray(0, count),
      add: () => count++,
      remove(ids) {
        // From the back, so that the last row, which fills each gap, is always one that stays.
        for (const column of all) {
          for (let k = ids.length - 1, last = count - 1; k >= 0; k--, last--) column[ids[k]!] = column[last]!;
        }
        count -= ids.length;
      },
    };
  },

  particles({ x, y, vx, vy }) {
    return {
      tick() {
        for (let i = 0; i < x.length; i++) {
          x[i]! += vx[i]! * DT;
          y[i]! += vy[i]! * DT;
        }
      },
      state: () => [x, y, vx, vy],
    };
  },
};
