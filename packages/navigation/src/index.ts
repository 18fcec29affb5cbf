export { collide, flow, navigation, nearestReachable, pathLength, waypoint } from './functions.js';
export { NAVIGATION_LIMITS } from './limits.js';
export { findPath, type Path } from './paths/find-path.js';
export type { Point, Wall } from './walls.js';
