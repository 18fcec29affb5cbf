import type { GameEvent, StorageCause } from '@tercio/core';
import type { Store } from '@tercio/core/storage';
import type { AuthorityOptions } from '../composition/room.js';
import type { Scenario } from '../game.js';
import type { Limits } from '../limits.js';
import type { MatchPlayer, MatchResult } from '../rooms/match-records.js';

export interface RoomSettings extends Pick<
  AuthorityOptions,
  'patchTicks' | 'bytesPerSecond' | 'float32' | 'ownerField'
> {
  /** The most threads that each room's planner may use. The default is 1. */
  readonly threads?: number;
}

/** A room is one match, or the persistent world. This is all that it is told. */
export interface RoomPlan {
  /** Also the name of its save. */
  readonly id: string;
  readonly scenario: Scenario;
  readonly settings: RoomSettings;
  readonly limits: Limits;
  readonly storeName: string;
  /** Absent for the world. */
  readonly players?: readonly Pick<MatchPlayer, 'player' | 'team' | 'forfeited'>[];
  /** For `openProbe`. */
  readonly probe: unknown;
}

/** What a room has done since its last beat. Beats come a few times a second, even while it waits. */
export interface Beat {
  readonly tick: number;
  /** For each tick: the time to run it and to encode the patches that follow it. */
  readonly tickMs: readonly number[];
  /** For each tick: the time that the world alone took. */
  readonly stepMs: readonly number[];
  /** How many patches it has sent so far. */
  readonly patches: number;
  readonly events: readonly { readonly tick: number; readonly event: GameEvent }[];
  readonly commands: number;
  readonly faults: number;
  readonly rows: number;
  /** The rows of each class. */
  readonly counts: Readonly<Record<string, number>>;
  readonly memoryBytes: number;
  /** The processor time that its process has used so far. */
  readonly cpuMs: number;
  /** What the probe gave. */
  readonly samples: unknown;
}

export type StoreMethod = Exclude<keyof Store, 'name' | 'close'>;

export type ToRoom =
  | { readonly kind: 'open'; readonly plan: RoomPlan }
  /** Player 0 is a spectator. */
  | { readonly kind: 'connected'; readonly connection: number; readonly player: number }
  | { readonly kind: 'packets'; readonly batch: Uint8Array }
  | { readonly kind: 'turn-away'; readonly connection: number; readonly message: string }
  | { readonly kind: 'resign'; readonly player: number }
  | { readonly kind: 'stored'; readonly call: number; readonly result: unknown }
  | { readonly kind: 'unstored'; readonly call: number; readonly cause: StorageCause; readonly message: string }
  /** With a `farewell` the clients are told that the game is over. Otherwise they dial again. */
  | { readonly kind: 'stop'; readonly farewell?: string };

export type FromRoom =
  | { readonly kind: 'ready' | 'started' | 'stopped' }
  | { readonly kind: 'packets'; readonly batch: Uint8Array }
  | { readonly kind: 'store'; readonly call: number; readonly method: StoreMethod; readonly args: readonly unknown[] }
  | { readonly kind: 'beat'; readonly beat: Beat }
  | {
      readonly kind: 'log';
      readonly level: 'debug' | 'info' | 'warn';
      readonly message: string;
      readonly facts: object;
    }
  | { readonly kind: 'forfeit'; readonly player: number }
  | { readonly kind: 'result'; readonly result: MatchResult }
  | { readonly kind: 'failed'; readonly message: string; readonly cause?: StorageCause };
