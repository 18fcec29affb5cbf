import { migrate, type ChangeNote } from '../change/migrate.js';
import { STAGE } from '../effects/outputs.js';
import { misuse, TercioError, type Fault } from '../errors.js';
import type { Execution } from '../ports/executor.js';
import type { Command } from '../ports/simulation.js';
import type { GameTypes, Program } from '../program/program.js';
import { reference } from '../reference/reference.js';
import { directSink, run } from '../reference/run.js';
import { capture, freeze, hashSnapshot, type Allocate } from '../snapshot/capture.js';
import { restore } from '../snapshot/restore.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { isKey, isRecord, show } from '../state/codec.js';
import { KEY_SLOT } from '../state/layout.js';
import type { Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import type { ClassName, FaultPolicy, Row, TickResult, World, WorldData, WorldOptions } from './api.js';
import { assemble, setupOf, type Assembly, type Plugins } from './assemble.js';
import type { Journal, Setup, WorldInput } from './journal.js';
import { OriginTracer } from './origins.js';
import { Settlement } from './settlement.js';
import { Staging } from './staging.js';
import { Tick } from './tick.js';

function checkPolicy(policy: FaultPolicy): void {
  if (policy !== 'stop' && policy !== 'keep') misuse(`onFault must be "stop" or "keep", but got ${show(policy)}.`);
}

/** The usual slip is to pass what makes a plugin, as in `executor: planner`, or a list of plugins inside the list. */
function checkPlugins({ executor, functions }: Plugins): void {
  const shown = (given: unknown): string => (typeof given === 'function' ? 'a function: call it first' : show(given));
  if (typeof executor?.prepare !== 'function')
    misuse(`executor must be what planner() or reference() returns, but got ${shown(executor)}.`);
  if (!Array.isArray(functions)) misuse(`functions must be a list of plugins, but got ${shown(functions)}.`);
  for (const [i, plugin] of functions.entries()) {
    const fix = Array.isArray(plugin) ? ': spread it into the outer one' : '';
    if (!isRecord(plugin)) misuse(`functions[${i}] must be a plugin, but got ${shown(plugin)}${fix}.`);
  }
}

/** A map's rows are state, so a new program cannot bring another. */
function onMap(program: Program, map: string | undefined): Program {
  if ((program?.map ?? map) === map) return { ...program, map };
  const began = map === undefined ? 'with no map' : `on the map ${map}`;
  const message = `This world began ${began} and holds its own walls, so it cannot go on with the map ${program.map}. Start a new world for that map.`;
  throw new TercioError(message, { code: 'change', conflicts: [{ message }] });
}

export async function createWorld<Types extends GameTypes>(
  program: Program<Types>,
  { seed = 0, executor = reference(), functions = [], onFault = 'stop' }: WorldOptions = {},
): Promise<World<Types>> {
  if (!Number.isSafeInteger(seed) || seed < 0)
    misuse(`The seed must be a whole number from 0 to 2^53 - 1, but got ${show(seed)}.`);
  checkPolicy(onFault);
  const plugins = { executor, functions };
  checkPlugins(plugins);
  const assembly = await assemble(program, plugins);
  assembly.state.seed = seed + 0;
  return new LocalWorld(assembly, plugins, onFault);
}

/** For core's debugger, which looks inside an open tick. */
export const stateOf = (world: World): WorldState => (world as LocalWorld<GameTypes>)['state'];

class LocalWorld<Types extends GameTypes> implements World<Types> {
  setup: Setup;
  closed = false;
  /** Under the policy that is not in force. Each client that shares this world asks for its fingerprint. */
  private otherSetup: Setup | undefined;
  private state: WorldState;
  private execution: Execution;
  private readonly plugins: Plugins;
  private readonly listeners = new Set<() => void>();
  private readonly journals = new Set<Journal>();
  private queue: Command[] = [];
  private open: Tick<Types> | undefined;
  private tracer: OriginTracer | undefined;
  private lastProgramChange: Promise<unknown> = Promise.resolve();

  constructor({ state, execution }: Assembly, plugins: Plugins, onFault: FaultPolicy) {
    this.setup = setupOf(state.program, onFault, plugins);
    this.state = state;
    this.execution = execution;
    this.plugins = plugins;
  }

  get program(): Program<Types> {
    return this.setup.program as Program<Types>;
  }

  get onFault(): FaultPolicy {
    return this.setup.onFault;
  }

  get fingerprint(): string {
    return this.setup.fingerprint;
  }

  get tick(): number {
    return this.state.tick;
  }

  fingerprintUnder(policy: FaultPolicy): string {
    if (policy === this.onFault) return this.fingerprint;
    if (this.otherSetup?.program !== this.program || this.otherSetup.onFault !== policy)
      this.otherSetup = setupOf(this.program, policy, this.plugins);
    return this.otherSetup.fingerprint;
  }

  sibling(program: Program): Promise<World> {
    return createWorld(program, { ...this.plugins, onFault: this.onFault });
  }

  setFaultPolicy(policy: FaultPolicy): void {
    this.expectIdle('change the fault policy');
    checkPolicy(policy);
    if (policy === this.onFault) return;
    this.setup = setupOf(this.program, policy, this.plugins);
    for (const journal of this.journals) journal.record({ kind: 'program', setup: this.setup });
  }

  load(data: WorldData<Types> = {} as WorldData<Types>): readonly Fault[] {
    return this.change({ kind: 'load', data }, (state) => {
      const staging = new Staging(state, data, 'load');
      const before = state.started ? undefined : this.snapshot();
      staging.apply();
      if (!before) return [];
      try {
        return this.runStart();
      } catch (error) {
        restore(state, before);
        throw error;
      }
    });
  }

  write(data: WorldData<Types>): void {
    this.change({ kind: 'write', data }, (state) => new Staging(state, data, 'write').apply());
  }

  send(sender: number, name: string, args: Command['args']): Command {
    const command = { sender, name, args };
    this.queue.push(command);
    return command;
  }

  step(commands: readonly Command[] = [], options?: { readonly origins?: boolean }): TickResult<Types> {
    const startFaults = this.state.started ? [] : this.load();
    const tick = this.begin(options);
    tick.commands(this.queue.length > 0 ? [...this.queue, ...commands] : commands);
    tick.query();
    tick.combine();
    tick.update();
    tick.assignKeys();
    this.queue = [];
    const result = tick.commit();
    return startFaults.length > 0 ? { ...result, faults: [...startFaults, ...result.faults] } : result;
  }

  begin(options?: { readonly origins?: boolean }): Tick<Types> {
    this.expectIdle('begin a tick');
    if (!this.state.started) this.load();
    const onEnd = (input?: WorldInput): void => {
      this.open = undefined;
      this.state.tidy();
      if (input) this.notify(input);
    };
    const tracer = options?.origins ? (this.tracer ??= new OriginTracer(this.program)) : undefined;
    return (this.open = new Tick(this.state, this.execution, this.onFault, onEnd, tracer));
  }

  rows<Name extends ClassName<Types>>(name: Name): Row<Types, Name>[] {
    const table = this.table(name, false);
    return Array.from({ length: table.count }, (_, row) => this.rowAt(table, row));
  }

  row<Name extends ClassName<Types>>(name: Name, key: number): Row<Types, Name> | undefined {
    const table = this.table(name, false);
    const row = table.find(key);
    return row < 0 ? undefined : this.rowAt<Name>(table, row);
  }

  global<Name extends keyof Types['globals'] & string>(name: Name): Types['globals'][Name] {
    return this.state.record(this.table(name, true), 0) as Types['globals'][Name];
  }

  count(name: ClassName<Types>): number {
    return this.table(name, false).count;
  }

  dump({ fromKey = 0 }: { readonly fromKey?: number } = {}): WorldData<Types> {
    const entries = [...this.state.tables].map(([name, table]) => {
      const record = (row: number) => this.state.record(table, row, table.layout.fields.keys());
      if (table.layout.definition.global) return [name, record(0)];
      const keys = table.view(KEY_SLOT);
      let first = keys.length;
      while (first > 0 && keys[first - 1]! >= fromKey) first--;
      return [name, Array.from(keys.subarray(first), (key, i) => ({ key, ...record(first + i) }))];
    });
    return Object.fromEntries(entries) as WorldData<Types>;
  }

  put(data: WorldData<Types>, { readOnly = false }: { readonly readOnly?: boolean } = {}): void {
    this.change({ kind: 'put', data, readOnly }, (state) => new Staging(state, data, 'put', readOnly).apply());
  }

  drop(keys: readonly number[]): void {
    const sorted = [...new Set(keys)].filter(isKey).sort((a, b) => a - b);
    this.change({ kind: 'drop', keys: sorted }, (state) => {
      for (const table of state.tables.values()) {
        if (!table.layout.definition.global)
          table.delete(sorted.map((key) => table.find(key)).filter((row) => row >= 0));
      }
    });
  }

  snapshot(allocate: Allocate = (length) => new Float64Array(length)): Snapshot {
    this.expectNoTick('take a snapshot');
    return capture(this.state, this.fingerprint, allocate);
  }

  freeze(allocate: Allocate): Generator<void, Snapshot> {
    this.expectNoTick('take a snapshot');
    return freeze(this.state, this.fingerprint, allocate);
  }

  peek(): Snapshot {
    this.expectNoTick('peek');
    return capture(this.state, this.fingerprint);
  }

  hash(): string {
    return hashSnapshot(this.peek());
  }

  restore(snapshot: Snapshot): void {
    this.change({ kind: 'restore', snapshot }, (state) => {
      restore(state, snapshot);
      this.queue = [];
    });
  }

  changeProgram(program: Program): Promise<readonly ChangeNote[]> {
    // Programs take effect in the order given, however long each takes to compile.
    const notes = this.lastProgramChange
      .then(() => assemble(onMap(program, this.program.map), this.plugins))
      .then((next) => this.adopt(next));
    this.lastProgramChange = notes.catch(() => undefined);
    return notes;
  }

  journal(journal: Journal): () => void {
    this.journals.add(journal);
    return () => void this.journals.delete(journal);
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  close(): void {
    if (this.closed) return;
    this.open?.abort();
    this.closed = true;
    this.listeners.clear();
    this.execution.close();
  }

  private adopt({ state, execution }: Assembly): readonly ChangeNote[] {
    const setup = setupOf(state.program, this.onFault, this.plugins);
    let unused = execution;
    try {
      return this.change({ kind: 'program', setup }, () => {
        const { snapshot, notes } = migrate(this.peek(), setup.program);
        restore(state, snapshot);
        unused = this.execution;
        [this.setup, this.state, this.execution] = [setup, state, execution];
        this.tracer = undefined;
        return notes;
      });
    } finally {
      unused.close();
    }
  }

  private runStart(): readonly Fault[] {
    const { state } = this;
    state.outputs.clear(state.tick);
    for (const { body } of this.program.start)
      run(body, [{ actor: { state, keys: [0] }, path: [] }], directSink(STAGE.script));
    const settlement = new Settlement(state, this.onFault);
    settlement.commit();
    state.outputs.clear(state.tick);
    state.started = true;
    return settlement.faults;
  }

  private change<Result>(input: WorldInput, work: (state: WorldState) => Result): Result {
    this.expectIdle(input.kind === 'program' ? 'change the program' : input.kind);
    let result;
    try {
      result = work(this.state);
    } finally {
      this.state.tidy();
    }
    this.notify(input);
    return result;
  }

  private notify(input: WorldInput): void {
    for (const journal of this.journals) journal.record(input);
    for (const listener of this.listeners) listener();
  }

  private table(name: string, global: boolean): Table {
    const table = this.state.tables.get(name);
    if (table?.layout.definition.global === global) return table;
    const names = this.program.classes.filter((definition) => definition.global === global).map(({ name }) => name);
    return misuse(
      `There is no ${global ? 'global' : 'class'} ${show(name)}; the game has ${names.join(', ') || 'none'}.`,
    );
  }

  private rowAt<Name extends ClassName<Types>>(table: Table, row: number): Row<Types, Name> {
    return { key: table.at(KEY_SLOT, row), ...this.state.record(table, row) } as Row<Types, Name>;
  }

  private expectNoTick(action: string): void {
    if (this.open) misuse(`Cannot ${action} while a tick is open: commit or abort it first.`);
  }

  private expectIdle(action: string): void {
    if (this.closed) misuse(`Cannot ${action}: the world is closed.`);
    this.expectNoTick(action);
    for (const journal of this.journals) journal.admit();
  }
}
