import type { Command, DataRecord, Snapshot, TickResult, World } from '@tercio/core';
import type { Invitation } from '../client/address.js';
import type { Controls } from '../client/api.js';
import type { Frame, Outcome, State } from '../client/state.js';
import type { PlannerOptions } from '../composition/simulation.js';

/** What the worker offers the client. */
export interface HostApi extends Controls {
  readonly workbench: object;
  openFolder(files: Readonly<Record<string, Blob>>): Promise<Outcome>;
  fetchGame(page: string): Promise<Outcome>;
  meet(invitation: Invitation, link: string): Promise<Outcome>;
  enter(room: string, page: string): Promise<Outcome>;
  send(name: string, args: DataRecord, ids: Frame['ids']): Promise<void>;
  autosave(): Promise<void>;
  /** The page has taken a frame, and gives back the memory of the one before. */
  taken(spent?: ArrayBuffer): void;
}

/** A world at a tick's edge, and the commands of the tick that follows. */
export interface Moment {
  readonly world: World;
  readonly commands: readonly Command[];
  /** Plays the world's next tick as the history has it. */
  advance(): Promise<unknown>;
}

/** What the workbench's worker side is given. */
export interface Hook {
  /** As the page sees it: `game` has the files and the program. */
  readonly state: State;
  /** The battle on show. Only read it, and do not keep it: a new game, a seek or new planner options replace it. */
  readonly world: World;
  /** The commands that the next tick would run. In a match there are none. */
  readonly commands: readonly Command[];
  /** The states that the history keeps, oldest first. */
  readonly snapshots: readonly Snapshot[];
  /** Runs the work in its turn among the page's calls. No tick runs until it has settled. */
  exclusive<Result>(work: () => Result | Promise<Result>): Promise<Result>;
  /**
   * A copy of the battle before that tick of its history, under the program of that time and the usual planner. The caller
   * closes it. Call it inside `exclusive`.
   */
  recall(tick: number): Promise<Moment>;
  /**
   * Goes on under a planner with these options over the usual ones, as `{ indices: [] }` or `{ profile }`. A later battle
   * keeps only `profile`, since it may be too large to play without indices. In a match it is refused. Call it inside
   * `exclusive`.
   */
  setPlanner(options: PlannerOptions): Promise<void>;
  /** Hears of each tick that is played outside a match, but not of those that a seek runs. */
  onTick(listener: (result: TickResult, tickMs: number) => void): void;
}
