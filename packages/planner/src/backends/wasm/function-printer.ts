import {
  int,
  REGISTERS,
  type Block,
  type Instruction,
  type Kernel,
  type Local,
  type LoopType,
  type Operand,
} from '../../loops/loop-ir.js';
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
  unsigned,
  type Code,
  type WasmType,
} from './encoding.js';
import { PairLoop, totalOfPair, ZERO_PAIR } from './pair-loop.js';

export type Application = Extract<Operand, { args: unknown }>;

/** The first parameter is the register file's address; the kernel's locals follow. */
export const slotOf = (local: Local): number => local.index + 1;

const readScalar = (local: Local): Code => get(slotOf(local));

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

  /** A load or a store of an entry. Shifting each part alone lets the engine hoist the column's out of a loop. */
  access(opcode: Code, type: LoopType, column: Operand, index: Operand, value: Code = [], read = readScalar): Code {
    const shift = type === 'f64' ? 3 : 2;
    const bytes = (entries: Operand): Code => [this.operand(entries, read), i32(shift), I32.shiftLeft];
    const [place, offset] = index.op === 'add' ? (index.args as [Operand, Operand]) : [undefined, index];
    if (offset.op !== 'const' || offset.value < 0) return [bytes(column), bytes(index), I32.add, value, opcode, 2, 0];
    return [bytes(column), place ? [bytes(place), I32.add] : [], value, opcode, 2, unsigned(offset.value << shift)];
  }

  /** The rest of a loop's rounds, one at a time. */
  rounds({ counter, to }: Extract<Instruction, { kind: 'for' }>, body: Code): Code {
    const slot = slotOf(counter);
    return repeat([get(slot), this.operand(to), I32.lt], [body, get(slot), i32(1), I32.add, set(slot)]);
  }

  /** `read` says how to get a local, which differs inside a loop over pairs. */
  operand(node: Operand, read = readScalar): Code {
    if (node.op === 'local') return read(node);
    if (node.op === 'const') return node.type === 'f64' ? f64(node.value) : i32(node.value);
    if (node.op === 'register')
      return [this.access(F64.load, 'f64', REGISTERS, int(node.index)), node.type === 'f64' ? [] : I32.fromF64];
    if (node.op === 'load')
      return this.access(node.type === 'f64' ? F64.load : I32.load, node.type, node.args[0]!, node.args[1]!, [], read);
    const args = node.args.map((arg) => this.operand(arg, read));
    const [a, b, c] = args as [Code, Code, Code];
    switch (node.op) {
      case 'even':
        return [a, i32(-2), I32.and];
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
        const { column, index, value } = node;
        const opcode = value.type === 'f64' ? F64.store : I32.store;
        return this.access(opcode, value.type, column, index, this.operand(value));
      }
      case 'do':
        return [this.operand(node.value), DROP];
      case 'if':
        return branch(this.operand(node.condition), this.block(node.then), this.block(node.else));
      case 'for': {
        const pairs = PairLoop.print(this, node) ?? [];
        return [this.operand(node.from), set(slotOf(node.counter)), pairs, this.rounds(node, this.block(node.body))];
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
