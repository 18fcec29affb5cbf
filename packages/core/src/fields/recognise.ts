import { apply, choose, logic, not } from '../expand/nodes.js';
import type { FieldShape, KernelStep } from '../ports/field-plugin.js';
import type { Expression, Operator } from '../program/expression.js';
import { laneCount } from '../program/types.js';
import { BOOL, NUMBER } from '../program/typing.js';
import { argsOf, Distance, DISTANCE, lanesOf, SQUARED, ZERO } from './distance.js';
import { casesOf, type Case } from './factors.js';
import { listValues, NoField, type Aggregate, type FieldSum } from './field-sum.js';
import { FIXED, PAIR, PROBE, ROW, spellingOf, type SpelledSum } from './spelling.js';

const OPPOSITES: Partial<Record<Operator, Operator>> = { eq: 'ne', ne: 'eq', lt: 'ge', le: 'gt', gt: 'le', ge: 'lt' };

/** What a case's conditions ask for. Each pair is the row's value and then the probe's. */
interface Filters {
  readonly rows: Expression[];
  readonly probes: Expression[];
  readonly radials: Expression[];
  readonly keys: [Expression, Expression][];
  side?: [Expression, Expression];
  id?: [Expression, Expression];
  cutoff?: { readonly rooted: boolean; readonly strict: boolean; readonly reach: Expression };
}

/** The conditions that must all hold, with negations moved into the comparisons of pairs. */
function conjuncts(sum: SpelledSum, node: Expression, holds = true): Expression[] {
  if (node.op === 'apply' && sum.sideOf(node) === PAIR) {
    const { operator, args } = node;
    if (operator === 'not') return conjuncts(sum, args[0]!, !holds);
    if (operator === (holds ? 'and' : 'or')) return args.flatMap((part) => conjuncts(sum, part, holds));
    if (!holds && OPPOSITES[operator]) return [{ ...node, operator: OPPOSITES[operator] }];
    const listed = operator === 'in' ? argsOf(args[1]!, 'set') : [];
    if (listed.length === 1) return [apply(holds ? 'eq' : 'ne', BOOL, args[0]!, listed[0]!)];
  }
  return [holds ? node : not(node)];
}

function filtersOf(sum: SpelledSum, distance: Distance, conditions: readonly Expression[]): Filters {
  const filters: Filters = { rows: [], probes: [], radials: [], keys: [] };

  function takeKey(condition: Expression): boolean {
    const args = argsOf(condition, 'eq', 'ne');
    const [row, probe] = [ROW, PROBE].map((side) => args.find((argument) => sum.sideOf(argument) === side));
    if (!row || !probe || laneCount(row.type) > 1 || ['set', 'list'].includes(row.type.kind)) return false;
    const isIdentity = (row.op === 'key' ? row.row : row) === sum.member;
    if (argsOf(condition, 'eq').length > 0) filters.keys.push([row, probe]);
    else if (isIdentity && !filters.id) filters.id = [row, probe];
    else if (!filters.side) filters.side = [row, probe];
    else throw new NoField('it has more than one `!=` between the two rows, besides the one that leaves out a row');
    return true;
  }

  function takeCutoff(condition: Expression): boolean {
    const [near, reach] = [...argsOf(condition, 'lt', 'le'), ...argsOf(condition, 'gt', 'ge').toReversed()];
    const radial = near && !(sum.sideOf(reach!) & ROW) ? distance.radialOf(near) : undefined;
    const rooted = radial !== undefined && spellingOf(radial) === spellingOf(DISTANCE);
    if (!rooted && radial !== SQUARED) return false;
    filters.cutoff = { rooted, strict: argsOf(condition, 'lt', 'gt').length > 0, reach: reach! };
    return true;
  }

  const parts = conditions.flatMap((condition) => conjuncts(sum, condition));
  // A second cutoff goes into the kernel, where only one that is the same for every probe can go.
  const isOwn = (part: Expression): number => Number(!distance.radialOf(part));
  for (const part of parts.sort((a, b) => isOwn(b) - isOwn(a))) {
    const side = sum.sideOf(part);
    if (side !== PAIR) filters[side === ROW ? 'rows' : 'probes'].push(part);
    else if (takeKey(part) || (!filters.cutoff && takeCutoff(part))) continue;
    else if (distance.radialOf(part)) filters.radials.push(distance.radialOf(part)!);
    else throw new NoField('one of its conditions is not an `==`, a `!=` or a limit on the distance');
  }
  return filters;
}

