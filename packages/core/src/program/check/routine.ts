import { LIMITS } from '../../limits.js';
import { show } from '../../state/codec.js';
import type { Binding, Expression, Position } from '../expression.js';
import type { Assignment, Statement } from '../program.js';
import { typeName, type Type } from '../types.js';
import { aggregateType, BOOL, fits, INT, NUMBER, operatorType, takesRank } from '../typing.js';
import type { Schema } from './schema.js';

export type RoutineKind = 'script' | 'update' | 'remove' | 'onRemove' | 'command' | 'start' | 'view';

const IN_UPDATE = ['effects can be read only in Update and on remove', 'update', 'remove', 'onRemove'] as const;

/** What not every routine may do: the rule in words, then those that may. */
const PERMISSIONS: Partial<Record<Expression['op'] | Statement['kind'], readonly [string, ...RoutineKind[]]>> = {
  me: ['there is no me in a command or in start', 'script', 'update', 'remove', 'onRemove', 'view'],
  draw: ['a view cannot draw', 'script', 'update', 'remove', 'onRemove', 'command', 'start'],
  sender: ['only a command has a sender', 'command'],
  effect: IN_UPDATE,
  assigned: IN_UPDATE,
  next: ['new values can be read only in remove', 'remove'],
  give: ['only scripts and commands can give effects', 'script', 'command'],
  emit: ['start can only spawn', 'script', 'command', 'onRemove'],
  set: ['only a command can set state; give an effect instead', 'command'],
  require: ['only a command can require', 'command'],
};

interface Named {
  readonly type: Type;
  /** The longest chain of operations that leads to its value. */
  chain: number;
  /** For a temporary column, the `over` that declares it. */
  readonly over?: Extract<Statement, { kind: 'over' }>;
}

const elementOf = (set: Expression): Type => (set.type as Extract<Type, { kind: 'set' }>).element;

const spell = ({ variable, from, where }: Binding): string => JSON.stringify([variable, from, where]);

/** Checks the names and types in one routine. Methods that check an expression give the length of its chain. */
export class RoutineChecker {
  kind: RoutineKind;
  private readonly schema: Schema;
  private readonly me: Type | undefined;
  private readonly variables = new Map<string, Named>();
  private readonly columns = new Map<string, Named>();
  /** What each name in scope hid. */
  private readonly hidden: [Map<string, Named>, string, Named | undefined][] = [];
  private readonly callArguments = new Set<Expression>();
  private over: Named['over'];

  constructor(schema: Schema, kind: RoutineKind, me?: Type) {
    this.schema = schema;
    this.kind = kind;
    this.me = me;
  }

  declare(name: string, named: Named, names = this.variables): void {
    this.hidden.push([names, name, names.get(name)]);
    names.set(name, named);
  }

  let({ name, value }: Assignment): void {
    // A second name for a name is a step too, for whatever follows names to their values.
    this.declare(name, { type: value.type, chain: this.expression(value) + Number(value.op === 'variable') });
  }

  expect(node: Expression, type: Type, what: string): number {
    const chain = this.expression(node);
    if (fits(node.type, type)) return chain;
    const fix = type.kind === 'int' && node.type.kind === 'number' ? '; use floor, ceil or round' : '';
    return this.schema.fail(`expected ${typeName(type)} for ${what}, but got ${typeName(node.type)}${fix}`, node.at);
  }

  /** Rules, or the fields of a spawn. */
  assign(row: Type, assignments: readonly Assignment[], what: string): void {
    this.schema.index(assignments, what);
    for (const { name, value, at } of assignments) {
      this.within(at, () => this.expect(value, this.schema.field(row, name).type, name));
    }
  }

  block(body: readonly Statement[]): void {
    this.scoped(() => body.forEach((statement) => this.within(statement.at, () => this.statement(statement))));
  }

  private within<Result>(at: Position | undefined, check: () => Result): Result {
    const outer = this.schema.at;
    this.schema.at = at ?? outer;
    const result = check();
    this.schema.at = outer;
    return result;
  }

  private scoped<Result>(check: () => Result): Result {
    const mark = this.hidden.length;
    const result = check();
    for (const [names, name, named] of this.hidden.splice(mark).reverse()) {
      if (named) names.set(name, named);
      else names.delete(name);
    }
    return result;
  }

  private permit(action: keyof typeof PERMISSIONS): void {
    const rule = PERMISSIONS[action];
    if (rule && !rule.includes(this.kind)) this.schema.fail(rule[0]);
  }

  private count(what: string, wanted: readonly unknown[], given: readonly unknown[]): void {
    if (wanted.length !== given.length)
      this.schema.fail(`expected ${wanted.length} arguments for ${what}, but got ${given.length}`);
  }

