import { indexConformance } from '@tercio/core/testing';
import { test } from 'vitest';
import { grid } from '../src/index.js';

for (const { name, run } of indexConformance(grid())) test(name, run);
