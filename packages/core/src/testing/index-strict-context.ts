import type { Arena, FloatColumn, IntColumn } from '../memory/arena.js';
import type { IndexContext, IndexTask, TaskModule } from '../ports/index-plugin.js';
import type { Dice } from './index-dice.js';

/** Sizes here count 32-bit integers. */
const GUARD = 16;
const PAGE = 16_384;
/** Comparing all memory after each slice is slow, so only steps up to this much comparing get it. */
const MAX_COMPARED_PER_STEP = 1_000_000;
/** Read as doubles, these are NaN, huge, denormal and ordinary. */
const GARBAGE = [0x7ff8_1234, 0x7fe5_4321, 3, 0x4059_1234, -0x3fa6_1234];

/** A stretch of memory that the plugin must leave as it is. */
interface Fence {
  readonly name: string;
  readonly at: number;
  readonly content: Int32Array;
}

/** What a worker would receive. Throws if `value` is not plain data. */
export function plainCopy<Value>(value: Value, path: string): Value {
  if (value === null || ['number', 'string', 'boolean', 'undefined'].includes(typeof value)) return value;
  if (Array.isArray(value)) return value.map((item: unknown, place) => plainCopy(item, `${path}[${place}]`)) as Value;
  if (typeof value !== 'object' || Object.getPrototypeOf(value) !== Object.prototype) {
    const kind = Object.prototype.toString.call(value);
    throw new Error(`${path} must be plain data, but it is ${kind}. Keep arrays in the arena and pass their columns.`);
  }
  const entries = Object.entries(value as object).map(([key, item]) => [key, plainCopy(item, `${path}.${key}`)]);
  return Object.fromEntries(entries) as Value;
}

/** A context that takes every liberty the port allows, and watches what the plugin writes. It owns the whole arena. */
export class StrictContext implements IndexContext {
  readonly memory: Arena;
  readonly threads: number;
  private readonly plugin: TaskModule;
  private readonly dice: Dice;
  private readonly fences: Fence[] = [];
  private top = GUARD;

  constructor(arena: Arena, plugin: TaskModule, dice: Dice) {
    this.memory = arena;
    this.plugin = plugin;
    this.dice = dice;
    this.threads = dice.oneOf([1, 1, 2, 3, 8]);
    arena.i32.fill(0, 0, GUARD);
    this.fence('the start of the arena', 0, GUARD);
  }

  floats(count: number): FloatColumn {
    return this.reserve(count, 2) / 2;
  }

  ints(count: number): IntColumn {
    return this.reserve(count, 1);
  }

  run<Input>(task: IndexTask<Input>, input: Input, slices: number): void {
    const name = Object.entries(this.plugin.tasks).find(([, listed]) => listed === task)?.[0];
    if (name === undefined) throw new Error(`The task ${task.name} was run, but it is not in the plugin's tasks.`);
    if (!Number.isInteger(slices) || slices < 0) throw new Error(`The task ${name} was given ${slices} slices.`);
    this.memory.grow(0);
    const watched = slices > 1 && slices * this.top <= MAX_COMPARED_PER_STEP;
    const watch = watched ? this.watchWriters(name) : undefined;
    for (const slice of this.dice.shuffled(slices)) {
      const { memory, f64, i32 } = this.memory;
      task({ memory, f64, i32 }, plainCopy(input, `The input of ${name}`), slice, slices);
      watch?.(slice);
    }
    this.memory.grow(0);
  }

  /** Columns that the plugin may read but not change. */
  inputFloats(name: string, values: readonly number[]): FloatColumn {
    const at = this.floats(values.length);
    this.memory.f64.set(values, at);
    this.fence(name, 2 * at, 2 * values.length);
    return at;
  }

  inputInts(name: string, values: readonly number[]): IntColumn {
    const at = this.ints(values.length);
    this.memory.i32.set(values, at);
    this.fence(name, at, values.length);
    return at;
  }

  checkFences(): void {
    const { i32 } = this.memory;
    for (const { name, at, content } of this.fences) {
      for (let place = 0; place < content.length; place++) {
        if (i32[at + place] !== content[place]) throw new Error(`The plugin wrote to ${name}, at i32[${at + place}].`);
      }
    }
  }

  /** Runs `work`, then spoils all the memory that it took, as the next user of that memory would. */
  borrow(work: () => void): void {
    const { top } = this;
    const fenceCount = this.fences.length;
    work();
    this.memory.i32.fill(this.dice.oneOf(GARBAGE), top, this.top);
    this.fences.length = fenceCount;
    this.top = top;
  }

  private reserve(count: number, size: number): number {
    if (!Number.isInteger(count) || count < 0) throw new Error(`The plugin asked for a column of ${count} entries.`);
    const at = this.top;
    const end = at + count * size;
    this.top = (Math.ceil(end / GUARD) + 1) * GUARD;
    // Growing by nothing still empties the old views.
    this.memory.grow(Math.max(0, Math.ceil((this.top - this.memory.i32.length) / PAGE)));
    this.memory.i32.fill(this.dice.oneOf(GARBAGE), at, this.top);
    this.fence(`memory outside its columns, after one of ${count} entries`, end, this.top - end);
    return at;
  }

  private fence(name: string, at: number, length: number): void {
    this.fences.push({ name, at, content: this.memory.i32.slice(at, at + length) });
  }

  /** Slices that share working memory pass in any order, and fail only side by side; this finds them without threads. */
  private watchWriters(name: string): (slice: number) => void {
    const { i32 } = this.memory;
    const seen = i32.slice(0, this.top);
    const writers = new Int32Array(seen.length).fill(-1);
    return (slice) => {
      for (let at = 0; at < seen.length; at++) {
        if (i32[at] === seen[at]) continue;
        if (writers[at]! >= 0) throw new Error(`Slices ${writers[at]} and ${slice} of ${name} both wrote i32[${at}].`);
        writers[at] = slice;
        seen[at] = i32[at]!;
      }
    };
  }
}
