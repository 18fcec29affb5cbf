import type { Binding, ClassDefinition, Expression, Parameter, Position, Program, Statement } from '@tercio/core';
import { zero } from '@tercio/core/expand';
import { elementOf, INT, isBinder, mapOperands, NUMBER, type Graph, type Node } from './graph.js';

/** A statement with its `let`s and temporary columns put in place. */
export type Step = { readonly at?: Position } & (
  | /** `target` is the row and the name that a `give` or a `set` writes. */
    {
      readonly kind: 'use';
      readonly values: readonly Expression[];
      readonly target?: { readonly row: Expression; readonly name: string };
    }
  | { readonly kind: 'if'; readonly condition: Expression; readonly then: Step[]; readonly else: Step[] }
  | ({ readonly kind: 'over'; readonly body: Step[] } & Binding)
);

interface Column {
  readonly over: Binding;
  readonly fills: { readonly condition: Expression; readonly value: Expression }[];
}

interface Scope {
  readonly names: Map<string, Expression>;
  readonly columns: Map<string, Column>;
  /** The members of the enclosing bindings, which a draw depends on. */
  readonly path: readonly Expression[];
  /** The branches taken since the innermost `over`. */
  readonly branches: readonly Expression[];
  readonly at?: Position;
}

/** May put another node in the place of an aggregate. `original` is the program's own. */
type Replacer = (made: Node<'aggregate'>, original: Expression) => Expression | undefined;

const emptyScope = (at?: Position): Scope => ({ names: new Map(), columns: new Map(), path: [], branches: [], at });
const inner = (scope: Scope): Scope => ({ ...scope, names: new Map(scope.names), columns: new Map(scope.columns) });

/** Turns routines into nodes of a graph. Each node means the same wherever it stands, since draws get their keys. */
export class Inliner {
  private readonly graph: Graph;
  private readonly program: Program;
  /** Absent for a command, whose state changes as it runs: its draws and columns stay as they are. */
  private readonly me: Expression | undefined;
  private readonly replace: Replacer | undefined;
  private next = new Map<string, Expression>();

  constructor(graph: Graph, program: Program, me?: Expression, replace?: Replacer) {
    this.graph = graph;
    this.program = program;
    this.me = me;
    this.replace = replace;
  }

  routine(body: readonly Statement[], parameters: readonly Parameter[] = []): Step[] {
    const scope = emptyScope();
    for (const { name, type } of parameters) scope.names.set(name, this.graph.variable(type, name));
    return this.block(body, scope);
  }

  /** The rules, `remove` and `on remove` of a class. */
  update({ lets, rules, remove, onRemove, at }: ClassDefinition): Step[] {
    const scope = emptyScope(at);
    const inline = ({ value, at }: { value: Expression; at?: Position }) =>
      this.expression(value, { ...scope, at: at ?? scope.at });
    for (const each of lets) scope.names.set(each.name, inline(each));
    this.next = new Map(rules.map((rule) => [rule.name, inline(rule)]));
    const steps: Step[] = [{ kind: 'use', values: [...this.next.values()] }];
    if (!remove) return steps;
    const then = onRemove.flatMap(({ body }) => this.routine(body));
    return [...steps, { kind: 'if', condition: inline({ value: remove }), then, else: [] }];
  }

  private block(body: readonly Statement[], outer: Scope): Step[] {
    const { names, columns } = inner(outer);
    return body.flatMap((each) => this.statement(each, { ...outer, names, columns, at: each.at ?? outer.at }) ?? []);
  }

