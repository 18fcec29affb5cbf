// Exact inverses of rounded arithmetic. They turn a comparison as written into a closed interval that holds the same
// doubles, so an index can answer it without seeing a row. NaN stands for "no double qualifies".

/** Just over half of the relative gap between doubles, so that adding it rounds to the neighbour. */
export const STEP = 1.1102230246251568e-16;
/** Below this, `STEP` times a value loses bits to underflow. */
export const TINY = 1e-270;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const RESCALE = 0x1_0000_0000 * 0x1_0000_0000 * 0x1_0000_0000 * 0x1_0000_0000;
const MAX_NUDGES = 4;

/** The least double above `value`. */
export function nextUp(value: number): number {
  const size = Math.abs(value);
  if (size > TINY && size < Infinity) return value + size * STEP;
  if (size < 2 * SMALLEST_NORMAL) return value + Number.MIN_VALUE;
  if (size <= TINY) return nextUp(value * RESCALE) / RESCALE;
  return value === -Infinity ? -Number.MAX_VALUE : NaN;
}

const nextDown = (value: number): number => -nextUp(-value);

/** The greatest double for which `holds`, a test that once false stays false. A close `guess` saves the search. */
export function greatest(guess: number, holds: (value: number) => boolean): number {
  for (let nudge = 0; nudge < MAX_NUDGES; nudge++) {
    if (!holds(guess)) guess = nextDown(guess);
    else if (holds(nextUp(guess))) guess = nextUp(guess);
    else return guess;
  }
  // Doubles are in the order of their bits, so halving the bits takes at most 64 rounds.
  const bits = new BigInt64Array(1);
  const double = new Float64Array(bits.buffer);
  const toDouble = (place: bigint): number => {
    bits[0] = place < 0n ? -place : place;
    return place < 0n ? -double[0]! : double[0]!;
  };
  const infinity = 0x7ffn << 52n;
  let [low, high] = [-infinity - 1n, infinity];
  while (low < high) {
    const middle = (low + high + 1n) >> 1n;
    if (holds(toDouble(middle))) low = middle;
    else high = middle - 1n;
  }
  return low < -infinity ? NaN : toDouble(low);
}

/** The greatest `x` for which `x - offset <= limit`. */
export function edge(offset: number, limit: number): number {
  // A difference rounds down to the limit from up to half a gap above it.
  const sum = offset + limit;
  const lost = offset - (sum - (sum - offset)) + (limit - (sum - offset));
  const near = sum + (lost + (nextUp(limit) - limit) / 2);
  const guess = near - +(near - offset > limit) * Math.abs(near) * STEP;
  return guess - offset <= limit && nextUp(guess) - offset > limit ? guess : hardEdge(offset, limit, near);
}

function hardEdge(offset: number, limit: number, guess: number): number {
  if (offset !== offset || limit !== limit) return NaN;
  if (offset === Infinity) return Number.MAX_VALUE;
  if (limit === Infinity) return Infinity;
  return offset === -Infinity ? NaN : greatest(guess, (value) => value - offset <= limit);
}

/** The greatest `x` for which `sqrt(x) <= limit`, or -1 if the limit is negative. */
export function squareEdge(limit: number): number {
  if (!(limit >= 0) || limit === Infinity) return limit < 0 ? -1 : limit;
  return greatest(Math.min(limit * limit, Number.MAX_VALUE), (value) => value < 0 || Math.sqrt(value) <= limit);
}
