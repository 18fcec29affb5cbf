import { typeName, type Binding, type Expression, type Operator, type Type } from '@tercio/core';

export type Node<Op extends Expression['op']> = Expression & { readonly op: Op };

export const BOOL = { kind: 'bool' } as const;
export const INT = { kind: 'int' } as const;
export const NUMBER = { kind: 'number' } as const;

/** Stands for `me` among the free variables. */
export const ME = 'me';

export const isApply = <Named extends Operator>(
  node: Expression,
  ...operators: Named[]
): node is Node<'apply'> & { readonly operator: Named } =>
  node.op === 'apply' && operators.includes(node.operator as Named);

export const isBinder = (node: Expression): node is Node<'filter' | 'aggregate'> =>
  node.op === 'filter' || node.op === 'aggregate';

/** The class of a reference, or of a set's members. */
export function classOf(type: Type): string | undefined {
  return type.kind === 'ref' ? type.class : type.kind === 'set' ? classOf(type.element) : undefined;
}

export const elementOf = (set: Expression): Type => (set.type as Extract<Type, { kind: 'set' }>).element;

/** A copy of a node that is no `let`, with other operands. `isInside` marks those that see the node's own variable. */
export function mapOperands(node: Expression, map: (operand: Expression, isInside: boolean) => Expression): Expression {
  if ('row' in node) return { ...node, row: map(node.row, false) };
  if ('args' in node) return { ...node, args: node.args.map((each) => map(each, false)) };
  if (node.op === 'draw') return { ...node, keys: node.keys?.map((each) => map(each, false)) };
  if (!isBinder(node)) return node;
  const binding = { from: map(node.from, false), where: node.where && map(node.where, true) };
  if (node.op === 'filter') return { ...node, ...binding };
  const { value, limit } = node;
  return { ...node, ...binding, value: value && map(value, true), limit: limit && map(limit, false) };
}

export function operandsOf(node: Expression): Expression[] {
  const operands: Expression[] = [];
  mapOperands(node, (operand) => (operands.push(operand), operand));
  return operands;
}

/** Each node that these reach, once, operands first. */
export function reachable(roots: readonly Expression[], found = new Set<Expression>()): Set<Expression> {
  for (const root of roots) if (!found.has(root)) reachable(operandsOf(root), found).add(root);
  return found;
}

/** Whether a set is cut from a whole table, and so holds only such rows as are present. */
export function isQuery(set: Expression): boolean {
  if (set.op === 'filter') return isQuery(set.from);
  return set.op === 'table' || (isApply(set, 'union', 'intersect', 'setminus', 'choose') && set.args.some(isQuery));
}

/** Expressions with no `let`, in which equal ones are the same object and each binding has a name of its own. */
export class Graph {
  private readonly nodes = new Map<string, Expression>();
  private readonly facts = new Map<Expression, { readonly id: number; readonly free: ReadonlySet<string> }>();
  private variables = 0;
  readonly true = this.literal(true);
  readonly false = this.literal(false);
  readonly zero = this.literal(0);

  /** The operands must be of this graph. */
  make<Made extends Expression>(node: Made): Made {
    const free = new Set(node.op === 'variable' ? [node.name] : node.op === 'me' ? [ME] : []);
    const outline = mapOperands(node, (operand, isInside) => {
      const facts = this.facts.get(operand)!;
      for (const name of facts.free) if (!isInside || name !== (node as Binding).variable) free.add(name);
      return facts.id as never;
    });
    const parts = Object.entries({ ...outline, at: undefined, type: typeName(node.type) });
    const text = JSON.stringify(parts.filter(([, part]) => part !== undefined).sort(([a], [b]) => (a < b ? -1 : 1)));
    if (!this.nodes.has(text)) {
      this.nodes.set(text, node);
      this.facts.set(node, { id: this.facts.size, free });
    }
    return this.nodes.get(text) as Made;
  }

  idOf(node: Expression): number {
    return this.facts.get(node)!.id;
  }

  freeIn(node: Expression): ReadonlySet<string> {
    return this.facts.get(node)!.free;
  }

