export { kdTree } from './kd-tree.js';
