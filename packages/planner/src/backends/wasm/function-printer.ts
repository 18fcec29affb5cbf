import type { Block, Instruction, Kernel, Local, Operand } from '../../loops/loop-ir.js';
import {
  branch,
  DROP,
  F64,
  f64,
  functionBody,
  get,
  I32,
  i32,
  repeat,
  SELECT,
  set,
  type Code,
  type WasmType,
} from './encoding.js';
import { PairLoop, runsInPairs, totalOfPair, ZERO_PAIR } from './pair-loop.js';

export type Application = Extract<Operand, { args: unknown }>;

/** The first parameter is the register file's address; the kernel's locals follow. */
const REGISTERS = 0;
export const slotOf = (local: Local): number => local.index + 1;

/** Prints one kernel as a WebAssembly function. */
export class FunctionPrinter {
  /** For each total being reduced, the local that holds a pair of partial totals. */
  readonly pairTotals = new Map<number, number>();
  private readonly kernel: Kernel;
  private readonly locals: WasmType[];
  private readonly callTo: (node: Application) => Code;

  constructor(kernel: Kernel, callTo: (node: Application) => Code) {
    this.kernel = kernel;
    this.locals = ['i32', ...kernel.locals];
    this.callTo = callTo;
  }

  print(): Code {
    const code = [this.block(this.kernel.body), this.operand(this.kernel.result)];
    return functionBody(this.locals.slice(3), code);
  }

  newLocal(type: WasmType): number {
    return this.locals.push(type) - 1;
  }

  /** The byte address of an entry. Shifting each part alone lets the engine hoist the column's out of a loop. */
  address(type: 'f64' | 'i32' | 'bool', column: Code, index: Code): Code {
    const scale = [i32(type === 'f64' ? 3 : 2), I32.shiftLeft];
    return [column, scale, index, scale, I32.add];
  }

  /** `read` says how to get a local, which differs inside a loop over pairs. */
  operand(node: Operand, read = (local: Local): Code => get(slotOf(local))): Code {
    if (node.op === 'local') return read(node);
    if (node.op === 'const') return node.type === 'f64' ? f64(node.value) : i32(node.value);
    if (node.op === 'register')
      return [this.address('f64', get(REGISTERS), i32(node.index)), F64.load, node.type === 'f64' ? [] : I32.fromF64];
    const args = node.args.map((arg) => this.operand(arg, read));
    const [a, b, c] = args as [Code, Code, Code];
    switch (node.op) {
      case 'load':
        return [this.address(node.type, a, b), node.type === 'f64' ? F64.load : I32.load];
      case 'convert':
        return [a, node.type === 'f64' ? F64.fromI32 : I32.fromF64];
      case 'select':
        return [b, c, a, SELECT];
      case 'shortcut':
        return branch(a, b, c, node.type);
    }
    const opcodes: Readonly<Record<string, Code | undefined>> = node.args[0]!.type === 'f64' ? F64 : I32;
    return [args, opcodes[node.op] ?? this.callTo(node)];
  }

  block(instructions: Block): Code {
    return instructions.map((node) => this.instruction(node));
  }

  private instruction(node: Instruction): Code {
    switch (node.kind) {
      case 'set':
        return [this.operand(node.value), set(slotOf(node.local))];
      case 'store': {
        const address = this.address(node.value.type, this.operand(node.column), this.operand(node.index));
        return [address, this.operand(node.value), node.value.type === 'f64' ? F64.store : I32.store];
      }
      case 'do':
        return [this.operand(node.value), DROP];
      case 'if':
        return branch(this.operand(node.condition), this.block(node.then), this.block(node.else));
      case 'for': {
        const counter = slotOf(node.counter);
        const step = [get(counter), i32(1), I32.add, set(counter)];
        const pairs = runsInPairs(node) ? new PairLoop(this, node) : undefined;
        const rest = pairs?.leavesNone
          ? []
          : repeat([get(counter), this.operand(node.to), I32.lt], [this.block(node.body), step]);
        return [this.operand(node.from), set(counter), pairs?.print() ?? [], rest];
      }
      case 'reduce': {
        const totals = node.totals.map((total) => [slotOf(total), this.newLocal('v128')] as const);
        for (const [total, pair] of totals) this.pairTotals.set(total, pair);
        return [
          totals.map(([total, pair]) => [f64(0), set(total), ZERO_PAIR, set(pair)]),
          this.block(node.body),
          totals.map(([total, pair]) => [get(total), totalOfPair(pair), F64.add, set(total)]),
        ];
      }
      case 'accumulate':
        return [
          get(slotOf(node.total)),
          this.operand(node.value),
          this.operand(node.mask),
          F64.fromI32,
          F64.mul,
          F64.add,
          set(slotOf(node.total)),
        ];
    }
  }
}
