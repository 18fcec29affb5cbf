export { memoryHub, type MemoryHub, type MemoryHubOptions, type Mishaps } from './bus/memory.js';
