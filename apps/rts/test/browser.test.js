// Every test of the page is reached from here, so that they share one build, one server and one Chromium.
import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { chromiumPath, closePages, closeRig, openRig } from './browser/rig.js';

describe.skipIf(!chromiumPath)('in Chromium', async () => {
  beforeAll(openRig, 240_000);
  afterEach(closePages);
  afterAll(closeRig);
  for (const load of Object.values(import.meta.glob('./browser/*.suite.js'))) await load();
});
