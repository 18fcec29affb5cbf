import type { DataRecord, GameEvent, Snapshot, World } from '@tercio/core';
import type { Frame, Game, State } from '../client/state.js';

/** One battle, alone or in a match. */
export interface Play {
  readonly world: World;
  readonly game: Game;
  readonly state: Pick<State, 'player' | 'paused' | 'speed' | 'winner' | 'match' | 'replay'>;
  /** Does what is due, and returns how many milliseconds to wait until the next turn. */
  turn(): number | Promise<number>;
  send(name: string, args: DataRecord, ids: Frame['ids']): void;
  /** What to draw. The snapshot may be the world's own memory. */
  picture(): { readonly snapshot: Snapshot } & Pick<Frame, 'tickMs' | 'periodMs' | 'history' | 'net' | 'ids'>;
  /** A turn has failed. */
  stop(message: string): void;
  close(): void;
}

export function winnerIn(events: readonly GameEvent[]): number | undefined {
  const player = events.find(({ name }) => name === 'Victory')?.args.player;
  return typeof player === 'number' ? player : undefined;
}

/** Moves an average a fifth of the way to each new time. */
export const smoothed = (averageMs: number, latestMs: number): number =>
  averageMs === 0 ? latestMs : averageMs + (latestMs - averageMs) / 5;
