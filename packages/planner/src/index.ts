export * from './plan/plan.js';
export { planner, planProgram, type PlannerOptions } from './planner.js';
