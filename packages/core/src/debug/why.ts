import { TercioError, type Fault } from '../errors.js';
import { combinedValue } from '../expand/combiners.js';
import { allStatements } from '../expand/flow.js';
import { baseName } from '../expand/names.js';
import { compareOrders } from '../math/order.js';
import type { Command } from '../ports/simulation.js';
import type { Position } from '../program/expression.js';
import { isHidden, type Combiner, type Statement } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';
import { show } from '../state/codec.js';
import type { Table } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import type { Refusal, World } from '../world/api.js';
import type { Origin } from '../world/origins.js';
import { stateOf } from '../world/world.js';
import { withCopy } from './instrument.js';
import { RuleTracer, type NamedValue, type Read } from './reads.js';
import { cellId, findWrites, type Author, type Cell, type RowName, type Write } from './writes.js';

export interface Question {
  /** A key, or the name of a global. */
  readonly row: number | string;
  /** A state field, an effect, or `remove`. */
  readonly field: string;
  /** The commands of the tick. */
  readonly commands?: readonly Command[];
  /** The most fields, and the most effects, to list. The default is 20. */
  readonly most?: number;
}

export interface EffectReport extends Cell {
  /** Absent for a game's own. */
  readonly combiner?: Combiner;
  /** Both are absent for a game's own combiner that the game never reads. */
  readonly value?: DataValue;
  readonly type?: Type;
  /** Read only by a `where` that was false. */
  readonly passedOver: boolean;
  /** In source order. With none, the value is the default. */
  readonly gifts: readonly Write[];
}

/** How one cell came by its value in one tick. It is plain data. */
export interface Explanation extends Cell {
  readonly tick: number;
  /** A state field's value on either side of the tick, if the row was there. */
  readonly before?: DataValue;
  readonly after?: DataValue;
  /** Commands that `set` the field, before the rule ran. */
  readonly sets: readonly Write[];
  /** The field's rule, or `remove when`, and what it gave. */
  readonly rule?: { readonly value: DataValue; readonly at?: Position };
  readonly lets: readonly NamedValue[];
  /** What the rule read. */
  readonly fields: readonly (Cell & { readonly value: DataValue })[];
  readonly effects: readonly EffectReport[];
  /** How many more it read than `most`. */
  readonly unlisted: { readonly fields: number; readonly effects: number };
  /** Present if the row was born in this tick. `at` is where the field is given, or else the `spawn`. */
  readonly spawn?: Author & { readonly isDefault: boolean };
  readonly removed: boolean;
  readonly refusals: readonly Refusal[];
  /** The fault that stopped the tick, or under `keep` this field's. */
  readonly fault?: Fault;
  readonly isStopped: boolean;
}

type Spawn = Extract<Statement, { kind: 'spawn' }>;

const DEFAULT_MOST = 20;
const REMOVE = 'remove';
const NOTHING_READ = { lets: [], fields: [], effects: [], unlisted: { fields: 0, effects: 0 } };

function refuse(part: keyof Question, message: string): never {
  throw new TercioError(message, { code: 'data', path: [part] });
}

function locate({ tables }: WorldState, row: Question['row']): RowName | undefined {
  const isIt = ({ layout: { definition } }: Table, place: number): boolean =>
    definition.global ? definition.name === row : place >= 0;
  const table = [...tables.values()].find((each) => isIt(each, typeof row === 'number' ? each.find(row) : -1));
  return table && { class: table.layout.definition.name, key: typeof row === 'number' ? row : 0 };
}

/** The effect to which each give of the one named adds a value: itself, or the first hidden part of an own combiner. */
const effectNamed = ({ layout }: Table, name: string): string | undefined =>
  [...layout.effects.keys()].find((each) => baseName(each) === baseName(name));

function checkField(table: Table, field: string): void {
  const { definition, declared, effects } = table.layout;
  const own = [...effects.keys()].filter((name) => !name.endsWith(' next')).map(baseName);
  const names = new Set([...declared, ...own, ...(definition.remove ? [REMOVE] : [])]);
  if (names.has(field)) return;
  if (field === REMOVE) refuse('field', `${definition.name} has no \`remove when\`, so it is never removed.`);
  refuse('field', `${definition.name} has no field ${show(field)}; it has ${[...names].join(', ') || 'none'}.`);
}

function combined(state: WorldState, table: Table, row: number, name: string): Partial<EffectReport> {
  const { effect, slot } = table.layout.effects.get(name)!;
  const { type, combiner } = effect;
  if (!isHidden(name)) return { combiner, type, value: state.codec.format(type, table.read(type, slot, row)) };
  const formula = combinedValue(state.program, table.layout.definition.name, name);
  return formula ? { type: formula.type, value: new RuleTracer(state, table, row).valueOf(formula) } : {};
}

