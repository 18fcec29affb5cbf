/** The pool is not swept while it is smaller than this. */
const MIN_SWEEP_STRINGS = 1024;

/** Numbers strings, so that columns can store and compare them. The numbers never reach a hash or a snapshot. */
export class StringPool {
  private texts = [''];
  private readonly ids = new Map([['', 0]]);
  private readonly pinned = new Set([0]);
  private readonly unused: number[] = [];
  private sweepAt = MIN_SWEEP_STRINGS;

  intern(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.unused.pop() ?? this.texts.length;
      this.texts[id] = text;
      this.ids.set(text, id);
    }
    return id;
  }

  /** Interns a string for good: one that the program itself holds. */
  pin(text: string): number {
    const id = this.intern(text);
    this.pinned.add(id);
    return id;
  }

  text(id: number): string {
    return this.texts[id]!;
  }

  /** By id. In the list that is returned, an id that is now in use keeps its text for good. */
  get all(): readonly string[] {
    return this.texts;
  }

  get wantsSweep(): boolean {
    return this.ids.size > this.sweepAt;
  }

  /** Forgets every string that is neither pinned nor live. */
  sweep(live: ReadonlySet<number>): void {
    this.texts = this.texts.slice();
    for (const [text, id] of this.ids) {
      if (live.has(id) || this.pinned.has(id)) continue;
      this.ids.delete(text);
      this.texts[id] = '';
      this.unused.push(id);
    }
    this.sweepAt = 2 * this.ids.size + MIN_SWEEP_STRINGS;
  }
}
