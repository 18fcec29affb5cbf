import type { Kernel } from '../../loops/loop-ir.js';
import {
  F64,
  f64,
  flatten,
  functionBody,
  get,
  I32,
  i32,
  name,
  SELECT,
  section,
  set,
  signature,
  sized,
  unsigned,
  call,
  type Code,
} from './encoding.js';
import { FunctionPrinter, type Application } from './function-printer.js';

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const MAX_PAGES = 65_536;

/** Core's `mixDraw`, instruction for instruction: a call out to JavaScript would cost more than the draw. */
function mixDraw(): Code {
  const [draw, key, x, y] = [0, 1, 2, 3];
  const shifted = (local: number, bits: number): Code => [get(local), i32(bits), I32.shiftRight];
  const fold = (local: number, bits: number): Code => [get(local), shifted(local, bits), I32.xor];
  const scramble = (local: number, word: Code): Code => [
    [word, set(local)],
    [fold(local, 16), i32(0x85ebca6b), I32.mul, set(local)],
    [fold(local, 13), i32(0xc2b2ae35), I32.mul, set(local)],
    [fold(local, 16), set(local)],
  ];
  return functionBody(
    ['i32', 'i32'],
    [
      [get(key), f64(0), F64.add, f64(Infinity), get(key), get(key), F64.eq, SELECT, set(key)],
      scramble(x, [get(draw), I32.lowBits, i32(0x9e3779b9), I32.xor]),
      scramble(y, [get(draw), I32.highBits, get(x), I32.add]),
      scramble(x, [get(x), get(key), I32.highBits, I32.xor, get(y), I32.add]),
      scramble(y, [get(y), get(key), I32.lowBits, I32.xor, get(x), I32.add]),
      scramble(x, [get(x), get(y), I32.add]),
      [shifted(x, 5), F64.fromI32, f64(0x400_0000), F64.mul, shifted(y, 6), F64.fromI32, F64.add],
      [f64(1 / 0x20_0000_0000_0000), F64.mul],
    ],
  );
}

/** A module that imports `env.memory` and the functions that its kernels call, and exports each kernel by its number. */
export function printWasm(kernels: readonly Kernel[], shared: boolean): Uint8Array<ArrayBuffer> {
  const imports = new Map<string, Application>();
  // Imports are numbered before a module's own functions, so this call's number is known only at the end.
  const mixDrawIndex: number[] = [];
  const callTo = (node: Application): Code => {
    if (node.op === 'mixDraw') return call(mixDrawIndex);
    if (!imports.has(node.op)) imports.set(node.op, node);
    return call(unsigned([...imports.keys()].indexOf(node.op)));
  };
  const printed = kernels.map((kernel) => new FunctionPrinter(kernel, callTo).print());
  mixDrawIndex.push(...unsigned(imports.size));

  const called = [...imports.values()];
  const types = [signature(['i32', 'i32', 'i32'], 'f64'), signature(['f64', 'f64'], 'f64')];
  types.push(
    ...called.map(({ args, type }) =>
      signature(
        args.map((arg) => arg.type),
        type,
      ),
    ),
  );
  const memory = [name('env'), name('memory'), 2, shared ? 3 : 1, 1, unsigned(MAX_PAGES)];
  return new Uint8Array(
    flatten([
      HEADER,
      section(1, types),
      section(2, [memory, ...called.map(({ op }, i) => [name('env'), name(op), 0, unsigned(2 + i)])]),
      section(3, [1, ...kernels.map(() => 0)]),
      section(
        7,
        kernels.map((_, i) => [name(String(i)), 0, unsigned(imports.size + 1 + i)]),
      ),
      section(10, [mixDraw(), ...printed].map(sized)),
    ]),
  );
}
