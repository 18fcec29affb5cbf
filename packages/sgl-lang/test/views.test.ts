import { checkProgram } from '@tercio/core';
import { expect, test } from 'vitest';
import { errorsOf, shapeOf } from './support.js';

const HEAD = 'class U { State: int player, view; vec2 pos; Effects: int e : SUM; }\n';

test('view rules reach the program with their fields and conditions', () => {
  const program = shapeOf(`${HEAD} view U; view U (key, pos) where player == viewer; view U ();`);
  expect(program.classes[0].views).toMatchObject([
    {},
    { fields: ['pos'], where: { operator: 'eq', args: [{ op: 'field', name: 'player' }, { name: 'viewer' }] } },
    { fields: [] },
  ]);
  expect(() => checkProgram(program, [])).not.toThrow();
  program.classes[0].views[1].fields = ['e'];
  expect(() => checkProgram(program, [])).toThrow('state field');
});

test.each([
  ['view V;', 'no class'],
  ['view U (pso);', 'mean `pos`'],
  ['view U (e);', 'is an effect'],
  ['view U where me.e > 0;', 'only in `Update:`'],
  ['view U where player;', 'Compare'],
  ['view U where random() < 0.5;', 'cannot use `random`'],
  ['view U where player == sender;', 'Only a command'],
  ['script U { me.e = viewer; }', 'no `viewer`'],
])('%s is refused', (text, part) => {
  expect(errorsOf(HEAD + text)).toEqual([expect.stringContaining(part)]);
});
