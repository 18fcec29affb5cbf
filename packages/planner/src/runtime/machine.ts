import { Scratch, type Arena, type FloatColumn, type IndexContext, type IndexTask } from '@tercio/core';
import { COLUMN_PADDING, type WorldState } from '@tercio/core/executor';
import type { KernelFunction } from '../backends/backend.js';
import type { CompiledProgram, Fill, KernelId, Merge, Register, Result } from '../loops/compiled.js';
import type { Crew } from '../threads/crew.js';
import type { Pool } from '../threads/pool.js';
import type { Job } from '../threads/protocol.js';
import type { Host, IndexedFunctions } from './host.js';
import { fill } from './passes.js';

/** A kernel that returns often is soon replaced by the engine's optimised code, which it cannot enter in mid-loop. */
const MAX_SLICE_ROWS = 2048;
/** Several slices for each thread even out rows that differ in cost. */
const SLICES_PER_THREAD = 8;

interface Engine {
  readonly kernels: readonly KernelFunction[];
  readonly host: Host;
  readonly functions: IndexedFunctions;
  readonly crew: Crew | undefined;
  /** Work on fewer rows than this stays on the calling thread. */
  readonly threadedRows: number;
}

/** One world's kernels, registers, working memory and threads. It is also what index plugins are lent. */
export class Machine implements IndexContext {
  readonly memory: Arena;
  /** For the plugin that is running. */
  threads = 1;
  /** Memory that lasts for a step, or a part of one. */
  scratch: Scratch;
  /** Memory that lasts for a phase. */
  lasting: Scratch;
  readonly state: WorldState;
  private readonly program: CompiledProgram;
  private readonly engine: Engine;
  /** A register file for each thread, one after another. */
  private readonly registers: FloatColumn;

  constructor(state: WorldState, program: CompiledProgram, engine: Engine) {
    this.state = state;
    this.program = program;
    this.engine = engine;
    this.memory = state.arena;
    this.scratch = new Scratch(state.arena);
    this.lasting = new Scratch(state.arena);
    this.registers = state.arena.allocate(program.registers * (engine.crew?.threads ?? 1));
  }

  get functions(): IndexedFunctions {
    return this.engine.functions;
  }

  get fields(): Host['fields'] {
    return this.engine.host.fields;
  }

  beginPhase(): void {
    this.fields.beginPhase(this);
    const { tables, strings } = this.state;
    this.engine.host.beginPhase();
    for (const input of this.program.inputs) {
      if (input.kind === 'column') this.set(input.register, tables.get(input.table)!.columns[input.slot]!);
      else if (input.kind === 'count') this.set(input.register, this.count(input.table));
      else this.set(input.register, input.kind === 'string' ? strings.pin(input.text) : this.state[input.kind]);
    }
  }

  endPhase(): void {
    this.scratch.release();
    this.lasting.release();
  }

  abortPhase(): void {
    this.engine.host.reset();
    this.engine.crew?.noteFailure();
    this.endPhase();
  }

  count(table: string | undefined): number {
    return table === undefined ? 1 : this.state.tables.get(table)!.count;
  }

  get(register: Register): number {
    return this.memory.f64[this.registers + register]! | 0;
  }

  set(register: Register, value: number): void {
    this.memory.f64[this.registers + register] = value;
  }

  /** How many threads work on this many rows. */
  threadsFor(rows: number): number {
    return this.poolFor(rows)?.threads ?? 1;
  }

  /** Runs a kernel on `count` rows, and returns the total of what its slices return. */
  launch(id: KernelId, count: number): number {
    const { kernels, host } = this.engine;
    const pool = this.program.kernels[id]!.isSerial ? undefined : this.poolFor(count);
    const rows = pool
      ? Math.min(2 * Math.ceil(count / (2 * SLICES_PER_THREAD * pool.threads)), MAX_SLICE_ROWS)
      : MAX_SLICE_ROWS;
    const slices = count === 0 ? 0 : Math.ceil(count / rows);
    let total = 0;
    const runSlice = (slice: number): void => {
      total += kernels[id]!(this.registers, slice * rows, Math.min((slice + 1) * rows, count));
    };
    if (!pool || slices < 2) {
      for (let slice = 0; slice < slices; slice++) runSlice(slice);
      return total;
    }
    const mark = this.scratch.mark();
    const stride = this.program.registers;
    const merges = this.program.merges.get(id) ?? [];
    const partials = Array.from({ length: Math.min(pool.threads, slices) - 1 }, () =>
      merges.map((merge) => this.newPartial(merge)),
    );
    partials.forEach((ofThread, i) => {
      const file = (i + 1) * stride;
      this.memory.f64.copyWithin(this.registers + file, this.registers, this.registers + stride);
      merges.forEach(({ columns }, m) => columns.forEach(({ own }, c) => this.set(file + own, ofThread[m]![c]!)));
    });
    const job = { ...this.jobOf(slices), kernel: id, registers: this.registers, stride, count, rows };
    const harvest = pool.run(job, runSlice)!;
    host.replay(harvest.log);
    for (const ofThread of partials) {
      merges.forEach(({ kernel, table, columns }, m) => {
        columns.forEach(({ other }, c) => this.set(other, ofThread[m]![c]!));
        this.launch(kernel, this.count(table));
      });
    }
    this.scratch.release(mark);
    return total + harvest.total;
  }

