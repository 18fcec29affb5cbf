/** A token bucket: it starts full, and fills at a steady rate. Time may be in any unit. */
export class Allowance {
  left: number;
  private readonly rate: number;
  private readonly burst: number;
  private filledAt: number | undefined;

  constructor(rate: number, burst: number) {
    this.rate = rate;
    this.left = this.burst = burst;
  }

  fill(now: number): this {
    this.left = Math.min(this.burst, this.left + (now - (this.filledAt ?? now)) * this.rate);
    this.filledAt = now;
    return this;
  }
}
