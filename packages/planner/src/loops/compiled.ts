import type { FieldShape, FieldValues, Type } from '@tercio/core';
import type { OutputStatement } from '@tercio/core/executor';
import type { PluginCall } from '../lower/expressions.js';
import type { FieldSite } from '../lower/fields.js';
import type { Form } from '../plan/plan.js';
import type { Side } from '../plan/queries.js';
import type { Kernel } from './loop-ir.js';

// What the runtime needs to run a plan. None of it depends on a world, a plugin or statistics.

/** A place in the register file, a run of doubles from which kernels read their inputs: mostly addresses of columns. */
export type Register = number;
/** A place in `CompiledProgram.kernels`. */
export type KernelId = number;

/** What the runtime puts in a register when a phase starts. */
export type Input = { readonly register: Register } & (
  | { readonly kind: 'column'; readonly table: string; readonly slot: number }
  | { readonly kind: 'count'; readonly table: string }
  | { readonly kind: 'tick' | 'seed' }
  | { readonly kind: 'string'; readonly text: string }
);

/** A kernel that fills columns, which the runtime allocates first. */
export interface Fill {
  readonly kernel: KernelId;
  readonly columns: readonly { readonly register: Register; readonly type: 'f64' | 'i32' }[];
}

/** What a row's or a probe's state column says of it. */
export const INDEXED = 0;
export const LEFT_OUT = -1;
/** A probe whose centre is not finite, which no plugin is asked to handle. */
export const IRREGULAR = -2;
/** A kernel that fills a state column returns how many are `INDEXED`, plus this for each that is `IRREGULAR`. */
export const IRREGULAR_WEIGHT = 1 << 24;

/** Rows grouped by keys, for a loop inside a kernel to look up. */
export interface CompiledPartition {
  readonly table: string;
  readonly fill: Fill;
  readonly state: Register;
  /** Each key's column, and where its hash table goes. With `lastIsSet`, a row is under every member of its last key. */
  readonly keys: readonly { readonly column: Register; readonly table: Register }[];
  readonly lastIsSet: boolean;
  readonly starts: Register;
  readonly order: Register;
}

export interface ColumnPair {
  readonly row: Register;
  readonly probe: Register;
}

export interface CompiledSearch {
  readonly probeTable: string;
  readonly rowTable: string;
  readonly probes: Fill;
  readonly rows: Fill;
  readonly state: ColumnPair;
  readonly keys: readonly ColumnPair[];
  readonly split?: ColumnPair;
  readonly skip?: Register;
  readonly axes: readonly {
    readonly coordinate: Register;
    /** Absent unless the search is `boxed`. */
    readonly box?: { readonly low: Register; readonly high: Register };
    readonly finite: boolean;
  }[];
  readonly centre: readonly Register[];
  readonly radiusSquared?: Register;
  readonly boxed: boolean;
  /**
   * Copies what the loops read of each row to a record of `recordWords` doubles, in an index's order. It returns the total
   * of the eighth powers of the values that quick loops add up, whose eighth root is a limit to each of them.
   */
  readonly gather: KernelId;
  readonly recordWords: number;
  /** Where the runtime puts an index's `RowOrder` and `CandidateRuns`, the records, and that limit. */
  readonly runs: Readonly<
    Record<'order' | 'probes' | 'spans' | 'runs' | 'records' | 'recordWords' | 'bound', Register>
  >;
  readonly loops: readonly CompiledLoop[];
  readonly sieve?: CompiledSieve;
}

/** A call of an indexed function among a search's conditions. */
export interface CompiledSieve {
  readonly site: number;
  /** The result that holds the index's address. */
  readonly index: Register;
  readonly args: readonly { readonly of: 'probe' | 'row'; readonly column: Register }[];
  readonly settled: Register;
}

/** An index that a plugin's function builds over these slots of some rows. */
export interface CompiledFunctionIndex {
  readonly site: number;
  readonly table: string;
  readonly slots: readonly number[];
}

/** One side's loop over candidates. Its kernels take the entries of `CandidateRuns.probes`. */
export interface CompiledLoop {
  readonly side: Side;
  /** The instructions that one candidate takes. */
  readonly size: number;
  readonly results: readonly Result[];
  readonly quick?: CompiledQuickLoop;
  readonly kernel: KernelId;
}

