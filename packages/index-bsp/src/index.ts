export { bsp } from './functions.js';
export { Walls, type Hit, type Point, type Wall } from './walls.js';
