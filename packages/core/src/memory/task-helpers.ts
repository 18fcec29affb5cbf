import type { FloatColumn, IntColumn } from './arena.js';

/** A column's address in bytes, as WebAssembly takes it. From 2 GB on it is negative. A column that is absent has 0. */
export const floatsAt = (column: FloatColumn = 0): number => column << 3;
export const intsAt = (column: IntColumn = 0): number => column << 2;

/** Where a slice's even share of some items starts. It ends where the next slice's starts. */
export const sliceStart = (items: number, slice: number, slices: number): number =>
  Math.floor((items * slice) / slices) | 0;
