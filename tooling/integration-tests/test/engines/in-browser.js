/* global self */
import { withThreads } from '@tercio/planner/worker';
import { allIndices, playPlanned } from './play.js';

withThreads(allIndices(), async (options) => {
  self.postMessage(await playPlanned({ threaded: true, ...options }).catch((error) => `${error}\n${error.stack}`));
});
