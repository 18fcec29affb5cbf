import { isHidden, type ClassDefinition, type Effect, type Field, type Program } from '../program/program.js';
import { eachStatement } from '../program/source-order.js';
import { laneCount } from '../program/types.js';

/** A slot is a column's place in `Table.columns`. Every table starts with these. */
export const KEY_SLOT = 0;
export const READ_ONLY_SLOT = 1;

export interface FieldLayout {
  readonly field: Field;
  /** The first of `lanes` slots. */
  readonly slot: number;
  readonly lanes: number;
  /** Where the field's rule writes, if it has one. A commit swaps these columns with the state's. */
  readonly nextSlot?: number;
}

/**
 * An effect takes `slots` slots from `countSlot` on, all zero before the first value is given:
 *
 * - how many values were given;
 * - from `slot`, the lanes of the partial result, and after ⊕ of the combined one;
 * - from `orderSlot`, for ARGMIN and ARGMAX, the best value's rank (negated for ARGMAX) and its place in source order:
 *   the actor's key, the statement's number and the keys of `depth` enclosing rows, padded with zeros.
 */
export interface EffectLayout {
  readonly effect: Effect;
  readonly countSlot: number;
  readonly slot: number;
  readonly lanes: number;
  readonly orderSlot: number;
  readonly depth: number;
  readonly slots: number;
}

/** Where a class keeps what. It depends on the program alone, so kernels can be compiled with no world. */
export interface TableLayout {
  readonly definition: ClassDefinition;
  readonly fields: ReadonlyMap<string, FieldLayout>;
  /** The names of the fields that are not hidden. */
  readonly declared: readonly string[];
  readonly effects: ReadonlyMap<string, EffectLayout>;
  /** Slots below this are state; the others mean something only during a tick. */
  readonly stateSlots: number;
  /** 1 for a row that the update removes. Absent when the class has no `remove`. */
  readonly removedSlot?: number;
  readonly slots: number;
}

function overDepth(program: Program, owner: ClassDefinition, effect: Effect): number {
  let deepest = 0;
  for (const { body } of program.classes.flatMap((definition) => definition.scripts)) {
    eachStatement(body, (statement, depth) => {
      if (statement.kind !== 'give' || statement.name !== effect.name) return;
      if (statement.row.type.kind === 'ref' && statement.row.type.class === owner.name)
        deepest = Math.max(deepest, depth);
    });
  }
  return deepest;
}

export function layOut(program: Program, definition: ClassDefinition): TableLayout {
  let slots = READ_ONLY_SLOT + 1;
  const take = (count: number): number => (slots += count) - count;
  const state = definition.fields.map((field) => ({
    field,
    lanes: laneCount(field.type),
    slot: take(laneCount(field.type)),
  }));
  const stateSlots = slots;
  const ruled = new Set(definition.rules.map((rule) => rule.name));
  const fields = new Map<string, FieldLayout>();
  for (const layout of state) {
    const { name } = layout.field;
    fields.set(name, { ...layout, nextSlot: ruled.has(name) ? take(layout.lanes) : undefined });
  }
  const effects = new Map<string, EffectLayout>();
  for (const effect of definition.effects) {
    const ranked = effect.combiner === 'argmin' || effect.combiner === 'argmax';
    const depth = ranked ? overDepth(program, definition, effect) : 0;
    const lanes = laneCount(effect.type);
    const [countSlot, slot, orderSlot] = [take(1), take(lanes), take(ranked ? 3 + depth : 0)];
    effects.set(effect.name, { effect, countSlot, slot, lanes, orderSlot, depth, slots: slots - countSlot });
  }
  const removedSlot = definition.remove && take(1);
  const declared = [...fields.keys()].filter((name) => !isHidden(name));
  return { definition, fields, declared, effects, stateSlots, removedSlot, slots };
}
