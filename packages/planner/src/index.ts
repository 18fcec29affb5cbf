export * from './plan/plan.js';
export type { Backend } from './backends/backend.js';
export { planProgram, quadraticQueries } from './explain.js';
export { planner, type PlannerOptions } from './planner.js';
