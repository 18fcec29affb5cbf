import type { LoopType } from '../../loops/loop-ir.js';

// The few parts of WebAssembly's binary format that kernels need.

/** Bytes, nested however is handy. */
export type Code = number | readonly Code[];

const TYPES = { f64: 0x7c, i32: 0x7f, bool: 0x7f, v128: 0x7b } as const;
export type WasmType = keyof typeof TYPES;

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

export function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}

const list = (items: readonly Code[]): Code => [unsigned(items.length), items];
export const sized = (code: Code): Code => list(flatten(code));
export const name = (text: string): Code => list([...text].map((character) => character.charCodeAt(0)));
export const section = (id: number, items: readonly Code[]): Code => [id, sized(list(items))];
export const signature = (parameters: readonly LoopType[], result: LoopType): Code => [
  0x60,
  list(parameters.map((type) => TYPES[type])),
  1,
  TYPES[result],
];

export const get = (local: number): Code => [0x20, unsigned(local)];
export const set = (local: number): Code => [0x21, unsigned(local)];
export const call = (index: Code): Code => [0x10, index];
export const i32 = (value: number): Code => [0x41, signed(value | 0)];
export const f64 = (value: number): Code => [0x44, [...new Uint8Array(Float64Array.of(value).buffer)]];
const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];

const VOID = 0x40;
const END = 0x0b;
export const DROP = 0x1a;
export const SELECT = 0x1b;

export const branch = (condition: Code, then: Code, otherwise: Code, result?: WasmType): Code => [
  condition,
  0x04,
  result ? TYPES[result] : VOID,
  then,
  0x05,
  otherwise,
  END,
];
/** Tests before the first round and after each, so that a round takes one jump. */
export const repeat = (condition: Code, body: Code): Code => [
  condition,
  0x04,
  VOID,
  0x03,
  VOID,
  body,
  condition,
  0x0d,
  0,
  END,
  END,
];
export const functionBody = (locals: readonly WasmType[], code: Code): Code => [
  list(locals.map((type) => [1, TYPES[type]])),
  code,
  END,
];

// prettier-ignore
export const I32 = {
  load: 0x28, store: 0x36, not: 0x45, eq: 0x46, ne: 0x47, lt: 0x48, le: 0x4c, add: 0x6a, sub: 0x6b, mul: 0x6c,
  and: 0x71, or: 0x72, xor: 0x73, shiftLeft: 0x74, shiftRight: 0x76, fromF64: [0xfc, 2],
  /** The low and the high half of a double's bits. */
  lowBits: [0xbd, 0xa7], highBits: [0xbd, 0x42, 32, 0x88, 0xa7],
} as const;

// prettier-ignore
export const F64 = {
  load: 0x2b, store: 0x39, eq: 0x61, ne: 0x62, lt: 0x63, le: 0x65, abs: 0x99, neg: 0x9a, ceil: 0x9b, floor: 0x9c,
  sqrt: 0x9f, add: 0xa0, sub: 0xa1, mul: 0xa2, div: 0xa3, min: 0xa4, max: 0xa5, fromI32: 0xb7,
} as const;

/** On pairs of doubles, and on the masks that comparing them gives. None is relaxed or fused, so each rounds as `F64`'s. */
// prettier-ignore
export const PAIR = {
  load: simd(0), loadSplat: simd(10), store: simd(11), splat: simd(20), eq: simd(71), ne: simd(72), lt: simd(73), le: simd(75),
  not: simd(77), and: simd(78), or: simd(80), bitselect: simd(82), ceil: simd(116), floor: simd(117), allTrue: simd(163),
  abs: simd(236), neg: simd(237), sqrt: simd(239), add: simd(240), sub: simd(241), mul: simd(242), div: simd(243),
  min: simd(244), max: simd(245), andNot: simd(79), subIntegers: simd(209),
  /** Two ints, in the place of the first double. */
  toInts: simd(252),
} as const;

export const extractLane = (lane: number): Code => [simd(33), lane];
export const replaceLane = (lane: number): Code => [simd(34), lane];
/** A mask's lane as 0 or 1. */
export const extractFlag = (lane: number): Code => [simd(27), 2 * lane, i32(1), I32.and];
