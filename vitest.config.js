import os from 'node:os';
import { defineConfig } from 'vitest/config';

// The `tercio-source` condition resolves workspace packages to their TypeScript, so a test needs no build.
const conditions = ['tercio-source'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['{packages,apps,tooling}/*/test/**/*.test.{js,ts}'],
    testTimeout: 120_000,
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
  },
});
