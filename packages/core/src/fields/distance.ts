import { apply, literal } from '../expand/nodes.js';
import type { Expression, Operator } from '../program/expression.js';
import { laneCount } from '../program/types.js';
import { NUMBER } from '../program/typing.js';
import { NoField } from './field-sum.js';
import { FIXED, PAIR, ROW, spellingOf, type SpelledSum } from './spelling.js';

/** A difference of two numbers: `row - probe`, or with `isTurned` the other way round. */
export interface Gap {
  readonly row: Expression;
  readonly probe: Expression;
  readonly isTurned: boolean;
}

/** A *radial* is an expression of fixed values and of this, the squared distance. */
export const SQUARED: Expression = { op: 'variable', name: 'squared#distance', type: NUMBER };
export const DISTANCE = apply('sqrt', NUMBER, SQUARED);
export const ZERO = literal(0, NUMBER);
export const ONE = literal(1, NUMBER);

const LANES = ['x', 'y', 'z'] as const;

export const lanesOf = (value: Expression): Expression[] =>
  laneCount(value.type) === 1
    ? [value]
    : LANES.slice(0, laneCount(value.type)).map((lane) => apply(lane, NUMBER, value));

export const argsOf = (node: Expression, ...operators: Operator[]): readonly Expression[] =>
  node.op === 'apply' && operators.includes(node.operator) ? node.args : [];

export const isLiteral = (node: Expression | undefined, value: number): boolean =>
  node?.op === 'literal' && node.value === value;

const isNumeric = ({ type }: Expression): boolean => ['number', 'int', 'bool'].includes(type.kind);
const isScalarOrVector = ({ type }: Expression): boolean => ['number', 'int', 'vec2', 'vec3'].includes(type.kind);
const nameOf = ({ row, probe }: Gap): string => spellingOf([row, probe]);
const turned = (gaps: readonly Gap[] | undefined): Gap[] | undefined =>
  gaps?.map((gap) => ({ ...gap, isTurned: !gap.isTurned }));

/** Finds the one distance that a sum is about, however it is spelled. */
export class Distance {
  /** One for each coordinate, once a distance has been met. */
  gaps: readonly Gap[] | undefined;
  private readonly sum: SpelledSum;
  private readonly radials = new Map<Expression, Expression | undefined>();

  constructor(sum: SpelledSum) {
    this.sum = sum;
  }

  /** The node's lanes, if each is a difference between the row and the probe. */
  gapsOf(node: Expression): readonly Gap[] | undefined {
    if (node.op !== 'apply' || this.sum.sideOf(node) !== PAIR) return undefined;
    const [a, b] = node.args as [Expression, Expression];
    if (node.operator === 'sub') return this.between(a, b);
    if (node.operator === 'neg') return turned(this.gapsOf(a));
    if (node.operator === 'vector') {
      const lanes = node.args.flatMap((lane) => this.gapsOf(lane) ?? []);
      return lanes.length === node.args.length ? lanes : undefined;
    }
    const lane = (LANES as readonly Operator[]).indexOf(node.operator);
    return lane < 0 ? undefined : this.gapsOf(a)?.slice(lane, lane + 1);
  }

  /** Takes these as the sum's coordinates. A direction settles their order, which a length does not. */
  claim(gaps: readonly Gap[], isDirection = false): void {
    const spell = (all: readonly Gap[]): string => all.map(nameOf).sort().join();
    if (gaps.length > LANES.length) throw new NoField('its distance has more than three coordinates');
    if (this.gaps && spell(this.gaps) !== spell(gaps)) throw new NoField('it has more than one distance or direction');
    if (isDirection || !this.gaps) this.gaps = gaps;
  }

  /** The node as a radial, if the row and the probe matter to it only by their distance. */
  radialOf(node: Expression): Expression | undefined {
    if (!this.radials.has(node)) this.radials.set(node, this.read(node));
    return this.radials.get(node);
  }

  private between(a: Expression, b: Expression): Gap[] | undefined {
    const isTurned = this.sum.sideOf(b) === ROW;
    const [row, probe] = isTurned ? [b, a] : [a, b];
    if (this.sum.sideOf(row) !== ROW || this.sum.sideOf(probe) & ROW || !isScalarOrVector(row)) return undefined;
    const centre = lanesOf(probe);
    return lanesOf(row).map((lane, i) => ({ row: lane, probe: centre[i]!, isTurned }));
  }

  /** The gaps whose squares the node adds up. */
  private squaresOf(node: Expression): readonly Gap[] | undefined {
    const [base, exponent] = argsOf(node, 'pow');
    if (isLiteral(exponent, 2)) return this.gapsOf(base!);
    const [a, b] = argsOf(node, 'mul', 'dot').map((factor) => this.gapsOf(factor));
    return a && b && spellingOf(a) === spellingOf(b) ? a : undefined;
  }

  private read(node: Expression): Expression | undefined {
    const side = this.sum.sideOf(node);
    if (!isNumeric(node) || (side !== FIXED && side !== PAIR)) return undefined;
    if (side === FIXED) return node;
    if (node.op !== 'apply') return undefined;
    const { operator, args } = node;
    const [a, b] = args as [Expression, Expression];
    const length =
      operator === 'dist'
        ? this.between(a, b)
        : operator === 'length' || operator === 'abs'
          ? this.gapsOf(a)
          : undefined;
    if (length) return (this.claim(length), DISTANCE);
    const places = (operator === 'eq' || operator === 'ne') && laneCount(a.type) > 1 && this.between(a, b);
    if (places) return (this.claim(places), { ...node, args: [SQUARED, ZERO] });
    return this.withSquares(node) ?? this.withRadialArgs(node);
  }

  /** For `dx * dx + dy * dy + softening`, in any order. */
  private withSquares(node: Expression): Expression | undefined {
    const addends = (part: Expression): Expression[] =>
      this.sum.sideOf(part) === PAIR && argsOf(part, 'add').length > 0 ? argsOf(part, 'add').flatMap(addends) : [part];
    const parts = addends(node);
    const gaps = parts.flatMap((part) => this.squaresOf(part) ?? []);
    if (gaps.length === 0) return undefined;
    const rest = parts.filter((part) => !this.squaresOf(part)).map((part) => this.radialOf(part));
    if (rest.includes(undefined)) return undefined;
    this.claim(gaps);
    return (rest as Expression[]).reduce((total, part) => apply('add', NUMBER, total, part), SQUARED);
  }

  private withRadialArgs(node: Extract<Expression, { op: 'apply' }>): Expression | undefined {
    const args = node.args.map((argument) => this.radialOf(argument));
    return args.includes(undefined) ? undefined : { ...node, args: args as Expression[] };
  }
}
