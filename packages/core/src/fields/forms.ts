import { TercioError } from '../errors.js';
import { apply, bound, eachExpression, literal, variable } from '../expand/nodes.js';
import { LIMITS } from '../limits.js';
import { TERM_SCALE } from '../math/exact-sum.js';
import type { FieldPlugin } from '../ports/field-plugin.js';
import type { Expression, Position } from '../program/expression.js';
import type { Program, Statement } from '../program/program.js';
import { NUMBER } from '../program/typing.js';
import { lanesOf } from './distance.js';
import { isFieldPlugin, NoField, type Aggregate, type FieldSum, type SumForms } from './field-sum.js';
import { eachOperand, NO_NAMES, sourcesOf, withLet, withMember, type Names } from './names.js';
import { inFields } from './recognise.js';
import { SpelledSum } from './spelling.js';

/** A sum with a `within` that visits every pair all the same. */
export interface PairwiseSum {
  readonly at?: Position;
  readonly reason: string;
}

const isApproximate = (node: Expression): node is Aggregate => node.op === 'aggregate' && node.within !== undefined;

function approximateSums(program: Program): Aggregate[] {
  const sums: Aggregate[] = [];
  eachExpression(program, (node) => void (isApproximate(node) && sums.push(node)));
  return sums;
}

/**
 * A plain SUM rounds each term to 2^-20, which would lose small terms altogether. This one first scales the terms by the
 * greatest of them, so that all the roundings together stay within the share. It still depends on no order.
 */
export function pairByPair({ within, ...exact }: Aggregate): Expression {
  const { type } = exact;
  const term = variable('term#pairwise', exact.value!.type);
  const greatest = variable('greatest#pairwise', NUMBER);
  const sizes = lanesOf(term).map((lane) => apply('abs', NUMBER, lane));
  const size = sizes.reduce((a, b) => apply('max', NUMBER, a, b));
  const most = { ...exact, function: 'max', type: NUMBER, value: bound('term#pairwise', exact.value!, size) } as const;
  let zoom = 1;
  while (zoom * TERM_SCALE * within! < Math.max(LIMITS.rows, LIMITS.range)) zoom *= 2;
  const rescale = (value: Expression, over: Expression, times: Expression): Expression =>
    apply('mul', type, apply('div', type, value, over), times);
  const total = { ...exact, value: rescale(exact.value!, greatest, literal(zoom, NUMBER)) };
  return bound(
    'greatest#pairwise',
    apply('max', NUMBER, most, literal(Number.MIN_VALUE, NUMBER)),
    rescale(total, literal(zoom, NUMBER), greatest),
  );
}

/**
 * Settles what each sum with a `within` in a tick's query and update phases stands for. Every executor uses this one
 * answer, which depends only on the program and on the plugin. The program must be checked, and share no nodes.
 */
export function readSums(program: Program, plugin?: FieldPlugin): { forms: SumForms; pairwise: PairwiseSum[] } {
  const forms = new Map<Expression, Expression | FieldSum>();
  const pairwise: PairwiseSum[] = [];

  function formOf(sum: Aggregate, names: Names): Expression {
    try {
      return inFields(sum, new SpelledSum(sum, names, forms.size), (field, type) => {
        const reason = plugin?.decline(field.shape);
        if (reason !== undefined) throw new NoField(reason);
        const node = { ...sum, type };
        forms.set(node, field);
        return node;
      });
    } catch (error) {
      if (!(error instanceof NoField)) throw error;
      if (sourcesOf(sum, names).size > 0) pairwise.push({ at: sum.at, reason: error.message });
      return pairByPair(sum);
    }
  }

  function expression(node: Expression, names: Names): void {
    eachOperand(node, names, expression);
    if (isApproximate(node)) forms.set(node, formOf(node, names));
  }

  function block(body: readonly Statement[], names: Names): void {
    for (const statement of body) {
      if (statement.kind === 'over') {
        const inner = withMember(names, statement, 'statement');
        expression(statement.from, names);
        if (statement.where) expression(statement.where, inner);
        block(statement.body, inner);
      } else if (statement.kind === 'if') {
        expression(statement.condition, names);
        block(statement.then, names);
        block(statement.else, names);
      } else for (const operand of operandsOf(statement)) expression(operand, names);
      if (statement.kind === 'let') names = withLet(names, statement.name, statement.value);
    }
  }

  for (const { scripts, lets, rules, remove, onRemove } of approximateSums(program).length > 0 ? program.classes : []) {
    for (const { body } of [...scripts, ...onRemove]) block(body, NO_NAMES);
    let names = NO_NAMES;
    for (const { name, value } of lets) {
      expression(value, names);
      names = withLet(names, name, value);
    }
    for (const { value } of rules) expression(value, names);
    if (remove) expression(remove, names);
  }
  return { forms, pairwise };
}

function operandsOf(part: object): Expression[] {
  if ('op' in part) return [part as Expression];
  return Object.values(part).flatMap((inner: unknown) => (typeof inner === 'object' && inner ? operandsOf(inner) : []));
}

/** The plugin that the program's sums need, if they need one. Throws unless exactly one is given. */
export function fieldPluginFor(program: Program, plugins: readonly object[]): FieldPlugin | undefined {
  const [sum] = approximateSums(program);
  const given = plugins.filter(isFieldPlugin);
  if (!sum || given.length === 1) return sum && given[0];
  const message =
    given.length === 0
      ? "A sum with `within` needs a field plugin; add one to createWorld's functions."
      : `A sum with \`within\` needs one field plugin, but got ${given.map(({ name }) => name).join(' and ')}.`;
  throw new TercioError(message, { code: 'program', at: sum.at });
}
