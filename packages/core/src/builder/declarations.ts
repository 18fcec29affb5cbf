import { Schema as Checker } from '../program/check/schema.js';
import { checkProgram } from '../program/check.js';
import { PROGRAM_VERSION, type ClassDefinition, type Field, type Parameter, type Program } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';
import { isElement, isItem } from '../program/typing.js';
import { isRecord, show } from '../state/codec.js';
import type { Recorder } from './recorder.js';
import type { ClassSchema, EnumSchema, FieldSchema, ParameterSchema, Schema } from './schema-types.js';

const DEFAULT_TICKRATE = 20;
const BUILT_IN_TYPES = ['number', 'int', 'bool', 'string', 'vec2', 'vec3'] as const;

/** One column of an enum's stat table, with a value for each member. */
interface Stat extends Parameter {
  readonly values: readonly DataValue[];
}

const hasStats = (table: EnumSchema): table is Exclude<EnumSchema, readonly string[]> => isRecord(table);

/** Reads a schema into a program with no routines, and finds things in it by name. */
export class Declarations {
  readonly program: Program;
  readonly stats = new Map<string, Stat[]>();
  /** The effects whose combiner is the game's own, such as `Unit.morale`. `program` has a stand-in for it. */
  readonly ownCombiners = new Set<string>();
  private readonly recorder: Recorder;
  private readonly types = new Map<string, Type>(BUILT_IN_TYPES.map((kind) => [kind, { kind }]));

  constructor(schema: Schema, recorder: Recorder) {
    this.recorder = recorder;
    this.entries(schema, 'the schema', ['tickrate', 'enums', 'classes', 'globals', 'commands', 'events', 'changes']);
    const tables = this.entries(schema.enums, 'enums');
    const enums = tables.map(([name, table]) => ({
      name,
      members: hasStats(table) ? this.entries(table.members, `the members of ${name}`).map(([each]) => each) : table,
    }));
    const classes = this.entries(schema.classes, 'classes');
    for (const { name } of enums) this.declare(name, { kind: 'enum', name });
    for (const [name] of classes) this.declare(name, { kind: 'ref', class: name });
    const signatures = (section: 'commands' | 'events') =>
      this.entries(schema[section], section).map(([name, types]) => ({
        name,
        parameters: this.parameters(types, name),
      }));
    this.program = {
      version: PROGRAM_VERSION,
      tickrate: schema.tickrate ?? DEFAULT_TICKRATE,
      enums,
      classes: [
        ...classes.map(([name, table]) => this.readClass(name, table, false)),
        ...this.entries(schema.globals, 'globals').map(([name, table]) => this.readClass(name, table, true)),
      ],
      commands: signatures('commands').map((command) => ({ ...command, body: [] })),
      events: signatures('events'),
      start: [],
      changes: this.entries(schema.changes, 'changes').map(([name, to]) =>
        to === null ? { kind: 'remove', name } : { kind: 'rename', name, to },
      ),
    };
    checkProgram(this.program, []);
    for (const [name, table] of tables) this.stats.set(name, this.readStats(name, table));
  }

  /** The properties of an object that may be left out, all of which must be `known` if that is given. */
  entries<Item>(data: Readonly<Record<string, Item>> | undefined, what: string, known?: string[]): [string, Item][];
  entries(data: unknown, what: string, known?: string[]): [string, unknown][];
  entries(data: unknown = {}, what: string, known?: string[]): [string, unknown][] {
    if (!isRecord(data)) this.recorder.fail(`expected an object for ${what}, but got ${show(data)}`);
    for (const name in data) if (known && !known.includes(name)) this.missing(name, `property of ${what}`, known);
    return Object.entries(data);
  }

  missing(name: unknown, what: string, known: readonly string[]): never {
    return this.recorder.fail(`there is no ${what} named ${show(name)}${known[0] ? `, only ${known.join(', ')}` : ''}`);
  }

  find<Item extends { readonly name: string }>(items: readonly Item[], name: unknown, what: string): Item {
    const names = items.map((item) => item.name);
    return items[names.indexOf(name as string)] ?? this.missing(name, what, names);
  }

  class(name: string): ClassDefinition {
    return this.find(this.program.classes, name, 'class or global');
  }

  type(text: unknown, what: string): Type {
    const written = typeof text === 'string' ? text : '';
    const [, member] = /^Set<(.*)>$/.exec(written) ?? [];
    if (member !== undefined)
      return { kind: 'set', element: this.named(member, `type of set member for ${what}`, isElement) };
    if (!written.startsWith('List<')) return this.named(text, `type for ${what}`, (type): type is Type => !!type);
    const [, item, capacity] =
      /^List<(.*), *([1-9]\d*)>$/.exec(written) ??
      this.recorder.fail(`the list type for ${what} needs a capacity, as in List<vec2, 8>, but got ${show(text)}`);
    return { kind: 'list', element: this.named(item, `type of item for ${what}`, isItem), capacity: Number(capacity) };
  }

  parameters(types: ParameterSchema, owner: string): Parameter[] {
    return this.entries(types, owner).map(([name, type]) => ({ name, type: this.type(type, `${owner}.${name}`) }));
  }

  private named<Kind extends Type>(name: unknown, what: string, suits: (type: Type) => type is Kind): Kind {
    const type = this.types.get(name as string);
    if (type && suits(type)) return type;
    const known = [...this.types].filter(([, each]) => suits(each)).map(([each]) => each);
    return this.missing(name, what, known);
  }

  private declare(name: string, type: Type): void {
    if (this.types.has(name)) this.recorder.fail(`two types are named ${show(name)}`);
    this.types.set(name, type);
  }

  private readStats(owner: string, table: EnumSchema): Stat[] {
    if (!hasStats(table)) return [];
    this.entries(table, owner, ['stats', 'members']);
    const checker = new Checker(this.program, []);
    const stats = this.parameters(table.stats, owner);
    const names = stats.map(({ name }) => name);
    const members = Object.entries(table.members);
    for (const [member, given] of members) this.entries(given, `${owner}.${member}`, names);
    return stats.map(({ name, type }) => ({
      name,
      type,
      values: members.map(([member, given]) => {
        checker.enter(`the stat ${name} of ${owner}.${member}`, {});
        checker.checkConstant(type, given?.[name]);
        return given[name]!;
      }),
    }));
  }

  private readClass(name: string, table: ClassSchema, global: boolean): ClassDefinition {
    this.entries(table, name, ['state', 'effects']);
    const readField = (field: string, schema: FieldSchema, ...more: string[]): Field => {
      this.entries(schema, `${name}.${field}`, ['type', 'default', ...more]);
      return {
        name: field,
        type: this.type(schema?.type, `${name}.${field}`),
        default: schema.default,
        host: schema.host || undefined,
      };
    };
    const fields = this.entries(table?.state, `the state of ${name}`).map(([field, schema]) =>
      readField(field, typeof schema === 'string' ? { type: schema } : schema, 'host'),
    );
    const effects = this.entries(table?.effects, `the effects of ${name}`).map(([field, schema]) => {
      if (!schema?.combine)
        this.recorder.fail(`the effect ${name}.${field} needs a combiner, as in { type: 'number', combine: 'sum' }`);
      if (schema.combine === 'own') this.ownCombiners.add(`${name}.${field}`);
      const combiner = schema.combine === 'own' ? 'argmin' : schema.combine;
      return { ...readField(field, schema, 'combine'), combiner };
    });
    return { name, global, fields, effects, lets: [], rules: [], scripts: [], onRemove: [] };
  }
}
