import type { Source } from '../plan/access.js';
import type { Selection, Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';
import type { CompiledPartition, Delivery, Input, KernelId, Merge, Register } from './compiled.js';
import type { Kernel } from './loop-ir.js';

type Unplaced<T> = T extends unknown ? Omit<T, 'register'> : never;

/** A loop that runs inside a kernel, for the plan to report. */
export interface InnerLoop {
  readonly selection: Selection;
  readonly source: Source;
  /** Whether it runs for many outer rows. */
  readonly repeats: boolean;
}

/** What the kernels of one program share while they are written. */
export class Unit {
  readonly terms: Terms;
  readonly kernels: Kernel[] = [];
  readonly inputs = new Map<string, Input>();
  readonly deliveries: Delivery[] = [];
  readonly merges = new Map<KernelId, readonly Merge[]>();
  registers = 0;
  /** Partitions built so far in this phase. */
  readonly partitions = new Map<string, CompiledPartition>();
  /** What the step being written has added: partitions to build first, and inner loops. */
  newPartitions: CompiledPartition[] = [];
  innerLoops: InnerLoop[] = [];
  private bags = 0;
  private readonly results = new Map<Term, Register>();

  constructor(terms: Terms) {
    this.terms = terms;
  }

  newRegister(): Register {
    return this.registers++;
  }

  /** Returns the first of several in a row. */
  newRegisters(count: number): Register {
    return (this.registers += count) - count;
  }

  /** A list in the host, for values that a kernel cannot fold into a local. */
  newBag(): number {
    return this.bags++;
  }

  input(input: Unplaced<Input>): Register {
    const key = JSON.stringify(input);
    if (!this.inputs.has(key)) this.inputs.set(key, { ...input, register: this.newRegister() });
    return this.inputs.get(key)!.register;
  }

  column(table: string, slot: number): Register {
    return this.input({ kind: 'column', table, slot });
  }

  result(definition: Term): Register {
    if (!this.results.has(definition)) this.results.set(definition, this.newRegister());
    return this.results.get(definition)!;
  }
}
