export { measure, type MeasuredOperator } from './measure.js';
export type { RowSet } from './row-set.js';
export { stepper, type Flow, type OperatorFlow, type Stepper, type StepperOptions } from './stepper.js';
