// What an executor needs beyond the ports: the world's insides, and the definitions that it must agree with.
export type { Contribution, EffectStore } from './effects/effect-store.js';
export { STAGE, type OutputStatement } from './effects/outputs.js';
export { listValues, mapValues, type FieldSum, type SumForms } from './fields/field-sum.js';
export * from './math/exact-sum.js';
export * from './math/order.js';
export * from './math/random.js';
export { fillFloats } from './memory/fill.js';
export { conjunctsOf } from './program/conjuncts.js';
export { eachStatement, numberStatements } from './program/source-order.js';
export { bind, evaluate, type Scope } from './reference/evaluate.js';
export { OPERATORS } from './reference/operators.js';
export * from './state/layout.js';
export { COLUMN_PADDING, type RowBatch, type Table } from './state/table.js';
export type { Value } from './state/value.js';
export type { WorldState } from './state/world-state.js';
export { isFixed, isScalar, rowsByEquality, slotOf } from './world/row-reads.js';
