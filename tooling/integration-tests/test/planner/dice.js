/** Seeded choices. */
export class Dice {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** In [0, 1). */
  next() {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 0x1_0000_0000;
  }

  between(low, high) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  chance(share) {
    return this.next() < share;
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  many(low, high, make) {
    return Array.from({ length: this.between(low, high) }, (_, i) => make(i));
  }

  shuffle(items) {
    return items
      .map((item) => [this.next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }

  /** Calls one of the `[weight, make]` options. A weight of `false` or `undefined` rules its option out. */
  choose(...options) {
    const open = options.filter(([weight]) => weight);
    let rest = this.next() * open.reduce((total, [weight]) => total + weight, 0);
    return (open.find(([weight]) => (rest -= weight) < 0) ?? open.at(-1))[1]();
  }
}