function kernelOf(radial: Expression, parameters: Expression[]): KernelStep[] {
  const steps: KernelStep[] = [];
  const places = new Map<string, number>();
  const isFixed = (node: Expression): boolean => node !== SQUARED && (node.op !== 'apply' || node.args.every(isFixed));
  const add = (name: string, step: () => KernelStep): number =>
    places.get(name) ?? places.set(name, steps.push(step()) - 1).get(name)!;
  const place = (node: Expression): number => {
    if (isFixed(node)) return add(spellingOf(node), () => ({ kind: 'parameter', index: parameters.push(node) - 1 }));
    if (node.op !== 'apply') return add('squared', () => ({ kind: 'squared' }));
    const step = { kind: 'apply', operator: node.operator, args: node.args.map(place) } as const;
    return add(spellingOf(step), () => step);
  };
  place(radial);
  return steps;
}

/**
 * The sum in terms of fields, or throws `NoField`. `adopt` gives the node that stands for each. Cases share no pair, so
 * their errors add up to no more than the share of the whole; the same holds for the lanes of a vector of weights.
 */
export function inFields(
  node: Aggregate,
  sum: SpelledSum,
  adopt: (field: FieldSum, type: Expression['type']) => Expression,
): Expression {
  const distance = new Distance(sum);
  const cases = casesOf(sum, distance).map((term) => ({
    term,
    filters: filtersOf(sum, distance, [...sum.conditions, ...term.conditions]),
  }));
  if (!distance.gaps) throw new NoField('it has no distance between the summed row and another');
  const { type } = node;
  const zero = laneCount(type) === 1 ? ZERO : apply('vector', type, ...lanesOf(node).map(() => ZERO));

  function field({ radial, direction }: Case, filters: Filters, weight: Expression, scale: Expression): Expression {
    const gaps = direction ?? distance.gaps!;
    const values = (end: 0 | 1, own: Expression) => ({
      position: [...gaps.map((gap) => (end === 0 ? gap.row : gap.probe)), ...(gaps.length === 1 ? [ZERO] : [])],
      weight: own,
      keys: filters.keys.map((pair) => pair[end]),
      side: filters.side?.[end],
      id: filters.id?.[end],
    });
    const parameters: Expression[] = [];
    const masked = filters.radials.length > 0 ? choose(logic('and', filters.radials), radial, ZERO, NUMBER) : radial;
    const kernel = kernelOf(masked, parameters);
    const { reach, ...limit } = filters.cutoff ?? { rooted: false, strict: false };
    const parameter = reach && sum.sideOf(reach) === FIXED ? parameters.push(reach) - 1 : undefined;
    const probe = { ...values(1, scale), reach: parameter === undefined ? reach : undefined };
    const sources = new Set(listValues(probe).flatMap((value) => [...sum.sourcesOf(value)]));
    const shape: FieldShape = {
      kernel,
      directed: direction !== undefined,
      share: node.within!,
      cutoff: reach && { ...limit, parameter },
      batched: sources.size === 1 && [...sources][0]!.isRow,
    };
    const where = filters.rows.length > 0 ? logic('and', filters.rows) : undefined;
    const binding = { variable: sum.variable, from: sum.table, where };
    return adopt({ ...binding, shape, parameters, rows: values(0, weight), probe }, direction ? type : NUMBER);
  }

  const totals = cases.map(({ term, filters }) => {
    const [weights, scales] = [lanesOf(term.weight), lanesOf(term.scale)];
    const lanes = (weights.length > 1 ? weights : scales).map((_, lane) =>
      field(term, filters, weights[lane] ?? weights[0]!, scales[lane] ?? scales[0]!),
    );
    const total = lanes.length > 1 ? apply('vector', type, ...lanes) : lanes[0]!;
    return filters.probes.length > 0 ? choose(logic('and', filters.probes), total, zero) : total;
  });
  return totals.length === 0 ? zero : totals.reduce((a, b) => apply('add', type, a, b));
}
