import { byMember, constant } from '../expand/values.js';
import type { Expression, Operator } from '../program/expression.js';
import { typeName, type Type } from '../program/types.js';
import { BOOL, NUMBER } from '../program/typing.js';
import { Operands } from './operands.js';
import type { Node } from './recorder.js';
import { listMethods, setMethods } from './sets.js';

/** What reading each property gives. */
export type Members = Map<string, () => unknown>;

// prettier-ignore
const NUMBER_METHODS: readonly Operator[] = [
  'add', 'sub', 'mul', 'div', 'rem', 'mod', 'neg', 'abs', 'min', 'max', 'clamp', 'floor', 'ceil', 'round', 'sqrt',
  'sin', 'cos', 'tan', 'atan2', 'exp', 'log', 'pow', 'lt', 'le', 'gt', 'ge',
];
const VECTOR_METHODS: readonly Operator[] = ['add', 'sub', 'mul', 'div', 'neg', 'dot', 'dist', 'length', 'normalize'];

const METHODS: Partial<Record<Type['kind'], readonly Operator[]>> = {
  number: NUMBER_METHODS,
  int: NUMBER_METHODS,
  vec2: VECTOR_METHODS,
  vec3: VECTOR_METHODS,
  bool: ['and', 'or', 'not'],
  set: ['union', 'setminus', 'intersect'],
};
const LANES: Partial<Record<Type['kind'], readonly Operator[]>> = { vec2: ['x', 'y'], vec3: ['x', 'y', 'z'] };

/** Makes the objects that stand for expressions in a game's callbacks. */
export class Handles extends Operands {
  /** `extras` adds the methods that only a field or an effect has. */
  wrap(expression: Expression, extras?: (node: Node) => Record<string, unknown>): object {
    const node = this.recorder.make(expression);
    let members: Members | undefined;
    const handle = this.record(typeName(expression.type), () => {
      members ??= this.membersOf(handle, expression.type, extras?.(node));
      return members;
    });
    this.nodes.set(handle, node);
    return handle;
  }

  /** The input as a handle that a callback is given, and so need not use. */
  offer(input: unknown, what: string): object {
    const handle = this.typeOf(input) ? (input as object) : this.wrap(this.lift(input, what));
    this.nodes.get(handle)!.isUsed = true;
    return handle;
  }

  /** An object whose properties are made when they are read, so that a command reads a field at the right moment. */
  record(what: string, members: () => Members): object {
    const refuse = (message: string) => (): never => this.recorder.fail(message);
    const traps = {
      [Symbol.toPrimitive]: refuse(
        `JavaScript's operators cannot work on ${what}, whose value is known only in a tick; use .add, .lt and the like`,
      ),
      [Symbol.iterator]: refuse(`JavaScript cannot loop over ${what}; use .over or an aggregate`),
    };
    return new Proxy(traps, {
      get: (_, name) => {
        if (typeof name === 'symbol') return traps[name as keyof typeof traps];
        const read = members().get(name);
        // `await` and `return` in an async function look for `then`.
        if (read || name === 'then') return read?.();
        return this.declarations.missing(name, `field or method of ${what}`, [...members().keys()]);
      },
      set: (_, name) =>
        this.recorder.fail(
          `${String(name)} cannot be assigned; use .give for an effect, .set in a command, or a rule in game.update`,
        ),
    });
  }

  private membersOf(self: object, type: Type, extras: Record<string, unknown> = {}): Members {
    const members: Members = new Map();
    for (const operator of ['eq', 'ne', ...(METHODS[type.kind] ?? [])] as const) {
      members.set(operator, () => (...rest: unknown[]) => {
        const inputs = [self, ...rest];
        if (type.kind === 'list') return this.wrap(this.operate(operator, this.alike(inputs, 'a list')));
        if (operator !== 'and' && operator !== 'or') return this.wrap(this.apply(operator, inputs, type));
        const conditions = inputs.map((input) => this.condition(input));
        return this.wrap(this.operate(operator, conditions));
      });
    }
    for (const lane of LANES[type.kind] ?? []) members.set(lane, () => this.wrap(this.apply(lane, [self])));
    const methods = {
      ...(type.kind === 'set' && setMethods(this, self, type)),
      ...(type.kind === 'list' && listMethods(this, self, type)),
      ...extras,
    };
    for (const [name, method] of Object.entries(methods)) members.set(name, () => method);
    if (type.kind === 'ref') this.addFields(members, self, type.class);
    if (type.kind === 'enum') this.addStats(members, self, type.name);
    return members;
  }

  private addStats(members: Members, self: object, enumName: string): void {
    const { stats, program } = this.declarations;
    for (const { name, type, values } of stats.get(enumName)!) {
      const spelled = () => values.map((value) => constant(value, type, program.enums));
      members.set(name, () => this.wrap(byMember(this.lift(self, 'the member'), spelled(), type)));
    }
  }

  private addFields(members: Members, self: object, className: string): void {
    const { recorder } = this;
    const { fields, effects } = this.declarations.class(className);
    const row = (): Expression => this.lift(self, 'the row');
    const target = (node: Node): Expression => {
      node.isUsed = true;
      return row();
    };
    members.set('key', () => this.wrap({ op: 'key', row: row(), type: NUMBER }));
    for (const { name, type } of fields) {
      const methods = (node: Node) => ({
        set: (value: unknown) =>
          recorder.add({ kind: 'set', row: target(node), name, value: this.expect(value, type, name) }),
      });
      members.set(name, () => this.wrap({ op: 'field', row: row(), name, type }, methods));
    }
    for (const { name, type } of effects) {
      const methods = (node: Node) => ({
        give: (value: unknown, by?: unknown) => {
          const rank = by === undefined ? undefined : this.expect(by, NUMBER, 'the rank');
          recorder.add({ kind: 'give', row: target(node), name, value: this.expect(value, type, name), rank });
        },
        assigned: () => this.wrap({ op: 'assigned', row: target(node), name, type: BOOL }),
      });
      members.set(name, () => this.wrap({ op: 'effect', row: row(), name, type }, methods));
    }
  }
}
