import { apply, bound, namesRead, not, variable } from '../expand/nodes.js';
import type { Expression } from '../program/expression.js';
import type { Type } from '../program/types.js';
import { BOOL } from '../program/typing.js';
import { NoField, type Aggregate } from './field-sum.js';
import { find, outward, sourcesOf, withLet, withMember, type Names, type Source } from './names.js';

/** Names can be used twice at each of many levels, so a short sum can be vast when they are written out. */
const MAX_SPELLED_SIZE = 2000;

/** What a value varies with: the summed row, whoever asks for the sum, both or neither. */
export const FIXED = 0;
export const ROW = 1;
export const PROBE = 2;
export const PAIR = ROW | PROBE;

const isPath = (node: Expression): boolean =>
  node.op === 'field' ? isPath(node.row) : ['variable', 'me', 'global', 'literal'].includes(node.op);

export function spellingOf(node: unknown): string {
  return JSON.stringify(node, (property, value: unknown) => (property === 'at' ? undefined : value));
}

/**
 * One sum with its functions, lets and filters written out, as conditions on the rows of a table and a value. These may be
 * evaluated wherever the sum stands, with `variable` bound to a row.
 */
export class SpelledSum {
  readonly variable: string;
  readonly member: Expression;
  readonly table: Expression;
  readonly conditions: Expression[] = [];
  readonly value: Expression;
  /** The names round the sum, and then its variable. */
  private readonly names: Names;
  private readonly spelled = new Map<Names, Expression>();
  private readonly sizes = new Map<Expression, number>();
  private readonly sides = new Map<Expression, number>();

  /** `serial` tells it from every other sum of its program. */
  constructor(sum: Aggregate, names: Names, serial: number) {
    const { element } = sum.from.type as Extract<Type, { kind: 'set' }>;
    if (element.kind !== 'ref') throw new NoField('it is over values, and not over the rows of a class');
    this.variable = `${sum.variable}#field ${serial}`;
    this.member = variable(this.variable, element);
    this.table = { op: 'table', class: element.class, type: sum.from.type };
    this.names = withMember(names, { variable: this.variable, from: this.table });
    this.select(sum.from, names);
    const inner = this.enter(sum.variable, names);
    if (sum.where) this.conditions.push(this.spell(sum.where, inner));
    this.value = this.spell(sum.value!, inner);
  }

  sourcesOf(node: Expression): Set<Source> {
    return sourcesOf(node, this.names);
  }

  sideOf(node: Expression): number {
    let side = this.sides.get(node);
    if (side === undefined) {
      const parts =
        node.op === 'apply'
          ? node.args.map((argument) => this.sideOf(argument))
          : [...this.sourcesOf(node)].map((source) => (this.names.sources!.has(source) ? ROW : PROBE));
      this.sides.set(node, (side = parts.reduce((all, part) => all | part, FIXED)));
    }
    return side;
  }

  /** What is written out is read where the sum stands, so the name must mean `entry` there. */
  private expectVisible(name: string, entry: Names | undefined): void {
    if (find(this.names, name) !== entry) throw new NoField('one of its variables hides another of the same name');
  }

  private bind(name: string, value: Expression, names: Names, spelled = this.spell(value, names)): Names {
    const inner = withLet(names, name, value);
    this.spelled.set(inner, spelled);
    return inner;
  }

  private enter(name: string, names: Names): Names {
    return this.bind(name, this.member, names, this.member);
  }

  private select(set: Expression, names: Names): void {
    const entry = set.op === 'variable' ? find(names, set.name) : undefined;
    const has = (other: Expression): Expression => apply('in', BOOL, this.member, this.spell(other, names));
    if (entry?.value) this.select(entry.value, entry.outer!);
    else if (set.op === 'let') this.select(set.body, this.bind(set.name, set.value, names));
    else if (set.op === 'filter') {
      this.select(set.from, names);
      if (set.where) this.conditions.push(this.spell(set.where, this.enter(set.variable, names)));
    } else if (set.op === 'apply' && (set.operator === 'setminus' || set.operator === 'intersect')) {
      this.select(set.args[0]!, names);
      this.conditions.push(set.operator === 'setminus' ? not(has(set.args[1]!)) : has(set.args[1]!));
    } else if (set.op !== 'table') this.conditions.push(has(set));
  }

  private spell(node: Expression, names: Names): Expression {
    const part = (operand: Expression): Expression => this.spell(operand, names);
    if (node.op === 'let') return this.spell(node.body, this.bind(node.name, node.value, names));
    if (node.op === 'variable') {
      const entry = find(names, node.name)!;
      if (this.spelled.has(entry)) return this.spelled.get(entry)!;
      if (entry.value && isPath(entry.value)) return this.spell(entry.value, entry.outer!);
      this.expectVisible(node.name, entry);
      return node;
    }
    if (node.op === 'apply') {
      const args = node.args.map(part);
      return this.sized({ ...node, args }, args);
    }
    if ('row' in node) {
      const row = part(node.row);
      return this.sized({ ...node, row }, [row]);
    }
    return this.wrapped(node, names);
  }

  /** A node that is not looked into, under the lets that it needs. */
  private wrapped(node: Expression, names: Names): Expression {
    const needed = namesRead(node);
    let result = node;
    for (const entry of outward(names)) {
      const value = this.spelled.get(entry);
      if (!needed.delete(entry.name)) continue;
      this.expectVisible(entry.name, value ? undefined : entry);
      if (!value) continue;
      result = this.sized(bound(entry.name, value, result), [value, result]);
      // A sum inside the node may have been written out with what this name stands for.
      for (const name of namesRead(entry.value!)) needed.add(name);
    }
    return result;
  }

  private sized(node: Expression, parts: readonly Expression[]): Expression {
    const size = parts.reduce((total, part) => total + (this.sizes.get(part) ?? 1), 1);
    if (size > MAX_SPELLED_SIZE) throw new NoField(`it has more than ${MAX_SPELLED_SIZE} parts when written out`);
    this.sizes.set(node, size);
    return node;
  }
}
