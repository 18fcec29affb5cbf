import { checkProgram } from '../program/check.js';
import { PROGRAM_VERSION, type ClassDefinition, type Field, type Parameter, type Program } from '../program/program.js';
import type { ElementType, Type } from '../program/types.js';
import { isElement } from '../program/typing.js';
import { isRecord, show } from '../state/codec.js';
import type { Recorder } from './recorder.js';
import type { ClassSchema, FieldSchema, ParameterSchema, Schema } from './schema-types.js';

const DEFAULT_TICKRATE = 20;
const BUILT_IN_TYPES = ['number', 'int', 'bool', 'string', 'vec2', 'vec3'] as const;

/** Reads a schema into a program with no routines, and finds things in it by name. */
export class Declarations {
  readonly program: Program;
  private readonly recorder: Recorder;
  private readonly types = new Map<string, Type>(BUILT_IN_TYPES.map((kind) => [kind, { kind }]));

  constructor(schema: Schema, recorder: Recorder) {
    this.recorder = recorder;
    this.entries(schema, 'the schema', ['tickrate', 'enums', 'classes', 'globals', 'commands', 'events', 'changes']);
    const enums = this.entries(schema.enums, 'enums').map(([name, members]) => ({ name, members }));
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
    const element = typeof text === 'string' ? /^Set<(.*)>$/.exec(text)?.[1] : undefined;
    const known = [...this.types].filter(([, type]) => element === undefined || isElement(type));
    const name = element ?? text;
    const type = known.find(([each]) => each === name)?.[1];
    const label = `${element === undefined ? 'type' : 'type of set member'} for ${what}`;
    if (!type) return this.missing(name, label, [...new Map(known).keys()]);
    return element === undefined ? type : { kind: 'set', element: type as ElementType };
  }

  parameters(types: ParameterSchema, owner: string): Parameter[] {
    return this.entries(types, owner).map(([name, type]) => ({ name, type: this.type(type, `${owner}.${name}`) }));
  }

  private declare(name: string, type: Type): void {
    if (this.types.has(name)) this.recorder.fail(`two types are named ${show(name)}`);
    this.types.set(name, type);
  }

  private readClass(name: string, table: ClassSchema, global: boolean): ClassDefinition {
    this.entries(table, name, ['state', 'effects']);
    const readField = (field: string, schema: FieldSchema, ...more: string[]): Field => {
      this.entries(schema, `${name}.${field}`, ['type', 'default', ...more]);
      return { name: field, type: this.type(schema?.type, `${name}.${field}`), default: schema.default };
    };
    const fields = this.entries(table?.state, `the state of ${name}`).map(([field, schema]) =>
      readField(field, typeof schema === 'string' ? { type: schema } : schema),
    );
    const effects = this.entries(table?.effects, `the effects of ${name}`).map(([field, schema]) => {
      if (!schema?.combine)
        this.recorder.fail(`the effect ${name}.${field} needs a combiner, as in { type: 'number', combine: 'sum' }`);
      return { ...readField(field, schema, 'combine'), combiner: schema.combine };
    });
    return { name, global, fields, effects, lets: [], rules: [], scripts: [], onRemove: [] };
  }
}
