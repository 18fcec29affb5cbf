import { isCombinedByCore, type Action, type Give } from '../lower/routines.js';
import { uses, type Term } from '../terms/term.js';
import { comesBefore, fitsTotal, roundToTerm } from './accumulators.js';
import type { Delivery, Merge } from './compiled.js';
import { eachSelected } from './inner-loops.js';
import { convert, float, host, int, op, type Operand } from './loop-ir.js';
import type { Unit } from './unit.js';
import { Writer } from './writer.js';

function deliver(writer: Writer, delivery: Delivery, values: readonly Operand[]): void {
  const site = int(writer.unit.deliveries.push(delivery) - 1);
  writer.add({ kind: 'do', value: host('deliver', writer.bag(values), site, int(Number(delivery.kind === 'output'))) });
}

type Target = Pick<Give, 'table' | 'layout'>;

/** ⊕ for one value: what `EffectStore.give` does, with the common cases in the kernel. */
function give(
  writer: Writer,
  { table, layout }: Target,
  row: Operand,
  count: Operand,
  values: Operand[],
  order: Operand[],
): void {
  const read = (slot: number): Operand => writer.let(writer.load('f64', writer.unit.column(table, slot), row));
  const write = (slot: number, value: Operand): void => writer.store(writer.unit.column(table, slot), row, value);
  const toCore = (): void =>
    deliver(writer, { kind: 'give', table, effect: layout.effect.name }, [
      convert('f64', row),
      count,
      ...values,
      ...order,
    ]);
  const { combiner } = layout.effect;
  if (isCombinedByCore(combiner)) return toCore();

  const earlier = read(layout.countSlot);
  const isFirst = op('eq', earlier, float(0));
  const counted = (): void => write(layout.countSlot, op('add', earlier, count));
  if (combiner === 'sum' || combiner === 'avg') {
    const totals = values.map((_, lane) => read(layout.slot + lane));
    const fits = values.map((value, lane) => fitsTotal(value, totals[lane]!)).reduce((a, b) => op('and', a, b));
    const add = (): void => {
      values.forEach((value, lane) => write(layout.slot + lane, op('add', totals[lane]!, roundToTerm(value))));
      counted();
    };
    return writer.branch(fits, add, toCore);
  }
  if (combiner === 'argmin' || combiner === 'argmax') {
    const place = Array.from({ length: 3 + layout.depth }, (_, i) => order[i] ?? float(0));
    const best = order.map((_, i) => read(layout.orderSlot + i));
    writer.branch(op('or', isFirst, comesBefore(order, best)), () => {
      values.forEach((value, lane) => write(layout.slot + lane, op('add', value, float(0))));
      place.forEach((value, i) => write(layout.orderSlot + i, value));
    });
  } else {
    const merged = op(combiner === 'min' || combiner === 'and' ? 'min' : 'max', read(layout.slot), values[0]!);
    write(layout.slot, op('add', op('select', isFirst, values[0]!, merged), float(0)));
  }
  counted();
}

function perform(writer: Writer, action: Action): void {
  const [values, order] = [writer.together(action.values), writer.together(action.order)];
  const { statement } = action;
  if (statement.kind === 'give') {
    return give(writer, action.give!, writer.term(action.give!.row), writer.term(action.give!.count), values, order);
  }
  const types =
    statement.kind === 'emit'
      ? statement.args.map(({ type }) => type)
      : statement.fields.map(({ value }) => value.type);
  deliver(writer, { kind: 'output', statement, types }, [...values, ...order]);
}

/** The merges that a kernel needs to run these actions on several threads. A thread has each `me` to itself. */
export function writeMerges(unit: Unit, actions: readonly Action[]): Merge[] {
  const scattered = actions.flatMap(({ give }) =>
    give && give.row.value !== 'me' ? [[give.layout, give.table] as const] : [],
  );
  const inColumns = [...new Map(scattered)].filter(([{ effect }]) => !isCombinedByCore(effect.combiner));
  return inColumns.map(([layout, table]) => {
    const columns = Array.from({ length: layout.slots }, (_, i) => ({
      own: unit.column(table, layout.countSlot + i),
      other: unit.newRegister(),
    }));
    const writer = new Writer(unit);
    writer.eachRow(undefined, (row) => {
      const read = ({ other }: Merge['columns'][number]): Operand => writer.let(writer.load('f64', other, row));
      const count = read(columns[0]!);
      writer.branch(op('lt', float(0), count), () => {
        const rest = columns.slice(1).map(read);
        give(writer, { table, layout }, row, count, rest.slice(0, layout.lanes), rest.slice(layout.lanes));
      });
    });
    return { table, columns, kernel: writer.finish() };
  });
}

const without = (actions: readonly Action[], conditions: readonly Term[]): Action[] =>
  actions.map((action) => ({
    ...action,
    conditions: action.conditions.filter((condition) => !conditions.includes(condition)),
  }));

/** Writes the actions, sharing the branches and loops that they have in common. `once` says that the actor is a global. */
export function writeActions(writer: Writer, actions: readonly Action[], once: boolean): void {
  let pending = actions;
  const take = (belongs: (action: Action) => boolean): Action[] => {
    const taken = pending.filter(belongs);
    pending = pending.filter((action) => !taken.includes(action));
    return taken;
  };
  const having = (condition: Term): Action[] => take((action) => action.conditions.includes(condition));
  const sharedBy = (group: readonly Action[], among: readonly Term[]): Term[] =>
    among.filter((condition) => group.every((action) => action.conditions.includes(condition)));
  while (pending.length > 0) {
    const first = pending[0]!;
    const ready = first.conditions.filter(
      (condition) => !first.loops.some(({ variable }) => uses(condition, variable)),
    );
    const [loop] = first.loops;
    if (ready.length > 0) {
      const group = having(ready[0]!);
      const opposite = writer.unit.terms.not(ready[0]!);
      const others = having(opposite);
      const tests = others.length > 0 ? ready.slice(0, 1) : sharedBy(group, ready);
      const otherwise = (): void => writeActions(writer, without(others, [opposite]), once);
      writer.when(
        tests,
        () => writeActions(writer, without(group, tests), once),
        others.length > 0 ? otherwise : undefined,
      );
    } else if (loop) {
      const ofLoop = ({ conditions, loops }: Action): Term[] =>
        conditions.filter((condition) => !loops.slice(1).some(({ variable }) => uses(condition, variable)));
      const where = ofLoop(first);
      const group = take(
        (action) =>
          action.loops[0]?.variable === loop.variable &&
          action.isRare === first.isRare &&
          sharedBy([action], where).length === where.length,
      );
      const inner = without(group, where).map((action) => ({ ...action, loops: action.loops.slice(1) }));
      const body = (tests: readonly Term[]): void => writer.when(tests, () => writeActions(writer, inner, once));
      eachSelected(writer, { ...loop, where }, body, { once, isRare: first.isRare });
    } else perform(writer, take((action) => action === first)[0]!);
  }
}
