import type { IndexPlugin } from '@tercio/core';
import { answerCells } from './answer.js';
import { placeRows } from './build.js';
import { listVisits } from './partition.js';
import { collectAnswers, placeProbes } from './probe.js';

export const tasks: IndexPlugin['tasks'] = { listVisits, placeRows, placeProbes, answerCells, collectAnswers };