  private binding({ variable, from, where }: Binding): number {
    const chain = this.expression(from);
    if (from.type.kind !== 'set') this.schema.fail(`expected a set to visit, but got ${typeName(from.type)}`, from.at);
    const member = { type: from.type.element, chain };
    this.declare(variable, member);
    return (member.chain = Math.max(chain, where ? this.expect(where, BOOL, 'the condition') : 0));
  }

  private statement(statement: Statement): unknown {
    const schema: Schema = this.schema;
    this.permit(statement.kind);
    switch (statement.kind) {
      case 'let':
        return this.let(statement);
      case 'if':
        this.expect(statement.condition, BOOL, 'the condition');
        this.block(statement.then);
        return this.block(statement.else);
      case 'over':
        for (const { name, type } of schema.index(statement.columns, 'columns').values()) {
          schema.checkStorable(type);
          this.declare(name, { type, chain: 0, over: statement }, this.columns);
        }
        return this.scoped(() => {
          const chain = this.binding(statement);
          for (const { name } of statement.columns) this.columns.get(name)!.chain = chain;
          if (statement.columns.length > 0) schema.membersOf(elementOf(statement.from));
          const outer = this.over;
          this.over = statement;
          this.block(statement.body);
          this.over = outer;
        });
      case 'fill': {
        const column = schema.find(this.columns, statement.name, 'temporary column');
        if (column.over !== this.over)
          schema.fail(`the column ${statement.name} does not belong to the innermost over`);
        return (column.chain = Math.max(column.chain, this.expect(statement.value, column.type, statement.name)));
      }
      case 'give': {
        this.expression(statement.row);
        const { name, type, combiner } = schema.effect(statement.row.type, statement.name);
        if (statement.rank && !takesRank(combiner))
          schema.fail(`${name} takes no rank: it is not ARGMIN, ARGMAX or APPEND`);
        if (statement.rank) this.expect(statement.rank, NUMBER, 'the rank');
        return this.expect(statement.value, type, name);
      }
      case 'spawn': {
        const row = { kind: 'ref', class: statement.class } as const;
        schema.refuseGlobal(row, 'spawned');
        return this.assign(row, statement.fields, 'fields of a spawn');
      }
      case 'emit': {
        const { name, parameters } = schema.find(schema.events, statement.event, 'event');
        this.count(name, parameters, statement.args);
        return parameters.forEach(({ name, type }, i) => this.expect(statement.args[i]!, type, name));
      }
      case 'set':
        this.expression(statement.row);
        return this.expect(statement.value, schema.writable(statement.row.type, statement.name).type, statement.name);
      case 'require':
        return this.expect(statement.condition, BOOL, 'the condition');
    }
  }

  private expression(node: Expression): number {
    return this.within(node.at, () => {
      this.permit(node.op);
      this.schema.checkType(node.type);
      const [type, chain] = this.scoped(() => this.infer(node));
      if (!fits(type, node.type))
        this.schema.fail(`this ${node.op} is marked ${typeName(node.type)}, but is ${typeName(type)}`);
      if (chain > LIMITS.chain) {
        this.schema.fail(
          `a value depends on a chain of more than ${LIMITS.chain} operations; keep a part of it in a field`,
        );
      }
      return chain;
    });
  }

  private infer(node: Expression): readonly [Type, number] {
    const schema: Schema = this.schema;
    switch (node.op) {
      case 'literal':
        if (Object.is(node.value, -0)) schema.fail('a literal cannot be -0; negate 0 instead');
        schema.refuseGlobal(node.type, 'null');
        // An int needs to fit 32 bits only when it is stored.
        if (node.type.kind !== 'int' || !Number.isInteger(node.value)) schema.checkConstant(node.type, node.value);
        return [node.type, 0];
      case 'variable': {
        const { type, chain } = schema.find(this.variables, node.name, 'variable');
        return [type, chain];
      }
      case 'let': {
        this.let(node);
        return [node.body.type, this.expression(node.body)];
      }
      case 'me':
        return [this.me!, 0];
      case 'tick':
      case 'sender':
        return [INT, 0];
      case 'dt':
        return [NUMBER, 0];
      case 'draw': {
        const chains = (node.keys ?? []).map((key) => this.expect(key, NUMBER, 'the key of a draw'));
        return [NUMBER, chains.reduce((longest, chain) => Math.max(longest, chain + 1), 0)];
      }
      case 'table':
        return [{ kind: 'set', element: { kind: 'ref', class: node.class } }, 0];
      case 'global': {
        const type = { kind: 'ref', class: node.class } as const;
        if (!schema.membersOf(type).definition.global) schema.fail(`${node.class} is a class, not a global`);
        return [type, 0];
      }
      case 'next':
        return [schema.field(this.me!, node.name).type, 0];
      case 'key':
      case 'field':
      case 'effect':
      case 'assigned':
      case 'column':
        return this.read(node);
      case 'apply':
      case 'call': {
        if (node.op === 'call') for (const argument of node.args) this.callArguments.add(argument);
        const chain = 1 + node.args.reduce((longest, argument) => Math.max(longest, this.expression(argument)), 0);
        return [node.op === 'apply' ? this.apply(node) : this.call(node), chain];
      }
      case 'filter':
        return [node.from.type, 1 + this.binding(node)];
      case 'aggregate': {
        if ((node.function === 'lowest') !== !!node.limit) schema.fail('lowest, and no other aggregate, takes a limit');
        if (node.function === 'each' && !this.callArguments.delete(node))
          schema.fail('each can only be an argument of a call');
        if (node.within !== undefined && node.function !== 'sum')
          schema.fail('sum, and no other aggregate, takes within');
        const limit = node.limit ? this.expect(node.limit, INT, 'the limit') : 0;
        const chain = Math.max(limit, this.binding(node), node.value ? this.expression(node.value) : 0);
        const type = aggregateType(node.function, elementOf(node.from), node.value?.type);
        if (typeof type !== 'string') return [type.kind === 'int' && node.within ? NUMBER : type, chain + 1];
        return schema.fail(
          `${node.function} takes ${type}, but got ${node.value ? typeName(node.value.type) : 'nothing'}`,
        );
      }
    }
  }

