import type { EnumDefinition, Parameter } from '../program/program.js';

/**
 * One state field of every row. A vector has a lane for each component, and any other type has one lane:
 *
 * - a bool is 0 or 1, an enum its member's place, and a reference a key, or 0 for null;
 * - a string is a place in `Snapshot.strings`;
 * - a list, unlike the others, has a lane for its size and then lanes for each place, which are zero past the size;
 * - a set is its size, and `elements` holds the members of each row's set in turn, ascending.
 */
export interface FieldSnapshot extends Parameter {
  readonly lanes: readonly Float64Array[];
  readonly elements?: Float64Array;
}

export interface TableSnapshot {
  readonly name: string;
  readonly global: boolean;
  /** Ascending. A global has the one key 0. */
  readonly keys: Float64Array;
  /** 1 for a row that is a copy of one simulated elsewhere. Absent when there is none. */
  readonly readOnly?: Uint8Array;
  readonly fields: readonly FieldSnapshot[];
}

/** A world at a tick's edge. It describes itself, and it is plain data that `postMessage` can carry. */
export interface Snapshot {
  /** Of the world that made it. */
  readonly fingerprint: string;
  readonly seed: number;
  readonly tick: number;
  /** The greatest key ever used. */
  readonly lastKey: number;
  /** Whether the `start` blocks have run. */
  readonly started: boolean;
  readonly enums: readonly EnumDefinition[];
  /** The empty string, then each stored string in order of first use. */
  readonly strings: readonly string[];
  readonly tables: readonly TableSnapshot[];
}
