import type { Operator } from '@tercio/core';

/** Functions that are one operator of the IR, with the names of their parameters. */
// prettier-ignore
export const OPERATOR_FUNCTIONS: ReadonlyMap<string, readonly [Operator, ...string[]]> = new Map<string, readonly [Operator, ...string[]]>([
  ...(['abs', 'floor', 'ceil', 'round', 'sqrt', 'sin', 'cos', 'tan', 'exp', 'log'] as const).map((name) => [name, [name, 'x']] as const),
  ...(['min', 'max', 'pow', 'dot', 'dist'] as const).map((name) => [name, [name, 'a', 'b']] as const),
  ['clamp', ['clamp', 'x', 'low', 'high']], ['atan2', ['atan2', 'y', 'x']],
  ['length', ['length', 'v']], ['normalize', ['normalize', 'v']],
  ['vec2', ['vector', 'x', 'y']], ['vec3', ['vector', 'x', 'y', 'z']],
]);

export const SPECIAL_FUNCTIONS: readonly string[] = ['random', 'roll', 'range', 'assigned'];

/** These may be written in any case. */
export const AGGREGATES = [
  'COUNT',
  'ANY',
  'SUM',
  'AVG',
  'MIN',
  'MAX',
  'PRODUCT',
  'ARGMIN',
  'ARGMAX',
  'ONEOF',
  'LOWEST',
] as const;

export type AggregateWord = (typeof AGGREGATES)[number];

export function aggregateWord(name: string): AggregateWord | undefined {
  const upper = name.toUpperCase();
  return AGGREGATES.find((word) => word === upper);
}

export const isBuiltIn = (name: string): boolean =>
  OPERATOR_FUNCTIONS.has(name) || SPECIAL_FUNCTIONS.includes(name) || aggregateWord(name) !== undefined;
