import { planner } from '@tercio/planner';
import { hashes } from './maze.js';

globalThis.print(JSON.stringify(await hashes(1, planner({ threads: 1 }))));
