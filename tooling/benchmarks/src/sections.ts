import type { Section } from './frame/section.js';

/** In the order in which they run. Each has a pair of markers in docs/performance.md. */
export const SECTIONS: readonly Section[] = [];
