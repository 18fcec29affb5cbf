import path from 'node:path';
import { ESLint } from 'eslint';
import { describe, expect, test } from 'vitest';

// The root's own configuration is used, so these also show that each rule reaches the right files.
const eslint = new ESLint({ cwd: path.resolve(import.meta.dirname, '../../..') });

async function broken(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.filter(({ ruleId }) => !ruleId)).toEqual([]);
  return messages.map(({ ruleId }) => ruleId).filter((id) => id.startsWith('tercio/'));
}

function rule(name, { refuses, allows }) {
  describe(name, () => {
    test.each(refuses)('refuses in %s: %s', async (file, code) => {
      expect(await broken(file, code)).toEqual([`tercio/${name}`]);
    });
    test.each(allows)('allows in %s: %s', async (file, code) => {
      expect(await broken(file, code)).toEqual([]);
    });
  });
}

const within = (file, ...samples) => samples.map((code) => [file, code]);

rule('only-core', {
  refuses: [
    ...within(
      'packages/planner/src/a.ts',
      "import { grid } from '@tercio/index-grid';",
      "import type { Grid } from '@tercio/index-grid/deep';",
      "import '@tercio/core-extras';",
      "export * from '@tercio/sgl-lang';",
      "export { grid } from '../../index-grid/src/index.js';",
      "import '../../core/src/index.js';",
      "await import('@tercio/index-grid');",
      'await import(`@tercio/${name}`);',
      "await import('@tercio/' + name);",
      "await import('../../../apps/cli/src/main.js');",
      "type Grid = import('@tercio/index-grid').Grid;",
      "require('@tercio/index-grid');",
    ),
    ['packages/core/test/a.test.ts', "import '@tercio/planner';"],
  ],
  allows: [
    ...within(
      'packages/planner/src/plan/a.ts',
      "import '@tercio/core'; import '@tercio/core/testing'; import 'bitecs';",
      "import '../index.js'; export const a = 1;",
      'await import(plugin.url);',
    ),
    ['packages/planner/test/a.test.ts', "import '@tercio/planner'; import '../src/index.js';"],
    ['tooling/integration-tests/test/a.test.ts', "import '@tercio/planner';"],
  ],
});

rule('plugins-in-composition', {
  refuses: [
    ...within(
      'apps/cli/src/run.ts',
      "import { grid } from '@tercio/index-grid';",
      "await import('@tercio/planner');",
      "import '../../../packages/planner/src/index.js';",
    ),
    ['apps/cli/src/explain/composition.ts', "import '@tercio/planner';"],
  ],
  allows: [
    ['apps/cli/src/composition.ts', "import '@tercio/index-grid';"],
    ['apps/cli/src/run.ts', "import '@tercio/core'; import './composition.js'; import 'node:fs';"],
  ],
});

rule('no-node-builtins', {
  refuses: within(
    'packages/net-sync/src/a.ts',
    "import 'node:fs';",
    "import path from 'path';",
    "await import('fs/promises');",
    "export * from './threads.node.js';",
  ),
  allows: [
    ['packages/planner/src/threads.node.ts', "import 'node:worker_threads';"],
    ['packages/planner/src/a.ts', "import type { Pool } from './threads.node.js'; await import('./threads.node.js');"],
    ['packages/planner/test/a.test.ts', "import 'node:fs';"],
  ],
});

rule('portable-math', {
  refuses: [
    ...within(
      'packages/core/src/a.ts',
      ...['sin', 'exp', 'pow', 'hypot', 'log2', 'cbrt', 'random'].map((name) => `Math.${name}(1);`),
      "Math['cos'](1);",
      'Math[name](1);',
      'const { abs, sin: wave } = Math;',
      'let sin; ({ sin } = Math);',
      'const { abs, ...rest } = Math;',
      'const maths = Math;',
      'globalThis.Math.sin(1);',
      'const { Math: maths } = globalThis;',
      '10 ** -5;',
      '2 ** n;',
      '2 ** 0.5;',
      'x ** 2;',
      'x **= 2;',
      'Date.now();',
      'performance.now();',
      'a.localeCompare(b);',
      'new globalThis.Date();',
    ),
    ...['planner', 'index-bsp', 'navigation', 'sgl-lang'].map((name) => [
      `packages/${name}/src/a/b.ts`,
      'Math.tan(1);',
    ]),
    ['packages/index-grid/assembly/a.ts', 'Math.random();'],
  ],
  allows: [
    ...within(
      'packages/core/src/a.ts',
      'Math.sqrt(Math.abs(Math.PI)); const { imul, floor } = Math;',
      '2 ** 53; 2 ** -20; 2n ** 64n;',
      'function f(Math: Own) { return Math.sin(clock.Date); }',
    ),
    ['packages/core/test/a.test.ts', 'Math.sin(Date.now()) ** 2;'],
    ['apps/cli/src/a.ts', 'Math.log10(Date.now());'],
    ['packages/planner/src/threads/a.ts', 'performance.now();'],
  ],
});

test('leaves generated files alone', async () => {
  expect(await eslint.isPathIgnored('packages/sgl-lang/src/parser.generated.ts')).toBe(true);
  expect(await eslint.isPathIgnored('packages/sgl-lang/test/parser.test.ts')).toBe(false);
});
