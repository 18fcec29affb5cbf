import type { DataRecord, Fault, GameEvent, GameTypes, Refusal, TickResult } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { SeatEvent } from './hosting/reception.js';
import type { CloseReason, Closure } from './wire/packet.js';

/** One of the game's own events. A `predicted` one is later `confirmed` or `cancelled`, under the same `id`. */
export interface MarkedEvent<Event = unknown> {
  readonly kind: 'event';
  readonly status: 'predicted' | 'confirmed' | 'cancelled';
  /** True the one time that this event is first reported, whatever its status: the time to play its sound. */
  readonly first: boolean;
  readonly id: number;
  readonly tick: number;
  readonly event: Event;
  /** For each argument that refers to rows, their ids. The keys in `event` are those of the run that emitted it. */
  readonly rows: DataRecord;
}

/** The first place where two states differ. `field` is absent when the row, or a counter of the world, is what differs. */
export interface Difference {
  readonly class?: string;
  readonly key?: number;
  readonly field?: string;
  readonly ours: string;
  readonly theirs: string;
}

export interface Desync {
  readonly kind: 'desync';
  /** The other side. 0 in a sync test. */
  readonly player: number;
  /** The first tick after which the hashes differed. */
  readonly tick: number;
  /** Absent if the other state could not be had. */
  readonly difference?: Difference;
  readonly message: string;
}

/** What every rollback session reports. */
export type TimelineEvent<Event = unknown> =
  | MarkedEvent<Event>
  /** A confirmed tick's commands, if it had any, with final keys. An offline run of them gives the same state. */
  | { readonly kind: 'commands'; readonly tick: number; readonly commands: readonly Command[] }
  /** The local player's command was refused for good. `busy`: too many were waiting. `unseated`: its seat is gone. `foreign`: it would `set` a row that another owns. */
  | {
      readonly kind: 'refused';
      readonly command: Command;
      readonly cause: Refusal['cause'] | 'busy' | 'unseated' | 'foreign';
      readonly reason: string;
    }
  /** A confirmed fault that the `keep` policy let pass. */
  | { readonly kind: 'fault'; readonly fault: Fault }
  /** The world now holds the session's state. A client reports it again after each rejoin. */
  | { readonly kind: 'started'; readonly player: number; readonly tick: number }
  /** The session is over, and does nothing more. */
  | { readonly kind: 'ended'; readonly reason: CloseReason; readonly message: string };

export type PeerEvent<Event = unknown> =
  | TimelineEvent<Event>
  | Desync
  /** Nothing has come from that player for a while, or something has again. */
  | { readonly kind: 'interrupted' | 'resumed'; readonly player: number }
  /** The others go on without that player, whose `Leave` runs in this tick. */
  | ({ readonly kind: 'left'; readonly player: number; readonly tick: number } & Closure);

export type ClientEvent<Event = unknown> =
  | TimelineEvent<Event>
  /** An authoritative server has run this command of yours, or refused it. If the server has a saver, that is durable. */
  | { readonly kind: 'acknowledged'; readonly command: Command }
  /** The link to the server is lost, and the client is dialling again. */
  | ({ readonly kind: 'dropped' } & Closure);

/** What a sequencer reports. */
export type ServerEvent =
  | SeatEvent
  /** Most players had another state of this tick than that one, who is being given theirs. */
  | { readonly kind: 'outvoted'; readonly player: number; readonly tick: number }
  /** The players' states of this tick differed, and none had most votes. Joiners replay from the last agreed one. */
  | { readonly kind: 'disputed'; readonly tick: number };

/** What an authoritative server reports. */
export type AuthorityEvent<Types extends GameTypes = GameTypes> =
  | SeatEvent
  /** A tick in which anything happened. An offline run of the commands gives the same state. */
  | ({ readonly kind: 'tick'; readonly commands: readonly Command[] } & Omit<TickResult<Types>, 'origins'>)
  /** `compensate` threw, so the command was refused. */
  | { readonly kind: 'uncompensated'; readonly command: Command; readonly error: unknown }
  /** `showEvent` threw, so that viewer was not told. */
  | { readonly kind: 'unshown'; readonly event: GameEvent<Types>; readonly viewer: number; readonly error: unknown }
  /** A fault stopped the game, under the `stop` policy. */
  | { readonly kind: 'ended'; readonly reason: 'fault'; readonly message: string };
