import type { ClassDefinition, Origin, Origins, Program, Snapshot } from '@tercio/core';
import { nameOrigin, type CommandMark, type OriginName } from '../rows/origin-names.js';
import { findRow } from './sight.js';

const MIN_SWEEP_SIZE = 1024;

export type Marks = Readonly<Record<'owners' | 'patrons' | 'names', Float64Array | undefined>>;

/** The place of the field that names a row's owner, or -1. */
export const ownerPlace = ({ global, fields }: ClassDefinition, ownerField: string): number =>
  fields.findIndex(({ name, type }) => !global && name === ownerField && type.kind === 'int');

/**
 * Which player caused each row, by a command or through a row of their own. That player has predicted the row under the
 * name of its origin, so the server keeps the name for as long as the row lives.
 */
export class Patrons {
  /** For each class, the place of the field that names its owner, or -1. */
  private readonly ownerFields: readonly number[];
  private readonly rows = new Map<number, { readonly patron: number; readonly name: OriginName }>();
  private readonly keys = new Map<OriginName, number>();
  private sweepAtSize = MIN_SWEEP_SIZE;

  constructor({ classes }: Program, ownerField: string) {
    this.ownerFields = classes.map((definition) => ownerPlace(definition, ownerField));
  }

  /** The player whose own a row is: the one that its field names or, in a class with no such field, its patron. */
  ownerAt({ tables }: Snapshot, table: number, row: number): number {
    const { keys, fields } = tables[table]!;
    const field = this.ownerFields[table]!;
    return field >= 0 ? fields[field]!.lanes[0]![row]! : (this.rows.get(keys[row]!)?.patron ?? 0);
  }

  /** Whether it reads the field at this place. */
  reads(table: number, field: number): boolean {
    return this.ownerFields[table] === field;
  }

  /** For each row of a table: whose own it is, who caused it, and under what name. Nothing stands for a column of zeros. */
  marksOf({ tables }: Snapshot, table: number): Marks {
    const { keys, fields } = tables[table]!;
    let [patrons, names]: (Float64Array | undefined)[] = [];
    for (let row = 0; row < keys.length && this.rows.size > 0; row++) {
      const found = this.rows.get(keys[row]!);
      if (!found) continue;
      (patrons ??= new Float64Array(keys.length))[row] = found.patron;
      (names ??= new Float64Array(keys.length))[row] = Math.abs(found.name);
    }
    return { owners: fields[this.ownerFields[table]!]?.lanes[0] ?? patrons, patrons, names };
  }

  nameFor(player: number, key: number): OriginName | undefined {
    const row = this.rows.get(key);
    return row?.patron === player ? row.name : undefined;
  }

  keyFor(player: number, name: OriginName): number | undefined {
    const key = this.keys.get(name);
    return key !== undefined && this.nameFor(player, key) ? key : undefined;
  }

  /** `before` is the state in which the tick began. */
  patronOf({ command, actor }: Origin, before: Snapshot): number {
    if (command) return command.sender;
    for (let table = 0; table < before.tables.length; table++) {
      const row = findRow(before.tables[table]!.keys, actor);
      if (row >= 0) return this.ownerAt(before, table, row);
    }
    return 0;
  }

  /** The name that the patron's client gives to this origin. */
  name(origin: Origin, patron: number, tick: number, mark: CommandMark, timeless = false): OriginName {
    return nameOrigin(origin, timeless ? -1 : tick, mark, (key) => this.nameFor(patron, key) ?? key);
  }

  record({ firstKey, spawns }: Origins, before: Snapshot, mark: CommandMark): void {
    if (this.rows.size >= this.sweepAtSize) this.sweep(before);
    spawns.forEach((origin, i) => {
      const patron = this.patronOf(origin, before);
      if (patron <= 0) return;
      const name = this.name(origin, patron, before.tick, mark);
      this.rows.set(firstKey + i, { patron, name });
      this.keys.set(name, firstKey + i);
    });
  }

  private sweep({ tables }: Snapshot): void {
    for (const [key, { name }] of this.rows) {
      if (tables.some(({ keys }) => findRow(keys, key) >= 0)) continue;
      this.rows.delete(key);
      this.keys.delete(name);
    }
    this.sweepAtSize = Math.max(MIN_SWEEP_SIZE, 2 * this.rows.size);
  }
}