  uses(node: Expression, { name }: Node<'variable'>): boolean {
    return this.freeIn(node).has(name);
  }

  literal(value: number | boolean): Expression {
    if (typeof value === 'boolean') return this.make({ op: 'literal', value, type: BOOL });
    return this.make({ op: 'literal', value: value + 0, type: (value | 0) === value ? INT : NUMBER });
  }

  variable(type: Type, name = `u#${++this.variables}`): Node<'variable'> {
    return this.make({ op: 'variable', name, type });
  }

  /** The variable of a binding. */
  memberOf({ variable, from }: Binding): Node<'variable'> {
    return this.variable(elementOf(from), variable);
  }

  apply(operator: Operator, type: Type, ...args: Expression[]): Expression {
    return this.make({ op: 'apply', operator, args, type });
  }

  not(condition: Expression): Expression {
    return condition.op === 'literal' ? this.literal(!condition.value) : this.apply('not', BOOL, condition);
  }

  /** A balanced tree, so that many operands nest little. */
  fold(operator: Operator, empty: Expression, operands: readonly Expression[]): Expression {
    const kept = [...new Set(operands)].filter((each) => each !== empty);
    if (kept.length < 2) return kept[0] ?? empty;
    const halves = [kept.slice(0, kept.length >> 1), kept.slice(kept.length >> 1)];
    return this.apply(operator, empty.type, ...halves.map((half) => this.fold(operator, empty, half)));
  }

  and(...conditions: Expression[]): Expression {
    return conditions.includes(this.false) ? this.false : this.fold('and', this.true, conditions);
  }

  or(...conditions: Expression[]): Expression {
    return conditions.includes(this.true) ? this.true : this.fold('or', this.false, conditions);
  }

  choose(condition: Expression, then: Expression, otherwise: Expression, type = then.type): Expression {
    if (condition === this.false) return otherwise;
    if (condition === this.true || then === otherwise) return then;
    return this.apply('choose', type, condition, then, otherwise);
  }

  isSomething(row: Expression): Expression {
    if (row.op === 'variable') return this.true;
    return this.apply('ne', BOOL, row, this.make({ op: 'literal', value: null, type: row.type }));
  }

  /** The condition on which a row is in a set, with each filter's `where` spelled out. */
  isIn(row: Expression, set: Expression): Expression {
    if (set.op === 'table') return this.isSomething(row);
    if (set.op === 'filter') return this.selects(set, row);
    if (!isApply(set, 'union', 'intersect', 'setminus', 'choose')) return this.apply('in', BOOL, row, set);
    const [a, b] = set.args.slice(-2).map((each) => this.isIn(row, each)) as [Expression, Expression];
    if (set.operator === 'choose') return this.or(this.and(set.args[0]!, a), this.and(this.not(set.args[0]!), b));
    return set.operator === 'union' ? this.or(a, b) : this.and(a, set.operator === 'intersect' ? b : this.not(b));
  }

  /** The condition on which a binding visits a row. */
  selects(binding: Binding, row: Expression = this.memberOf(binding)): Expression {
    return this.and(this.isIn(row, binding.from), this.substitute(binding.where ?? this.true, binding.variable, row));
  }

  /** Puts a value for a variable. A binding that this changes gets a new name. */
  substitute(root: Expression, name: string, value: Expression): Expression {
    if (value.op === 'variable' && value.name === name) return root;
    const values = new Map([[name, value]]);
    const done = new Map<Expression, Expression>();
    const visit = (node: Expression): Expression => {
      if (node.op === 'variable') return values.get(node.name) ?? node;
      if (![...this.freeIn(node)].some((each) => values.has(each))) return node;
      if (done.has(node)) return done.get(node)!;
      if (isBinder(node) && !values.has(node.variable)) values.set(node.variable, this.variable(elementOf(node.from)));
      const renamed = isBinder(node) && { variable: (values.get(node.variable) as Node<'variable'>).name };
      done.set(node, this.make({ ...mapOperands(node, visit), ...renamed }));
      return done.get(node)!;
    };
    return visit(root);
  }
}
