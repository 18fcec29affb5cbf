import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, test } from 'vitest';

test('the builder infers the types that builder/types.ts expects, and refuses its mistakes', () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const project = path.join(import.meta.dirname, 'builder');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', project, '--listFiles'], { encoding: 'utf8' });
  expect(stdout.split('\n').filter((line) => line.includes('error TS'))).toEqual([]);
  expect(stdout).toContain('test/builder/types.ts');
  expect(status).toBe(0);
});
