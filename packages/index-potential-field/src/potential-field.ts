import type { FieldPlugin } from '@tercio/core';
import { buildField, growTrees, type BoundsCache, type Field } from './build.js';
import { isSupported } from './kernel.js';
import { answerProbes, locateProbes, probeField } from './probe.js';

export const tasks = { growTrees, locateProbes, answerProbes };

const MAX_KERNEL_STEPS = 64;

/** Gives `SUM(…) within` its meaning. Pass it among a world's `functions`. */
export function potentialField(): FieldPlugin {
  const cache: BoundsCache = new WeakMap();
  const plugin: FieldPlugin<Field> = {
    kind: 'field',
    name: 'potential-field',
    version: 1,
    module: import.meta.url,
    tasks,
    decline({ kernel }) {
      if (kernel.length > MAX_KERNEL_STEPS) return `its formula of distance has more than ${MAX_KERNEL_STEPS} steps`;
      const [unknown] = kernel.flatMap((step) =>
        step.kind === 'apply' && !isSupported(step.operator) ? step.operator : [],
      );
      return unknown && `no bound is known for \`${unknown === 'rem' ? '%' : unknown}\` of a distance`;
    },
    build: (...args) => buildField(cache, ...args),
    probe: probeField,
  };
  return plugin;
}
