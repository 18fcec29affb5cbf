import { expect, test } from 'vitest';
import { Arena } from '../src/index.js';
import type { TableLayout } from '../src/state/layout.js';
import { SetHeap } from '../src/state/set-heap.js';
import { Table } from '../src/state/table.js';
import { Dice } from '../src/testing/index-dice.js';

test('rows that are deleted, inserted, replaced and marked stay as a sorted list has them', () => {
  const [arena, dice] = [new Arena(), new Dice(1)];
  const table = new Table({ stateSlots: 3, slots: 4 } as TableLayout, arena, new SetHeap(arena));
  let rows: number[][] = [];
  for (let round = 0; round < 600; round++) {
    const [leaving, coming, copying] = [0, 1, 2].map(() => dice.oneOf([0, 0.05, 0.4, 1]));
    const deleted = [...rows.keys()].filter(() => dice.chance(leaving));
    const keys = Array.from({ length: 40 }, (_, i) => i + 1).filter(() => dice.chance(coming));
    const added = keys.map((key) => [key, Number(dice.chance(copying)), round + key / 64]);
    const batch = [0, 1, 2].map((slot) => Float64Array.from(added, (row) => row[slot]));
    if (dice.chance(0.5)) table.splice(deleted, batch);
    else {
      table.delete(deleted);
      table.insert(batch);
    }
    const kept = rows.filter(([key], row) => !deleted.includes(row) && !keys.includes(key));
    rows = [...kept, ...added].sort(([a], [b]) => a - b);
    if (rows.length > 0 && dice.chance(0.3)) table.setReadOnly(0, (rows[0][1] ^= 1) === 1);

    expect(Array.from(table.view(0), (key, row) => [key, table.at(1, row), table.at(2, row)])).toEqual(rows);
    expect([...table.readOnlyRows]).toEqual([...rows.keys()].filter((row) => rows[row][1] === 1));
    expect([0, 1, 2].map((slot) => table.at(slot, -1))).toEqual([0, 0, 0]);
  }
});
