import type { Command } from '../ports/simulation.js';
import type { Program } from '../program/program.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { FaultPolicy, Refusal } from './api.js';
import type { Outcome } from './settlement.js';
import type { PartialEffect } from './tick.js';

/** All but the state that decides a world's future. It is plain data. */
export interface Setup {
  readonly program: Program;
  readonly onFault: FaultPolicy;
  /** The function plugins that the world was given. */
  readonly functions: readonly { readonly name: string; readonly version: number }[];
  readonly fingerprint: string;
}

export interface TickInput {
  readonly kind: 'tick';
  readonly commands: readonly Command[];
  readonly refusals: readonly Refusal[];
  /** What a tick that was run phase by phase took from other worlds. */
  readonly partials: readonly PartialEffect[];
  readonly others: readonly Outcome[];
}

/** One thing that changed a world. Its first state and its inputs give every later state. */
export type WorldInput =
  | TickInput
  | { readonly kind: 'load' | 'write'; readonly data: unknown }
  | { readonly kind: 'put'; readonly data: unknown; readonly readOnly: boolean }
  | { readonly kind: 'drop'; readonly keys: readonly number[] }
  | { readonly kind: 'restore'; readonly snapshot: Snapshot }
  | { readonly kind: 'program'; readonly setup: Setup };

/** Hears of everything that changes a world. */
export interface Journal {
  /** Called before an input. If it throws, the input is refused and the world is unchanged. */
  admit(): void;
  /** Called after an input that succeeded, and before subscribers. It must not throw, and must copy what it keeps. */
  record(input: WorldInput): void;
}
