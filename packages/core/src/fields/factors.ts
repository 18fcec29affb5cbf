import { apply, choose, not } from '../expand/nodes.js';
import type { Expression } from '../program/expression.js';
import { laneCount } from '../program/types.js';
import { BOOL, NUMBER } from '../program/typing.js';
import { argsOf, DISTANCE, isLiteral, ONE, SQUARED, ZERO, type Distance, type Gap } from './distance.js';
import { NoField } from './field-sum.js';
import { PAIR, ROW, spellingOf, type SpelledSum } from './spelling.js';

/** Each is a field of its own. */
const MAX_CASES = 8;

/** A term, where the conditions hold, as a product. At most one of `weight`, `scale` and `direction` is a vector. */
export interface Case {
  readonly conditions: readonly Expression[];
  /** Of the row alone. */
  readonly weight: Expression;
  /** Of the probe alone. */
  readonly scale: Expression;
  readonly radial: Expression;
  /** The row's position less the probe's. */
  readonly direction?: readonly Gap[];
}

const UNIT: Case = { conditions: [], weight: ONE, scale: ONE, radial: ONE };

function combine(operator: 'mul' | 'div', a: Expression, b: Expression): Expression {
  if (isLiteral(b, 1)) return a;
  if (isLiteral(a, 1) && operator === 'mul') return b;
  const vector = [a, b].find(({ type }) => laneCount(type) > 1);
  return apply(operator, vector?.type ?? NUMBER, a, b);
}

const negated = (term: Case): Case => ({ ...term, radial: apply('neg', NUMBER, term.radial) });

const isZero = (node: Expression): boolean =>
  isLiteral(node, 0) || (argsOf(node, 'vector').length > 0 && argsOf(node, 'vector').every(isZero));

const isAlike = (a: Case, b: Case): boolean =>
  spellingOf({ ...a, radial: undefined }) === spellingOf({ ...b, radial: undefined });

/** A sum's value as cases, of which at most one holds for any pair. Where none holds the term is zero. */
export function casesOf(sum: SpelledSum, distance: Distance): Case[] {
  function directed(gaps: readonly Gap[], radial: Expression): Case {
    const { isTurned } = gaps[0]!;
    if (gaps.length === 1) throw new NoField('its value is one coordinate of a direction, and not the whole vector');
    if (gaps.some((gap) => gap.isTurned !== isTurned)) throw new NoField('its direction is mirrored on one axis');
    distance.claim(gaps, true);
    const term = { ...UNIT, radial, direction: gaps.map((gap) => ({ ...gap, isTurned: false })) };
    return isTurned ? negated(term) : term;
  }

  function product(operator: 'mul' | 'div', left: readonly Case[], right: readonly Case[]): Case[] {
    if (left.length * right.length > MAX_CASES) throw new NoField(`its value has more than ${MAX_CASES} cases`);
    return left.flatMap((a) =>
      right.map((b) => ({
        conditions: [...a.conditions, ...b.conditions],
        weight: combine(operator, a.weight, b.weight),
        scale: combine(operator, a.scale, b.scale),
        radial: combine(operator, a.radial, b.radial),
        direction: a.direction ?? b.direction,
      })),
    );
  }

  /** `dropsZero` is false under a division, where a zero is not a term of zero. */
  function read(node: Expression, dropsZero = true): Case[] {
    if (dropsZero && isZero(node)) return [];
    const radial = distance.radialOf(node);
    if (radial) return [{ ...UNIT, radial }];
    const side = sum.sideOf(node);
    if (side !== PAIR) return [{ ...UNIT, [side === ROW ? 'weight' : 'scale']: node }];
    const gaps = distance.gapsOf(node);
    if (gaps) return [directed(gaps, ONE)];
    const [a, b, c] = (node.op === 'apply' ? node.args : []) as [Expression, Expression, Expression];
    const part = (operand: Expression): Case[] => read(operand, dropsZero);
    switch (node.op === 'apply' && node.operator) {
      case 'neg':
        return part(a).map(negated);
      case 'mul':
        return product('mul', part(a), part(b));
      case 'div':
        return product('div', part(a), read(b, false));
      case 'normalize': {
        const along = distance.gapsOf(a);
        const inverse = choose(apply('eq', BOOL, SQUARED, ZERO), ZERO, apply('div', NUMBER, ONE, DISTANCE));
        if (along) return [directed(along, inverse)];
        break;
      }
      case 'add':
      case 'sub': {
        const [left, right] = [part(a), part(b)];
        if (left.length !== 1 || right.length !== 1 || !isAlike(left[0]!, right[0]!)) break;
        const operator = argsOf(node, 'add').length > 0 ? 'add' : 'sub';
        return [{ ...left[0]!, radial: apply(operator, NUMBER, left[0]!.radial, right[0]!.radial) }];
      }
      case 'choose': {
        const where = (condition: Expression): Case[] => [{ ...UNIT, conditions: [condition] }];
        const cases = [...product('mul', where(a), part(b)), ...product('mul', where(not(a)), part(c))];
        return product('mul', cases, [UNIT]);
      }
    }
    throw new NoField('its value is not a weight of the row times a formula of distance that is the same for all rows');
  }

  return read(sum.value);
}
