import type { Expression } from './expression.js';

/** The conditions that an `and` joins, however it nests, in the order written. Any other condition is its own only part. */
export const conjunctsOf = (node: Expression): Expression[] =>
  node.op === 'apply' && node.operator === 'and' ? node.args.flatMap(conjunctsOf) : [node];
