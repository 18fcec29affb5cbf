import type { Instruction, Local, Operand } from '../../loops/loop-ir.js';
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

export const ZERO_PAIR: Code = [f64(0), PAIR.splat];
export const totalOfPair = (pair: number): Code => [LANES.map((lane) => [get(pair), extractLane(lane)]), F64.add];

/** Whether the loop's rounds can run two at a time: they are independent, and hold no branch. */
export function runsInPairs({ independent, body }: Loop): boolean {
  return independent && body.every(({ kind }) => kind === 'set' || kind === 'store' || kind === 'accumulate');
}

/**
 * Prints a loop with two rounds in each vector. A double that differs between the rounds becomes a pair and a bool a mask;
 * an int stays two ints. What has no vector instruction is done for each lane in turn.
 */
export class PairLoop {
  /** Whether an odd last round is covered by masking its second lane, which is safe when the body only reads in order. */
  readonly leavesNone: boolean;
  private readonly printer: FunctionPrinter;
  private readonly loop: Loop;
  /** For each local that the body sets: its vector, or its two ints. */
  private readonly varying = new Map<number, readonly number[]>();
  private readonly splats = new Map<string, number>();
  private readonly prologue: Code[] = [];
  private readonly body: Code[];
  private readonly inRange: number;
  private readsInOrder = true;

  constructor(printer: FunctionPrinter, loop: Loop) {
    this.printer = printer;
    this.loop = loop;
    this.inRange = printer.newLocal('v128');
    this.body = loop.body.map((node) => this.instruction(node));
    this.leavesNone = this.readsInOrder && loop.body.every(({ kind }) => kind !== 'store');
  }

  print(): Code {
    const { printer, inRange } = this;
    const counter = slotOf(this.loop.counter);
    const to = printer.operand(this.loop.to);
    const step = [get(counter), i32(2), I32.add, set(counter)];
    if (!this.leavesNone) {
      const all = [ZERO_PAIR, ZERO_PAIR, PAIR.eq, set(inRange)];
      return [this.prologue, all, repeat([get(counter), i32(1), I32.add, to, I32.lt], [this.body, step])];
    }
    const left = printer.newLocal('v128');
    const laneNumbers = [ZERO_PAIR, f64(1), replaceLane(1)];
    const start = [to, get(counter), I32.sub, F64.fromI32, PAIR.splat, set(left)];
    const round = [laneNumbers, get(left), PAIR.lt, set(inRange), get(left), f64(2), PAIR.splat, PAIR.sub, set(left)];
    return [this.prologue, start, repeat([get(counter), to, I32.lt], [round, this.body, step])];
  }

  private varies(node: Operand): boolean {
    if (node.op === 'local') return node.index === this.loop.counter.index || this.varying.has(node.index);
    return 'args' in node && node.args.some((arg) => this.varies(arg));
  }

  private isInOrder(column: Operand, index: Operand): boolean {
    return index.op === 'local' && index.index === this.loop.counter.index && !this.varies(column);
  }

  private inOrderAddress(column: Operand): Code {
    return this.printer.address('f64', this.printer.operand(column), get(slotOf(this.loop.counter)));
  }

  /** The operand for one of the two rounds. */
  private lane(node: Operand, lane: number): Code {
    this.readsInOrder = false;
    return this.printer.operand(node, (local: Local) => {
      if (local.index === this.loop.counter.index) return [get(slotOf(local)), i32(lane), I32.add];
      const slots = this.varying.get(local.index);
      if (!slots) return get(slotOf(local));
      if (local.type === 'i32') return get(slots[lane]!);
      return [get(slots[0]!), local.type === 'f64' ? extractLane(lane) : extractFlag(lane)];
    });
  }

  /** A pair or a mask, from code for each lane. */
  private join(node: Operand, [first, second]: readonly Code[]): Code {
    const toDouble = node.type === 'bool' ? F64.fromI32 : [];
    const pair = [first!, toDouble, PAIR.splat, second === undefined ? [] : [second, toDouble, replaceLane(1)]];
    return node.type === 'bool' ? [ZERO_PAIR, pair, PAIR.lt] : pair;
  }

  private pair(node: Operand): Code {
    if (!this.varies(node)) {
      const code = this.join(node, [this.printer.operand(node)]);
      const key = String(code);
      if (!this.splats.has(key)) {
        this.splats.set(key, this.printer.newLocal('v128'));
        this.prologue.push([code, set(this.splats.get(key)!)]);
      }
      return get(this.splats.get(key)!);
    }
    if (node.op === 'local') return get(this.varying.get(node.index)![0]!);
    return (
      this.vectorForm(node as Application) ??
      this.join(
        node,
        LANES.map((lane) => this.lane(node, lane)),
      )
    );
  }

  private vectorForm({ op, args }: Application): Code | undefined {
    const [a, b, c] = args as [Operand, Operand, Operand];
    if (op === 'load') return this.isInOrder(a, b) ? [this.inOrderAddress(a), PAIR.load] : undefined;
    if (a.type === 'i32') return undefined;
    if (op === 'convert') return [this.pair(a), this.pair({ op: 'const', type: 'f64', value: 1 }), PAIR.and];
    if (op === 'select') return [this.pair(b), this.pair(c), this.pair(a), PAIR.bitselect];
    if (op === 'shortcut')
      return branch(
        [this.pair(a), PAIR.allTrue],
        this.pair(b),
        this.join(
          c,
          LANES.map((lane) => this.lane(c, lane)),
        ),
        'v128',
      );
    return OPCODES[op] && [args.map((arg) => this.pair(arg)), OPCODES[op]];
  }

  private instruction(node: Instruction): Code {
    const { printer } = this;
    if (node.kind === 'set') {
      const values =
        node.local.type === 'i32' ? LANES.map((lane) => this.lane(node.value, lane)) : [this.pair(node.value)];
      const slots = values.map(() => printer.newLocal(node.local.type === 'i32' ? 'i32' : 'v128'));
      this.varying.set(node.local.index, slots);
      return values.map((value, i) => [value, set(slots[i]!)]);
    }
    if (node.kind === 'accumulate') {
      const total = printer.pairTotals.get(slotOf(node.total))!;
      const mask = [this.pair(node.mask), get(this.inRange), PAIR.and];
      return [get(total), this.pair(node.value), mask, PAIR.and, PAIR.add, set(total)];
    }
    const { column, index, value } = node as Extract<Instruction, { kind: 'store' }>;
    if (value.type === 'f64' && this.isInOrder(column, index))
      return [this.inOrderAddress(column), this.pair(value), PAIR.store];
    return LANES.map((lane) => [
      printer.address(value.type, this.lane(column, lane), this.lane(index, lane)),
      this.lane(value, lane),
      value.type === 'f64' ? F64.store : I32.store,
    ]);
  }
}
