import os from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

// The `tercio-source` condition resolves workspace packages to their TypeScript, so a test needs no build.
const conditions = ['tercio-source'];

/** Vitest begins with the largest files. These are small and slow, and would end the run with a core idle. */
const isSlow = ({ moduleId }) => /(browser|property)\.test/.test(moduleId);

class SlowFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig(({ mode }) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: [`{packages,apps,tooling}/*/test/**/*.${mode === 'slow' ? 'slow' : 'test'}.{js,ts}`],
    testTimeout: 120_000,
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    sequence: { sequencer: SlowFirst },
    // Files share a process, and so its loaded and optimised code. A test must undo what it does to a global.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
  },
}));
