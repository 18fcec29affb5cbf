import { functionConformance } from '@tercio/core/testing';
import { describe, test } from 'vitest';
import { navigation } from '../src/index.js';

describe.each(navigation)('$name', (plugin) => {
  for (const { name, run } of functionConformance(plugin)) test(name, run);
});
