import type { NumberOp } from '../terms/term.js';

// The loop IR: what every plan lowers to, and all that a back end sees. It holds numbers and no text, so nothing that a
// script names or says can become code.

export type LoopType = 'f64' | 'i32' | 'bool';

/** What a kernel may ask of its host, with the type of the answer. runtime/host.ts says what each does. */
export const HOST_FUNCTIONS = {
  rowOf: 'i32',
  has: 'bool',
  findGroup: 'i32',
  push: 'f64',
  deliver: 'f64',
  finishSum: 'f64',
  finishProduct: 'f64',
  finishSet: 'f64',
  finishLowest: 'f64',
  finishEach: 'f64',
  union: 'f64',
  setminus: 'f64',
  intersect: 'f64',
  callPlugin: 'f64',
  askPlugin: 'f64',
  probeField: 'f64',
} as const satisfies Record<string, LoopType>;

export type HostFunction = keyof typeof HOST_FUNCTIONS;

/** These may grow the arena. */
export const ALLOCATING: ReadonlySet<string> = new Set<HostFunction>([
  'finishSet',
  'finishLowest',
  'finishEach',
  'union',
  'setminus',
  'intersect',
  'probeField',
  'callPlugin',
]);

/**
 * `add`, `sub`, `mul`, `eq`, `ne`, `lt` and `le` work on `f64` and `i32`. `load` takes a column and an index, and reads the
 * view of its own type. `convert` changes its operand to its own type. `even` clears an int's lowest bit. `and`, `or` and
 * `select` compute every operand.
 * `shortcut` takes a test, a value that is right if the test holds, and one that is always right but is computed only if need be.
 */
type Primitive =
  NumberOp | 'shortcut' | 'eq' | 'ne' | 'lt' | 'le' | 'and' | 'or' | 'not' | 'select' | 'convert' | 'load' | 'even';

export interface Local {
  readonly op: 'local';
  readonly type: LoopType;
  readonly index: number;
}

export type Operand =
  | Local
  | { readonly op: 'const'; readonly type: LoopType; readonly value: number }
  | { readonly op: 'register'; readonly type: LoopType; readonly index: number }
  | { readonly op: Primitive | HostFunction; readonly type: LoopType; readonly args: readonly Operand[] };

export type Instruction =
  | { readonly kind: 'set'; readonly local: Local; readonly value: Operand }
  | { readonly kind: 'store'; readonly column: Operand; readonly index: Operand; readonly value: Operand }
  | { readonly kind: 'do'; readonly value: Operand }
  | { readonly kind: 'if'; readonly condition: Operand; readonly then: Block; readonly else: Block }
  /**
   * The rounds of an `independent` loop affect one another only through `accumulate`, so they may run side by side. It
   * starts from an even number.
   */
  | {
      readonly kind: 'for';
      readonly counter: Local;
      readonly from: Operand;
      readonly to: Operand;
      readonly independent: boolean;
      readonly body: Block;
    }
  /** Zeroes the totals and runs the body, which may `accumulate` into them but not read them. */
  | { readonly kind: 'reduce'; readonly totals: readonly Local[]; readonly body: Block }
  /**
   * Adds the value if the mask holds, in any order. A value that is not finite may spoil the total even where the mask
   * does not hold, so whoever reads the total must check it.
   */
  | { readonly kind: 'accumulate'; readonly total: Local; readonly mask: Operand; readonly value: Operand };

export type Block = readonly Instruction[];

/** Locals 0 and 1 arrive holding the slice to work on: from the first up to the second. */
export interface Kernel {
  readonly locals: readonly LoopType[];
  readonly body: Block;
  readonly result: Operand;
  /** Whether it needs the world itself, and so cannot run on a worker. */
  readonly isSerial: boolean;
}

export const float = (value: number): Operand => ({ op: 'const', type: 'f64', value });
export const int = (value: number): Operand => ({ op: 'const', type: 'i32', value });
/** The address of this thread's register file. */
export const REGISTERS: Local = { op: 'local', type: 'i32', index: -1 };
export const TRUE: Operand = { op: 'const', type: 'bool', value: 1 };

const TESTS: ReadonlySet<Primitive> = new Set(['eq', 'ne', 'lt', 'le']);

/** A primitive whose type follows from its operands. */
export function op(primitive: Exclude<Primitive, 'convert' | 'load'>, ...args: Operand[]): Operand {
  return { op: primitive, type: TESTS.has(primitive) ? 'bool' : args.at(-1)!.type, args };
}

export const convert = (type: LoopType, value: Operand): Operand =>
  value.type === type ? value : { op: 'convert', type, args: [value] };
export const load = (type: 'f64' | 'i32', column: Operand, index: Operand): Operand => ({
  op: 'load',
  type,
  args: [column, index],
});
export const host = (name: HostFunction, ...args: Operand[]): Operand => ({
  op: name,
  type: HOST_FUNCTIONS[name],
  args,
});
export const isNotANumber = (value: Operand): Operand => op('ne', value, value);

/** A block's instructions, nested ones included. */
export function instructionsIn(block: Block): Instruction[] {
  return block.flatMap((node) => {
    if (node.kind === 'if') return [node, ...instructionsIn(node.then), ...instructionsIn(node.else)];
    return 'body' in node ? [node, ...instructionsIn(node.body)] : [node];
  });
}
