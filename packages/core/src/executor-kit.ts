// What an executor needs beyond the ports: the world's insides, and the definitions that it must agree with.
export type { EffectStore } from './effects/effect-store.js';
export { STAGE, type OutputStatement } from './effects/outputs.js';
export { listValues, mapValues, type FieldSum, type SumForms } from './fields/field-sum.js';
export * from './math/exact-sum.js';
export * from './math/order.js';
export * from './math/random.js';
export { fillFloats } from './memory/fill.js';
export { numberStatements } from './program/source-order.js';
export { OPERATORS } from './reference/operators.js';
export * from './state/layout.js';
export { COLUMN_PADDING, type Table } from './state/table.js';
export type { Value } from './state/value.js';
export type { WorldState } from './state/world-state.js';
