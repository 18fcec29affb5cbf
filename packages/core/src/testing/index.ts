export { indexConformance } from './index-conformance.js';
export type { ConformanceCheck, IndexConformanceOptions } from './index-conformance.js';
export { indexContext } from './index-context.js';
export type { IndexContextOptions } from './index-context.js';
export { transportConformance } from './transport-conformance.js';
export type { TransportCheck, TransportRig } from './transport-conformance.js';
export * from './store-conformance.js';
