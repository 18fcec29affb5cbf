import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './harness.js';

const CASES = path.join(import.meta.dirname, 'cases');

test.each(fs.readdirSync(CASES))('%s gives its expected result on both executors', async (name) => {
  const file = (part) => path.join(CASES, name, part);
  const { ticks, error } = JSON.parse(fs.readFileSync(file('case.json'), 'utf8'));
  const commands = fs.existsSync(file('commands.jsonl')) ? ['--commands', file('commands.jsonl')] : [];
  const { tercio, read } = folderWith({});
  const outcomes = [];
  for (const executor of ['reference', 'planned']) {
    const flags = ['--ticks', `${ticks}`, '--executor', executor, '--json', '--out', '@out.json'];
    const { code, stdout, stderr } = await tercio(['run', file(''), ...commands, ...flags]);
    expect(code, stderr).toBe(error ? 1 : 0);
    for (const word of error ?? []) expect(stderr).toContain(word);
    if (!error)
      expect(JSON.parse(read('out.json'))).toMatchObject(JSON.parse(fs.readFileSync(file('expect.json'), 'utf8')));
    outcomes.push(error ? stderr : JSON.parse(stdout).hash);
  }
  expect(outcomes[1]).toBe(outcomes[0]);
});
