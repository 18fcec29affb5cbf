import { scramble } from '../snapshot/hasher.js';

/** Seeded choices for the conformance suites. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = seed | 0;
  }

  /** From 0 up to 1. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return (scramble(this.state) >>> 0) / 0x1_0000_0000;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  oneOf<Option>(options: readonly Option[]): Option {
    return options[this.below(options.length)]!;
  }

  /** The numbers below `count`, in a random order. */
  shuffled(count: number): number[] {
    const order: number[] = [];
    for (let next = 0; next < count; next++) {
      const place = this.below(next + 1);
      order.push(order[place] ?? next);
      order[place] = next;
    }
    return order;
  }
}
