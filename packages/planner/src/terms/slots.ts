import type { Type } from '@tercio/core';
import type { TableLayout } from '@tercio/core/executor';

/** What a script calls one column of a table. */
export interface SlotName {
  readonly name: string;
  readonly type: Type;
  /** Which part of a vector it is. */
  readonly lane: number;
  /** It counts the values given to the effect of this name. */
  readonly isCount?: boolean;
}

/** Undefined for a column that scripts do not name, such as the key. */
export function slotName({ fields, effects }: TableLayout, slot: number): SlotName | undefined {
  for (const [name, layout] of [...fields, ...effects]) {
    const { type } = 'field' in layout ? layout.field : layout.effect;
    if (slot >= layout.slot && slot < layout.slot + layout.lanes) return { name, type, lane: slot - layout.slot };
    if ('countSlot' in layout && slot === layout.countSlot)
      return { name, type: { kind: 'bool' }, lane: 0, isCount: true };
  }
  return undefined;
}
