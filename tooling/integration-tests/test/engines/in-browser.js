/* global self */
import { withThreads } from '@tercio/planner/worker';
import { allIndices, functions, playPlanned } from './play.js';

withThreads([...allIndices(), ...functions], async (options) => {
  self.postMessage(await playPlanned({ threaded: true, ...options }).catch((error) => `${error}\n${error.stack}`));
});
