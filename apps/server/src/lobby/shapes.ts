// What the lobby's routes answer. The pages share these types.
import type { GameSummary, Outcomes } from '../monitoring/shapes.js';

/** A scenario that players may ask for. `scenario` is how a match records it. */
export interface Offer {
  readonly name: string;
  readonly scenario: string | null;
  readonly title: string;
  readonly about: string;
}

export interface Skill {
  readonly mu: number;
  readonly sigma: number;
  /** What players are shown. */
  readonly points: number;
}

export type Standing = Skill & Outcomes;

export type QueueStatus =
  | { readonly state: 'idle' | 'starting' }
  | {
      readonly state: 'waiting';
      readonly waitedMs: number;
      /** Players in the queue, with this one. */
      readonly waiting: number;
      /** How far the search reaches now: in mu, and in milliseconds of round trip. */
      readonly skill: number;
      readonly latencyMs: number;
      readonly keepsPreferences: boolean;
      readonly scenarios: readonly string[];
      readonly insists: boolean;
    }
  | { readonly state: 'playing'; readonly id: string; readonly page: string };

/** Anyone may ask. `you` is null for a stranger. */
export interface LobbyView {
  readonly title: string;
  readonly you: null | {
    readonly account: { readonly name: string; readonly role: string };
    readonly standing: Standing;
    readonly streams: readonly string[];
    readonly teams: number;
    readonly teamSize: number;
    readonly tickrate: number;
    readonly offers: readonly Offer[];
    /** The page of the persistent world, if there is one. */
    readonly world: string | null;
  };
}

export interface PastGame extends GameSummary {
  readonly outcome: 'win' | 'loss' | 'draw' | 'void' | 'playing';
  /** The asker's own number. */
  readonly player: number;
  /** Null unless the game was rated. */
  readonly change: { readonly before: Skill; readonly after: Skill } | null;
}

export type Leader = Standing & { readonly name: string };
