import type { Stack } from '@lezer/lr';
import { Not, SetOperator } from './terms.generated.js';

/** The operators that are words in any case, which a grammar file cannot spell. */
export function operatorWord(word: string, _stack: Stack): number {
  return /^not$/i.test(word) ? Not : /^(union|setminus|intersect)$/i.test(word) ? SetOperator : -1;
}
