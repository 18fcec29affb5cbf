import type { Kit, Simulation } from '../peers/kit.js';
import type { Layout } from './scatter.js';

/** One start, in the forms that Tercio and the peers take. */
export interface Start {
  readonly globals?: Readonly<Record<string, object>>;
  /** Rows are made on demand, so that a million objects never count towards anyone's memory. */
  readonly classes: Readonly<Record<string, { readonly count: number; row(i: number): object }>>;
  /** The same game written by hand, on a kit's storage and index. */
  readonly peer?: (kit: Kit) => Simulation;
}

export type Workload = (rows: number, layout: Layout) => Start;
