import type { KernelStep, Operator } from '@tercio/core';

/** In the order of `Code` in ../assembly. `choose` takes a condition, what it gives if true, and what if false. */
// prettier-ignore
export const PRIMITIVES = ['add', 'sub', 'mul', 'div', 'min', 'max', 'lt', 'le', 'eq', 'sqrt', 'exp', 'log', 'choose'] as const;

export type Primitive = (typeof PRIMITIVES)[number];

/** 0 is the squared distance, n the result of the nth instruction, and a negative number the complement of a constant's place. */
type Operand = number;

/** A kernel with its parameters put in, in the few operations that can be both run and bounded. */
export interface Kernel {
  readonly instructions: readonly { readonly code: Primitive; readonly args: readonly Operand[] }[];
  readonly constants: readonly number[];
  /** Never a constant. */
  readonly result: Operand;
}

export const SQUARED: Operand = 0;

class Assembler {
  readonly instructions: Kernel['instructions'][number][] = [];
  readonly constants: number[] = [];

  constant(value: number): Operand {
    return ~(this.constants.push(value) - 1);
  }

  emit(code: Primitive, ...args: Operand[]): Operand {
    return this.instructions.push({ code, args });
  }

  not(flag: Operand): Operand {
    return this.emit('sub', this.constant(1), flag);
  }

  negate(value: Operand): Operand {
    return this.emit('mul', value, this.constant(-1));
  }

  power(base: Operand, exponent: Operand): Operand {
    const fixed = exponent < 0 ? this.constants[~exponent]! : NaN;
    if (fixed === 0) return this.constant(1);
    if (Number.isSafeInteger(2 * fixed)) {
      const positive = this.halves(base, Math.abs(2 * fixed));
      return fixed < 0 ? this.emit('div', this.constant(1), positive) : positive;
    }
    const general = this.emit('exp', this.emit('mul', exponent, this.emit('log', base)));
    return exponent < 0 ? general : this.emit('choose', exponent, general, this.constant(1));
  }

  /** The base to the power of `count / 2`. */
  private halves(base: Operand, count: number): Operand {
    if (count <= 2) return count === 2 ? base : this.emit('sqrt', base);
    if (count % 4 !== 0) {
      const odd = count % 2 || 2;
      return this.emit('mul', this.halves(base, count - odd), this.halves(base, odd));
    }
    const root = this.halves(base, count / 2);
    return this.emit('mul', root, root);
  }
}

type Rule = (to: Assembler, a: Operand, b: Operand, c: Operand) => Operand;

const RULES: Partial<Record<Operator, Rule>> = {
  neg: (to, a) => to.negate(a),
  abs: (to, a) => to.emit('max', a, to.negate(a)),
  clamp: (to, a, b, c) => to.emit('min', to.emit('max', a, b), c),
  pow: (to, a, b) => to.power(a, b),
  gt: (to, a, b) => to.emit('lt', b, a),
  ge: (to, a, b) => to.emit('le', b, a),
  ne: (to, a, b) => to.not(to.emit('eq', a, b)),
  not: (to, a) => to.not(a),
  and: (to, a, b) => to.emit('min', a, b),
  or: (to, a, b) => to.emit('max', a, b),
};

const isPrimitive = (operator: string): operator is Primitive => (PRIMITIVES as readonly string[]).includes(operator);

export const isSupported = (operator: Operator): boolean => isPrimitive(operator) || operator in RULES;

export function assemble(steps: readonly KernelStep[], parameters: readonly number[]): Kernel {
  const to = new Assembler();
  const operands: Operand[] = [];
  for (const step of steps) {
    if (step.kind === 'apply') {
      const args = step.args.map((place) => operands[place]!) as [Operand, Operand, Operand];
      operands.push(isPrimitive(step.operator) ? to.emit(step.operator, ...args) : RULES[step.operator]!(to, ...args));
    } else operands.push(step.kind === 'squared' ? SQUARED : to.constant(parameters[step.index]!));
  }
  const last = operands.at(-1)!;
  const result = last < 0 ? to.emit('mul', last, to.constant(1)) : last;
  return { instructions: to.instructions, constants: to.constants, result };
}
