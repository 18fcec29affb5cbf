// Hot loops test at the bottom, since V8 hoists nothing out of others.
export { countGroups, copyAxis, dealRows, startRoots } from './deal';
export { fitParent, growGroups, growNode, splitNode } from './grow';
export { gatherAxis, gatherProbes, keyProbes, listProbes } from './probes';
export { searchProbes } from './search';
export { describe } from './tree';
