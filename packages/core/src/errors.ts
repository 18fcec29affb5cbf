import type { Position } from './program/expression.js';

/** A value that a tick could not store, a limit that it passed, or a row that looked further than a zone can. */
export interface Fault {
  readonly kind: 'value' | 'limit' | 'reach';
  readonly tick: number;
  readonly message: string;
  readonly class?: string;
  readonly field?: string;
  readonly key?: number;
  readonly at?: Position;
}

/** Where in a piece of host data a problem lies, such as `['Unit', 3, 'pos']`. */
export type DataPath = readonly (string | number)[];

/** One reason why a world cannot go on under a new program. */
export interface Conflict {
  readonly message: string;
  readonly at?: Position;
}

export type StorageCause =
  /** The store cannot be reached now, and may be later. */
  | 'unavailable'
  /** The disk or the quota is full. */
  | 'full'
  /** The store refused for another reason. */
  | 'failed'
  /** Another writer has the slot. */
  | 'conflict'
  /** The slot holds no save, or holds one where none was expected. */
  | 'missing'
  | 'exists'
  | 'damaged'
  /** A later Tercio wrote the save. */
  | 'newer'
  /** The log does not play as it did: a hash or a fingerprint differs. */
  | 'diverged'
  /** The save began on another map than the program names. */
  | 'map'
  /** Too much is waiting to be written. */
  | 'backlog'
  | 'closed';

export type Problem =
  /** The program is not well formed, or needs a plugin that is missing. */
  | { readonly code: 'program'; readonly at?: Position }
  /** Rows or arguments from the host do not fit the schema. Nothing was changed. */
  | { readonly code: 'data'; readonly path: DataPath }
  /** A tick stopped. The world is as it was before the tick. */
  | { readonly code: 'fault'; readonly fault: Fault }
  /** A query or a reference goes further than a zone holds rows. `fault` is there if only a run showed it. */
  | { readonly code: 'reach'; readonly at?: Position; readonly fault?: Fault }
  /** A snapshot is damaged, too new, or of another schema. */
  | { readonly code: 'snapshot' }
  /** A new program would lose or misread data. Nothing was changed. */
  | { readonly code: 'change'; readonly conflicts: readonly Conflict[] }
  /** A save could not be written or read. What was durable still is. */
  | { readonly code: 'storage'; readonly cause: StorageCause }
  /** A worker thread died or gave no answer. The world is as it was before the tick. */
  | { readonly code: 'thread' }
  /** A server or a bus cannot be reached or started. */
  | { readonly code: 'network' }
  /** The arena cannot grow. */
  | { readonly code: 'memory' }
  /** A call came at the wrong time or with a wrong option. */
  | { readonly code: 'usage' };

/** Every error that Tercio raises on purpose. The message holds no position: `problem` does. */
export class TercioError extends Error {
  override readonly name = 'TercioError';
  readonly problem: Problem;

  constructor(message: string, problem: Problem) {
    super(message);
    this.problem = problem;
  }
}

export function misuse(message: string): never {
  throw new TercioError(message, { code: 'usage' });
}
