import { expect, test } from 'vitest';
import { planner } from '../src/index.js';

const index = (name = 'mine') => ({ name, module: import.meta.url, tasks: {} });

test.each([
  [{ indices: [index(), index] }, /^indices\[1\] must be an index plugin.* call it first/],
  [{ indices: [[index()]] }, /^indices\[0\] must be an index plugin, such as grid\(\)\.$/],
  [{ indices: [undefined] }, /^indices\[0\] must be an index plugin/],
  [{ indices: index() }, /^indices must be a list/],
  [{ indices: [index('partition')] }, /^Two indices are called "partition"/],
  [{ indices: [index()], force: 'grid' }, /no index "grid" to force; there are partition, mine/],
  [{ backend: 'gpu' }, /^backend must be wasm or js/],
])('a wrong option is refused by name: %#', (options, message) => {
  expect(() => planner({ threads: 1, ...options })).toThrow(message);
});
