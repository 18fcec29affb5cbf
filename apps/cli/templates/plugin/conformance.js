import { test } from 'node:test';
import { indexConformance } from '@tercio/core/testing';
import plugin from './index.js';

// Each check compares the plugin with brute force on one awkward kind of data.
for (const { name, run } of indexConformance(plugin(), { seed: 1, rounds: 10 })) test(name, run);
