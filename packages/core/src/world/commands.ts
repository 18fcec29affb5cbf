import { STAGE } from '../effects/outputs.js';
import { LIMITS } from '../limits.js';
import type { Command } from '../ports/simulation.js';
import type { CommandDefinition, Statement } from '../program/program.js';
import type { Type } from '../program/types.js';
import { bind, evaluate, type Scope } from '../reference/evaluate.js';
import { run, type Sink } from '../reference/run.js';
import { isRecord, show } from '../state/codec.js';
import { itemsOf, listOf } from '../state/list.js';
import type { Table } from '../state/table.js';
import { describeUnstorable, isStorable, type Value } from '../state/value.js';
import type { WorldState } from '../state/world-state.js';
import type { Refusal } from './api.js';
import type { CommandTrace } from './origins.js';
import { shortlist } from './row-reads.js';

/** Commands come before every row in source order, and no row has this key. */
const COMMAND_ACTOR = -1;

/** Ends a command early. It is no Error: refusals are routine, and a stack trace costs more than a command. */
class Refused {
  readonly cause: Refusal['cause'];
  readonly reason: string;

  constructor(cause: Refusal['cause'], reason: string) {
    this.cause = cause;
    this.reason = reason;
  }
}

function whyMalformed(command: unknown): string | undefined {
  if (!isRecord(command)) return `The command is ${show(command)}, not an object.`;
  const { sender } = command;
  if (typeof sender === 'number' && isStorable({ kind: 'int' }, sender)) return undefined;
  return `The sender is ${show(sender)}, not an int.`;
}

/** Runs one tick's commands as transactions, and can undo them all. */
export class Transactions implements Sink {
  readonly stage = STAGE.command;
  readonly refusals: Refusal[] = [];
  private readonly state: WorldState;
  private readonly undoLog: { table: Table; slot: number; row: number; old: number }[] = [];
  private deferred: (() => void)[] = [];
  private sequence = 0;
  /** Members of stored sets before any command, counted only if one writes a set, and how many the commands added. */
  private membersBefore: number | undefined;
  private membersAdded = 0;
  private running: Command | undefined;
  private readonly trace: CommandTrace | undefined;

  constructor(state: WorldState, trace?: CommandTrace) {
    this.state = state;
    this.trace = trace;
  }

  /** Runs them by sender, and each sender's as given. */
  runAll(commands: readonly Command[]): void {
    const valid: Command[] = [];
    for (const command of commands) {
      const reason = whyMalformed(command);
      if (reason) this.refusals.push({ command, cause: 'argument', reason });
      else valid.push(command);
    }
    valid.sort((a, b) => a.sender - b.sender);
    let place = 0;
    valid.forEach((command, i) => {
      place = valid[i - 1]?.sender === command.sender ? place + 1 : 0;
      this.runOne(command, place);
    });
  }

  undo(length = 0): void {
    for (const { table, slot, row, old } of this.undoLog.splice(length).reverse()) {
      this.state.arena.f64[table.columns[slot]! + row] = old;
    }
  }

  place({ kind }: Statement, { path }: Scope): number[] {
    if (kind !== 'give') this.trace?.set(this.sequence, { command: this.running, path });
    return [COMMAND_ACTOR, this.sequence++];
  }

  perform(action: () => void): void {
    this.deferred.push(action);
  }

  transact(statement: Extract<Statement, { kind: 'set' | 'require' }>, scope: Scope): void {
    if (statement.kind === 'require') {
      if (evaluate(statement.condition, scope)) return;
      throw new Refused('require', statement.reason ?? 'A requirement was not met.');
    }
    const table = this.state.tableOf(statement.row.type);
    const row = table.find(evaluate(statement.row, scope) as number);
    if (row < 0) return;
    const { field, slot, lanes } = table.layout.fields.get(statement.name)!;
    const value = evaluate(statement.value, scope);
    if (!isStorable(field.type, value)) {
      const name = `${table.layout.definition.name}.${field.name}`;
      throw new Refused('fault', `${name} would become ${describeUnstorable(field.type, value)}.`);
    }
    if (field.type.kind === 'set') this.limitSets(table.at(slot, row), value as readonly number[]);
    for (let i = slot; i < slot + lanes; i++) this.undoLog.push({ table, slot: i, row, old: table.at(i, row) });
    table.write(field.type, slot, row, value);
  }

  private limitSets(oldHandle: number, members: readonly number[]): void {
    const { f64 } = this.state.arena;
    this.membersBefore ??= this.state
      .columnsOf('set')
      .reduce((total, { table, slot }) => table.view(slot).reduce((sum, handle) => sum + f64[handle]!, total), 0);
    this.membersAdded += members.length - f64[oldHandle]!;
    const total = this.membersBefore + this.membersAdded;
    if (total > LIMITS.setElements)
      throw new Refused('fault', `Sets would hold ${total} members; the limit is ${LIMITS.setElements}.`);
  }

  private runOne(command: Command, place: number): void {
    const mark = this.undoLog.length;
    const { membersAdded } = this;
    this.deferred = [];
    this.running = command;
    try {
      const definition = this.state.program.commands.find(({ name }) => name === command.name);
      if (!definition) throw new Refused('unknown', `There is no command ${show(command.name)}.`);
      run(definition.body, [this.bindArguments(definition, command, place)], this);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.undo(mark);
      this.membersAdded = membersAdded;
      this.refusals.push({ command, cause: error.cause, reason: error.reason });
      return;
    }
    for (const action of this.deferred) action();
  }

  private bindArguments({ parameters }: CommandDefinition, { name, args, sender }: Command, place: number): Scope {
    if (!isRecord(args))
      throw new Refused('argument', `${name} expected an object of arguments, but got ${show(args)}.`);
    const unknown = Object.keys(args).find((given) => !parameters.some((parameter) => parameter.name === given));
    if (unknown !== undefined) throw new Refused('argument', `${name} has no argument ${show(unknown)}.`);
    let scope: Scope = { actor: { state: this.state, keys: [sender + 0, place], shortlist }, path: [] };
    for (const parameter of parameters) {
      const value = this.state.codec.parse(
        parameter.type,
        Object.hasOwn(args, parameter.name) ? args[parameter.name] : undefined,
      );
      if (typeof value === 'string') throw new Refused('argument', `Argument ${parameter.name} of ${name}: ${value}.`);
      scope = bind(scope, parameter.name, this.withoutMissingRows(parameter.type, value));
    }
    return scope;
  }

  private withoutMissingRows(type: Type, value: Value): Value {
    if (type.kind === 'list')
      return listOf(
        type,
        itemsOf(type, value).map((item) => this.withoutMissingRows(type.element, item)),
      );
    const element = type.kind === 'set' ? type.element : type;
    if (element.kind !== 'ref') return value;
    const exists = (key: number): boolean => this.state.tableOf(element).find(key) >= 0;
    return typeof value === 'number' ? (exists(value) ? value : 0) : value.filter(exists);
  }
}
