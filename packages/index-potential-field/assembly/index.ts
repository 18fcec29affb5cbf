export { growTree } from './grow';
export { describeKernel } from './list';
export { describeBounds } from './narrow';
export { answer, describeProbes, limitOf, locate, sortProbes } from './probes';
export { describeRows } from './rows';
