import { STEP, TINY } from '../terms/edges.js';
import { convert, float, op, type Operand } from './loop-ir.js';
import type { Writer } from './writer.js';

// Functions that have no instruction, written out for their usual arguments so that they run in vectors with no call.

/** Whole numbers below this divide with room to spare. */
const MAX_QUICK_DIVIDEND = 1e12;

const all = (...tests: Operand[]): Operand => tests.reduce((a, b) => op('and', a, b));

/** `edge`: the guess that terms/edges.ts explains is nearly always the answer or the double above it. */
export function quickEdge(writer: Writer, offset: Operand, limit: Operand): Operand {
  const fits = (value: Operand): Operand => op('le', op('sub', value, offset), limit);
  const rounded = writer.let(op('add', offset, limit));
  const added = writer.let(op('sub', rounded, offset));
  const lost = op('add', op('sub', offset, op('sub', rounded, added)), op('sub', limit, added));
  const gap = op('sub', op('add', limit, op('mul', op('abs', limit), float(STEP))), limit);
  const sum = writer.let(op('add', rounded, op('add', lost, op('mul', gap, float(0.5)))));
  const size = writer.let(op('abs', sum));
  const guess = writer.let(
    op('sub', sum, op('mul', op('mul', size, float(STEP)), convert('f64', op('not', fits(sum))))),
  );
  const above = op('add', guess, op('mul', op('abs', guess), float(STEP)));
  const isEdge = all(op('lt', float(TINY), size), fits(guess), op('lt', limit, op('sub', above, offset)));
  return op('shortcut', writer.let(isEdge), guess, op('edge', offset, limit));
}

/** `squareEdge`: the limit times the double above it is the answer, or the double above that. */
export function quickSquareEdge(writer: Writer, limit: Operand): Operand {
  const step = (value: Operand): Operand => op('mul', value, float(STEP));
  const fits = (value: Operand): Operand => op('le', op('sqrt', value), limit);
  const square = writer.let(op('mul', limit, op('add', limit, step(limit))));
  const guess = writer.let(op('sub', square, op('mul', step(square), convert('f64', op('not', fits(square))))));
  const isEdge = all(op('lt', float(TINY), guess), fits(guess), op('not', fits(op('add', guess, step(guess)))));
  return op('shortcut', writer.let(isEdge), guess, op('squareEdge', limit));
}

export function quickNextUp(writer: Writer, value: Operand): Operand {
  const size = writer.let(op('abs', value));
  const isUsual = all(op('lt', float(TINY), size), op('lt', size, float(Infinity)));
  return op('shortcut', writer.let(isUsual), op('add', value, op('mul', size, float(STEP))), op('nextUp', value));
}

/** `%` and `mod` agree on whole numbers that are not negative, and leave alone what is between 0 and the divisor. */
export function quickRemainder(writer: Writer, kind: 'rem' | 'mod', a: Operand, b: Operand): Operand {
  const isWhole = (value: Operand, least: number): Operand =>
    all(op('eq', op('floor', value), value), op('le', float(least), value), op('lt', value, float(MAX_QUICK_DIVIDEND)));
  // The `abs` keeps the sign of a dividend that is -0.
  const rest = writer.let(op('sub', a, op('abs', op('mul', op('floor', op('div', a, b)), b))));
  const isBetween = writer.let(all(op('lt', float(0), a), op('lt', a, b), op('lt', b, float(Infinity))));
  const isQuick = writer.let(op('or', isBetween, all(isWhole(a, 0), isWhole(b, 1))));
  return op('shortcut', isQuick, op('select', isBetween, a, rest), op(kind, a, b));
}

/** JavaScript's `Math.round`: halves go up, and the sign of zero is kept. */
export function round(writer: Writer, value: Operand): Operand {
  const up = writer.let(op('ceil', value));
  return op('sub', up, convert('f64', op('lt', value, op('sub', up, float(0.5)))));
}
