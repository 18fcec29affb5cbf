import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';

// Each page's snippets become one module. The folder is inside this package, so that their imports resolve.
const folder = fs.mkdtempSync(path.join(import.meta.dirname, '../.snippets-'));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const PAGES = ['docs/builder.md', 'docs/host.md', 'packages/core/README.md'].map((page) => {
  const text = fs.readFileSync(path.join(import.meta.dirname, '../../..', page), 'utf8');
  const code = Array.from(text.matchAll(/```ts\r?\n(.*?)```/gs), ([, snippet]) => snippet).join('\n');
  const file = path.join(folder, `${path.basename(page)}.ts`);
  fs.writeFileSync(file, code);
  return { page, code, file };
});

test('the builder infers the types that builder/types.ts expects, refuses its mistakes, and accepts the pages', () => {
  const config = { extends: '../test/builder/tsconfig.json', files: PAGES.map(({ file }) => file) };
  fs.writeFileSync(path.join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', folder, '--listFiles'], { encoding: 'utf8' });
  expect(stdout.split('\n').filter((line) => line.includes('error TS'))).toEqual([]);
  for (const file of ['builder/types.ts', 'builder.md.ts', 'host.md.ts', 'README.md.ts'])
    expect(stdout).toContain(file);
  expect(status).toBe(0);
}, 300_000);

test.each(PAGES)('the snippets of $page print what their comments say', async ({ code, file }) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(file);
  const wanted = Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line);
  expect(wanted.length).toBeGreaterThan(0);
  expect(log.mock.calls.map((args) => args.join(' '))).toEqual(wanted);
});