  /** Allocates a kernel's columns. */
  place({ columns }: Fill, count: number, scratch = this.scratch): void {
    for (const { register, type } of columns)
      this.set(register, type === 'f64' ? scratch.floats(count) : scratch.ints(count));
  }

  /** Allocates the columns and runs the kernel that fills them. */
  fill(fill: Fill, count: number, scratch = this.scratch): number {
    this.place(fill, count, scratch);
    return fill.columns.length > 0 ? this.launch(fill.kernel, count) : 0;
  }

  /** Makes the results' columns. Like a table's, they read as zero at row -1. */
  placeResults(results: readonly Result[], count: number): void {
    for (const { register } of results) {
      const column = this.lasting.floats(COLUMN_PADDING + count) + COLUMN_PADDING;
      this.memory.f64[column - 1] = 0;
      this.set(register, column);
    }
  }

  /** Gives every row the results of no match. */
  clearResults(results: readonly Result[], count: number): void {
    for (const value of new Set(results.map(({ empty }) => empty))) {
      const columns = results.filter(({ empty }) => empty === value).map(({ register }) => this.get(register));
      this.split(fill, { columns, value, count });
    }
  }

  /** Runs one of the planner's own tasks in a slice for each thread. */
  split<Input extends { count: number }>(
    task: IndexTask<Input>,
    input: Input,
    slices = this.threadsFor(input.count),
  ): void {
    this.run(task, input, slices, this.poolFor(input.count));
  }

  /** Runs `work` with the memory that it asks for taken from another scratch, so that it can be kept. */
  withScratch<Result>(scratch: Scratch, work: () => Result): Result {
    const stepScratch = this.scratch;
    this.scratch = scratch;
    try {
      return work();
    } finally {
      this.scratch = stepScratch;
    }
  }

  copyOf(column: number, count: number, type: 'f64' | 'i32' = 'f64'): number {
    const copy = type === 'f64' ? this.floats(count) : this.ints(count);
    this.memory[type].copyWithin(copy, column, column + count);
    return copy;
  }

  floats(count: number): number {
    return this.scratch.floats(count);
  }

  ints(count: number): number {
    return this.scratch.ints(count);
  }

  run<Input>(
    task: IndexTask<Input>,
    input: Input,
    slices: number,
    pool = this.threads > 1 ? this.engine.crew!.ready() : undefined,
  ): void {
    const { memory } = this;
    const { crew } = this.engine;
    const runSlice = (slice: number): void => task(memory, input, slice, slices);
    const name = slices > 1 && pool && crew!.taskNames.get(task);
    if (name && pool.run({ ...this.jobOf(slices), ...name, input }, runSlice)) return;
    for (let slice = 0; slice < slices; slice++) runSlice(slice);
  }

  private jobOf(slices: number): Pick<Job, 'world' | 'words' | 'slices' | 'isDealt'> {
    const { crew, threadedRows } = this.engine;
    return { world: crew!.world, words: this.memory.f64.length, slices, isDealt: threadedRows === 0 };
  }

  private poolFor(rows: number): Pool | undefined {
    return rows >= this.engine.threadedRows ? this.engine.crew?.ready() : undefined;
  }

  /** Empty columns of an effect, for one worker to give values to. */
  private newPartial({ table, columns }: Merge): FloatColumn[] {
    const count = this.count(table);
    const partial = columns.map(() => this.floats(count));
    this.split(fill, { columns: partial, value: 0, count });
    return partial;
  }
}
