import fs from 'node:fs';
import { checkProgram, encodeSnapshot, LIMITS } from '@tercio/core';
import { FILE_LIMITS } from '@tercio/game-files';
import { planner } from '@tercio/planner';
import { SOURCE_LIMITS } from '@tercio/sgl-lang';
import { expect, test } from 'vitest';
import { CLI_LIMITS } from '../../../apps/cli/src/limits.js';
import { failure, play } from './core/play.js';

const sections = fs.readFileSync(new URL('../../../docs/limits.md', import.meta.url), 'utf8').split(/^## /m);

test.each([
  ['Worlds and programs', LIMITS],
  ['SGL source', SOURCE_LIMITS],
  ['Game files', FILE_LIMITS],
  ['The command line', CLI_LIMITS],
])('docs/limits.md gives every limit and its value under "%s"', (heading, limits) => {
  const rows = sections.find((section) => section.startsWith(heading))!.matchAll(/^\| `(\w+)` +\| ([\d,.]+)/gm);
  expect(Object.fromEntries([...rows].map(([, name, value]) => [name, Number(value.replaceAll(',', ''))]))).toEqual(
    limits,
  );
});

test('a range ends at the limit', async () => {
  const source = 'global G { State: int n; Update: n = COUNT(range(n)); }';
  const world = await play(source, { G: { n: 2_000_000_000 } }, { executor: planner() });
  world.step();
  expect(world.global('G').n).toBe(LIMITS.range);
  world.close();
});

test('rules that would store too many set members are a fault, and the old sets stay', async () => {
  const members = 100_000;
  const source = `global G { State: Set<int> many; } class Cell { State: Set<int> s; Update: s = G.many; }`;
  const data = {
    G: { many: Array.from({ length: members }, (_, i) => i) },
    Cell: Array.from({ length: LIMITS.setElements / members }, () => ({ s: [1] })),
  };
  const world = await play(source, data, { onFault: 'keep', executor: planner() });
  expect(world.step().faults).toMatchObject([{ kind: 'limit', message: expect.stringMatching(/limit is 16000000/) }]);
  expect(world.row('Cell', 1).s).toEqual([1]);
  world.close();
});

test('a program of too many items is refused before they are read', async () => {
  const { program } = await play('class Cell {}');
  const enums = new Array(LIMITS.programItems + 1);
  expect(failure(() => checkProgram({ ...program, enums }, [])).message).toContain('more than 1000000 items');
});

test('a snapshot of too many bytes is refused before they are allocated', async () => {
  const snapshot = (await play('class Cell { State: number n; }')).snapshot();
  const keys = new Float64Array(1_000_000);
  const fields = Array.from({ length: 270 }, () => ({ ...snapshot.tables[0].fields[0], lanes: [keys] }));
  const tables = [{ ...snapshot.tables[0], keys, fields }];
  expect(failure(() => encodeSnapshot({ ...snapshot, tables }))).toMatchObject({
    code: 'snapshot',
    message: expect.stringContaining(`the limit is ${LIMITS.snapshotBytes}`),
  });
});
