import { sha256 } from '@noble/hashes/sha2.js';
import type { Desync } from '../events.js';
import { desyncReport } from '../game/difference.js';
import type { Game, Saved } from '../game/game.js';
import { NET_LIMITS } from '../limits.js';
import type { Link } from '../link/link.js';
import { ByteReader, Violation } from '../wire/bytes.js';

/** A confirmed state, kept until every peer's hash of it has come. */
export interface Audited {
  readonly saved: Saved;
  readonly digest: number;
}

export const DIGEST_BYTES = 4;

export function audited(saved: Saved): Audited {
  return { saved, digest: new ByteReader(sha256(new TextEncoder().encode(saved.hash()))).fixed(DIGEST_BYTES) };
}

/** Compares one peer's hashes with ours. At the first that differs, each sends the other its state of that tick. */
export class Audit {
  /** The tick of the last state whose hash has come: that peer has confirmed so many ticks. */
  heardTick: number;
  /** The tick of the last state that has been compared. */
  comparedTick: number;
  private readonly player: number;
  private readonly game: Game;
  private readonly link: Link;
  private readonly report: (desync: Desync) => void;
  private readonly waiting: number[] = [];
  private ours: Saved | undefined;
  private theirs: Uint8Array | undefined;
  private isReported = false;

  constructor(player: number, game: Game, link: Link, report: (desync: Desync) => void) {
    this.player = player;
    this.game = game;
    this.link = link;
    this.report = report;
    this.heardTick = this.comparedTick = game.tick;
    if (game.travels) link.allow('bulk', NET_LIMITS.snapshotBytes);
  }

  hear(digest: number): void {
    this.waiting.push(digest);
    this.heardTick++;
  }

  hearState(bytes: Uint8Array): void {
    if (this.theirs) throw new Violation('A peer sent its state twice.', 'flood');
    this.theirs = bytes;
  }

  /** `history` holds our confirmed states by tick. Throws a `Violation` if what the peer sent is no state. */
  compare(history: ReadonlyMap<number, Audited>): void {
    for (let next; this.waiting.length > 0 && (next = history.get(this.comparedTick + 1)); this.comparedTick++) {
      if (this.waiting.shift() === next.digest || this.ours) continue;
      this.ours = next.saved;
      const bytes = this.game.travels ? this.game.encode(next.saved) : undefined;
      if (bytes && bytes.length <= NET_LIMITS.snapshotBytes) this.link.send('bulk', bytes);
      else this.conclude();
    }
    if (this.theirs) this.conclude(this.theirs);
  }

  /** Reports a difference that has been found, with or without the other state. */
  conclude(theirs?: Uint8Array): void {
    if (!this.ours || this.isReported) return;
    const difference = theirs && this.game.compare(this.ours, theirs);
    this.isReported = true;
    this.report(desyncReport(this.player, this.ours.tick - 1, `for player ${this.player}`, difference));
  }
}
