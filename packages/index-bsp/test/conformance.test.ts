import { functionConformance } from '@tercio/core/testing';
import { expect, test } from 'vitest';
import { bsp } from '../src/index.js';

for (const plugin of bsp())
  for (const { name, run } of functionConformance(plugin)) test(`${plugin.name} ${name}`, run);

test('the suite fails a call that ignores the walls, and a sieve that settles without sifting', () => {
  const [visible] = bsp();
  const call = ({ f64 }, _, at) => void (f64[at] = 1);
  const sieve = ({ memory }, _, { candidates, settled, probes }) => {
    memory.i32.fill(1, settled, settled + probes.count);
    return candidates;
  };
  const [calls, sifts] = functionConformance({
    ...visible,
    indexed: { ...visible.indexed, tasks: { call }, call, sieve },
  }).slice(-2);
  expect(calls.run).toThrow(/The indexed visible/);
  expect(sifts.run).toThrow(/kept a row 1 times/);
});
