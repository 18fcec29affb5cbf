import { instructionsIn, type Block, type Instruction, type Local, type Operand } from '../../loops/loop-ir.js';
import {
  branch,
  extractFlag,
  extractLane,
  F64,
  f64,
  get,
  I32,
  i32,
  PAIR,
  repeat,
  replaceLane,
  set,
  type Code,
} from './encoding.js';
import { slotOf, type Application, type FunctionPrinter } from './function-printer.js';

type Loop = Extract<Instruction, { kind: 'for' }>;

const LANES = [0, 1];
const OPCODES: Readonly<Record<string, Code | undefined>> = PAIR;
/** A whole number in the low bits of this double is added to it. */
const FROM_INTEGER = 0x10_0000_0000_0000;

export const ZERO_PAIR: Code = [f64(0), PAIR.splat];
export const totalOfPair = (pair: number): Code => [LANES.map((lane) => [get(pair), extractLane(lane)]), F64.add];

/** A plugin's arguments pass through registers, which hold one round's at a time. */
const needsOwnRound = (node: Instruction): boolean =>
  node.kind === 'if' || node.kind === 'do' || (node.kind === 'set' && node.value.op === 'callPlugin');

const isConstant = (node: Operand, value: number): boolean => node.op === 'const' && Object.is(node.value, value);

/**
 * Prints an independent loop with two rounds in each vector. A double that the body sets becomes a pair, and a bool a mask.
 * An int stays one int if it is the same in both rounds, and becomes two if not. What has no vector instruction is done
 * for each lane in turn.
 */
export class PairLoop {
  private readonly printer: FunctionPrinter;
  private readonly loop: Loop;
  private readonly instructions: readonly Instruction[];
  /** Every local that the body sets. */
  private readonly changing = new Set<number>();
  /** For those that differ between the two rounds: their vector, or their two ints. */
  private readonly varying = new Map<number, readonly number[]>();
  /** Totals that only count, and so are kept as integers. */
  private readonly counts = new Set<number>();
  private readonly splats = new Map<string, number>();
  private readonly prologue: Code[] = [];

  /** Code that runs all rounds but an odd last one. Undefined unless both rounds of a pair take the same path. */
  static print(printer: FunctionPrinter, loop: Loop): Code | undefined {
    const instructions = instructionsIn(loop.body);
    if (!loop.independent || instructions.some(needsOwnRound)) return undefined;
    return new PairLoop(printer, loop, instructions).print();
  }

  private constructor(printer: FunctionPrinter, loop: Loop, instructions: readonly Instruction[]) {
    this.printer = printer;
    this.loop = loop;
    this.instructions = instructions;
    const vary = ({ index, type }: Local): void =>
      void this.varying.set(
        index,
        type === 'i32' ? LANES.map(() => printer.newLocal('i32')) : [printer.newLocal('v128')],
      );
    const sets = instructions.filter((node) => node.kind === 'set');
    for (const node of instructions) {
      if (node.kind === 'reduce') node.totals.forEach(vary);
      else if (node.kind === 'for') this.changing.add(node.counter.index);
      else if (node.kind === 'set') this.changing.add(node.local.index);
    }
    for (let known = -1; known < this.varying.size;) {
      known = this.varying.size;
      for (const { local, value } of sets)
        if (!this.varying.has(local.index) && (local.type !== 'i32' || this.varies(value))) vary(local);
    }
  }

  private print(): Code | undefined {
    if (this.instructions.some((node) => node.kind === 'for' && (this.varies(node.from) || this.varies(node.to))))
      return undefined;
    const counter = slotOf(this.loop.counter);
    const body = [this.block(this.loop.body), get(counter), i32(2), I32.add, set(counter)];
    return [this.prologue, repeat([get(counter), i32(1), I32.add, this.printer.operand(this.loop.to), I32.lt], body)];
  }

  private isCounter(node: Operand): boolean {
    return node.op === 'local' && node.index === this.loop.counter.index;
  }

  /** Whether it differs between the two rounds of a pair. */
  private varies(node: Operand): boolean {
    if (node.op === 'local') return this.isCounter(node) || this.varying.has(node.index);
    if (node.op === 'even' && this.isCounter(node.args[0]!)) return false;
    return 'args' in node && node.args.some((arg) => this.varies(arg));
  }

  /** Whether it is the same in every round. */
  private isFixed(node: Operand): boolean {
    if (node.op === 'local') return !this.varies(node) && !this.changing.has(node.index);
    return !('args' in node) || node.args.every((arg) => this.isFixed(arg));
  }

  private isInOrder(column: Operand, index: Operand): boolean {
    return this.isCounter(index) && !this.varies(column);
  }

  /** The operand for one of the two rounds. */
  private lane(node: Operand, lane: number): Code {
    return this.printer.operand(node, this.reader(lane));
  }

  private reader(lane: number): (local: Local) => Code {
    return (local) => {
      if (this.isCounter(local)) return [get(slotOf(local)), i32(lane), I32.add];
      const slots = this.varying.get(local.index);
      if (!slots) return get(slotOf(local));
      if (local.type === 'i32') return get(slots[lane]!);
      return [get(slots[0]!), local.type === 'f64' ? extractLane(lane) : extractFlag(lane)];
    };
  }

