export { Meter } from './meter.js';
export { Steps } from './steps.js';
export { Watch } from './watch.js';
