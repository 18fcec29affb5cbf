import { isHidden } from '../program/program.js';
import { laneCount, type ListType, type Type } from '../program/types.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from '../snapshot/snapshot.js';

export type SqlValue = number | string | boolean | null;

export interface SqlStatement {
  readonly sql: string;
  readonly values: readonly SqlValue[];
}

export interface ExportOptions {
  /** Drop tables of the same names first. Otherwise they make the export fail. */
  readonly replace?: boolean;
}

export interface SqlOptions extends ExportOptions {
  /** How the database writes its nth parameter, counting from 1. Without it, values are written as literals. */
  readonly placeholder?: (place: number) => string;
}

/** Well under what SQLite and PostgreSQL allow. */
const VALUES_PER_STATEMENT = 2000;
/** PostgreSQL cuts names at 63 bytes. This leaves room for a number. */
const NAME_BYTES = 56;

const SQL_TYPES = { int: 'INTEGER', ref: 'BIGINT', bool: 'BOOLEAN', string: 'TEXT', enum: 'TEXT' } as const;

interface Column {
  readonly name: string;
  readonly type: string;
  value(row: number): SqlValue;
}

interface SqlTable {
  readonly name: string;
  readonly rows: number;
  readonly columns: readonly Column[];
  /** How many of the first columns are the primary key. */
  readonly keyColumns: number;
}

/** PostgreSQL's text holds neither NUL nor half of a surrogate pair. */
const storable = (text: string): string => text.replace(/[\0\p{Cs}]/gu, '\ufffd');

function literal(value: SqlValue): string {
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value).toUpperCase();
}

/** Hands out quoted names that no database takes for one another, as SQLite would `pos` and `Pos`. */
function namer(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    // These prefixes are the databases' own, and the stores'.
    const whole = storable(wanted).replace(/^(?=sqlite_|pg_|tercio_|([cx]m(in|ax)|ctid|tableoid)$)/i, '_');
    const stem = whole.slice(0, new TextEncoder().encodeInto(whole, new Uint8Array(NAME_BYTES)).read);
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}_${number}`;
    taken.add(name.toLowerCase());
    return `"${name.replaceAll('"', '""')}"`;
  };
}

function column(name: string, type: Type, values: Float64Array, { strings, enums }: Snapshot): Column {
  const members = type.kind === 'enum' ? enums.find((each) => each.name === type.name)!.members : strings;
  const sqlType = SQL_TYPES[type.kind as keyof typeof SQL_TYPES] ?? 'DOUBLE PRECISION';
  if (type.kind === 'ref') return { name, type: sqlType, value: (row) => values[row] || null };
  function value(row: number): SqlValue {
    const stored = values[row]!;
    return sqlType === 'TEXT' ? storable(members[stored]!) : sqlType === 'BOOLEAN' ? stored !== 0 : stored;
  }
  return { name, type: `${sqlType} NOT NULL`, value };
}

const keyColumn = (keys: Float64Array): Column => ({
  name: 'key',
  type: 'BIGINT NOT NULL',
  value: (row) => keys[row]!,
});

/** One column, or one for each component of a vector. */
const columnsOf = ({ name, type, lanes }: FieldSnapshot, snapshot: Snapshot): Column[] =>
  lanes.map((lane, i) => column(lanes.length > 1 ? `${name}_${'xyz'[i]}` : name, type, lane, snapshot));

function classTable({ name, global, keys, fields }: TableSnapshot, snapshot: Snapshot): SqlTable {
  const columns = fields.flatMap((field) => ('element' in field.type ? [] : columnsOf(field, snapshot)));
  const key = global && columns.length > 0 ? [] : [keyColumn(keys)];
  return { name, rows: keys.length, columns: [...key, ...columns], keyColumns: key.length };
}

function itemColumns(
  [sizes, ...places]: FieldSnapshot['lanes'],
  { element }: ListType,
  total: number,
  snapshot: Snapshot,
) {
  const width = laneCount(element);
  const numbers = new Float64Array(total);
  const lanes = Array.from({ length: width }, () => new Float64Array(total));
  for (let row = 0, filled = 0; row < sizes!.length; row++) {
    for (let place = 0; place < sizes![row]!; place++, filled++) {
      numbers[filled] = place;
      for (let i = 0; i < width; i++) lanes[i]![filled] = places[place * width + i]![row]!;
    }
  }
  const items = columnsOf({ name: 'item', type: element, lanes }, snapshot);
  return [column('place', { kind: 'int' }, numbers, snapshot), ...items];
}

/** For a set or a list, a table with a row for each of its members. */
function memberTables({ name, keys }: TableSnapshot, field: FieldSnapshot, snapshot: Snapshot): SqlTable[] {
  const { type, lanes, elements } = field;
  if (!('element' in type)) return [];
  const owners = new Float64Array(lanes[0]!.reduce((total, size) => total + size, 0));
  let filled = 0;
  lanes[0]!.forEach((size, row) => owners.fill(keys[row]!, filled, (filled += size)));
  const members =
    type.kind === 'list'
      ? itemColumns(lanes, type, owners.length, snapshot)
      : [column('member', type.element, elements!, snapshot)];
  const columns = [keyColumn(owners), ...members];
  return [{ name: `${name}_${field.name}`, rows: owners.length, columns, keyColumns: 2 }];
}

/**
 * Statements that make a table for each class, global, set and list, in SQL that SQLite and PostgreSQL both take. Run them
 * in one transaction.
 */
export function* sqlStatements(snapshot: Snapshot, { replace, placeholder }: SqlOptions = {}): Generator<SqlStatement> {
  const declared = snapshot.tables.map((table) => ({
    ...table,
    fields: table.fields.filter(({ name }) => !isHidden(name)),
  }));
  const tables = [
    ...declared.map((table) => classTable(table, snapshot)),
    ...declared.flatMap((table) => table.fields.flatMap((field) => memberTables(table, field, snapshot))),
  ];
  const tableName = namer();
  for (const { name, rows, columns, keyColumns } of tables) {
    const table = tableName(name);
    const names = columns.map(({ name }) => name).map(namer());
    const parts = columns.map(({ type }, i) => `${names[i]} ${type}`);
    if (keyColumns > 0) parts.push(`PRIMARY KEY (${names.slice(0, keyColumns).join(', ')})`);
    if (replace) yield { sql: `DROP TABLE IF EXISTS ${table}`, values: [] };
    yield { sql: `CREATE TABLE ${table} (\n  ${parts.join(',\n  ')}\n)`, values: [] };
    for (let row = 0; row < rows;) {
      const values: SqlValue[] = [];
      const write = placeholder ? (value: SqlValue) => placeholder(values.push(value)) : literal;
      const tuples: string[] = [];
      for (; row < rows && tuples.length * columns.length < VALUES_PER_STATEMENT; row++)
        tuples.push(`(${columns.map(({ value }) => write(value(row))).join(', ')})`);
      yield { sql: `INSERT INTO ${table} VALUES\n  ${tuples.join(',\n  ')}`, values };
    }
  }
}
