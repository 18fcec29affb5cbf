import { portable } from '@tercio/core';
import { between, enclose, minus, plus, scaled, times, type Interval } from './enclose.js';
import type { Kernel } from './kernel.js';

/** These two are as in ../assembly/narrow.ts. */
const BINS_PER_OCTAVE = 8;
const LAYERS = 5;
const EXPONENT_BIAS = 1023;
/** Intervals overstate a derivative in step with their width, so each bin is bounded in parts. */
const PARTS = 2;
/** Beyond squared distances of two to this power, either way, a derivative could overflow or underflow. */
const MAX_OCTAVE = 128;
/** Covers the rounding of a distance. */
const PADDING = 1e-12;
/** Stands in for a derivative that underflowed. */
const LEAST_DERIVATIVE = 1e-290;
const ENTRY_WORDS = 6;
/** An entry that bounds nothing. The last word pads it to whole vectors. */
const UNBOUNDED = [Infinity, 0, Infinity, Infinity, Infinity, 0];

/**
 * Bounds on a term of weight 1, for bins of squared distance. An entry is its greatest magnitude, its least (negated, so
 * that all combine by `max`), and the most that its first, second and third derivatives can be in any direction. Layer k
 * has an entry for the 2^k bins from each. The first bin and the last take in all that lies beyond, and bound nothing.
 */
export interface Bounds {
  readonly firstBin: number;
  readonly bins: number;
  readonly entries: Float64Array;
}

const most = ({ low, high }: Interval): number => Math.max(Math.abs(low), Math.abs(high));
const least = ({ low, high }: Interval): number => Math.max(low, -high, 0);

/**
 * A derivative along a line is a trigonometric polynomial, of degree three at most, in the angle between that line and the
 * offset. So it exceeds its greatest value at angles 15° apart by no more than the factor 1 / cos(3 * 7.5°).
 */
const ANGLES = [0, 1, 2, 3, 4, 5, 6].map((step) => [portable.cos, portable.sin].map((f) => f((step * Math.PI) / 12)));
const BETWEEN_ANGLES = 1.083;

/** The most that a length can be, given its parts along and across the offset for each cosine and sine. */
function mostOverAngles(parts: (c: number, s: number) => readonly [Interval, Interval]): number {
  const lengths = ANGLES.map(([c, s]) => {
    const [along, across] = parts(c!, s!);
    const [longer, shorter] = [Math.max(most(along), most(across)), Math.min(most(along), most(across))];
    return longer && longer * Math.sqrt(1 + (shorter / longer) * (shorter / longer));
  });
  return BETWEEN_ANGLES * Math.max(...lengths);
}

function entryOf(kernel: Kernel, isDirected: boolean, distance: Interval): number[] {
  const { value, slope, curve, third } = enclose(kernel, distance);
  const inverse = between(1 / distance.high, 1 / distance.low);
  const bend = times(slope, inverse);
  const mix = (p: number, a: Interval, q: number, b: Interval): Interval => plus(scaled(p, a), scaled(q, b));
  if (!isDirected) {
    const twist = times(minus(curve, bend), inverse);
    const change = mostOverAngles((c, s) => [mix(c * c * c, third, 3 * c * s * s, twist), between(0)]);
    return [most(value), -least(value), most(slope), Math.max(most(curve), most(bend)), change];
  }
  // The derivatives of the term's length, distance * kernel.
  const size = times(distance, value);
  const first = plus(value, times(distance, slope));
  const second = plus(scaled(2, slope), times(distance, curve));
  const last = plus(scaled(3, curve), times(distance, third));
  return [
    most(size),
    -least(size),
    Math.max(most(value), most(first)),
    mostOverAngles((c, s) => [mix(c * c, second, s * s, slope), scaled(2 * c * s, slope)]),
    mostOverAngles((c, s) => [
      mix(c * c * c, last, 3 * c * s * s, curve),
      mix(3 * s * c * c, curve, 3 * s * s * s, bend),
    ]),
  ];
}

/** Bounds for the squared distances from two to the power of `lowOctave` up to `highOctave`. */
export function boundsOf(kernel: Kernel, isDirected: boolean, lowOctave: number, highOctave: number): Bounds {
  const [low, high] = [lowOctave, highOctave].map((octave) => Math.min(Math.max(octave, -MAX_OCTAVE), MAX_OCTAVE));
  const bins = (high! - low!) * BINS_PER_OCTAVE + 2;
  const entries = new Float64Array(LAYERS * bins * ENTRY_WORDS);
  for (const bin of [0, bins - 1]) entries.set(UNBOUNDED, bin * ENTRY_WORDS);
  let power = 1;
  for (let octave = 0; octave !== low; octave += Math.sign(low!)) power *= low! < 0 ? 0.5 : 2;

  for (let bin = 1; bin < bins - 1; bin++) {
    const step = (bin - 1) % BINS_PER_OCTAVE;
    const edge = (part: number): number => Math.sqrt(power * (1 + (step + part / PARTS) / BINS_PER_OCTAVE));
    const at = bin * ENTRY_WORDS;
    entries.fill(-Infinity, at, at + ENTRY_WORDS);
    for (let part = 0; part < PARTS; part++) {
      const entry = entryOf(kernel, isDirected, between(edge(part) * (1 - PADDING), edge(part + 1) * (1 + PADDING)));
      const isFinite = entry[0]! < Infinity;
      entry.forEach((bound, i) => {
        const known = isFinite && bound < Infinity ? bound : UNBOUNDED[i]!;
        entries[at + i] = Math.max(entries[at + i]!, known, i > 1 ? LEAST_DERIVATIVE : -Infinity);
      });
    }
    if (step === BINS_PER_OCTAVE - 1) power *= 2;
  }
  for (let layer = 1, size = bins * ENTRY_WORDS; layer < LAYERS; layer++) {
    const half = ENTRY_WORDS << (layer - 1);
    for (let at = (layer - 1) * size; at < layer * size - half; at++)
      entries[at + size] = Math.max(entries[at]!, entries[at + half]!);
  }
  return { firstBin: (low! + EXPONENT_BIAS) * BINS_PER_OCTAVE - 1, bins, entries };
}

/** For so few rows that taking them one by one is quicker than bounding anything. */
export const NO_BOUNDS: Bounds = { firstBin: 0, bins: 1, entries: Float64Array.from(UNBOUNDED) };