  /** A pair or a mask, from scalar code. */
  private byLanes(node: Operand): Code {
    const scalar = (lane: number): Code => [this.lane(node, lane), node.type === 'bool' ? F64.fromI32 : []];
    const pair = [scalar(0), PAIR.splat, this.varies(node) ? [scalar(1), replaceLane(1)] : []];
    return node.type === 'bool' ? [ZERO_PAIR, pair, PAIR.lt] : pair;
  }

  private pair(node: Operand): Code {
    if (this.isFixed(node)) {
      const code = this.byLanes(node);
      const key = String(code);
      if (!this.splats.has(key)) {
        this.splats.set(key, this.printer.newLocal('v128'));
        this.prologue.push([code, set(this.splats.get(key)!)]);
      }
      return get(this.splats.get(key)!);
    }
    if (node.op === 'local') return get(this.varying.get(node.index)![0]!);
    return this.vectorForm(node as Application) ?? this.byLanes(node);
  }

  private vectorForm(node: Application): Code | undefined {
    const { op, args } = node;
    const [a, b, c] = args as [Operand, Operand, Operand];
    if (op === 'load') {
      const opcode = this.isInOrder(a, b) ? PAIR.load : this.varies(node) ? undefined : PAIR.loadSplat;
      return opcode && this.printer.access(opcode, 'f64', a, b);
    }
    if (a.type === 'i32') return undefined;
    if (op === 'convert') return [this.pair(a), this.pair({ op: 'const', type: 'f64', value: 1 }), PAIR.and];
    if (op === 'select' && isConstant(c, 0)) return [this.pair(b), this.pair(a), PAIR.and];
    if (op === 'select' && isConstant(b, 0)) return [this.pair(c), this.pair(a), PAIR.andNot];
    if (op === 'select') return [this.pair(b), this.pair(c), this.pair(a), PAIR.bitselect];
    if (op === 'shortcut') return branch([this.pair(a), PAIR.allTrue], this.pair(b), this.byLanes(c), 'v128');
    return OPCODES[op] && [args.map((arg) => this.pair(arg)), OPCODES[op]];
  }

  private block(instructions: Block): Code {
    return instructions.map((node) => this.instruction(node));
  }

  private instruction(node: Instruction): Code {
    switch (node.kind) {
      case 'set': {
        const slots = this.varying.get(node.local.index) ?? [slotOf(node.local)];
        if (node.local.type !== 'i32') return [this.pair(node.value), set(slots[0]!)];
        return slots.map((slot, lane) => [this.lane(node.value, lane), set(slot)]);
      }
      case 'store':
        return this.store(node.column, node.index, node.value);
      case 'for':
        return [this.lane(node.from, 0), set(slotOf(node.counter)), this.printer.rounds(node, this.block(node.body))];
      case 'reduce':
        return this.reduce(node.totals, node.body);
      case 'accumulate': {
        const { total, mask, value } = node;
        const pair = this.varying.get(total.index)?.[0] ?? this.printer.pairTotals.get(slotOf(total))!;
        // A mask that holds is the integer -1.
        if (this.counts.has(total.index)) return [get(pair), this.pair(mask), PAIR.subIntegers, set(pair)];
        const masked = isConstant(mask, 1) ? this.pair(value) : [this.pair(value), this.pair(mask), PAIR.and];
        return [get(pair), masked, PAIR.add, set(pair)];
      }
      default:
        throw new Error(`A loop over pairs cannot hold an instruction of the kind ${node.kind}.`);
    }
  }

  private reduce(totals: readonly Local[], body: Block): Code {
    const added = instructionsIn(body).filter((node) => node.kind === 'accumulate');
    const counts = totals.filter((count) => added.every(({ total, value }) => total !== count || isConstant(value, 1)));
    for (const { index } of counts) this.counts.add(index);
    const pairOf = (total: Local): number => this.varying.get(total.index)![0]!;
    const base = [f64(FROM_INTEGER), PAIR.splat];
    return [
      totals.map((total) => [ZERO_PAIR, set(pairOf(total))]),
      this.block(body),
      counts.map((count) => [get(pairOf(count)), base, PAIR.or, base, PAIR.sub, set(pairOf(count))]),
    ];
  }

  private store(column: Operand, index: Operand, value: Operand): Code {
    const { printer } = this;
    if (this.isInOrder(column, index)) {
      if (value.type === 'f64') return printer.access(PAIR.store, 'f64', column, index, this.pair(value));
      if (value.op === 'convert' && value.args[0]!.type === 'f64')
        return printer.access(F64.store, 'i32', column, index, [
          this.pair(value.args[0]!),
          PAIR.toInts,
          extractLane(0),
        ]);
    }
    const opcode = value.type === 'f64' ? F64.store : I32.store;
    return LANES.map((lane) =>
      printer.access(opcode, value.type, column, index, this.lane(value, lane), this.reader(lane)),
    );
  }
}
