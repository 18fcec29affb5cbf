import type { Command, Program, TickResult } from '@tercio/core';
import type { PlayerRecord, PlayerRefusal } from '@tercio/core/network';
import { ZONE_LIMITS } from '../limits.js';

/** A refusal is kept for as long as its player may be between two zones. */
const REFUSAL_SECONDS = 30;
/** As many commands as a client may have waiting. */
const REFUSALS_PER_PLAYER = 256;

/** What a gateway adds to a submission. */
export type Play =
  /** It does nothing but come round. */
  | { readonly kind: 'probe' }
  /** It holds only if `from` is still the player's run, so a claim that was long on its way displaces nobody. */
  | { readonly kind: 'claim'; readonly run: string; readonly from?: string }
  /** One that is `oversized` has lost its arguments, and is counted and refused. */
  | { readonly kind: 'command' | 'oversized'; readonly run: string; readonly serial: number };

interface Played extends Command {
  readonly play?: Play;
}

export type SavedPlayer = readonly [player: number, run: string, serial: number];

interface Entry extends PlayerRecord {
  run: string;
  serial: number;
  readonly refusals: PlayerRefusal[];
}

export const serialOf = ({ play }: Played): number => (play && 'serial' in play ? play.serial : 0);

/**
 * Each player's client, and how many of its commands have run. It follows from the ticks' orders alone, so every zone has
 * the same, and a client may go on at any of them.
 */
export class Roll {
  private readonly entries = new Map<number, Entry>();
  private readonly hasJoin: boolean;
  private readonly refusalTicks: number;
  /** The players who have refusals. */
  private readonly refused = new Set<Entry>();

  constructor({ commands, tickrate }: Program, saved: readonly SavedPlayer[] = []) {
    this.hasJoin = commands.some(({ name }) => name === 'Join');
    this.refusalTicks = REFUSAL_SECONDS * tickrate;
    for (const [player, run, serial] of saved) this.entries.set(player, { run, serial, refusals: [] });
  }

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  get saved(): SavedPlayer[] {
    return Array.from(this.entries, ([player, { run, serial }]) => [player, run, serial]);
  }

  get(player: number): PlayerRecord | undefined {
    return this.entries.get(player);
  }

  /** Takes in one of a tick's submissions, and says whether the game should run it. */
  admits({ sender, play }: Played, tick: number): boolean {
    if (!play) return true;
    const entry = this.entries.get(sender);
    if (play.kind === 'probe') return false;
    if (play.kind === 'claim') {
      if (entry?.run !== play.from) return false;
      if (entry) entry.run = play.run;
      else this.entries.set(sender, { run: play.run, serial: 0, refusals: [] });
      return !entry && this.hasJoin;
    }
    if (entry?.run !== play.run || play.serial !== entry.serial + 1) return false;
    entry.serial++;
    if (play.kind === 'command') return true;
    const reason = `A cluster takes commands of up to ${ZONE_LIMITS.commandBytes} bytes as JSON. Send it in parts.`;
    this.refuse(entry, { tick, serial: play.serial, cause: 'argument', reason });
    return false;
  }

  note({ tick, refusals }: TickResult): void {
    for (const { command, cause, reason } of refusals)
      if ((command as Played).play)
        this.refuse(this.entries.get(command.sender)!, { tick, serial: serialOf(command), cause, reason });
    for (const entry of this.refused) {
      while (entry.refusals[0] && entry.refusals[0].tick < tick - this.refusalTicks) entry.refusals.shift();
      if (entry.refusals.length === 0) this.refused.delete(entry);
    }
  }

  private refuse(entry: Entry, refusal: PlayerRefusal): void {
    if (entry.refusals.push(refusal) > REFUSALS_PER_PLAYER) entry.refusals.shift();
    this.refused.add(entry);
  }
}
