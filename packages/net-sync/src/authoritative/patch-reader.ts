import type { Program } from '@tercio/core';
import type { Command } from '@tercio/core/network';
import type { ClientEvent } from '../events.js';
import type { Entry } from '../game/game.js';
import { NET_LIMITS } from '../limits.js';
import type { Delivery } from '../link/link.js';
import { Violation } from '../wire/bytes.js';
import type { LayeredSight } from './layers.js';
import { decodePatch, decodeSettings, type Note, type Patch } from './patch.js';
import { layOut, type ClassLayout } from './sight.js';

/** A client's end of a `Feed`: the server's settings, and then its patches. */
export class PatchReader {
  layouts: readonly ClassLayout[] = [];
  /** Absent until this link's first message. */
  patchTicks: number | undefined;
  private readonly program: Program;
  /** The sights of this link that the server may still make a delta from. */
  private bases: LayeredSight[] = [];

  constructor(program: Program) {
    this.program = program;
  }

  get hasPatch(): boolean {
    return this.bases.length > 0;
  }

  /** Call it for each new link. */
  reset(): void {
    this.patchTicks = undefined;
    this.bases = [];
  }

  /** Gives nothing for the settings, or for a patch that a later one has overtaken. */
  read({ channel, bytes }: Delivery): (Patch & { readonly isFirst: boolean }) | undefined {
    if (this.patchTicks === undefined) return channel === 'main' ? void this.settle(bytes) : undefined;
    const [patch, isFirst] = [decodePatch(bytes, this.layouts, this.bases), !this.hasPatch];
    if (!patch) return undefined;
    this.bases = [...this.bases.filter(({ tick }) => tick >= patch.baseTick), patch.sight];
    if (this.bases.length > 2 * NET_LIMITS.patchesInFlight) throw new Violation('The server heeds no acknowledgement.');
    return Object.assign(patch, { isFirst });
  }

  private settle(bytes: Uint8Array): void {
    const { patchTicks, float32 } = decodeSettings(bytes);
    try {
      this.layouts = layOut(this.program, float32);
    } catch {
      throw new Violation('The server rounds a field that the game does not have.');
    }
    this.patchTicks = patchTicks;
  }
}

/** What a patch says of the player's own commands. `placed` are those that it is the first to show as run. */
export function reportsOf(
  notes: readonly Note[],
  placed: readonly Entry[],
  player: number,
  commandOf: (entry: Entry) => Command,
): ClientEvent[] {
  const refusals = notes.flatMap((note): ClientEvent[] => {
    if (note.kind !== 'refusal') return [];
    const entry = placed.find(({ serial }) => serial === note.serial);
    const command = entry ? commandOf(entry) : { sender: player, name: 'Join', args: {} };
    return entry || note.serial === 0 ? [{ kind: 'refused', command, cause: note.cause, reason: note.reason }] : [];
  });
  return [...refusals, ...placed.map((entry) => ({ kind: 'acknowledged', command: commandOf(entry) }) as const)];
}
