// The plain data that the worker tells the page.
import type { ChangeNote, DataRecord, Fault, GameEvent, Position, Program, Snapshot } from '@tercio/core';
import { located } from '../composition/values.js';

/** A game's text, by paths such as `game.sgl`, `interface.xml` and `scenarios/ford.xml`. */
export type Files = Readonly<Record<string, string>>;

export interface NewGame {
  /** One of `Game.scenarios`. Without it the game begins from its own start file. */
  readonly scenario?: string;
  /** Random unless given. */
  readonly seed?: number;
  /** Fields of globals, set before the `start` blocks run: `{ Battle: { units: 5000 } }`. */
  readonly start?: Readonly<Record<string, DataRecord>>;
}

/** What is being played. It is replaced whenever a battle begins or its files change. */
export interface Game {
  readonly files: Files;
  /** The files as they were opened, before any edit. */
  readonly original: Files;
  readonly program: Program;
  /** The names of the starts in `scenarios/`, sorted. */
  readonly scenarios: readonly string[];
  /** How this battle began. */
  readonly options: NewGame;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly at?: Position;
  readonly length?: number;
  readonly fix?: string;
}

/** A message, after its place if it has one. */
export const placed = ({ at, message }: Pick<Problem, 'at' | 'message'>): string =>
  at ? located(at, message) : message;

/** Unless `ok`, nothing has changed, and `problems` has an error. */
export interface Outcome {
  readonly ok: boolean;
  readonly problems: readonly Problem[];
  /** How the rows were fitted to a new schema. */
  readonly notes: readonly ChangeNote[];
}

/** A match against another page, or on a server. */
export interface Match {
  readonly kind: 'link' | 'hosted';
  /** `waiting` is for the other player or the server. `interrupted` may mend by itself, and `ended` will not. */
  readonly phase: 'waiting' | 'playing' | 'interrupted' | 'ended';
  /** A sentence for the player. It is empty while playing. */
  readonly message: string;
  /** What to send the other player. */
  readonly link?: string;
  /** The names of a hosted match's players, by number. They are users' text. */
  readonly names?: Readonly<Record<number, string>>;
  readonly canResign?: boolean;
  /** The address of a hosted match's lobby. */
  readonly lobby?: string;
}

export interface SaveInfo {
  readonly id: string;
  readonly name: string;
  readonly isAutosave: boolean;
  readonly savedAtMs: number;
  readonly tick: number;
  readonly scenario?: string;
  /** Why it cannot be loaded, if that is known. */
  readonly flaw?: string;
}

export interface State {
  /** Absent until a game has loaded. */
  readonly game?: Game;
  /** The local player's number. It is 0 until a match has begun. */
  readonly player: number;
  readonly paused: boolean;
  /** Game time for each unit of real time. */
  readonly speed: number;
  /** From the game's `Victory` event. Going back to before that clears it. */
  readonly winner?: number;
  /** While there is one, pausing, speed, edits, history and saving are refused. */
  readonly match?: Match;
  readonly canInvite: boolean;
  /** Present for a loaded replay, until the player takes over. It pauses at its end, as `matched` or `differs`. */
  readonly replay?: {
    readonly endTick: number;
    readonly hash: string;
    readonly status: 'playing' | 'matched' | 'differs';
  };
  /** Newest first. */
  readonly saves: readonly SaveInfo[];
}

export interface NetStats {
  readonly pingMs: number;
  readonly rollbacks: number;
  /** How many ticks the last rollback ran again. */
  readonly rollbackDepth: number;
  /** How far the picture is ahead of what is confirmed. */
  readonly predictedTicks: number;
}

export interface Frame {
  /** What the view shows. Its memory goes back to the worker with the next frame. */
  readonly snapshot: Snapshot;
  /**
   * How it follows the frame before. After `tick`, draw between the two. `jump` is to another moment. `program` and `game`
   * bring another `game` and may bring another view; keys name the same rows after `program`, and not after `game`.
   */
  readonly change: 'tick' | 'jump' | 'program' | 'game';
  readonly game: Game;
  /** Since the frame before, each once however often a rollback ran it. Only the latest 2,048 of each name are kept. */
  readonly events: readonly GameEvent[];
  /** The local player's commands that were refused. */
  readonly refusals: readonly { readonly name: string; readonly reason: string }[];
  /** The first few values that could not be stored. The game keeps the old ones and goes on. */
  readonly faults: readonly Fault[];
  /** How long a tick takes, smoothed. */
  readonly tickMs: number;
  /** How long the next frame should take to come: the time over which to move from the last positions to these. */
  readonly periodMs: number;
  /** The ticks that `seek` can reach, and those at which edits were applied. Absent in a match. */
  readonly history?: { readonly first: number; readonly last: number; readonly edits: readonly number[] };
  readonly net?: NetStats;
  /** Lasting names for the rows whose keys a rollback has shifted. */
  readonly ids?: ReadonlyMap<number, number>;
}

export type Push =
  | { readonly kind: 'state'; readonly changes: Partial<State> }
  | { readonly kind: 'frame'; readonly frame: Omit<Frame, 'game'> }
  | { readonly kind: 'notice'; readonly message: string };

export const FIRST_STATE: State = { player: 0, paused: false, speed: 1, canInvite: false, saves: [] };

export const SPEEDS = { least: 1 / 8, most: 16 } as const;
