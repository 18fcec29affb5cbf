import type { DataRecord, Fault, FaultPolicy, Refusal } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { Difference } from '../events.js';
import type { Fingerprints } from '../hosting/handshake.js';
import type { RowId } from '../rows/row-ids.js';
import type { Order } from '../wire/commands.js';

/** A command in a session: stamped with its sender, and with rows still named as they travelled. */
export interface Entry {
  readonly sender: number;
  /** Counts a player's commands where a command's tick is not known in advance. Otherwise 0. */
  readonly serial: number;
  readonly order: Order;
  readonly bytes: Uint8Array;
}

/** A local player's command, as it should travel. */
export interface Outgoing {
  readonly order: Order;
  /** Whether it names a row whose spawn is only predicted. */
  readonly namesUnconfirmed: boolean;
}

/** A copy of the state at a tick's edge. */
export interface Saved<State = unknown> {
  readonly tick: number;
  readonly state: State;
  hash(): string;
}

/** An event, with what tells it from others when its tick is run again. */
export interface Happening {
  readonly event: unknown;
  readonly rows: DataRecord;
  readonly name: string | number;
  /** The same for the same cause in another tick. */
  readonly timelessName: string | number;
}

export interface Stepped {
  readonly commands: readonly Command[];
  readonly happenings: readonly Happening[];
  readonly refusals: readonly Refusal[];
  readonly faults: readonly Fault[];
}

/** A world, or a simulation from elsewhere, as the sessions use it. */
export interface Game<State = unknown> {
  readonly tick: number;
  readonly tickrate: number;
  readonly fingerprints: Fingerprints;
  readonly onFault: FaultPolicy;
  /** Whether `encode`, `adopt` and `compare` work. */
  readonly travels: boolean;
  takePolicy(policy: FaultPolicy): void;
  outgoing(order: Order): Outgoing;
  step(entries: readonly Entry[]): Stepped;
  save(): Saved<State>;
  restore(saved: Saved<State>): void;
  /** No tick before this state will be run again. */
  confirm(saved: Saved<State>): void;
  /** Equal states give equal bytes. */
  encode(saved: Saved<State>): Uint8Array;
  /** Goes on from another machine's state of this tick, or throws a `Violation`. */
  adopt(bytes: Uint8Array, tick: number): void;
  /** Throws a `Violation` if the bytes are no state. */
  compare(ours: Saved<State>, theirs: Uint8Array): Difference | undefined;
  differ(ours: Saved<State>, theirs: Saved<State>): Difference | undefined;
  idOf(key: number): RowId;
  keyOf(id: RowId): number | undefined;
}