  private read(node: Extract<Expression, { row: Expression }>): readonly [Type, number] {
    const chain = 1 + this.expression(node.row);
    const row = node.row.type;
    this.schema.membersOf(row);
    if (node.op === 'key') return [NUMBER, chain];
    if (node.op !== 'column') {
      const { type } = this.schema[node.op === 'field' ? 'field' : 'effect'](row, node.name);
      return [node.op === 'assigned' ? BOOL : type, chain];
    }
    const column = this.schema.find(this.columns, node.name, 'temporary column');
    if (!fits({ kind: 'set', element: row } as Type, column.over!.from.type)) {
      this.schema.fail(`${typeName(row)} has no temporary column ${show(node.name)}`);
    }
    return [column.type, Math.max(chain, column.chain + 1)];
  }

  private apply({ operator, args, type: marked }: Extract<Expression, { op: 'apply' }>): Type {
    if (operator === 'set' && args.length === 0 && marked.kind === 'set') return marked;
    const types = args.map((argument) => argument.type);
    if (operator === 'list' && marked.kind === 'list' && args.length <= marked.capacity) {
      if (types.every((item) => fits(item, marked.element))) return marked;
    }
    const type = operatorType(operator, types);
    if (typeof type === 'string')
      this.schema.fail(`${operator} takes ${type}, but got ${types.map(typeName).join(', ') || 'nothing'}`);
    if (operator === 'fit' && type.kind === 'list' && marked.kind === 'list')
      return { ...type, capacity: marked.capacity };
    if (operator === 'roll' && args[0]!.op !== 'draw') this.schema.fail(`roll takes a draw, but got a ${args[0]!.op}`);
    if (operator === 'eq' || operator === 'ne') this.schema.refuseGlobal(types[0]!, 'compared');
    return type;
  }

  private call({ name, args }: Extract<Expression, { op: 'call' }>): Type {
    const signature = this.schema.functions.get(name);
    if (!signature) this.schema.fail(`no plugin gives the function ${show(name)}; add one to createWorld's functions`);
    this.count(name, signature.parameters, args);
    let members: string | undefined;
    signature.parameters.forEach((parameter, i) => {
      const argument = args[i]!;
      const { type, at } = argument;
      const refuse = (wanted: string): never =>
        this.schema.fail(`expected ${wanted} for argument ${i + 1} of ${name}, but got ${typeName(type)}`, at);
      const isColumn = argument.op === 'aggregate' && argument.function === 'each';
      if (parameter.kind === 'column') {
        const isGood = isColumn && spell(argument) === members && fits(type, parameter.type);
        return isGood || refuse(`a ${typeName(parameter.type)} for each of the members`);
      }
      if (isColumn) return refuse('one value, and not one for each member,');
      if (parameter.kind === 'row') return type.kind === 'ref' || refuse('a row');
      if (parameter.kind !== 'rows' && parameter.kind !== 'members')
        return fits(type, parameter) || refuse(typeName(parameter));
      if (type.kind !== 'set' || type.element.kind !== 'ref') return refuse('a set of rows');
      if (parameter.kind === 'members')
        return argument.op === 'filter' ? (members = spell(argument)) : refuse('a filter');
      const { fields } = this.schema.membersOf(type.element);
      const lacking = parameter.fields.find(
        (field) => !fields.has(field.name) || !fits(fields.get(field.name)!.type, field.type),
      );
      return lacking && refuse(`rows with the field ${typeName(lacking.type)} ${lacking.name}`);
    });
    return signature.returns;
  }
}
