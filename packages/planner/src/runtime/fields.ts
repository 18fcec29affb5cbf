import type { FieldPoints, FloatColumn } from '@tercio/core';
import { mapValues } from '@tercio/core/executor';
import type { CompiledField, CompiledPoints, CompiledProbe } from '../loops/compiled.js';
import { lanesOf, type FieldSite } from '../lower/fields.js';
import type { OperatorProfile } from '../plan/plan.js';
import { MAX_LANES } from '../terms/term.js';
import type { Machine } from './machine.js';

type Report = Pick<OperatorProfile, 'probes' | 'rows' | 'index'>;

interface Entry {
  readonly rows: number;
  /** It is built by the first probe, so a phase in which no row reaches the sum builds nothing. */
  readonly build: () => unknown;
  field?: unknown;
}

/** Builds and probes the fields of one world's approximate sums. Kernels know a field by its place in `entries`. */
export class FieldRunner {
  private readonly sites: readonly FieldSite[];
  private machine!: Machine;
  private entries: Entry[] = [];
  /** A kernel asks for a vector one lane at a time. */
  private last: { readonly args: readonly number[]; readonly lanes: readonly number[] } | undefined;

  constructor(sites: readonly FieldSite[]) {
    this.sites = sites;
  }

  beginPhase(machine: Machine): void {
    [this.machine, this.entries, this.last] = [machine, [], undefined];
  }

  prepare({ shape, parameters, rows, result }: CompiledField): Report {
    const { machine } = this;
    const { included, points } = this.fill(rows, machine.lasting);
    const values = parameters.map((each) => ('value' in each ? each.value : this.valueIn(each.register)));
    const build = (): unknown =>
      machine.withScratch(machine.lasting, () => machine.state.fields.plugin!.build(machine, shape, values, points));
    machine.placeResults([result], 1);
    machine.memory.f64[machine.get(result.register)] = this.entries.push({ rows: included, build }) - 1;
    return { probes: 1, rows: included };
  }

  probeAll({ field, probes, results }: CompiledProbe): Report {
    const { machine } = this;
    const plugin = machine.state.fields.plugin!;
    const entry = this.entries[this.valueIn(field)]!;
    const { included, points } = this.fill(probes, machine.scratch);
    machine.placeResults(results, points.count);
    machine.clearResults(results, points.count);
    const columns = results.map(({ register }) => machine.get(register));
    machine.threads = machine.threadsFor(Math.max(included, entry.rows));
    if (included > 0) plugin.probe(machine, (entry.field ??= entry.build()), points, columns);
    return { probes: included, rows: entry.rows, index: plugin.name };
  }

  /** For a kernel's inner loop. `args` and `value` are those of a `probe` term. */
  probeOne(value: number, args: readonly number[]): number {
    if (!this.last?.args.every((arg, i) => Object.is(arg, args[i]))) {
      const site = this.sites[Math.floor(value / MAX_LANES)]!;
      const entry = this.entries[args[0]!]!;
      const probe = mapValues(site.probe, (place) => args[place]!);
      this.last = {
        args,
        lanes: this.machine.state.fields.probe((entry.field ??= entry.build()), probe, lanesOf(site)),
      };
    }
    return this.last.lanes[value % MAX_LANES]!;
  }

  private valueIn(register: number): number {
    return this.machine.memory.f64[this.machine.get(register)]!;
  }

  private fill({ table, fill, values, state }: CompiledPoints, scratch: Machine['scratch']) {
    const { machine } = this;
    const count = machine.count(table);
    machine.threads = machine.threadsFor(count);
    const included = machine.fill(fill, count, scratch);
    const columns = mapValues(values, (register): FloatColumn => machine.get(register));
    return { included, points: { ...columns, count, state: machine.get(state) } satisfies FieldPoints };
  }
}
