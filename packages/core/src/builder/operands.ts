import type { Expression, Operator } from '../program/expression.js';
import type { Assignment, Parameter } from '../program/program.js';
import { typeName, type Type } from '../program/types.js';
import { BOOL, common, fits, INT, NUMBER, operatorType } from '../program/typing.js';
import { show } from '../state/codec.js';
import type { Declarations } from './declarations.js';
import type { Node, Recorder } from './recorder.js';

function resized(value: Expression, wanted: Type | undefined): Expression {
  const { type } = value;
  if (type.kind !== 'list' || wanted?.kind !== 'list' || type.capacity === wanted.capacity) return value;
  return { op: 'apply', operator: 'fit', args: [value], type: { ...type, capacity: wanted.capacity } };
}

/** Turns what a game's author passes, a handle or a JavaScript constant, into a checked expression. */
export class Operands {
  readonly recorder: Recorder;
  readonly declarations: Declarations;
  /** What each of this game's handles stands for. */
  readonly nodes = new WeakMap<object, Node>();

  constructor(recorder: Recorder, declarations: Declarations) {
    this.recorder = recorder;
    this.declarations = declarations;
  }

  typeOf(input: unknown): Type | undefined {
    return this.nodes.get(input as object)?.expression.type;
  }

  /** `hint` tells an enum member from a string and a set or a list from a vector, and gives null its class. */
  lift(input: unknown, what: string, hint?: Type): Expression {
    const node = this.nodes.get(input as object);
    if (node) return this.recorder.use(node);
    if (typeof input === 'boolean') return { op: 'literal', value: input, type: BOOL };
    if (input === null && hint?.kind === 'ref') return { op: 'literal', value: null, type: hint };
    if (typeof input === 'string') {
      if (hint?.kind !== 'enum') return { op: 'literal', value: input, type: { kind: 'string' } };
      const { members } = this.declarations.find(this.declarations.program.enums, hint.name, 'enum');
      if (!members.includes(input)) this.declarations.missing(input, `member of ${hint.name}`, members);
      return { op: 'literal', value: input, type: hint };
    }
    if (typeof input === 'number' && !Number.isNaN(input)) {
      // A literal is finite and never -0.
      if (Object.is(input, -0)) return this.apply('neg', [0]);
      if (!Number.isFinite(input)) return this.apply('div', [Math.sign(input), 0]);
      return { op: 'literal', value: input, type: Number.isInteger(input) ? INT : NUMBER };
    }
    if (Array.isArray(input)) {
      if (hint?.kind === 'list') {
        if (input.length > hint.capacity)
          this.recorder.fail(`${what} holds at most ${hint.capacity} items, but got ${input.length}`);
        const args = Array.from(input, (item) => this.expect(item, hint.element, `an item of ${what}`));
        return { op: 'apply', operator: 'list', args, type: hint };
      }
      if (hint?.kind !== 'set') return this.apply('vector', input);
      if (input.length === 0) return { op: 'apply', operator: 'set', args: [], type: hint };
      return this.apply('set', input, hint.element);
    }
    const fix = input && typeof input === 'object' ? '; a value of another game cannot be used in this one' : '';
    return this.recorder.fail(
      `expected ${hint ? typeName(hint) : 'a value'} for ${what}, but got ${show(input)}${fix}`,
    );
  }

  expect(input: unknown, type: Type, what: string): Expression {
    const expression = resized(this.lift(input, what, type), type);
    if (fits(expression.type, type)) return expression;
    const fix = type.kind === 'int' && expression.type.kind === 'number' ? '; use floor, ceil or round' : '';
    return this.recorder.fail(`expected ${typeName(type)} for ${what}, but got ${typeName(expression.type)}${fix}`);
  }

  /** Inputs that should have one type. Constants take it from the rest, and lists grow to the greatest capacity. */
  alike(inputs: readonly unknown[], what: string): Expression[] {
    const types = inputs.flatMap((input) => this.typeOf(input) ?? []);
    let hint = common(types) ?? types[0];
    if (hint?.kind === 'list') {
      const lists = types.filter((type) => type.kind === 'list');
      const sizes = inputs.map((input) => (Array.isArray(input) ? input.length : 0));
      hint = { ...hint, capacity: Math.max(...sizes, ...lists.map(({ capacity }) => capacity)) };
    }
    return inputs.map((input) => resized(this.lift(input, what, hint), hint));
  }

  /** A JavaScript boolean here nearly always comes from `===` or `!` on a handle. */
  condition(input: unknown): Expression {
    if (typeof input === 'boolean')
      this.recorder.fail(`a condition is always ${input}; write .eq, .ne and .not for JavaScript's ===, !== and !`);
    return this.expect(input, BOOL, 'the condition');
  }

  /** Values by name, such as rules or the fields of a spawn. */
  assignments(inputs: unknown, fields: readonly Parameter[], what: string): Assignment[] {
    if (this.typeOf(inputs)) this.recorder.fail(`expected an object with a value for each ${what}, but got one value`);
    return this.declarations.entries(inputs, `each ${what}`).map(([name, input]) => ({
      name,
      value: this.expect(input, this.declarations.find(fields, name, what).type, name),
    }));
  }

  apply(operator: Operator, inputs: readonly unknown[], hint?: Type): Expression {
    return this.operate(
      operator,
      Array.from(inputs, (input) => this.lift(input, `an operand of ${operator}`, hint)),
    );
  }

  operate(operator: Operator, args: readonly Expression[]): Expression {
    const types = args.map((argument) => argument.type);
    const type = operatorType(operator, types);
    if (typeof type !== 'string') return { op: 'apply', operator, args, type };
    return this.recorder.fail(`${operator} takes ${type}, but got ${types.map(typeName).join(', ') || 'nothing'}`);
  }
}