/** What is known between the combine and update phases. */
function inspect(state: WorldState, subject: RowName, { field, most = DEFAULT_MOST }: Question) {
  const table = state.tables.get(subject.class)!;
  const row = table.find(subject.key);
  const { definition, fields } = table.layout;
  const tracer = new RuleTracer(state, table, row);
  const effect = effectNamed(table, field);
  const isRemoval = !fields.has(field) && !effect;
  const rule = isRemoval
    ? { value: definition.remove!, at: definition.remove!.at }
    : definition.rules.find(({ name }) => name === field);
  if (effect) tracer.read(table, row, effect, true);
  const result = rule && { value: tracer.valueOf(rule.value), at: rule.at };

  const place = (read: Read): [Table, number] => [
    state.tables.get(read.class)!,
    state.tables.get(read.class)!.find(read.key),
  ];
  const distance = (read: Read): number => (read.passedOver ? 2 : Number(read.key !== subject.key));
  const reads = [...tracer.reads.values()].sort((a, b) => distance(a) - distance(b));
  const effects = new Map<string, Omit<EffectReport, 'gifts'>>();
  for (const read of reads.filter(({ isEffect }) => isEffect)) {
    const [owner, at] = place(read);
    const cell = { class: read.class, key: read.key, name: effectNamed(owner, read.name)! };
    const { countSlot } = owner.layout.effects.get(cell.name)!;
    if (effects.has(cellId(cell)) || (read.passedOver && owner.at(countSlot, at) === 0)) continue;
    const report = { ...cell, passedOver: read.passedOver };
    effects.set(cellId(cell), effects.size < most ? { ...report, ...combined(state, owner, at, cell.name) } : report);
  }
  const plain = reads.filter(({ isEffect }) => !isEffect);
  return {
    rule: result,
    lets: tracer.lets.filter(({ name }) => !isHidden(name)),
    fields: plain.slice(0, most).map((read) => {
      const value = state.record(...place(read), [read.name])[read.name]!;
      return { class: read.class, key: read.key, name: read.name, value };
    }),
    effects: [...effects.values()].slice(0, most),
    unlisted: { fields: Math.max(plain.length - most, 0), effects: Math.max(effects.size - most, 0) },
  };
}

/** Runs the tick on a copy, first to look inside it and then to its end. */
function replay(copy: World, question: Question) {
  const { row, field, commands = [] } = question;
  const state = stateOf(copy);
  const valueIn = (name: RowName | undefined): DataValue | undefined => {
    const table = name && state.tables.get(name.class)!;
    return table?.layout.fields.has(field) ? state.record(table, table.find(name!.key), [field])[field] : undefined;
  };
  const { tick, lastKey } = state;
  const existing = locate(state, row);
  if (existing) checkField(state.tables.get(existing.class)!, field);
  const before = valueIn(existing);

  const open = copy.begin();
  open.commands(commands);
  open.query();
  open.combine();
  const inside = existing && inspect(state, existing, question);
  open.update();
  const spawns = [...state.outputs.spawns].sort((a, b) => compareOrders(a.order, b.order));
  const spawn = typeof row === 'number' ? spawns[row - lastKey - 1] : undefined;
  const owner = spawn && locate(state, spawn.order[1]!);
  open.abort();

  const subject = existing ?? (spawn && { class: spawn.statement.class, key: row as number });
  if (!subject)
    refuse(
      'row',
      typeof row === 'number'
        ? `No row has the key ${row} in tick ${tick}.`
        : `There is no global ${show(row)}. Name a row of a class by its key.`,
    );
  checkField(state.tables.get(subject.class)!, field);
  const known = { ...subject, name: field, tick, before, ...(inside ?? NOTHING_READ) };
  try {
    const { refusals, faults, origins } = copy.step(commands, { origins: true });
    const now = locate(state, row);
    const fault = faults.find(
      (each) => each.class === subject.class && each.key === subject.key && each.field === field,
    );
    const born =
      spawn && now && authorOf(state, origins!.spawns[subject.key - origins!.firstKey]!, owner, spawn.statement, field);
    return { ...known, after: valueIn(now), removed: !now, refusals, fault, isStopped: false, spawn: born };
  } catch (error) {
    if (!(error instanceof TercioError) || error.problem.code !== 'fault') throw error;
    return { ...known, removed: false, refusals: [], fault: error.problem.fault, isStopped: true };
  }
}

function authorOf(
  { program }: WorldState,
  { command }: Origin,
  row: RowName | undefined,
  statement: Spawn,
  field: string,
): Explanation['spawn'] {
  const given = statement.fields.find(({ name }) => name === field);
  const place = { at: given?.at ?? statement.at, isDefault: !given };
  if (command) return { command, ...place };
  if (row) return { row, ...place };
  const holds = (body: readonly Statement[]): boolean => allStatements(body).includes(statement);
  const { name } = program.classes.find(({ scripts }) => scripts.some(({ body }) => holds(body)))!;
  return { row: { class: name, key: 0 }, ...place };
}

/**
 * Explains what the world's next tick does to one field of one row: the rule, all that it reads, and who gave each value
 * to each effect among those. The tick runs on copies, so the world is only read.
 */
export async function why(world: World, question: Question): Promise<Explanation> {
  const snapshot = world.snapshot();
  const found = await withCopy(world, snapshot, world.program, (copy) => replay(copy, question));
  const cell = { class: found.class, key: found.key, name: found.name };
  const writes = await findWrites(world, snapshot, question.commands ?? [], [cell, ...found.effects]);
  const effects = found.effects.map((effect) => ({
    ...effect,
    name: baseName(effect.name),
    gifts: writes.get(cellId(effect))!,
  }));
  return { ...found, effects, sets: found.before === undefined ? [] : writes.get(cellId(cell))! };
}
