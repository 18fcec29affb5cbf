import type { GameTypes } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { Desync } from '../events.js';
import { desyncReport } from '../game/difference.js';
import type { Entry, Saved } from '../game/game.js';
import { gameOf, type Playable } from '../game/playable.js';
import { NET_LIMITS } from '../limits.js';
import { whole } from '../options.js';
import { decodeOrder, encodeOrder } from '../wire/commands.js';

export interface SyncTest {
  /** Runs a tick, rolls back, and runs the undone ticks again. Returns the first that came out differently. */
  step(commands?: readonly Command[]): Desync | undefined;
}

/** Finds, with no network, state that a snapshot misses and results that depend on more than state and commands. */
export function syncTest<Types extends GameTypes>(
  playable: Playable<Types, unknown>,
  { depthTicks = 8 }: { readonly depthTicks?: number } = {},
): SyncTest {
  whole('depthTicks', depthTicks, 1, NET_LIMITS.predictionTicks);
  const game = gameOf(playable);
  const frames: { entries: readonly Entry[]; after: Saved }[] = [];
  let base = game.save();
  return {
    step(commands = []) {
      const entries = commands.map(({ sender, name, args }) => {
        const bytes = encodeOrder({ name, args });
        return { sender, serial: 0, order: decodeOrder(bytes), bytes };
      });
      game.step(entries.sort((a, b) => a.sender - b.sender));
      frames.push({ entries, after: game.save() });
      if (frames.length > depthTicks) game.confirm((base = frames.shift()!.after));
      game.restore(base);
      let desync: Desync | undefined;
      for (const frame of frames) {
        game.step(frame.entries);
        const again = game.save();
        if (!desync && again.hash() !== frame.after.hash())
          desync = desyncReport(0, again.tick - 1, 'when it is run again', game.differ(frame.after, again));
        frame.after = again;
      }
      return desync;
    },
  };
}
