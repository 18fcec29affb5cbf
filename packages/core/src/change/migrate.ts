import { TercioError, type Conflict } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { Position } from '../program/expression.js';
import { isHidden, type ClassDefinition, type Field, type Program } from '../program/program.js';
import { typeName } from '../program/types.js';
import type { FieldSnapshot, Snapshot, TableSnapshot } from '../snapshot/snapshot.js';
import { Codec } from '../state/codec.js';
import { StringPool } from '../state/string-pool.js';
import { convert, type Columns, type Conversion, type Misfit } from './convert.js';
import { byBehavior, carryBehavior, matchTriggers } from './hidden.js';
import { Renames } from './renames.js';

/** What became of one class, state field or behavior. `name` is such as `Unit` or `Unit.health`. */
export type ChangeNote =
  | { readonly kind: 'added' | 'removed' | 'reset'; readonly name: string }
  | { readonly kind: 'renamed' | 'converted'; readonly name: string; readonly was: string };

const isOwn = ({ name }: { readonly name: string }): boolean => !isHidden(name);

class Migration {
  readonly notes: ChangeNote[] = [];
  readonly conflicts: Conflict[] = [];
  readonly strings: string[];
  readonly conversion: Conversion;
  private readonly pool = new StringPool();
  private readonly codec: Codec;

  constructor(snapshot: Snapshot, program: Program) {
    this.strings = [...snapshot.strings];
    this.conversion = {
      renames: new Renames(program),
      forebears: new Map(),
      oldEnums: snapshot.enums,
      newEnums: program.enums,
    };
    this.codec = new Codec(program.enums, this.pool);
  }

  /** For each declared item, the saved one that it continues. `prefix` is empty for classes and `Unit.` for fields. */
  match<Saved extends { readonly name: string }>(
    prefix: string,
    saved: readonly Saved[],
    declared: readonly { readonly name: string }[],
    at?: Position,
  ): (Saved | undefined)[] {
    const { renames } = this.conversion;
    const heirs = new Map<string, Saved[]>();
    for (const item of saved) {
      const name = renames.current(prefix + item.name);
      heirs.set(name, [...(heirs.get(name) ?? []), item]);
    }
    const matches = declared.map((item) => {
      const name = prefix + item.name;
      const all = heirs.get(name) ?? [];
      heirs.delete(name);
      const kept = all.length > 1 ? all.filter((old) => !renames.removes(prefix + old.name)) : all;
      for (const old of all) if (!kept.includes(old)) this.notes.push({ kind: 'removed', name: prefix + old.name });
      const [was, second] = kept.map((old) => prefix + old.name);
      if (second !== undefined)
        this.refuse(`${was} and ${second} would both become ${name}. Say which goes, as in \`remove ${was};\`.`, at);
      if (was === undefined) this.notes.push({ kind: 'added', name });
      else if (was !== name) this.notes.push({ kind: 'renamed', name, was });
      return kept[0];
    });
    const added = declared.filter((_, i) => !matches[i]);
    for (const name of heirs.keys()) {
      const rename = `rename ${name} to ${added.length === 1 ? added[0]!.name : '…'};`;
      const fix = `Write \`remove ${name};\` to let it go, or \`${rename}\` to keep it.`;
      if (renames.removes(name)) this.notes.push({ kind: 'removed', name });
      else this.refuse(`${name} is not in the new program, so its data would be lost. ${fix}`, at);
    }
    return matches;
  }

  table(definition: ClassDefinition, saved: TableSnapshot | undefined): TableSnapshot {
    const { name, global, at } = definition;
    if (saved && saved.global !== global) {
      this.misfit(name, { reason: global ? 'it was a class and is now a global' : 'it was a global' }, at);
      saved = undefined;
    }
    const keys = saved?.keys ?? new Float64Array(global ? 1 : 0);
    const carried = new Map(saved && [...this.ownFields(definition, saved), ...this.hiddenFields(definition, saved)]);
    const fields = definition.fields.map((field): FieldSnapshot => {
      return { name: field.name, type: field.type, ...(carried.get(field) ?? this.defaults(field, keys.length)) };
    });
    return { name, global, keys, ...(saved?.readOnly && { readOnly: saved.readOnly }), fields };
  }

