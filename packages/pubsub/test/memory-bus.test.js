import { busConformance } from '@tercio/core/testing';
import { expect, test } from 'vitest';
import { memoryHub } from '../src/index.js';

const rigOf = (hub) => ({ buses: [hub.connect(), hub.connect()], pause: async () => {} });

for (const { name, run } of busConformance(() => rigOf(memoryHub()))) test(name, run);

test('the conformance suite fails a bus that repeats messages', async () => {
  const checks = busConformance(() => {
    const rig = rigOf(memoryHub());
    const { publish } = rig.buses[0];
    rig.buses[0].publish = (...message) => [publish(...message), publish(...message)];
    return rig;
  });
  await expect(checks[1].run()).rejects.toThrow('The subjects heard');
});

test('a seed decides what is lost and overtaken', () => {
  function heardWith(seed) {
    const hub = memoryHub({ seed, loss: 0.3, reordering: 0.2, manual: true });
    const [bus, heard] = [hub.connect(), []];
    bus.subscribe('a', ([number]) => heard.push(number));
    for (let i = 0; i < 200; i++) bus.publish('a', Uint8Array.of(i));
    hub.deliver();
    return heard;
  }
  const heard = heardWith(1);
  expect(heardWith(1)).toEqual(heard);
  expect(heardWith(2)).not.toEqual(heard);
  expect(heard).not.toEqual(heard.toSorted((a, b) => a - b));
  expect(Math.abs(heard.length - 140)).toBeLessThan(25);
});
