// A list of poles, and their total at a point. The kernel runs one instruction at a time over the whole list.
import { Ints } from '@tercio/core/assembly/column';
import { exponential, logarithm } from './math';
import { nodeAt, Pole, poleOf } from './node';
import { axes } from './rows';

/** As in ../src/probe.ts. */
export const LIST_LENGTH = 4096;
const COLUMN: usize = 8 * LIST_LENGTH + 64;
// The list's columns. After them come the kernel's registers, of which the first holds squared distances.
const Y: usize = COLUMN;
const Z: usize = 2 * COLUMN;
const WEIGHT: usize = 3 * COLUMN;
const ROWS: usize = 4 * COLUMN;
const KEEP: usize = 5 * COLUMN;
const REGISTERS: usize = 6 * COLUMN;

/** In the order of `PRIMITIVES` in ../src. */
// prettier-ignore
const enum Code { Add, Sub, Mul, Div, Min, Max, Lt, Le, Eq, Sqrt, Exp, Log, Choose }

/** An operand is a register's number, or below zero the complement of a constant's. */
@unmanaged
class Instruction {
  code: i32;
  a: i32;
  b: i32;
  c: i32;
}

let list: usize = 0;
let code: usize = 0;
let instructions = 0;
/** Each is there four times, as two vectors. */
let constants: usize = 0;
let result = 0;
export let isDirected = false;
export let length = 0;
/** What `addTotal` adds to. A total that is a number is in `totalX`. */
export let totalX = 0.0;
export let totalY = 0.0;
export let totalZ = 0.0;

export function describeKernel(codeAt: usize, count: i32, constantsAt: usize, last: i32, directed: bool): void {
  code = codeAt;
  instructions = count;
  constants = constantsAt;
  result = last;
  isDirected = directed;
}

/** Returns the end of the memory that it takes. */
export function placeList(address: usize): usize {
  list = address;
  return list + REGISTERS + <usize>(instructions + 1) * COLUMN;
}

export function clearList(): void {
  length = 0;
}

export function setTotal(x: f64, y: f64, z: f64): void {
  totalX = x;
  totalY = y;
  totalZ = z;
}

/** `row` is -1 unless the pole is one row. */
export function append(pole: Pole, row: i32): void {
  const at = list + ((<usize>length) << 3);
  store<f64>(at, pole.x);
  store<f64>(at, pole.y, Y);
  store<f64>(at, pole.z, Z);
  store<f64>(at, pole.weight, WEIGHT);
  store<i32>(list + ((<usize>length) << 2), row, ROWS);
  length++;
}

/** Appends the nodes' poles that have weight. A node with none keeps one, to show whether the kernel is finite there. */
export function appendPoles(nodes: Ints, count: i32): void {
  for (let i = 0; i < count; i++) {
    const node = nodeAt(<usize>nodes[i]);
    if (poleOf(node, 1).weight != 0) append(poleOf(node, 1), -1);
    if (poleOf(node, 0).weight != 0 || node.weight == 0) append(poleOf(node, 0), -1);
  }
}

function addressOf(operand: i32): usize {
  return operand < 0 ? constants + ((<usize>~operand) << 5) : list + REGISTERS + <usize>operand * COLUMN;
}

/** Only a method can be marked for inlining, which gives each kind of instruction a loop of its own. */
class Sweep {
  // prettier-ignore
  @inline static compute(kind: i32, a: v128, b: v128, c: v128): v128 {
    if (kind == Code.Add) return f64x2.add(a, b);
    if (kind == Code.Sub) return f64x2.sub(a, b);
    if (kind == Code.Mul) return f64x2.mul(a, b);
    if (kind == Code.Div) return f64x2.div(a, b);
    if (kind == Code.Min) return f64x2.min(a, b);
    if (kind == Code.Max) return f64x2.max(a, b);
    if (kind == Code.Lt) return v128.and(f64x2.lt(a, b), f64x2.splat(1));
    if (kind == Code.Le) return v128.and(f64x2.le(a, b), f64x2.splat(1));
    if (kind == Code.Eq) return v128.and(f64x2.eq(a, b), f64x2.splat(1));
    if (kind == Code.Sqrt) return f64x2.sqrt(a);
    if (kind == Code.Exp) return exponential(a);
    if (kind == Code.Log) return logarithm(a);
    return v128.bitselect(c, b, f64x2.eq(a, f64x2.splat(0)));
  }

