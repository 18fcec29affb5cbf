import { Scratch, type Arena, type FloatColumn, type IndexContext, type IndexTask } from '@tercio/core';
import { COLUMN_PADDING, type WorldState } from '@tercio/core/executor';
import { loadJavaScript, printJavaScript, type KernelFunction } from '../backends/javascript.js';
import type { CompiledProgram, Fill, KernelId, Register, Result } from '../loops/compiled.js';
import { createHost } from './host.js';

/** A kernel that returns often is compiled whole by the engine, which gives better code than a switch in mid-loop. */
const ROWS_PER_CALL = 2048;

/** One world's kernels, registers and working memory. It is also what index plugins are lent. */
export class Machine implements IndexContext {
  readonly memory: Arena;
  readonly threads = 1;
  /** Memory that lasts for a step, or a part of one. */
  readonly scratch: Scratch;
  /** Memory that lasts for a phase. */
  readonly lasting: Scratch;
  private readonly state: WorldState;
  private readonly program: CompiledProgram;
  private readonly host: ReturnType<typeof createHost>;
  private readonly kernels: readonly KernelFunction[];
  private readonly registers: FloatColumn;

  constructor(state: WorldState, program: CompiledProgram) {
    this.state = state;
    this.program = program;
    this.memory = state.arena;
    this.scratch = new Scratch(state.arena);
    this.lasting = new Scratch(state.arena);
    this.registers = state.arena.allocate(program.registers);
    this.host = createHost(state, program);
    this.kernels = loadJavaScript(printJavaScript(program.kernels), state.arena, this.host.functions);
  }

  beginPhase(): void {
    const { tables, strings } = this.state;
    for (const input of this.program.inputs) {
      if (input.kind === 'column') this.set(input.register, tables.get(input.table)!.columns[input.slot]!);
      else if (input.kind === 'count') this.set(input.register, this.count(input.table));
      else this.set(input.register, input.kind === 'string' ? strings.pin(input.text) : this.state[input.kind]);
    }
  }

  endPhase(): void {
    this.scratch.release();
    this.lasting.release();
    this.host.reset();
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

  /** Returns the total of what the kernel's slices return. */
  launch(kernel: KernelId, count: number): number {
    let total = 0;
    for (let from = 0; from < count; from += ROWS_PER_CALL) {
      total += this.kernels[kernel]!(this.registers, from, Math.min(from + ROWS_PER_CALL, count));
    }
    return total;
  }

  fill({ kernel, columns }: Fill, count: number, scratch = this.scratch): void {
    for (const { register, type } of columns)
      this.set(register, type === 'f64' ? scratch.floats(count) : scratch.ints(count));
    if (columns.length > 0) this.launch(kernel, count);
  }

  /** Makes a result's column, holding its empty value. Like a table's, it reads as zero at row -1. */
  openResult({ register, empty }: Result, count: number): void {
    const column = this.lasting.floats(COLUMN_PADDING + count) + COLUMN_PADDING;
    this.memory.f64.fill(empty, column, column + count)[column - 1] = 0;
    this.set(register, column);
  }

  floats(count: number): number {
    return this.scratch.floats(count);
  }

  ints(count: number): number {
    return this.scratch.ints(count);
  }

  run<Input>(task: IndexTask<Input>, input: Input, slices: number): void {
    for (let slice = 0; slice < slices; slice++) task(this.memory, input, slice, slices);
  }
}
