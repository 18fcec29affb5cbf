import type { Position } from '@tercio/core';

export const REWRITES = [
  /** Aggregates over one region share one index and one pass. */
  'fuse-aggregates',
  /** `==` picks a partition of the rows. */
  'partition-equal',
  /** `!=` picks the other partitions. */
  'partition-unequal',
  /** `in` picks partitions, or walks the set. */
  'partition-membership',
  /** Comparisons became a box or a disc for an index. */
  'bound-region',
  /** A query runs only for the rows that reach its branch. */
  'guard-branch',
  /** What does not depend on `me` is computed once, or once for each row that it does depend on. */
  'hoist',
  /** The least distance is found by nearest search. */
  'nearest-search',
  /** Picking the row whose value equals the MIN or MAX became ARGMIN or ARGMAX. */
  'argmin-from-min',
  /** Receivers gather an area effect that senders would scatter. */
  'invert-effect',
  /** Values that an `over` gives to one row became aggregates. */
  'fold-effect',
] as const;

export type Rewrite = (typeof REWRITES)[number];

/** What an index gives: an aggregate's value, the few nearest rows, or rows to test. */
export type Form = 'answers' | 'nearest' | 'candidates';

/** A piece of the script that an operator came from. */
export interface Origin {
  readonly text: string;
  readonly at?: Position;
}

export interface PlanOperator {
  /** Its place in `Plan.operators`. */
  readonly id: number;
  readonly phase: 'query' | 'update';
  /** `combine` is ⊕. `output` spawns or emits. `update` writes the next state and marks removals. */
  readonly kind: 'scan' | 'select' | 'extend' | 'join' | 'aggregate' | 'combine' | 'output' | 'update';
  /** The class whose rows act as `me`; absent for what is computed once. */
  readonly class?: string;
  /** One line on what it does, in SGL's notation. */
  readonly text: string;
  /** Further lines: each aggregate of a fused operator, its partitions, its region and its remaining filter. */
  readonly details: readonly string[];
  /** The operators whose rows or columns it reads. */
  readonly inputs: readonly number[];
  readonly origins: readonly Origin[];
  /** Where it stands in the script. */
  readonly at?: Position;
  readonly rewrites: readonly Rewrite[];
  /** For a search of a table: the most that an index can do for it. Each tick's costs decide what is done. */
  readonly form?: Form;
  /** Why each row must look at every row here, whatever the plugins. */
  readonly quadratic?: string;
}

/** A program's relational plan, as plain data, in the order in which it runs. */
export interface Plan {
  readonly operators: readonly PlanOperator[];
}

/** What one operator did in one tick. Operators that run inside another's kernel have none. */
export interface OperatorProfile {
  readonly operator: number;
  readonly timeMs: number;
  /** How many threads it could use. */
  readonly threads: number;
  /** How many rows acted as `me`. */
  readonly probes: number;
  /** For a join or an aggregate: how many rows it searched, the plugin that served it, and with what. */
  readonly rows?: number;
  readonly index?: string;
  readonly form?: Form;
  /** Why each row looked at a whole partition in this tick. */
  readonly quadratic?: string;
}
