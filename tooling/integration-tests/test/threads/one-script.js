/* global self */
import { withThreads } from '@tercio/planner/worker';
import { moody } from './moody.js';
import { ordinary } from './worlds.js';

withThreads([moody()], (options) => {
  self.onmessage = async ({ data }) => self.postMessage(await ordinary({ ...options, ...data }).catch(String));
});
