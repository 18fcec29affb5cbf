import type { Stack } from '@lezer/lr';
import { And, As, From, Mod, Not, Or, Returns, Select, SetOperator, Then, Where } from './terms.generated.js';

// prettier-ignore
const WORDS = new Map(Object.entries({
  not: Not, and: And, or: Or, mod: Mod, union: SetOperator, setminus: SetOperator, intersect: SetOperator,
  select: Select, from: From, where: Where, as: As, returns: Returns, then: Then,
}));

/** The operators and SQL words, which may be written in any case. A grammar file cannot spell that. */
export function operatorWord(word: string, _stack: Stack): number {
  return word === 'mod' ? -1 : (WORDS.get(word.toLowerCase()) ?? -1);
}
