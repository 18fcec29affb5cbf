import { evaluateConstant, LIMITS, typeName, type DataValue, type Expression, type Type } from '@tercio/core';
import type * as Ast from '../syntax/ast.js';
import type { Span } from '../syntax/source-file.js';
import { lowerAs, lowerExpression } from './expression.js';
import type { Schema } from './schema.js';
import { Scope } from './scope.js';
import { apply, INT, isTyped, literal, NUMBER, UNKNOWN, type Term } from './term.js';

const DEFAULT_TICKRATE = 20;

const constantScope = (schema: Schema): Scope => Scope.root(schema, 'constant', 'constant');

/** Sizes up a constant before it is evaluated, since an aggregate over a range can take any time. */
class Estimate {
  nodes = 0;
  private readonly schema: Schema;
  private readonly span: Span;
  /** The most members that each name may have. */
  private readonly sizes = new Map<string, number>();

  constructor(schema: Schema, span: Span) {
    this.schema = schema;
    this.span = span;
  }

  /** At least the steps that it takes, and so at least the members of a set. */
  steps(node: Expression | undefined): number {
    if (!node) return 0;
    this.nodes++;
    this.schema.budget.enter(this.span);
    const steps = 1 + this.stepsInside(node);
    this.schema.budget.leave();
    return steps;
  }

  private stepsInside(node: Expression): number {
    switch (node.op) {
      case 'variable':
        return node.type.kind === 'set' ? this.sizes.get(node.name)! : 0;
      case 'let': {
        const steps = this.steps(node.value);
        // A constant inlined here may use the same name.
        this.sizes.set(node.name, Math.max(steps, this.sizes.get(node.name) ?? 0));
        return steps + this.steps(node.body);
      }
      case 'apply': {
        const steps = node.args.reduce((total, argument) => total + this.steps(argument), 0);
        return node.operator === 'range' ? steps + this.rangeSize(node.args[0]!, steps) : steps;
      }
      case 'filter':
        return this.steps(node.from) * (1 + this.steps(node.where));
      case 'aggregate':
        return this.steps(node.limit) + this.steps(node.from) * (1 + this.steps(node.where) + this.steps(node.value));
      default:
        return 'row' in node ? this.steps(node.row) : 0;
    }
  }

  private rangeSize(count: Expression, steps: number): number {
    const isArithmetic = (node: Expression): boolean =>
      node.op === 'literal' || (node.op === 'apply' && node.args.every(isArithmetic));
    const size = count.op === 'apply' && count.operator === 'add' ? count.args[0] : undefined;
    if (size?.op === 'apply' && size.operator === 'size' && count.op === 'apply' && isArithmetic(count.args[1]!))
      return LIMITS.joinedCapacity + this.rangeSize(count.args[1]!, steps);
    if (!isArithmetic(count)) return LIMITS.range;
    return Math.max(0, evaluate(count, steps, this.span, this.schema) as number) || 0;
  }
}

function evaluate(expression: Expression, steps: number, span: Span, schema: Schema): DataValue {
  if (expression.op === 'literal') return expression.value;
  schema.budget.spendOnConstant(span, steps);
  return evaluateConstant(expression, [...schema.enums.values()], schema.tickrate ?? DEFAULT_TICKRATE);
}

/** The shortest expression with this value. The IR has no literal for NaN, an infinity or -0. */
function spell(value: DataValue, type: Type): Expression {
  if (typeof value === 'object' && value !== null)
    return type.kind === 'list'
      ? apply('list', type, ...value.map((item) => spell(item, type.element)))
      : apply('vector', type, ...value.map((lane) => spell(lane, NUMBER)));
  if (Object.is(value, -0)) return apply('neg', type, literal(0, type));
  if (typeof value !== 'number' || Number.isFinite(value)) return literal(value, type);
  const quotient = apply('div', NUMBER, literal(Math.sign(value) || 0, INT), literal(0, INT));
  return type.kind === 'int' ? apply('floor', INT, quotient) : quotient;
}

function define({ value }: Ast.Assignment, schema: Schema): { term: Term; nodes: number } {
  const term = lowerExpression(value, constantScope(schema));
  if (!isTyped(term)) return { term, nodes: 1 };
  const estimate = new Estimate(schema, value.span);
  const steps = estimate.steps(term);
  // `range(1000)` is shorter than its members.
  if (term.type.kind === 'set') return { term, nodes: estimate.nodes };
  return { term: spell(evaluate(term, steps, value.span, schema), term.type), nodes: 1 };
}

/** The value of a constant, at one of its uses. */
export function constantNamed(declaration: Ast.Assignment, use: Span, { schema }: { schema: Schema }): Term {
  const { text } = declaration.name;
  let constant = schema.constants.get(text);
  if (constant === 'pending') {
    schema.reporter.error(
      use,
      `The constant \`${text}\` depends on itself.`,
      'Give one of the constants in the cycle a plain value.',
    );
    return UNKNOWN;
  }
  if (!constant) {
    schema.constants.set(text, 'pending');
    constant = define(declaration, schema);
    schema.constants.set(text, constant);
  }
  schema.budget.spend(use, constant.nodes);
  return constant.term;
}

/** A value that is fixed when the program is compiled, and that state can hold. */
export function storedConstant(
  node: Ast.Expression,
  type: Type | undefined,
  what: string,
  schema: Schema,
): DataValue | undefined {
  const scope = constantScope(schema);
  const expression = lowerAs(node, type, what, scope);
  if (!expression || !type) return undefined;
  const value = evaluate(expression, new Estimate(schema, node.span).steps(expression), node.span, schema);
  const isWhole = ('element' in type ? type.element : type).kind === 'int';
  const bad = [value]
    .flat(2)
    .find((part) => typeof part === 'number' && !(isWhole ? (part | 0) === part : Number.isFinite(part)));
  if (bad !== undefined) {
    const fix = isWhole
      ? 'An int is from -2147483648 to 2147483647. Use `number` for more.'
      : 'Use a finite number, such as 1e30.';
    scope.error(node.span, `Cannot store ${bad} as ${typeName(type)} for ${what}.`, fix);
    return undefined;
  }
  return withoutNegativeZero(value);
}

function withoutNegativeZero(value: DataValue): DataValue {
  if (typeof value === 'object' && value !== null) return value.map(withoutNegativeZero);
  return typeof value === 'number' ? value + 0 : value;
}

export function findTickrate(schema: Schema): number {
  const [first, ...others] = schema.all('tickrate');
  for (const { span } of others) schema.reporter.error(span, 'The tickrate is already given.', 'Remove one of them.');
  const rate = first && (storedConstant(first.value, NUMBER, 'the tickrate', schema) as number | undefined);
  if (rate === undefined || rate > 0) return rate ?? DEFAULT_TICKRATE;
  schema.reporter.error(
    first!.value.span,
    `Expected a tickrate above 0, but got ${rate}.`,
    'Give ticks a second, as in `tickrate 60;`.',
  );
  return DEFAULT_TICKRATE;
}
