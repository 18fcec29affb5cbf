import type { Contribution } from '../effects/effect-store.js';
import { misuse } from '../errors.js';
import { compareOrders } from '../math/order.js';
import type { Execution } from '../ports/executor.js';
import type { Command } from '../ports/simulation.js';
import type { GameTypes } from '../program/program.js';
import { KEY_SLOT } from '../state/layout.js';
import type { WorldState } from '../state/world-state.js';
import type { FaultPolicy, GameEvent, TickResult } from './api.js';
import { Transactions } from './commands.js';
import type { TickInput } from './journal.js';
import type { CommandTrace, OriginTracer } from './origins.js';
import { removedRows, Settlement, type Outcome } from './settlement.js';

/** What one world's rows gave to one effect of one row. It is plain data, and merges exactly in any order. */
export interface PartialEffect extends Contribution {
  readonly class: string;
  readonly effect: string;
  readonly key: number;
  /** The value of a string effect, since worlds number their strings differently. */
  readonly text?: string;
}

const PHASES = ['commands', 'query', 'combine', 'update', 'assignKeys', 'commit'] as const;
type Phase = (typeof PHASES)[number];

/**
 * One tick, whose phases are called in the order in which they stand here. Worlds that each simulate some of the rows
 * exchange `partialEffects` after the query, and their `outcome` after the update. If a phase throws, the tick is over
 * and the world is as it was before.
 */
export class Tick<Types extends GameTypes = GameTypes> {
  private readonly state: WorldState;
  private readonly execution: Execution;
  private readonly policy: FaultPolicy;
  private readonly onEnd: (committed?: TickInput) => void;
  private readonly transactions: Transactions;
  private readonly tracing: { readonly tracer: OriginTracer; readonly commands: CommandTrace } | undefined;
  private due: Phase | undefined = 'commands';
  private given: Pick<TickInput, 'commands' | 'partials' | 'others'> = { commands: [], partials: [], others: [] };
  private checked = false;
  private settlement: Settlement | undefined;

  constructor(
    state: WorldState,
    execution: Execution,
    policy: FaultPolicy,
    onEnd: (committed?: TickInput) => void,
    tracer?: OriginTracer,
  ) {
    this.state = state;
    this.execution = execution;
    this.policy = policy;
    this.onEnd = onEnd;
    this.tracing = tracer && { tracer, commands: new Map() };
    this.transactions = new Transactions(state, this.tracing?.commands);
    state.outputs.clear(state.tick);
    for (const store of state.effects.values()) store.clear();
  }

  commands(commands: readonly Command[] = []): void {
    this.phase('commands', () => this.transactions.runAll(commands));
    this.given = { ...this.given, commands };
  }

  query(): void {
    this.phase('query', () => this.execution.query());
  }

  /** Everything given so far. Call it before `mergeEffects`, or it includes what was merged. */
  partialEffects(): PartialEffect[] {
    this.expect('combine', 'partialEffects');
    const partials: PartialEffect[] = [];
    for (const [name, table] of this.state.tables) {
      for (const [effect, layout] of table.layout.effects) {
        for (let row = 0; row < table.count; row++) {
          const given = this.state.effects.get(layout)!.contribution(row);
          if (!given) continue;
          const isText = layout.effect.type.kind === 'string';
          const text = isText ? { text: this.state.strings.text(given.values[0] as number) } : {};
          partials.push({ class: name, effect, key: table.at(KEY_SLOT, row), ...given, ...text });
        }
      }
    }
    return partials;
  }

  /** Takes in another world's effects. Those on rows that are absent here are passed over. */
  mergeEffects(partials: readonly PartialEffect[]): void {
    this.expect('combine', 'mergeEffects');
    this.given = { ...this.given, partials: this.given.partials.concat(partials) };
    for (const partial of partials) {
      const table = this.state.tables.get(partial.class)!;
      const row = table.find(partial.key);
      const values = partial.text === undefined ? partial.values : [this.state.strings.intern(partial.text)];
      if (row >= 0) this.state.effect(table, partial.effect).merge(row, { ...partial, values });
    }
  }

  combine(): void {
    this.phase('combine', () => this.state.effects.forEach((store) => store.combine()));
  }

  update(): void {
    this.phase('update', () => (this.checked = this.execution.update()));
  }

  outcome(): Outcome {
    this.expect('assignKeys', 'outcome');
    const removed: Record<string, number[]> = {};
    for (const [name, table] of this.state.tables)
      removed[name] = removedRows(table).map((row) => table.at(KEY_SLOT, row));
    return { removed, spawns: this.state.outputs.spawns.map((spawn) => spawn.order) };
  }

  /** Gives spawns the keys that they would have if one world held every row, and checks for faults. */
  assignKeys(others: readonly Outcome[] = []): void {
    this.phase('assignKeys', () => {
      this.settlement = new Settlement(this.state, this.policy, { checked: this.checked, others });
      this.given = { ...this.given, others };
    });
  }

  commit(): TickResult<Types> {
    this.expect('commit', 'commit');
    const { state } = this;
    const events = this.events();
    const origins = this.tracing?.tracer.trace(state, this.tracing.commands);
    this.settlement!.commit();
    const result = {
      tick: state.tick++,
      events,
      refusals: this.transactions.refusals,
      faults: this.settlement!.faults,
    };
    this.end({ kind: 'tick', ...this.given, refusals: result.refusals });
    return origins ? { ...result, origins } : result;
  }

  /** Ends the tick and leaves the world as it was before. It does nothing to a tick that is over. */
  abort(): void {
    if (this.due === undefined) return;
    this.transactions.undo();
    this.end();
  }

  private events(): GameEvent<Types>[] {
    const { outputs, program, codec } = this.state;
    outputs.events.sort((a, b) => compareOrders(a.order, b.order));
    return outputs.events.map(({ statement, values }) => {
      const { name, parameters } = program.events.find((event) => event.name === statement.event)!;
      const args = parameters.map(({ name, type }, i) => [name, codec.format(type, values[i]!)]);
      return { name, args: Object.fromEntries(args) } as GameEvent<Types>;
    });
  }

  private end(committed?: TickInput): void {
    this.due = undefined;
    this.state.outputs.clear(this.state.tick);
    this.onEnd(committed);
  }

  private expect(phase: Phase, call: string): void {
    if (this.due === phase) return;
    const due = this.due ? `the next phase is ${this.due}()` : 'the tick is over';
    misuse(`${call}() cannot be called now: ${due}.`);
  }

  private phase(phase: Phase, work: () => void): void {
    this.expect(phase, phase);
    try {
      work();
    } catch (error) {
      this.abort();
      throw error;
    }
    this.due = PHASES[PHASES.indexOf(phase) + 1];
  }
}
