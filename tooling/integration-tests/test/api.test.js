import fs from 'node:fs';
import { expect, test } from 'vitest';
import { apiReports } from './packaging/api.js';

test("each package's public API is as its api.md records it", () => {
  const reports = apiReports();
  expect(reports.map(({ text }) => text).join()).toContain('export function createWorld');
  for (const { file, text } of reports) {
    const advice = `${file} differs. If this change breaks no program, record it with \`npm run api\`.`;
    expect(text, advice).toBe(fs.readFileSync(file, 'utf8'));
  }
});
