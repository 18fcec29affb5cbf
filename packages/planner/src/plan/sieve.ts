import { correlates, uses, usesOnly, type Term } from '../terms/term.js';

/** A condition that is one call of an indexed function, whose plugin may settle it for groups of candidates at once. */
export interface Sieve {
  readonly condition: Term;
  readonly call: Term;
}

function asSieve(condition: Term, variable: Term): Sieve | undefined {
  // A bool result is read as `!(call == 0)`.
  const sides = condition.op === 'not' && condition.args[0]!.op === 'eq' ? condition.args[0]!.args : [];
  const call = sides.find(({ op }) => op === 'test');
  if (!call || !sides.some(({ op, value }) => op === 'const' && value === 0)) return undefined;
  const isSeparable = call.args.every((lane) => !uses(lane, variable) || usesOnly(lane, variable));
  return isSeparable && correlates(call, variable) ? { condition, call } : undefined;
}

export const findSieve = (conditions: readonly Term[], variable: Term): Sieve | undefined =>
  conditions.flatMap((condition) => asSieve(condition, variable) ?? [])[0];
