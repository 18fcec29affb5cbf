import type { AnswerMethod, IndexPlugin } from '@tercio/core';
import { build } from './build.js';
import { estimate } from './cost.js';
import type { RangeIndex } from './layout.js';
import { probe } from './probe.js';
import { tasks } from './tasks.js';

export { tasks };

/** Answers sums and leasts over boxes in 1 to 4 axes, without visiting the rows that match. */
export function rangeTree(): IndexPlugin {
  const answers: AnswerMethod<RangeIndex> = { estimate, build, probe };
  return { name: 'range-tree', module: import.meta.url, tasks, answers };
}
