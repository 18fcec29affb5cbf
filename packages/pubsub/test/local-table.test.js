import { rangeTableConformance } from '@tercio/core/testing';
import { expect, test } from 'vitest';
import { rangeTable } from '../src/index.js';
import { dice, History, SCHEMA, Witness } from './model.js';

const open = () => ({
  table: rangeTable({ attributes: { x: 'number', y: 'number' } }),
  settle: async () => {},
  close() {},
});
for (const { name, run } of rangeTableConformance(open)) test(name, run);

test('every subscriber agrees with a brute-force filter after every call', () => {
  for (let seed = 1; seed <= 12; seed++) {
    const { below, pick, condition, row } = dice(seed);
    const cells = seed % 2 ? SCHEMA.cells : { x: { from: 0, to: 100, count: 20 }, hidden: { count: 2 } };
    const [table, history] = [rangeTable({ ...SCHEMA, cells }), new History()];
    const witnesses = [new Witness(table, history, condition())];
    for (let step = 0; step < 400; step++) {
      const [key, witness] = [below(30), pick(witnesses)];
      if (step % 100 === 50) witnesses.push(new Witness(table, history, condition()));
      else if (below(3) === 0) witness.move(condition(witness.wanted));
      else history.write(table, key, below(10) ? row(history.get(key)?.at(-1)) : undefined);
      expect(witness.matches.join(), `seed ${seed}, step ${step}`).toBe(history.matches(witness.wanted).join());
    }
    expect(witnesses.flatMap(({ problems }) => problems)).toEqual([]);
  }
});

test('a row that its publisher changes afterwards stays as it was published', () => {
  const [table, events] = [rangeTable({ attributes: { x: 'number' } }), []];
  table.subscribe('x < 5', ({ kind }) => events.push(kind));
  const row = { x: 1 };
  table.publish('a', row);
  row.x = 9;
  table.publish('a', row);
  expect(events).toEqual(['ready', 'enter', 'leave']);
});
