// What the workbench adds to the worker.
export { planProgram, quadraticQueries, type OperatorProfile, type Plan } from '@tercio/planner';
export { measure, stepper, type Flow, type OperatorFlow, type Stepper } from '@tercio/planner/debug';
export { FUNCTIONS, INDICES } from './simulation.js';
