/**
 * Functions that give the same bits in every JavaScript engine, which `Math`'s do not. They use only operations that the
 * language defines exactly. Each is within one unit in the last place, and has `Math`'s special cases. Saved games and
 * peers depend on these bits, so they must never change.
 */
export { exp, log, pow } from './portable/exponential.js';
export { atan2, cos, sin, tan } from './portable/trigonometry.js';
