/** Terms of a sum are multiples of 1 / TERM_SCALE. */
export const TERM_SCALE = 0x10_0000;
/** Adding and then subtracting this rounds a value below SMALL_TERM to a term, ties to even. */
export const TERM_ROUNDER = 1.5 * 0x1_0000_0000;
export const SMALL_TERM = 0x8000_0000;
/** A total below this takes one more small term exactly, since doubles hold every term below 2^33. */
export const SMALL_TOTAL = 0x1_0000_0000;

/** Rounds to the nearest multiple of 2^-20, ties to even. What is not finite gives NaN. */
export function roundTerm(value: number): number {
  const size = Math.abs(value);
  if (size < SMALL_TERM) return value + TERM_ROUNDER - TERM_ROUNDER;
  if (size < SMALL_TOTAL) return Math.sign(value) * (size + SMALL_TOTAL - SMALL_TOTAL);
  return size < Infinity ? value : NaN;
}

const SCALE = BigInt(TERM_SCALE);
/** From here on a count of 2^-20 units may overflow a double although the sum that it stands for does not. */
const HUGE_UNITS = 1n << 1000n;

function fromUnits(units: bigint): number {
  if (units < HUGE_UNITS && units > -HUGE_UNITS) return Number(units) / TERM_SCALE;
  // The odd bit stands for the dropped fraction, so that a near tie still rounds the right way.
  return Number(2n * (units >> 21n) + ((units & (2n * SCALE - 1n)) === 0n ? 0n : 1n));
}

function toUnits(term: number): bigint {
  return Number.isInteger(term) ? BigInt(term) * SCALE : BigInt(term * TERM_SCALE);
}

/** A sum that does not depend on the order of its terms. It stays in doubles while they are exact. */
export class ExactSum {
  private small = 0;
  private units = 0n;

  add(value: number): this {
    const term = roundTerm(value);
    if (Math.abs(term) >= SMALL_TERM || (Math.abs(this.small) >= SMALL_TOTAL && term === term)) {
      this.units += toUnits(term);
    } else this.small += term;
    return this;
  }

  /** The total, rounded once. */
  get value(): number {
    if (this.units === 0n || this.small !== this.small) return this.small;
    return fromUnits(this.units + toUnits(this.small));
  }

  /** Terms with exactly this total, for another sum to take in. */
  terms(): number[] {
    const terms = [this.small];
    for (let rest = this.units; rest !== 0n; rest -= toUnits(terms.at(-1)!)) {
      terms.push(Math.max(-Number.MAX_VALUE, Math.min(fromUnits(rest), Number.MAX_VALUE)));
    }
    return terms;
  }
}