/** A loop with no branch. It reads and writes in order only, since a stray access would stall it. */
export interface CompiledQuickLoop {
  /** Copies what `loop` reads of each probe, and notes in `places` its entry plus one. */
  readonly pack: Fill;
  /** Writes a record of results for each entry, from the second of `records` on. It counts the probes that it `marks`. */
  readonly loop: KernelId;
  /** Fills the results' columns for every row, from its record. */
  readonly unpack: KernelId;
  /** A marked probe is left to the careful kernel. */
  readonly columns: Readonly<Record<'places' | 'records' | 'marks', Register>>;
}

export interface CompiledAct {
  /** Runs first, and returns zero if it left nothing for `kernel`. */
  readonly quick?: Fill;
  readonly kernel: KernelId;
}

/** A column by `me`'s row. A row is stored plus one, so that zero is null. */
export interface Result {
  readonly register: Register;
  /** Its value where no row matches. */
  readonly empty: number;
}

export interface CompiledAnswers {
  readonly fill: Fill;
  readonly sums: readonly Register[];
  readonly leasts: readonly { readonly value: Register; readonly mask?: Register; readonly nanFirst: boolean }[];
  /** For each side, where each result comes from: a place in `sums` or `leasts`. */
  readonly sides: readonly (readonly {
    readonly result: Register;
    readonly kind: 'sum' | 'min' | 'argmin';
    readonly measure: number;
  }[])[];
}

export interface CompiledNearest {
  readonly rooted: boolean;
  /** How many rows each probe wants; one if absent. */
  readonly limit?: Register;
  /** Where the runtime puts rows, `width` of them for each probe, and which probes they are for. */
  readonly list: Readonly<Record<'rows' | 'width' | 'probes', Register>>;
  /** Marks each listed row that fails the remaining conditions as `REJECTED`. Absent if there are none. */
  readonly filter?: KernelId;
  readonly pick: KernelId;
  /** Set when the only result is the nearest row itself. */
  readonly argmin?: Register;
}

export const REJECTED = -2;

/** The columns of a field's rows or probes. */
export interface CompiledPoints {
  readonly table: string;
  readonly fill: Fill;
  readonly state: Register;
  readonly values: FieldValues<Register>;
}

export interface CompiledField {
  readonly kind: 'field';
  readonly shape: FieldShape;
  readonly parameters: readonly ({ readonly value: number } | { readonly register: Register })[];
  readonly rows: CompiledPoints;
  /** The number by which probes name it. */
  readonly result: Result;
}

export interface CompiledProbe {
  readonly kind: 'probe';
  /** The field's `result`. */
  readonly field: Register;
  readonly probes: CompiledPoints;
  readonly results: readonly Result[];
}

export type CompiledStep = { readonly operator: number; readonly partitions: readonly CompiledPartition[] } & (
  | CompiledField
  | CompiledProbe
  | {
      readonly kind: 'extend';
      readonly table?: string;
      readonly kernel: KernelId;
      readonly result: Result;
      readonly functionIndex?: CompiledFunctionIndex;
    }
  /** An update's kernel returns zero if it wrote nothing that could be a fault. */
  | { readonly kind: 'update'; readonly table: string; readonly kernel: KernelId }
  | ({ readonly kind: 'act'; readonly table: string } & CompiledAct)
  | {
      readonly kind: 'search';
      readonly form: Form;
      readonly search: CompiledSearch;
      readonly answers?: CompiledAnswers;
      readonly nearest?: CompiledNearest;
    }
);

/** What a kernel hands to core. A give sends its row, count and lanes; an output its lanes and then its order. */
export type Delivery =
  | { readonly kind: 'give'; readonly table: string; readonly effect: string }
  | { readonly kind: 'output'; readonly statement: OutputStatement; readonly types: readonly Type[] };

/**
 * An effect that a kernel gives to rows other than `me`. Each worker gives to columns of its own, put in the `own`
 * registers of its file; `kernel` then merges the columns in the `other` registers into the world's, with ⊕.
 */
export interface Merge {
  readonly table: string;
  readonly kernel: KernelId;
  readonly columns: readonly { readonly own: Register; readonly other: Register }[];
}

export interface CompiledProgram {
  /** By the kernel that gives the effects. */
  readonly merges: ReadonlyMap<KernelId, readonly Merge[]>;
  readonly kernels: readonly Kernel[];
  readonly registers: number;
  readonly inputs: readonly Input[];
  readonly deliveries: readonly Delivery[];
  readonly calls: readonly PluginCall[];
  readonly fields: readonly FieldSite[];
  readonly query: readonly CompiledStep[];
  readonly update: readonly CompiledStep[];
}
