import type { Setup } from '../world/journal.js';
import type { LoggedInput, Memo } from './inputs.js';

// What the records of a slot hold. A position counts the inputs that the world has taken since it was first saved.

/** How far a world had come. */
export interface Mark {
  readonly position: number;
  readonly tick: number;
  readonly fingerprint: string;
}

/** Where the log ends. Every write replaces it, so that a log which has lost its end is noticed. */
export interface Summary extends Mark {
  /** Where the log ended before this write. All up to there was once whole, and may have been acknowledged. */
  readonly before: number;
  readonly savedAtMs: number;
  /** Differs after every write. */
  readonly stamp: string;
}

/** Written after its pages, and only once the log has reached it. */
export interface CheckpointHead {
  readonly position: number;
  readonly tick: number;
  readonly hash: string;
  readonly pages: number;
  readonly snapshotVersion: number;
  /** Whether the slot keeps its first checkpoint and its whole log. */
  readonly record: boolean;
  readonly setup: Setup;
  readonly memo?: Memo;
}

export interface LogRecord {
  /** Of the first input. */
  readonly position: number;
  readonly inputs: readonly LoggedInput[];
}
