import { TercioError } from '../../errors.js';
import { baseName } from '../../expand/names.js';
import { LIMITS } from '../../limits.js';
import type { FunctionSignature } from '../../ports/function-plugin.js';
import { Codec, show } from '../../state/codec.js';
import { StringPool } from '../../state/string-pool.js';
import type { Position } from '../expression.js';
import type { ClassDefinition, Effect, EventDefinition, Field, Program } from '../program.js';
import { typeName, type Type } from '../types.js';
import { COMBINER_RULES } from '../typing.js';

const MAX_NAMES_SHOWN = 12;

interface Members {
  readonly definition: ClassDefinition;
  readonly fields: ReadonlyMap<string, Field>;
  readonly effects: ReadonlyMap<string, Effect>;
}

/** Checks a program's declarations, and then finds them by name. */
export class Schema {
  /** What is being checked, for errors: in words, since a built program has no positions, and as a position. */
  place = '';
  at: Position | undefined;
  readonly events: ReadonlyMap<string, EventDefinition>;
  readonly functions: ReadonlyMap<string, FunctionSignature>;
  private readonly enums: ReadonlyMap<string, unknown>;
  private readonly classes = new Map<string, Members>();
  private readonly codec: Codec;

  constructor({ enums, classes, commands, events }: Program, functions: readonly FunctionSignature[]) {
    this.codec = new Codec(enums, new StringPool());
    this.index([...enums, ...classes], 'classes or enums');
    this.index(commands, 'commands');
    this.enums = this.index(enums, 'enums');
    this.events = this.index(events, 'events');
    this.functions = this.index(functions, 'plugin functions');
    for (const { name, members } of enums) {
      this.place = `enum ${name}`;
      if (members.length === 0) this.fail('expected at least one member');
      this.index(
        members.map((name) => ({ name })),
        'members',
      );
    }
    for (const definition of classes) {
      const [fields, effects] = [definition.fields, definition.effects];
      this.enter(`class ${definition.name}`, definition);
      this.index([...fields, ...effects], 'fields or effects');
      this.classes.set(definition.name, {
        definition,
        fields: this.index(fields, ''),
        effects: this.index(effects, ''),
      });
    }
    for (const { name, fields, effects } of classes) {
      for (const field of [...fields, ...effects]) this.checkField(name, field);
    }
    for (const definition of [...commands, ...events]) {
      this.enter(`the parameters of ${definition.name}`, definition);
      for (const { type } of this.index(definition.parameters, 'parameters').values()) this.checkStorable(type);
    }
  }

  enter(place: string, part: object): void {
    this.place = place;
    this.at = (part as { at?: Position }).at;
  }

  fail(message: string, at = this.at): never {
    const text = this.place ? `In ${baseName(this.place)}: ${message}` : message[0]!.toUpperCase() + message.slice(1);
    throw new TercioError(`${text}.`, { code: 'program', at });
  }

  /** By name, refusing a name that comes twice. */
  index<Item extends { readonly name?: string; readonly at?: Position }>(
    items: readonly Item[],
    what: string,
  ): Map<string, Item> {
    const found = new Map<string, Item>();
    for (const item of items) {
      if (item.name === undefined) continue;
      if (found.has(item.name)) this.fail(`two ${what} are named ${show(item.name)}`, item.at);
      found.set(item.name, item);
    }
    return found;
  }

  find<Item>(items: ReadonlyMap<string, Item>, name: string, what: string): Item {
    const item = items.get(name);
    if (item !== undefined) return item;
    const known =
      [...items.keys()].slice(0, MAX_NAMES_SHOWN).join(', ') + (items.size > MAX_NAMES_SHOWN ? ' and more' : '');
    return this.fail(`there is no ${what} named ${show(name)}${known && `, only ${known}`}`);
  }

  membersOf(type: Type): Members {
    if (type.kind !== 'ref') this.fail(`expected a row, but got ${typeName(type)}`);
    return this.find(this.classes, type.class, 'class');
  }

  field(row: Type, name: string): Field {
    return this.find(this.membersOf(row).fields, name, `state field of ${typeName(row)}`);
  }

  /** A state field that a rule or a command may write. */
  writable(row: Type, name: string, at?: Position): Field {
    const field = this.field(row, name);
    if (field.host) this.fail(`the host owns ${name}, so only world.write can change it`, at);
    return field;
  }

  effect(row: Type, name: string): Effect {
    return this.find(this.membersOf(row).effects, name, `effect of ${typeName(row)}`);
  }

  /** A global's key is null's, so it can be named but never held. */
  refuseGlobal(type: Type, action: string): void {
    if (type.kind === 'ref' && this.membersOf(type).definition.global)
      this.fail(`the global ${type.class} cannot be ${action}`);
  }

  checkType(type: Type): void {
    if (type.kind === 'enum') this.find(this.enums, type.name, 'enum');
    if (type.kind === 'ref') this.membersOf(type);
    if (!('element' in type)) return;
    this.checkType(type.element);
    this.refuseGlobal(type.element, `in a ${type.kind}`);
  }

  checkStorable(type: Type): void {
    this.checkType(type);
    this.refuseGlobal(type, 'stored in a reference');
    if (type.kind === 'list' && type.capacity > LIMITS.listCapacity)
      this.fail(
        `a stored list holds at most ${LIMITS.listCapacity} items, not ${type.capacity}; keep fewer, or use rows`,
      );
  }

  checkConstant(type: Type, data: unknown): void {
    const problem = this.codec.parse(type, data);
    if (typeof problem === 'string') this.fail(problem);
    const { kind } = 'element' in type ? type.element : type;
    if (kind === 'ref' && [data].flat().some(Boolean))
      this.fail('a constant cannot name a row; use null or the empty set');
  }

  private checkField(owner: string, field: Field | Effect): void {
    this.enter(`${owner}.${field.name}`, field);
    if (field.name === 'key') this.fail('every row has a key already; choose another name');
    this.checkStorable(field.type);
    if (field.default !== undefined) this.checkConstant(field.type, field.default);
    if ('combiner' in field && field.combiner && !COMBINER_RULES[field.combiner](field.type)) {
      this.fail(`${field.combiner.toUpperCase()} cannot combine values of type ${typeName(field.type)}`);
    }
  }
}
