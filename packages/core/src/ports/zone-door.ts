import type { Snapshot } from '../snapshot/snapshot.js';
import type { Refusal, TickResult } from '../world/api.js';
import type { Command } from './simulation.js';

/** A refused command, by its player's count. `Join` has the serial 0. */
export interface PlayerRefusal extends Pick<Refusal, 'cause' | 'reason'> {
  readonly tick: number;
  readonly serial: number;
}

/** What every zone knows of a player. */
export interface PlayerRecord {
  /** The one client whose commands count. */
  readonly run: string;
  /** Of the last command that has run. */
  readonly serial: number;
  /** The latest few, oldest first. */
  readonly refusals: readonly PlayerRefusal[];
}

/**
 * One zone of a world, as its players' gateway sees it. What is given to it joins the one order of commands that all zones
 * share. A promise resolves once that is durable and this zone has run it, and may still come true after it rejects.
 */
export interface ZoneDoor {
  readonly zone: number;
  /** The zone's rows, with copies of those near it. Call it only within `onTick`. */
  snapshot(): Snapshot;
  /** Hears each tick of the whole world. It has origins once the world has had a player. */
  onTick(listener: (tick: TickResult) => void): () => void;
  /** Within `onTick` it agrees with `snapshot`. At other times it may be a tick ahead. */
  recordOf(player: number): PlayerRecord | undefined;
  /** The serial of one of a tick's commands, or 0 if no client gave it. */
  serialOf(command: Command): number;
  /** The zone that has most of the player's rows: this one, if none has more. */
  homeOf(player: number): number;
  /** Resolves when this zone knows all that any zone knew at the call. */
  catchUp(): Promise<void>;
  /** Makes this run the player's, unless another claim comes first. The first claim of all gives `Join`. */
  claim(player: number, run: string, joinArgs: Command['args']): Promise<void>;
  /** The command runs only if it is the next of its sender's run, so any zone may be given it any number of times. */
  submit(command: Command, run: string, serial: number): Promise<void>;
}
