import { Hasher, scramble } from '../snapshot/hasher.js';

const pair = new Float64Array(2);
const words = new Int32Array(pair.buffer);

/**
 * Folds one more key into a draw, and gives a number in [0, 1). A draw starts as the seed and takes in the tick, the
 * site, the actor and each enclosing row in turn. It has no state, so it does not matter who computes it, or when.
 */
export function mixDraw(draw: number, key: number): number {
  pair[0] = draw;
  // Engines differ in the bytes of NaN.
  pair[1] = key === key ? key + 0 : Infinity;
  let x = scramble(words[0]! ^ 0x9e3779b9);
  let y = scramble((words[1]! + x) | 0);
  x = scramble(((x ^ words[3]!) + y) | 0);
  y = scramble(((y ^ words[2]!) + x) | 0);
  x = scramble((x + y) | 0);
  return ((x >>> 5) * 0x400_0000 + (y >>> 6)) / 0x20_0000_0000_0000;
}

/** The key that a draw's site adds. */
export function siteKey(site: string): number {
  return parseInt(new Hasher().text(site).digest().slice(3), 16);
}
