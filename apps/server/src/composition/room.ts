// What a room's process loads. It has no use for the compiler, the web server or a database's driver.
import type { Executor } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';

export { loadStart, openMap } from '@tercio/game-files';
export { diskFiles } from '@tercio/game-files/node';
export { authoritativeServer } from '@tercio/net-sync';
export type { Admission, Applicant, AuthoritativeServer, AuthorityEvent, AuthorityOptions } from '@tercio/net-sync';
export { FUNCTIONS } from './functions.js';

export const plannedExecutor = (threads: number): Executor =>
  planner({ indices: [rangeTree(), grid(), kdTree()], threads });