  @inline static run(kind: i32, step: Instruction, to: usize, bytes: usize): void {
    let a = addressOf(step.a);
    let b = addressOf(step.b);
    let c = addressOf(step.c);
    const strideA: usize = step.a < 0 ? 0 : 32;
    const strideB: usize = step.b < 0 ? 0 : 32;
    const strideC: usize = step.c < 0 ? 0 : 32;
    for (const end = to + bytes; to < end; to += 32, a += strideA, b += strideB, c += strideC) {
      v128.store(to, Sweep.compute(kind, v128.load(a), v128.load(b), v128.load(c)));
      v128.store(to, Sweep.compute(kind, v128.load(a, 16), v128.load(b, 16), v128.load(c, 16)), 16);
    }
  }
}

// prettier-ignore
function runKernel(bytes: usize): void {
  for (let i = 0; i < instructions; i++) {
    const step = changetype<Instruction>(code + ((<usize>i) << 4));
    const to = addressOf(i + 1);
    switch (step.code) {
      case Code.Add: Sweep.run(Code.Add, step, to, bytes); break;
      case Code.Sub: Sweep.run(Code.Sub, step, to, bytes); break;
      case Code.Mul: Sweep.run(Code.Mul, step, to, bytes); break;
      case Code.Div: Sweep.run(Code.Div, step, to, bytes); break;
      case Code.Min: Sweep.run(Code.Min, step, to, bytes); break;
      case Code.Max: Sweep.run(Code.Max, step, to, bytes); break;
      case Code.Lt: Sweep.run(Code.Lt, step, to, bytes); break;
      case Code.Le: Sweep.run(Code.Le, step, to, bytes); break;
      case Code.Eq: Sweep.run(Code.Eq, step, to, bytes); break;
      case Code.Sqrt: Sweep.run(Code.Sqrt, step, to, bytes); break;
      case Code.Exp: Sweep.run(Code.Exp, step, to, bytes); break;
      case Code.Log: Sweep.run(Code.Log, step, to, bytes); break;
      default: Sweep.run(Code.Choose, step, to, bytes);
    }
  }
}

function leaveOut(row: i32): void {
  const wanted = i32x4.splat(row);
  const rows = list + ROWS;
  for (let entry = 0, end = length; entry < end; entry += 4) {
    const found = i32x4.bitmask(i32x4.eq(v128.load(rows + ((<usize>entry) << 2)), wanted));
    if (found) {
      store<i64>(list + ((<usize>(entry + ctz(found))) << 3), 0, KEEP);
      return;
    }
  }
}

function both(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** As type arguments, these choose between code for two axes and code for three. */
type Flat = u8;
type Deep = u16;

function addTotalIn<Space>(x: f64, y: f64, z: f64, limit: f64, skip: i32): void {
  const isDeep = sizeof<Space>() == sizeof<Deep>();
  const atX = f64x2.splat(x);
  const atY = f64x2.splat(y);
  const atZ = f64x2.splat(z);
  const most = f64x2.splat(limit);
  const always = f64x2.ne(most, most);
  const start = list;
  const end = start + ((<usize>length) << 3);
  for (let at = start; at < end; at += 16) {
    const dx = f64x2.sub(v128.load(at), atX);
    const dy = f64x2.sub(v128.load(at, Y), atY);
    let squared = f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
    if (isDeep) {
      const dz = f64x2.sub(v128.load(at, Z), atZ);
      squared = f64x2.add(squared, f64x2.mul(dz, dz));
    }
    v128.store(at, squared, REGISTERS);
    v128.store(at, v128.or(f64x2.le(squared, most), always), KEEP);
  }
  store<i64>(end, 0, KEEP);
  if (skip >= 0) leaveOut(skip);
  runKernel(end - start);

  let sumX = f64x2.splat(0);
  let sumY = sumX;
  let sumZ = sumX;
  const toKernel = addressOf(result) - start;
  const directed = isDirected;
  for (let at = start; at < end; at += 16) {
    const term = f64x2.mul(v128.load(at, WEIGHT), v128.load(at + toKernel));
    const keep = v128.load(at, KEEP);
    if (directed) {
      sumX = f64x2.add(sumX, v128.and(f64x2.mul(f64x2.sub(v128.load(at), atX), term), keep));
      sumY = f64x2.add(sumY, v128.and(f64x2.mul(f64x2.sub(v128.load(at, Y), atY), term), keep));
      if (isDeep) sumZ = f64x2.add(sumZ, v128.and(f64x2.mul(f64x2.sub(v128.load(at, Z), atZ), term), keep));
    } else sumX = f64x2.add(sumX, v128.and(term, keep));
  }
  totalX += both(sumX);
  totalY += both(sumY);
  totalZ += both(sumZ);
}

/** Adds the terms of the poles whose squared distance is at most `limit`, or of all if that is NaN, but for row `skip`. */
export function addTotal(x: f64, y: f64, z: f64, limit: f64, skip: i32): void {
  if (length == 0) return;
  if (axes == 3) addTotalIn<Deep>(x, y, z, limit, skip);
  else addTotalIn<Flat>(x, y, z, limit, skip);
}
