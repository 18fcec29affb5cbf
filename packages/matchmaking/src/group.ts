import type { Entry, Ticket } from './ticket.js';

/** Players who could share a match, with the regions and choices that still suit them all. */
export class Group<Own extends Ticket> {
  readonly members: Entry<Own>[] = [];
  /** For each region, the slowest member's round trip. Absent while no member has named any. */
  private regions: ReadonlyMap<string, number> | undefined;
  private quickestMs = Infinity;
  private readonly agreed = new Map<string, ReadonlySet<string>>();
  private readonly latencyWidthMs: number;

  constructor(latencyWidthMs: number) {
    this.latencyWidthMs = latencyWidthMs;
  }

  /** Takes the player in, unless that would leave no region, or no choice for a preference that binds. */
  admit(entry: Entry<Own>, isBound: boolean): void {
    if (isBound && !this.canAgree(entry)) return;
    if (entry.regions) {
      const quickestMs = Math.min(this.quickestMs, entry.quickestMs);
      let regions: Map<string, number> | undefined;
      for (const [region, ownMs] of entry.regions) {
        const slowestMs = Math.max(ownMs, this.regions ? (this.regions.get(region) ?? NaN) : 0);
        if (slowestMs - quickestMs <= this.latencyWidthMs) (regions ??= new Map()).set(region, slowestMs);
      }
      if (!regions) return;
      [this.regions, this.quickestMs] = [regions, quickestMs];
    }
    if (isBound)
      for (const [subject, own] of entry.preferences) {
        const before = this.agreed.get(subject);
        this.agreed.set(subject, before ? new Set([...before].filter((choice) => own.has(choice))) : own);
      }
    this.members.push(entry);
  }

  /** Where the slowest member is quickest. */
  region(): string | undefined {
    return this.regions && [...this.regions].reduce((best, next) => (next[1] < best[1] ? next : best))[0];
  }

  /** For each subject, of the choices that suit all who are bound, the one that most members named, and named soonest. */
  choices(): Record<string, string> {
    const tallies = new Map<string, Map<string, number>>();
    for (const { preferences } of this.members)
      for (const [subject, own] of preferences) {
        const tally = tallies.get(subject) ?? new Map<string, number>();
        tallies.set(subject, tally);
        for (const [place, choice] of [...own].entries()) {
          // Each naming is a vote. Places only break ties, since together they take off less than one.
          const vote = 1 - place / (own.size * this.members.length);
          if (this.agreed.get(subject)?.has(choice) ?? true) tally.set(choice, (tally.get(choice) ?? 0) + vote);
        }
      }
    const winnerOf = (tally: Map<string, number>) => [...tally].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
    return Object.fromEntries([...tallies].map(([subject, tally]) => [subject, winnerOf(tally)]));
  }

  private canAgree({ preferences }: Entry<Own>): boolean {
    for (const [subject, own] of preferences) {
      const agreed = this.agreed.get(subject);
      if (agreed && !overlap(agreed, own)) return false;
    }
    return true;
  }
}

function overlap(some: ReadonlySet<string>, others: ReadonlySet<string>): boolean {
  for (const choice of some) if (others.has(choice)) return true;
  return false;
}
