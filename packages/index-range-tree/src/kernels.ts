import { wasmModule } from '@tercio/core';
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
