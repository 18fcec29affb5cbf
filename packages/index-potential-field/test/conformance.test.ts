import { fieldConformance } from '@tercio/core/testing';
import { expect, test } from 'vitest';
import { potentialField } from '../src/index.js';

const options = { seed: Number(process.env.TERCIO_SEED ?? 1), rounds: Number(process.env.TERCIO_COUNT ?? 8) };

for (const { name, run } of fieldConformance(potentialField(), options)) test(name, run);

const plugin = potentialField();
const failures = (faulty, part) =>
  fieldConformance({ ...plugin, ...faulty }, { rounds: 8 })
    .filter(({ name }) => name.includes(part) && name.includes('spread'))
    .map(({ run }) => run);

test('the suite refuses a plugin that allows itself more error', () => {
  const build = (context, shape, ...rest) => plugin.build(context, { ...shape, share: 1e4 * shape.share }, ...rest);
  expect(failures({ build }, 'within its share')[0]).toThrow('but the sum is');
});

test('the suite refuses a plugin whose results depend on the other probes', () => {
  function probe(context, field, probes, results) {
    plugin.probe(context, field, probes, results);
    if (probes.count === 1) context.memory.f64[results[0]] *= 1 + 1e-15;
  }
  expect(failures({ probe }, 'same bits')[0]).toThrow('asked another way');
});
