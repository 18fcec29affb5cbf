import { expect, test } from 'vitest';
import { rangeTable } from '../src/index.js';
import { SCHEMA } from './model.js';

const ROWS = [
  { x: 99.5, y: -3, team: 1, kind: 'archer', hidden: false },
  { x: 100, y: 0, team: 2, kind: 'the "épéiste" && co', hidden: true },
  { x: 200, y: 1e9, team: 2, kind: 'knight', hidden: false },
];

function matchesOf(condition) {
  const [table, keys] = [rangeTable(SCHEMA), []];
  ROWS.forEach((row, key) => table.publish(key, row));
  table.subscribe(condition, (event) => event.kind === 'enter' && keys.push(event.key));
  return keys.sort();
}

function errorOf(action) {
  try {
    return action();
  } catch ({ message, problem }) {
    return problem.at ? `${problem.at.line}:${problem.at.column}: ${message}` : `${problem.code}: ${message}`;
  }
}

test.each([
  ['x >= 100 && x < 200 && team == 2', [1]],
  ['\uFEFF  x>=100\r\n\r\n\t&&\u00a0x<200 \r\n', [1]],
  ['100 < x', [2]],
  ['int team ≤ 1 && number x ≠ 0', [0]],
  ['y >= -3.0 && y < +.5e1 && team > 1.5', [1]],
  [`kind == "the \\"épéiste\\" && co"`, [1]],
  [`kind < 'knight'`, [0]],
  ['hidden', [1]],
  ['!hidden && team == 2', [2]],
  ['hidden != true', [0, 2]],
  ['x > 150 && x < 50', []],
  [' ', [0, 1, 2]],
  [[], [0, 1, 2]],
  [[['team', '!=', 1]], [1, 2]],
])('%j matches %j', (condition, keys) => expect(matchesOf(condition)).toEqual(keys));

test.each([
  ['x > 1 &&\r\n  z < 2', '2:3: There is no attribute "z"; the table has x, y, team, kind, hidden.'],
  ['constructor == 1', '1:1: There is no attribute "constructor"'],
  ['team = 2', '1:6: Expected one of < <= > >= == !=, but got "=". Write == to compare.'],
  ['x > 1 || x < 0', '1:7: Expected && or the end, but got "||". For either of two conditions, subscribe twice.'],
  ['0 < x < 5', '1:7: Expected && or the end, but got "<".'],
  ['x > 1,5', '1:6: Expected && or the end, but got ",".'],
  ['x > 1 && ', "1:9: Expected an attribute's name, but got the end."],
  ['x < y', '1:5: Expected a number, a string in quotes, true or false, but got "y".'],
  ['team == "2"', '1:9: Expected a finite number to compare team with, but got "2".'],
  ['x < 1e999', '1:5: Expected a finite number to compare x with, but got Infinity.'],
  ['hidden < true', '1:10: hidden is a bool, so compare it with == or !=.'],
  ['!x', '1:1: Expected a finite number to compare x with, but got false.'],
  ['int x < 2', '1:1: The type of x is number, not int.'],
  [
    'kind == "archer',
    '1:9: Expected a number, a string in quotes, true or false, but got "\\"". The string has no end',
  ],
  [Array(65).fill('x > 0').join(' && '), '1:577: A condition has at most 64 comparisons.'],
  ['"'.repeat(1e6), '1:4097: A condition has at most 4096 characters.'],
  [[['x', '=', 1]], 'data: Expected one of < <= > >= == !=, but got "=".'],
  [[['x', '<', NaN]], 'data: Expected a finite number to compare x with, but got NaN.'],
  [['x', '<', 1], `data: Expected a comparison such as ['x', '<', 200], but got "x".`],
  [undefined, 'data: Expected a condition as text or a list'],
])('mistake %# is refused, with its place', (condition, message) =>
  expect(errorOf(() => matchesOf(condition))).toContain(message),
);

test('a bad row, key or schema is refused, and a bad move leaves the subscription as it was', () => {
  const [table, kinds] = [rangeTable(SCHEMA), []];
  const subscription = table.subscribe('team == 1', ({ kind }) => kinds.push(kind));
  expect(() => table.publish(1, { ...ROWS[0], team: 1.5 })).toThrow('Expected a whole number for team, but got 1.5.');
  expect(() => table.publish(1, null)).toThrow('Expected a row');
  expect(() => table.publish(NaN, ROWS[0])).toThrow('Expected a key');
  expect(() => subscription.move('team ==')).toThrow('but got the end');
  table.publish(1, ROWS[0]);
  expect(kinds).toEqual(['ready', 'enter']);
  const axis = { from: 0, to: 1, count: 200 };
  expect(() => rangeTable({ ...SCHEMA, cells: { x: axis, y: axis } })).toThrow('40000 cells; the limit is 16384');
  expect(() => rangeTable({ ...SCHEMA, cells: { x: { count: 2 } } })).toThrow('cells.x needs a from and a greater to');
  expect(() => rangeTable({ attributes: { x: 'float' } })).toThrow('must be int, number, string or bool');
});
