import { between, enclose, plus, times, type Interval } from './enclose.js';
import type { Kernel } from './kernel.js';

/** These two are as in ../assembly/narrow.ts. */
const BINS_PER_OCTAVE = 8;
const LAYERS = 5;
const EXPONENT_BIAS = 1023;
/** Intervals overstate a derivative in step with their width, so each bin is bounded in parts. */
const PARTS = 2;
/** Beyond squared distances of two to this power, either way, a derivative could overflow or underflow. */
const MAX_OCTAVE = 208;
/** Covers the rounding of a distance. */
const PADDING = 1e-12;
/** Stands in for a derivative that underflowed. */
const LEAST_DERIVATIVE = 1e-290;
const ENTRY_WORDS = 4;

/**
 * Bounds on a term of weight 1, for bins of squared distance. An entry is the most that its second derivative and its
 * first can be in any direction, its greatest magnitude, and its least, negated so that all four combine by `max`. Layer k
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
 * For the vector `x * g(r)`, with `a = (r * g)''` and `b = g'`: its second derivative along a unit vector whose squared
 * cosine with x is t has the squared length `(a t + b (1 - t))² + 4 b² t (1 - t)`. This is the root of its greatest value.
 */
function directedCurvature(a: number, b: number): number {
  const scale = Math.max(Math.abs(a), Math.abs(b));
  if (scale === 0) return 0;
  const [p, q] = [a / scale, b / scale];
  const square = (p - q) * (p - q) - 4 * q * q;
  const linear = 2 * q * (p - q) + 4 * q * q;
  const peak = square < 0 ? Math.min(Math.max(-linear / (2 * square), 0), 1) : 1;
  return scale * Math.sqrt(Math.max(1, (square * peak + linear) * peak + q * q));
}

function entryOf(kernel: Kernel, isDirected: boolean, distance: Interval): number[] {
  const { value, slope, curve } = enclose(kernel, distance);
  if (!isDirected) return [Math.max(most(curve), most(slope) / distance.low), most(slope), most(value), -least(value)];
  const radial = plus(times(between(2), slope), times(distance, curve));
  // That length is convex in a and b, so it is greatest at a corner.
  const corners = [radial.low, radial.high].flatMap((a) => [slope.low, slope.high].map((b) => directedCurvature(a, b)));
  const size = times(distance, value);
  return [
    Math.max(...corners),
    Math.max(most(value), most(plus(value, times(distance, slope)))),
    most(size),
    -least(size),
  ];
}

/** Bounds for the squared distances from two to the power of `lowOctave` up to `highOctave`. */
export function boundsOf(kernel: Kernel, isDirected: boolean, lowOctave: number, highOctave: number): Bounds {
  const [low, high] = [lowOctave, highOctave].map((octave) => Math.min(Math.max(octave, -MAX_OCTAVE), MAX_OCTAVE));
  const bins = (high! - low!) * BINS_PER_OCTAVE + 2;
  const entries = new Float64Array(LAYERS * bins * ENTRY_WORDS);
  for (const bin of [0, bins - 1]) entries.fill(Infinity, bin * ENTRY_WORDS, bin * ENTRY_WORDS + 3);
  let power = 1;
  for (let octave = 0; octave !== low; octave += Math.sign(low!)) power *= low! < 0 ? 0.5 : 2;

  for (let bin = 1; bin < bins - 1; bin++) {
    const step = (bin - 1) % BINS_PER_OCTAVE;
    const edge = (part: number): number => Math.sqrt(power * (1 + (step + part / PARTS) / BINS_PER_OCTAVE));
    const at = bin * ENTRY_WORDS;
    entries.fill(-Infinity, at, at + ENTRY_WORDS);
    for (let part = 0; part < PARTS; part++) {
      const entry = entryOf(kernel, isDirected, between(edge(part) * (1 - PADDING), edge(part + 1) * (1 + PADDING)));
      const isFinite = entry[2]! < Infinity;
      entry.forEach((bound, i) => {
        const known = i === 3 ? (isFinite ? bound : 0) : isFinite && bound < Infinity ? bound : Infinity;
        entries[at + i] = Math.max(entries[at + i]!, known, i < 2 ? LEAST_DERIVATIVE : -Infinity);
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
export const NO_BOUNDS: Bounds = { firstBin: 0, bins: 1, entries: Float64Array.of(Infinity, Infinity, Infinity, 0) };
