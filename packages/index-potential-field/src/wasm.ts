import { floatsAt, intsAt, wasmModule, type FloatColumn, type IntColumn, type Memory } from '@tercio/core';
import { KERNELS } from './kernels.generated.js';

type Call = (...args: (number | boolean)[]) => number;

// prettier-ignore
type Exports = Record<
  'describeRows' | 'describeKernel' | 'describeBounds' | 'describeProbes' | 'growTree' | 'locate' | 'sortProbes' | 'limitOf' | 'answer',
  Call
>;

export const kernelsOf = wasmModule<Exports>(KERNELS);

/** Where a field's trees lie. ../assembly/rows.ts says what each part is. */
export interface Forest {
  readonly position: readonly FloatColumn[];
  readonly weight: FloatColumn;
  readonly count: number;
  readonly layerRows: number;
  readonly rowAt: IntColumn;
  readonly placeOf: IntColumn | undefined;
  readonly points: FloatColumn;
  readonly trees: IntColumn;
}

/** This thread's kernels, set to work on the forest. */
export function kernelsFor(memory: Memory, forest: Forest): Exports {
  const { position, weight, count, layerRows, rowAt, placeOf, points, trees } = forest;
  const kernels = kernelsOf(memory);
  const columns = [position[0], position[1], position[2], weight].map((column) => floatsAt(column));
  // prettier-ignore
  kernels.describeRows(position.length, count, ...columns, layerRows, intsAt(rowAt), intsAt(placeOf), floatsAt(points), intsAt(trees));
  return kernels;
}
