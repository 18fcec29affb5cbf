export * from './plan/plan.js';
export type { Backend } from './backends/backend.js';
export { planner, planProgram, quadraticQueries, type PlannerOptions } from './planner.js';
