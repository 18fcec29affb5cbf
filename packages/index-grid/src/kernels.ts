import {
  floatsAt,
  intsAt,
  wasmModule,
  type IndexContext,
  type IndexProbes,
  type IntColumn,
  type QueryShape,
} from '@tercio/core';
import type { Grid } from './build.js';
import { KERNELS } from './kernels.generated.js';

type Kernel = (...args: number[]) => number;
// prettier-ignore
type Name =
  | 'measureRows' | 'keyRows' | 'gatherPoints' | 'countBuckets' | 'dealRows' | 'sortCells' | 'boxProbes' | 'listRuns'
  | 'dealSeekers' | 'searchProbes';

/** The functions of ../assembly, which take columns by their address in bytes. */
export const kernels = wasmModule<Record<Name, Kernel>>(KERNELS);

/** Stores the fields of one of ../assembly's classes, and returns its address. */
export function record(context: IndexContext, fields: readonly number[]): number {
  const at = context.ints(fields.length);
  context.memory.i32.set(fields, at);
  return intsAt(at);
}

/** Stores a `Query`. */
export function queryOf(
  context: IndexContext,
  grid: Grid,
  shape: QueryShape,
  probes: IndexProbes,
  picks: IntColumn,
): number {
  // Round axes come first.
  const roundAxes = grid.sources.filter((source) => source < shape.roundAxes).length;
  const fields = [intsAt(grid.groups), intsAt(grid.starts), intsAt(picks), Number(shape.boxed), roundAxes];
  for (let axis = 0; axis < 3; axis++) {
    const source = grid.sources[axis] ?? grid.sources[0]!;
    const centre = probes.centre[source] ?? probes.centre[0] ?? 0;
    fields.push(floatsAt(probes.low[source]!), floatsAt(probes.high[source]!), floatsAt(centre));
  }
  fields.push(floatsAt(probes.radiusSquared));
  return record(context, fields);
}
