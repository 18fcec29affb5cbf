import type { IndexPlugin } from '@tercio/core';
import { arrangeCells, sortCells } from './build.js';
import { collectAnswers } from './probe.js';
import { answerVisits } from './sweep/visits.js';
import { countVisits, placeVisits } from './tiles/partition.js';

export const tasks: IndexPlugin['tasks'] = {
  countVisits,
  placeVisits,
  sortCells,
  arrangeCells,
  answerVisits,
  collectAnswers,
};
