// Numbers as sums of multiples, and the intervals that they are known to lie in.
import type { Expression } from '@tercio/core';
import { isApply, NUMBER, type Graph } from './graph.js';

export interface Form {
  readonly constant: number;
  /** Each part that cannot be taken further apart, with its factor, which is never 0. */
  readonly terms: ReadonlyMap<Expression, number>;
}

type Interval = readonly [least: number, most: number];

const ANYTHING: Interval = [-Infinity, Infinity];
const AXES = ['x', 'y', 'z'] as const;
/** Whatever they hold, it is finite. */
const FINITE_OPS = ['field', 'variable', 'key', 'tick', 'dt', 'draw'];
/** They give what is finite if they are given it, short of an overflow. */
// prettier-ignore
const TOTAL_OPERATORS = [
  'add', 'sub', 'mul', 'neg', 'abs', 'min', 'max', 'clamp', 'floor', 'ceil', 'round', 'sin', 'cos', 'atan2', 'roll',
  'vector', 'x', 'y', 'z', 'dot', 'length', 'dist', 'normalize', 'list', 'ordinal',
] as const;

export const constantForm = (constant: number): Form => ({ constant, terms: new Map() });

/** `a + factor * b`. */
export function addForms(a: Form, b: Form, factor = 1): Form {
  const terms = new Map(a.terms);
  for (const [term, each] of b.terms) {
    const sum = (terms.get(term) ?? 0) + factor * each;
    if (sum === 0) terms.delete(term);
    else terms.set(term, sum);
  }
  return { constant: a.constant + factor * b.constant, terms };
}

export const scaleForm = (form: Form, factor: number): Form => addForms(constantForm(0), form, factor);

export const isVector = ({ type }: Expression): boolean => type.kind === 'vec2' || type.kind === 'vec3';
const hull = (intervals: readonly Interval[]): Interval => [
  Math.min(...intervals.map(([least]) => least)),
  Math.max(...intervals.map(([, most]) => most)),
];

export class Forms {
  private readonly graph: Graph;
  private readonly forms = new Map<Expression, Form>();
  private readonly intervals = new Map<Expression, Interval>();
  private readonly finite = new Map<Expression, boolean>();

  constructor(graph: Graph) {
    this.graph = graph;
  }

  /** One lane of a vector. A number is the same in every lane. */
  lane(node: Expression, axis: number): Expression {
    return isVector(node) ? this.graph.apply(AXES[axis]!, NUMBER, node) : node;
  }

  of(node: Expression): Form {
    if (!this.forms.has(node)) {
      const form = this.expand(node);
      const isSound = form && [form.constant, ...form.terms.values()].every(Number.isFinite);
      this.forms.set(node, isSound ? form : { constant: 0, terms: new Map([[node, 1]]) });
    }
    return this.forms.get(node)!;
  }

  toExpression({ constant, terms }: Form): Expression {
    const { graph } = this;
    return [...terms].reduce(
      (sum, [term, factor]) => graph.apply('add', NUMBER, sum, graph.apply('mul', NUMBER, term, graph.literal(factor))),
      graph.literal(constant),
    );
  }

  interval({ constant, terms }: Form): Interval {
    let [least, most] = [constant, constant];
    for (const [term, factor] of terms) {
      if (!this.intervals.has(term)) this.intervals.set(term, this.bound(term));
      const ends = this.intervals.get(term)!.map((end) => end * factor);
      least += Math.min(...ends);
      most += Math.max(...ends);
    }
    return least <= most ? [least, most] : ANYTHING;
  }

  /** Whether the text shows that a number or a vector is finite. */
  isFinite(node: Expression): boolean {
    if (!this.finite.has(node)) this.finite.set(node, !!this.finiteGiven(node)?.every((each) => this.isFinite(each)));
    return this.finite.get(node)!;
  }

