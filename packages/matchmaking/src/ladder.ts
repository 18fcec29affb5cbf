import type { Entry, Ticket } from './ticket.js';

/** Entries linked in order of mu, and of arrival among equals, so that a search walks outwards and a removal is O(1). */
export class Ladder<Own extends Ticket> {
  private weakest: Entry<Own> | undefined;
  private readonly newcomers = new Set<Entry<Own>>();

  /** It has its place after the next `settle`. */
  add(entry: Entry<Own>): void {
    this.newcomers.add(entry);
  }

  remove(entry: Entry<Own>): void {
    if (!this.newcomers.delete(entry)) this.link(entry.weaker, entry.stronger);
  }

  /** Merges the newcomers in, in one pass. */
  settle(): void {
    let [below, above]: (Entry<Own> | undefined)[] = [undefined, this.weakest];
    for (const entry of [...this.newcomers].sort((a, b) => a.rating.mu - b.rating.mu)) {
      for (; above && above.rating.mu <= entry.rating.mu; above = above.stronger) below = above;
      this.link(below, entry);
      this.link(entry, above);
      below = entry;
    }
    this.newcomers.clear();
  }

  private link(weaker: Entry<Own> | undefined, stronger: Entry<Own> | undefined): void {
    if (weaker) weaker.stronger = stronger;
    else this.weakest = stronger;
    if (stronger) stronger.weaker = weaker;
  }
}