  private statement(statement: Statement, scope: Scope): Step | undefined {
    const { graph } = this;
    const { at } = scope;
    const inline = (node: Expression): Expression => this.expression(node, scope);
    const use = (...values: (Expression | undefined)[]) =>
      ({ kind: 'use', values: values.flatMap((each) => (each ? inline(each) : [])), at }) as const;
    switch (statement.kind) {
      case 'let':
        return void scope.names.set(statement.name, inline(statement.value));
      case 'if': {
        const condition = inline(statement.condition);
        const branch = (body: readonly Statement[], taken: Expression) =>
          this.block(body, { ...scope, branches: [...scope.branches, taken] });
        const then = branch(statement.then, condition);
        return { kind: 'if', condition, then, else: branch(statement.else, graph.not(condition)), at };
      }
      case 'over': {
        const [over, inside] = this.binding(statement, scope);
        for (const { name } of statement.columns) scope.columns.set(name, { over, fills: [] });
        const body = this.block(statement.body, { ...inside, columns: scope.columns, branches: [] });
        return { kind: 'over', ...over, body, at };
      }
      case 'fill': {
        if (!this.me) return use(statement.value);
        const fill = { condition: graph.and(...scope.branches), value: inline(statement.value) };
        return void scope.columns.get(statement.name)!.fills.push(fill);
      }
      case 'give':
      case 'set': {
        const target = { row: inline(statement.row), name: statement.name };
        return { ...use(statement.value, statement.kind === 'give' ? statement.rank : undefined), target };
      }
      case 'spawn':
        return use(...statement.fields.map(({ value }) => value));
      case 'emit':
        return use(...statement.args);
      case 'require':
        return use(statement.condition);
    }
  }

  private enter(scope: Scope, name: string, member: Expression): Scope {
    return { ...scope, names: new Map(scope.names).set(name, member), path: [...scope.path, member] };
  }

  private binding({ variable, from, where }: Binding, scope: Scope): [Binding, Scope] {
    const member = this.graph.variable(elementOf(from));
    const inside = this.enter(scope, variable, member);
    const made = { from: this.expression(from, scope), where: where && this.expression(where, inside) };
    return [{ variable: member.name, ...made }, inside];
  }

  /** `members` is the binding that a plugin's column shares with the argument before it. */
  private expression(node: Expression, outer: Scope, members?: Binding): Expression {
    const { graph, me } = this;
    const scope = node.at ? { ...outer, at: node.at } : outer;
    const { at } = scope;
    if (node.op === 'variable') return scope.names.get(node.name)!;
    if (node.op === 'let') {
      const names = new Map(scope.names).set(node.name, this.expression(node.value, scope));
      return this.expression(node.body, { ...scope, names });
    }
    if (node.op === 'next')
      return this.next.get(node.name) ?? graph.make({ op: 'field', row: me!, name: node.name, type: node.type });
    if (node.op === 'column' && me) return this.column(node, scope);
    if (node.op === 'draw' && me && !node.keys)
      return graph.make({ ...node, keys: [me, ...scope.path].map((member) => this.asNumber(member)) });
    if (isBinder(node)) {
      const isColumn = node.op === 'aggregate' && node.function === 'each';
      const [{ variable, from, where }, inside] =
        isColumn && members
          ? [members, this.enter(scope, node.variable, graph.memberOf(members))]
          : this.binding(node, scope);
      if (node.op === 'filter') return graph.make({ ...node, variable, from, where, at });
      const value = node.value && this.expression(node.value, inside);
      const limit = node.limit && this.expression(node.limit, scope);
      const made = graph.make({ ...node, variable, from, where, value, limit, at });
      return this.replace?.(made, node) ?? made;
    }
    const spelling = ({ variable, from, where }: Binding): string => JSON.stringify([variable, from, where]);
    const filters = new Map<string, Binding>();
    const inline = (operand: Expression): Expression => {
      const text = node.op === 'call' && isBinder(operand) ? spelling(operand) : '';
      const made = this.expression(operand, scope, filters.get(text));
      if (text && made.op === 'filter') filters.set(text, made);
      return made;
    };
    return graph.make({ ...mapOperands(node, inline), at });
  }

  private column(node: Node<'field' | 'effect' | 'assigned' | 'column'>, scope: Scope): Expression {
    const { graph } = this;
    const row = this.expression(node.row, scope);
    const { over, fills } = scope.columns.get(node.name)!;
    const atRow = (part: Expression): Expression => graph.substitute(part, over.variable, row);
    return fills.reduce(
      (before, { condition, value }) =>
        graph.choose(graph.and(graph.selects(over, row), atRow(condition)), atRow(value), before, node.type),
      this.expression(zero(node.type, this.program.enums), scope),
    );
  }

  private asNumber(member: Expression): Expression {
    if (member.type.kind === 'ref') return this.graph.make({ op: 'key', row: member, type: NUMBER });
    return member.type.kind === 'enum' ? this.graph.apply('ordinal', INT, member) : member;
  }
}
