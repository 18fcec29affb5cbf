import type { ChangeNote } from '../change/migrate.js';
import type { Fault } from '../errors.js';
import type { Executor } from '../ports/executor.js';
import type { WorldPlugin } from '../ports/function-plugin.js';
import type { Command, Simulation } from '../ports/simulation.js';
import type { GameTypes, Program } from '../program/program.js';
import type { Allocate } from '../snapshot/capture.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Journal, Setup } from './journal.js';
import type { Origins } from './origins.js';
import type { Tick } from './tick.js';

/** `stop` throws and leaves the world as it was. `keep` keeps the old value, or a spawn's default, and reports it. */
export type FaultPolicy = 'stop' | 'keep';

export interface WorldOptions {
  /** A whole number from 0 to 2^53 - 1. The default is 0. */
  readonly seed?: number;
  /** The default is the reference executor. */
  readonly executor?: Executor;
  /** The plugins that give the program's functions, and its sums with `within`. */
  readonly functions?: readonly WorldPlugin[];
  /** The default is `stop`. */
  readonly onFault?: FaultPolicy;
}

export type ClassName<Types extends GameTypes> = keyof Types['classes'] & string;
export type Row<Types extends GameTypes, Name extends ClassName<Types>> = {
  readonly key: number;
} & Types['classes'][Name];

/** Rows to load, as a JSON start gives them: a list for a class, one object for a global. Any field may be left out. */
export type WorldData<Types extends GameTypes = GameTypes> =
  string extends ClassName<Types>
    ? Readonly<Record<string, unknown>>
    : { readonly [Name in ClassName<Types>]?: readonly Partial<Row<Types, Name>>[] } & {
        readonly [Name in keyof Types['globals']]?: Partial<Types['globals'][Name]>;
      };

export type GameEvent<Types extends GameTypes = GameTypes> = {
  [Name in keyof Types['events'] & string]: { readonly name: Name; readonly args: Types['events'][Name] };
}[keyof Types['events'] & string];

/** A command that was undone, for the host to tell its sender. */
export interface Refusal {
  readonly command: Command;
  readonly cause: 'unknown' | 'argument' | 'require' | 'fault';
  readonly reason: string;
}

export interface TickResult<Types extends GameTypes = GameTypes> {
  /** The number of the tick that ran; the first is 0. */
  readonly tick: number;
  /** In source order. */
  readonly events: readonly GameEvent<Types>[];
  readonly refusals: readonly Refusal[];
  /** Empty unless the fault policy is `keep`. */
  readonly faults: readonly Fault[];
  /** Where each spawn and event came from. Present only if `step` or `begin` was asked for them. */
  readonly origins?: Origins;
}

export interface World<Types extends GameTypes = GameTypes> extends Simulation<Snapshot, Command, TickResult<Types>> {
  readonly program: Program<Types>;
  /** Two worlds with one fingerprint, state and seed have one future. */
  readonly fingerprint: string;
  readonly setup: Setup;
  readonly onFault: FaultPolicy;
  /** The fingerprint that this world would have under that policy. */
  fingerprintUnder(policy: FaultPolicy): string;
  /** Changes the policy, and so the fingerprint, as a client does to take a session's. */
  setFaultPolicy(policy: FaultPolicy): void;
  /**
   * Adds rows, all or none. The first call then runs the `start` blocks; a world that was never loaded runs them at its
   * first step. Returns the faults that the `keep` policy let pass.
   */
  load(data?: WorldData<Types>): readonly Fault[];
  /**
   * Changes fields that the host owns, all or none, in rows that are there. Each row gives its key. Like a command it is
   * an input, so a save's log replays it.
   */
  write(data: WorldData<Types>): void;
  /** Queues a command for the next tick, and returns it as a refusal would name it. */
  send<Name extends keyof Types['commands'] & string>(
    sender: number,
    name: Name,
    args: Types['commands'][Name],
  ): Command;
  /** Runs one tick, with the queued commands and then these. If it throws, the world and its queue are unchanged. */
  step(commands?: readonly Command[], options?: { readonly origins?: boolean }): TickResult<Types>;
  /** Opens a tick whose phases the caller runs one by one. */
  begin(options?: { readonly origins?: boolean }): Tick<Types>;
  /** Every row of a class, in key order. */
  rows<Name extends ClassName<Types>>(name: Name): Row<Types, Name>[];
  row<Name extends ClassName<Types>>(name: Name, key: number): Row<Types, Name> | undefined;
  global<Name extends keyof Types['globals'] & string>(name: Name): Types['globals'][Name];
  count(name: ClassName<Types>): number;
  /**
   * The whole state, in the shape that `load` and `put` take. Unlike `rows`, it has the hidden fields of behaviors.
   * `fromKey` leaves out the rows with lesser keys, but no global.
   */
  dump(options?: { readonly fromKey?: number }): WorldData<Types>;
  /**
   * Inserts or replaces rows at the keys that they give. They may refer to absent rows. Queries see a read-only row and
   * effects reach it, but it runs no script or rule: it is a copy of a row simulated elsewhere.
   */
  put(data: WorldData<Types>, options?: { readonly readOnly?: boolean }): void;
  /** Makes rows absent. Unlike removal, this runs no `on remove` and leaves references to them as they are. */
  drop(keys: readonly number[]): void;
  /** A copy of the state. With `allocate` it reuses memory, which is several times quicker than taking new. */
  snapshot(allocate?: Allocate): Snapshot;
  /** Like `snapshot`, with a shorter pause: strings and sets are gathered as the generator is run, while the world goes on. */
  freeze(allocate: Allocate): Generator<void, Snapshot>;
  /** A snapshot whose columns may be the world's own memory: good only until the world next changes. */
  peek(): Snapshot;
  /** Also empties the queue of commands. */
  restore(snapshot: Snapshot): void;
  /**
   * Goes on under another program, with the same rows, tick and queue. The world may step while the program compiles. If
   * data would be lost or misread and the program's `changes` do not allow it, this rejects and nothing changes.
   */
  changeProgram(program: Program): Promise<readonly ChangeNote[]>;
  /** A new, empty world of any program, with this one's executor, functions and fault policy. */
  sibling(program: Program): Promise<World>;
  /** Tells the journal of every input from now on. Returns a function that stops it. */
  journal(journal: Journal): () => void;
  /** Calls the listener after each load, write, tick, restore, put, drop and new program. Returns a function that stops it. */
  subscribe(listener: () => void): () => void;
  close(): void;
  readonly closed: boolean;
}
