export * from './ports/bus.js';
export type * from './ports/clock.js';
export type * from './ports/range-table.js';
export type * from './ports/simulation.js';
export * from './ports/transport.js';
export type * from './ports/zone-door.js';
