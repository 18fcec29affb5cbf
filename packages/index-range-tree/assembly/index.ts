// Every loop is exported, since the compiler would otherwise merge them into one function with too few registers. An
// engine also optimises a function only between calls.
export * from './cell';
export { sweepOutwards } from './least-tree';
export { scan } from './scan';
export * from './sort';
export { findSlivers, listMembers, takeRows } from './trim';
export { findRun } from './sum-tree';
export * from './visits';
export { describe, layOut } from './workspace';
