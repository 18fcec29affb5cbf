import { indexConformance } from '@tercio/core/testing';
import { test } from 'vitest';
import { rangeTree } from '../src/index.js';

test.each(indexConformance(rangeTree(), { rounds: 20 }))('$name', ({ run }) => run());
