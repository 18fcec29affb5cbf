import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { NET_LIMITS } from '../limits.js';
import type { Link } from '../link/link.js';
import { Violation } from '../wire/bytes.js';
import { encodeAsk } from './log-messages.js';

export interface EncodedState {
  readonly tick: number;
  readonly bytes: Uint8Array;
}

const VOTE_MS = 2000;

/** Gets the state of one tick from the clients: all say its hash, and one of those in the majority sends it. */
export class Poll {
  readonly tick: number;
  readonly votes = new Map<Link, string>();
  /** The hash that won. It is checked if more than one client gave it, and no other hash had as many. */
  verdict: { readonly digest: string; readonly isChecked: boolean } | undefined;
  state: EncodedState | undefined;
  isOver = false;
  private readonly voters: ReadonlySet<Link>;
  private readonly breaksTies: boolean;
  private readonly uploadMs: number;
  private readonly asked: Link[] = [];
  private deadlineMs: number;

  constructor(tick: number, voters: readonly Link[], nowMs: number, uploadMs: number, breaksTies: boolean) {
    this.tick = tick;
    this.voters = new Set(voters);
    this.breaksTies = breaksTies;
    this.uploadMs = uploadMs;
    this.deadlineMs = nowMs + VOTE_MS;
    for (const link of voters) link.send('main', encodeAsk('poll', tick));
  }

  vote(link: Link, digest: Uint8Array): void {
    if (this.voters.has(link) && !this.votes.has(link)) this.votes.set(link, bytesToHex(digest));
  }

  upload(link: Link, bytes: Uint8Array): void {
    if (!this.asked.includes(link) || this.isOver) return;
    if (bytesToHex(sha256(bytes)) !== this.verdict!.digest)
      throw new Violation('A snapshot does not have the hash that its sender gave for it.');
    this.state = { tick: this.tick, bytes };
    this.isOver = true;
  }

  advance(nowMs: number, isOpen: (link: Link) => boolean): void {
    if (this.isOver) return;
    const isLate = nowMs >= this.deadlineMs;
    if (!this.verdict) {
      const absent = [...this.voters].filter((link) => !this.votes.has(link) && isOpen(link)).length;
      this.count(isLate ? 0 : absent);
      if (!this.verdict) return;
    } else if (!isLate && isOpen(this.asked.at(-1)!)) return;
    const donor = [...this.votes].find(
      ([link, digest]) => digest === this.verdict!.digest && isOpen(link) && !this.asked.includes(link),
    )?.[0];
    this.isOver = !donor;
    if (!donor) return;
    this.asked.push(donor);
    this.deadlineMs = nowMs + this.uploadMs;
    donor.allow('bulk', NET_LIMITS.snapshotBytes);
    donor.send('main', encodeAsk('upload', this.tick));
  }

  /** Reaches a verdict once the votes that may still come cannot change it, so nobody waits for the slowest. */
  private count(absent: number): void {
    const counts = new Map<string, number>();
    for (const digest of this.votes.values()) counts.set(digest, (counts.get(digest) ?? 0) + 1);
    const [[digest, most] = ['', 0], [, second] = ['', 0]] = [...counts].sort((a, b) => b[1] - a[1]);
    if (most > second + absent) this.verdict = { digest, isChecked: most > 1 };
    else if (absent > 0) return;
    else if (most > 0 && this.breaksTies) this.verdict = { digest, isChecked: false };
    else this.isOver = true;
  }
}
