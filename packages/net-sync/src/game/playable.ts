import type { DataRecord, GameEvent, GameTypes, World } from '@tercio/core';
import { misuse } from '../options.js';
import { AdaptedGame, type ForeignGame } from './foreign-game.js';
import type { Game } from './game.js';
import { WorldGame } from './world-game.js';

/** What a session runs. From then on only the session may change it. */
export type Playable<Types extends GameTypes = GameTypes, Event = GameEvent<Types>> =
  World<Types> | ForeignGame<unknown, unknown, Event>;

export type CommandName<Types extends GameTypes> = keyof Types['commands'] & string;
export type CommandArguments<Types extends GameTypes, Name extends CommandName<Types>> = Types['commands'][Name] &
  DataRecord;

export function gameOf<Types extends GameTypes>(playable: Playable<Types, unknown>): Game {
  if (playable instanceof Promise) misuse('Expected a world, but got a promise. Await createWorld.');
  if (playable && 'simulation' in playable) return new AdaptedGame(playable);
  if (playable && 'program' in playable) return new WorldGame(playable as unknown as World);
  return misuse('Expected a world, or { simulation, fingerprint, tickrate } for a simulation from elsewhere.');
}

export function expectTravels(game: Game, what: string): void {
  if (!game.travels) misuse(`${what} needs states that can travel: give the simulation encode and decode.`);
}
