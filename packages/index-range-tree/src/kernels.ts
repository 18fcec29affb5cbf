import { wasmModule, type FloatColumn, type IntColumn } from '@tercio/core';
import { KERNELS } from './kernels.generated.js';

type Name =
  | 'listVisits'
  | 'countVisits'
  | 'startCells'
  | 'assignRecords'
  | 'touchRecords'
  | 'copyColumns'
  | 'tagRows'
  | 'copySkips'
  | 'collectSums'
  | 'collectLeasts'
  | 'describe'
  | 'layOut'
  | 'answerCell';

/** The functions of ../assembly. They take addresses in bytes, of which only the low 32 bits count. */
export type Kernels = Readonly<Record<Name, (...values: number[]) => number>>;

export const kernelsFor = wasmModule<Kernels>(KERNELS);

/** A column that is not there has the address 0. */
export const floatsAt = (column: FloatColumn = 0): number => column << 3;
export const intsAt = (column: IntColumn = 0): number => column << 2;
