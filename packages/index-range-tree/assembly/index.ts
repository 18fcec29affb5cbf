// Every loop is exported, since the compiler would otherwise merge them into one function with too few registers. An
// engine also optimises a function only between calls. Hot loops test at the bottom: V8 hoists nothing out of others.
export * from './cell';
export { sweepOutwards } from './least-tree';
export { scan } from './scan';
export * from './sort';
export { findRun } from './sum-tree';
export { findSlivers, listMembers, takeRows } from './trim';
export * from './visits';
export { describe, layOut } from './workspace';
