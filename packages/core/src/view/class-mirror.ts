import { isHidden } from '../program/program.js';
import type { Snapshot, TableSnapshot } from '../snapshot/snapshot.js';
import { columnFor, grown, scatter, type FieldColumn } from './columns.js';
import { RowEntities } from './row-entities.js';

const MIN_CAPACITY = 64;

/** One class's component, and its rows' entities. */
export class ClassMirror {
  readonly name: string;
  /** Of the table in a snapshot. */
  readonly place: number;
  readonly rows = new RowEntities();
  /** `key` is 0 for every entity that stands for no row of this class. */
  readonly component: { key: Float64Array } & Record<string, unknown> = { key: new Float64Array() };
  private readonly columns: readonly (readonly [name: string, column: FieldColumn, place: number])[];

  constructor({ name, fields }: TableSnapshot, place: number, enums: Snapshot['enums']) {
    this.name = name;
    this.place = place;
    this.columns = fields.flatMap((field, i) =>
      isHidden(field.name) ? [] : [[field.name, columnFor(field.type, enums), i] as const],
    );
    this.reserve(0);
  }

  /** Makes room for this entity. */
  reserve(entity: number): void {
    const { component } = this;
    if (entity < component.key.length) return;
    const capacity = Math.max(MIN_CAPACITY, 2 * entity);
    component.key = grown(component.key, capacity);
    for (const [name, column] of this.columns) component[name] = column.grow(capacity);
  }

  /** Copies the table, every row of which has an entity by now. */
  write({ tables, strings }: Snapshot): void {
    const { keys, fields } = tables[this.place]!;
    const { entities } = this.rows.shown;
    scatter(this.component.key, keys, entities);
    for (const [, column, i] of this.columns) column.write(fields[i]!, entities, strings);
  }
}
