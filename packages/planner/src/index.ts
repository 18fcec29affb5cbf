export * from './plan/plan.js';
export type { Backend } from './backends/backend.js';
export { planner, planProgram, type PlannerOptions } from './planner.js';
