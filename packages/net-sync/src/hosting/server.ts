import type { Reception } from './reception.js';

/** A server that has been held up for longer than this lets the rest of the time go. */
export const MAX_SERVER_CATCH_UP_MS = 250;

/** Ticks run by the server's own clock, whatever any client does, for as long as a player has a seat. */
export interface Server<Report> {
  /** How many ticks are final. */
  readonly tick: number;
  /** Who has a seat, connected or not. */
  readonly players: readonly number[];
  /** Reads the network, runs the ticks that are due, writes, and returns what happened. Call it at least every tick. */
  update(): Report[];
  /** Takes a player's seat away, and tells them why. */
  expel(player: number, message?: string): void;
  /** Tells every client that the game is over. It closes neither the transport nor a world. */
  close(): void;
}

export const seatedPlayers = ({ seats }: Reception): number[] =>
  seats.map(({ player }) => player).filter((player) => player > 0);
