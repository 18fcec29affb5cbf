import { encodeSnapshot, type GameTypes, type World } from '@tercio/core';
import type { GameDescription } from '../hosting/handshake.js';
import { NET_LIMITS } from '../limits.js';
import { misuse } from '../options.js';

/** A relay gives each link a block of this many keys for its spawns. Block 0 is the start's. */
export const KEYS_PER_BLOCK = 2 ** 28;
export const LAST_BLOCK = 2 ** 24 - 1;

/** All that a relay knows of a game. It is plain data, so the relay needs neither the scripts nor an executor. */
export interface OwnedGame extends GameDescription {
  readonly tick: number;
  /** An encoded snapshot: the scenery, the globals and the seed. */
  readonly start: Uint8Array;
}

/** Describes a game, in the state from which it is to start, for `ownedRelay`. Its rows become scenery. */
export function describeOwnedGame<Types extends GameTypes>(world: World<Types>): OwnedGame {
  if (!world?.program) misuse('describeOwnedGame takes a world. Await createWorld.');
  if (!world.peek().started) world.load();
  const state = world.snapshot();
  world.program.classes.forEach(({ name, global, scripts, rules, remove }, i) => {
    if (!global && state.tables[i]!.keys.length > 0 && (scripts.length + rules.length > 0 || remove))
      misuse(
        `The start has rows of ${name}, whose scripts or rules nobody would run. Spawn them in Join or a command.`,
      );
  });
  if (state.lastKey >= KEYS_PER_BLOCK)
    misuse(`The start's keys must be below ${KEYS_PER_BLOCK}, but reach ${state.lastKey}.`);
  const tables = state.tables.map((table) => ({ ...table, readOnly: new Uint8Array(table.keys.length).fill(1) }));
  const start = encodeSnapshot({ ...state, tables, lastKey: KEYS_PER_BLOCK - 1 });
  if (start.length > NET_LIMITS.snapshotBytes)
    misuse(`The game's state takes ${start.length} bytes; the limit is ${NET_LIMITS.snapshotBytes}.`);
  const { fingerprint, onFault, program, tick } = world;
  return { fingerprint, onFault, tickrate: program.tickrate, tick, start };
}
