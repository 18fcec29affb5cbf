import { indexConformance } from '@tercio/core/testing';
import { test } from 'vitest';
import { kdTree } from '../src/index.js';

for (const { name, run } of indexConformance(kdTree())) test(name, run);