  /** The operands that need only be finite for this to be. Undefined if that is not enough. */
  finiteGiven(node: Expression): readonly Expression[] | undefined {
    if (node.op === 'literal') return typeof node.value !== 'number' || Number.isFinite(node.value) ? [] : undefined;
    if (FINITE_OPS.includes(node.op) || (node.op === 'aggregate' && node.function === 'count')) return [];
    if (node.op !== 'apply') return undefined;
    const { operator, args } = node;
    const least = (i: number): number => this.interval(this.of(args[i]!))[0];
    if (operator === 'size') return [];
    if (operator === 'choose') return args.slice(1);
    if (operator === 'item') return args.slice(0, 1);
    if (operator === 'sqrt') return least(0) >= 0 ? args : undefined;
    if (isApply(node, 'div', 'rem', 'mod')) return least(1) > 0 ? args : undefined;
    return isApply(node, ...TOTAL_OPERATORS) ? args : undefined;
  }

  private expand(node: Expression): Form | undefined {
    if (node.op === 'literal') return typeof node.value === 'number' ? constantForm(node.value) : undefined;
    if (node.op !== 'apply') return undefined;
    const axis = (AXES as readonly string[]).indexOf(node.operator);
    const whole = axis < 0 ? node : node.args[0]!;
    if (isApply(whole, 'vector')) return this.of(whole.args[axis]!);
    if (!isApply(whole, 'add', 'sub', 'neg', 'mul', 'div')) return undefined;
    const [a, b] = whole.args.map((each) => this.of(this.lane(each, axis))) as [Form, Form];
    if (whole.operator === 'neg') return scaleForm(a, -1);
    if (whole.operator === 'div') return b.terms.size === 0 ? scaleForm(a, 1 / b.constant) : undefined;
    if (whole.operator !== 'mul') return addForms(a, b, whole.operator === 'add' ? 1 : -1);
    return a.terms.size === 0 ? scaleForm(b, a.constant) : b.terms.size === 0 ? scaleForm(a, b.constant) : undefined;
  }

  private bound(term: Expression): Interval {
    if (term.op === 'draw') return [0, 1];
    if (term.op !== 'apply') return ANYTHING;
    const { operator, args } = term;
    const of = (node: Expression): Interval => this.interval(this.of(node));
    const operand = (i: number): Interval => of(args[i]!);
    const pairwise = (pick: typeof Math.min, a: Interval, b: Interval): Interval => [
      pick(a[0], b[0]),
      pick(a[1], b[1]),
    ];
    const products = (a: Interval, b: Interval): Interval => {
      const ends = a.flatMap((x) => b.map((y) => (x === 0 || y === 0 ? 0 : x * y)));
      return [Math.min(...ends), Math.max(...ends)];
    };
    switch (operator) {
      case 'choose':
        return hull([operand(1), operand(2)]);
      case 'item':
        return isApply(args[0]!, 'list') ? hull([[0, 0], ...args[0].args.map(of)]) : ANYTHING;
      case 'min':
      case 'max':
        return pairwise(Math[operator], operand(0), operand(1));
      case 'clamp':
        return pairwise(Math.min, pairwise(Math.max, operand(0), operand(1)), operand(2));
      case 'abs':
        return [0, Math.max(...operand(0).map(Math.abs))];
      case 'roll':
        return [0, Math.max(operand(1)[1], 0)];
      case 'sqrt':
        return [0, Math.sqrt(Math.max(operand(0)[1], 0))];
      case 'floor':
      case 'ceil':
      case 'round':
        return [Math.floor(operand(0)[0]), Math.ceil(operand(0)[1])];
      case 'mul': {
        const [least, most] = products(operand(0), operand(1));
        return [args[0] === args[1] ? Math.max(least, 0) : least, most];
      }
      case 'dot':
        return args[0] === args[1] ? [0, Infinity] : ANYTHING;
      case 'dist':
      case 'length':
        return [0, Infinity];
      case 'x':
      case 'y':
        return isApply(args[0]!, 'normalize') ? [-1, 1] : ANYTHING;
      default:
        return ANYTHING;
    }
  }
}
