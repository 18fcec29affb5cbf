import {
  ALLOCATING,
  HOST_FUNCTIONS,
  REGISTERS,
  type Block,
  type Instruction,
  type Kernel,
  type Operand,
} from '../loops/loop-ir.js';
import { FUNCTIONS } from '../terms/term.js';

// `&` and `|` rather than `&&` and `||`: both operands are ready, and a branch that cannot be predicted costs more.
const INFIX: Readonly<Record<string, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  rem: '%',
  eq: '===',
  ne: '!==',
  lt: '<',
  le: '<=',
  and: '&',
  or: '|',
};
const BUILT_IN = new Set(['abs', 'min', 'max', 'floor', 'ceil', 'sqrt']);

function operand(node: Operand): string {
  if (node.op === 'local') return node.index === REGISTERS.index ? 'registers' : `v${node.index}`;
  if (node.op === 'register')
    return node.type === 'f64' ? `f64[registers + ${node.index}]` : `(f64[registers + ${node.index}] | 0)`;
  if (node.op === 'const')
    return node.type === 'bool' ? String(node.value === 1) : `(${Object.is(node.value, -0) ? '-0' : node.value})`;
  const args = node.args.map(operand);
  const [a, b, c] = args;
  switch (node.op) {
    case 'load':
      return `${node.type}[(${a} + ${b}) | 0]`;
    case 'convert':
      return node.type === 'i32' ? `(${a} | 0)` : `(+${a})`;
    case 'even':
      return `(${a} & -2)`;
    case 'neg':
      return `(-${a})`;
    case 'not':
      return `(!${a})`;
    case 'select':
    case 'shortcut':
      return `(${a} ? ${b} : ${c})`;
  }
  const infix = INFIX[node.op];
  if (infix) return node.type === 'i32' ? `((${a} ${infix} ${b}) | 0)` : `(${a} ${infix} ${b})`;
  return `${BUILT_IN.has(node.op) ? 'Math.' : ''}${node.op}(${args.join(', ')})`;
}

function instruction(node: Instruction): string {
  switch (node.kind) {
    case 'set': {
      const newViews = ALLOCATING.has(node.value.op) ? ' f64 = memory.f64; i32 = memory.i32;' : '';
      return `${operand(node.local)} = ${operand(node.value)};${newViews}`;
    }
    case 'store':
      return `${node.value.type}[(${operand(node.column)} + ${operand(node.index)}) | 0] = ${operand(node.value)};`;
    case 'do':
      return `${operand(node.value)};`;
    case 'if':
      return `if (${operand(node.condition)}) {\n${block(node.then)}}${node.else.length > 0 ? ` else {\n${block(node.else)}}` : ''}`;
    case 'for': {
      const counter = operand(node.counter);
      return `for (${counter} = ${operand(node.from)}; ${counter} < ${operand(node.to)}; ${counter}++) {\n${block(node.body)}}`;
    }
    case 'reduce':
      return `${node.totals.map((total) => `${operand(total)} = 0;`).join(' ')}\n${block(node.body)}`;
    case 'accumulate':
      return `${operand(node.total)} += +${operand(node.mask)} * ${operand(node.value)};`;
  }
}

const block = (instructions: Block): string => instructions.map((node) => `${instruction(node)}\n`).join('');

function kernel({ locals, body, result }: Kernel): string {
  const declarations = locals.slice(2).map((_, i) => `, v${i + 2} = 0`);
  return `(registers, v0, v1) => {\nlet { f64, i32 } = memory${declarations.join('')};\n${block(body)}return ${operand(result)};\n}`;
}

/** The body of a function of `memory` and `imports` that returns the kernels. */
export function printJavaScript(kernels: readonly Kernel[]): string {
  const imports = [...Object.keys(FUNCTIONS), ...Object.keys(HOST_FUNCTIONS)];
  return `'use strict';\nconst { ${imports.join(', ')} } = imports;\nreturn [\n${kernels.map(kernel).join(',\n')}\n];`;
}
