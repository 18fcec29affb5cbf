// What the workbench's panel is made of.
export { memoryFiles, readScript } from '@tercio/game-files';
export type { Form, PlanOperator, Rewrite } from '@tercio/planner';
export type { Flow, MeasuredOperator } from '@tercio/planner/debug';
export { sgl } from '@tercio/sgl-lang/codemirror';
export { Analysis } from '@tercio/sgl-lang/service';
export { FUNCTIONS } from './functions.js';