  private *ownFields({ name, fields, at }: ClassDefinition, saved: TableSnapshot): Generator<[Field, Columns]> {
    const declared = fields.filter(isOwn);
    const matches = this.match(`${name}.`, saved.fields.filter(isOwn), declared, at);
    for (const [i, field] of declared.entries()) {
      const columns = matches[i] && this.carry(`${name}.${field.name}`, matches[i], field);
      if (columns) yield [field, columns];
    }
  }

  private *hiddenFields(definition: ClassDefinition, saved: TableSnapshot): Generator<[Field, Columns]> {
    const olds = saved.fields.filter(({ name }) => isHidden(name));
    const declared = definition.fields.filter(({ name }) => isHidden(name));
    for (const [field, { lanes }] of matchTriggers(olds, declared)) yield [field, { lanes }];
    const [before, after] = [byBehavior(olds), byBehavior(declared)];
    for (const behavior of new Set([...after.keys(), ...before.keys()])) {
      const [name, old, fields] = [`${definition.name}.${behavior}`, before.get(behavior), after.get(behavior)];
      const result = old && fields && carryBehavior(old, fields, this.conversion);
      if (!result) this.notes.push({ kind: old ? (fields ? 'reset' : 'removed') : 'added', name });
      else if ('reason' in result) this.misfit(name, result, fields[0]!.at);
      else yield* result;
    }
  }

  private carry(name: string, old: FieldSnapshot, { type, at }: Field): Columns | undefined {
    const result = convert(old, type, this.conversion);
    if ('reason' in result) return void this.misfit(name, result, at);
    const was = typeName(old.type);
    if (was !== typeName(type)) this.notes.push({ kind: 'converted', name, was });
    return result;
  }

  private defaults(field: Field, rows: number): Columns {
    const value = this.codec.defaultOf(field);
    const filled = (lane: number): Float64Array => new Float64Array(rows).fill(lane);
    if (field.type.kind === 'string')
      return { lanes: [filled(value === 0 ? 0 : this.strings.push(this.pool.text(value as number)) - 1)] };
    const parts = [value].flat();
    if (field.type.kind !== 'set') return { lanes: parts.map(filled) };
    if (rows * parts.length > LIMITS.setElements) {
      const limit = `more than ${LIMITS.setElements} set members`;
      this.refuse(`The default of ${field.name}, in ${rows} rows, would be ${limit}. Make it smaller.`, field.at);
      return { lanes: [] };
    }
    const elements = new Float64Array(rows * parts.length).map((_, i) => parts[i % parts.length]!);
    return { lanes: [filled(parts.length)], elements };
  }

  private misfit(name: string, { reason, fix }: Misfit, at: Position | undefined): void {
    const ways = [fix, `\`remove ${name};\` to start it afresh`].filter(Boolean).join(', or ');
    if (this.conversion.renames.removes(name)) this.notes.push({ kind: 'reset', name });
    else this.refuse(`${name} cannot be carried over: ${reason}. Write ${ways}.`, at);
  }

  private refuse(message: string, at: Position | undefined): void {
    this.conflicts.push({ message, at });
  }
}

/**
 * A snapshot in the schema of another program, ready to restore, or a `change` error that lists all that would be lost or
 * misread. The result shares columns with the snapshot, and may hold strings that no row uses.
 */
export function migrate(snapshot: Snapshot, program: Program): { snapshot: Snapshot; notes: ChangeNote[] } {
  const migration = new Migration(snapshot, program);
  const matches = migration.match('', snapshot.tables, program.classes);
  matches.forEach((saved, i) => saved && migration.conversion.forebears.set(program.classes[i]!.name, saved.name));
  const tables = program.classes.map((definition, i) => migration.table(definition, matches[i]));
  const { conflicts, notes, strings } = migration;
  if (conflicts.length > 0)
    throw new TercioError(conflicts.map(({ message }) => message).join('\n'), { code: 'change', conflicts });
  return { snapshot: { ...snapshot, enums: program.enums, strings, tables }, notes };
}
