import { LIMITS } from '../limits.js';
import { toSet } from '../math/order.js';
import type { EnumDefinition, Field } from '../program/program.js';
import { laneCount, typeName, type DataValue, type Type } from '../program/types.js';
import { itemsOf, listOf } from './list.js';
import type { StringPool } from './string-pool.js';
import { zeroOf, type Value } from './value.js';

const MAX_SHOWN_LENGTH = 40;

/** Host data as an error message shows it. */
export function show(data: unknown): string {
  if (Array.isArray(data)) return `a list of ${data.length}`;
  if (typeof data === 'object' && data !== null) return 'an object';
  if (typeof data !== 'string') return data === undefined ? 'nothing' : String(data);
  return JSON.stringify(data.length > MAX_SHOWN_LENGTH ? `${data.slice(0, MAX_SHOWN_LENGTH)}…` : data);
}

export const isKey = (data: unknown): data is number => Number.isSafeInteger(data) && (data as number) > 0;

export const isRecord = (data: unknown): data is Readonly<Record<string, unknown>> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Turns values as hosts spell them into the engine's, and back. */
export class Codec {
  private readonly enums: ReadonlyMap<string, readonly string[]>;
  private readonly strings: StringPool;

  constructor(enums: readonly EnumDefinition[], strings: StringPool) {
    this.enums = new Map(enums.map(({ name, members }) => [name, members]));
    this.strings = strings;
  }

  /** The value, or a sentence on why the data is not one of this type. */
  parse(type: Type, data: unknown): Value | string {
    const value = this.tryParse(type, data);
    if (value !== undefined) return value;
    if (type.kind === 'list' && Array.isArray(data) && data.length <= type.capacity) {
      const problems = Array.from(data, (item) => this.parse(type.element, item));
      const bad = problems.findIndex((problem) => typeof problem === 'string');
      return `at place ${bad} of the list, ${problems[bad] as string}`;
    }
    const elementType = type.kind === 'set' ? type.element : ({ kind: 'number' } as const);
    if (
      Array.isArray(data) &&
      (type.kind === 'set' || (type.kind.startsWith('vec') && data.length === laneCount(type)))
    ) {
      const bad = data.findIndex((item) => item === null || this.tryParse(elementType, item) === undefined);
      if (bad >= 0) return `expected ${this.expectation(elementType, false)} in the list, but got ${show(data[bad])}`;
    }
    return `expected ${this.expectation(type, true)}, but got ${show(data)}`;
  }

  /** A value that the program holds, and so is known to be good. */
  constant(type: Type, data: DataValue): Value {
    if (type.kind === 'string') return this.strings.pin(data as string);
    return typeof data === 'number' ? data : this.tryParse(type, data)!;
  }

  defaultOf(field: Field): Value {
    return field.default === undefined ? zeroOf(field.type) : this.constant(field.type, field.default);
  }

  format(type: Type, value: Value): DataValue {
    if (type.kind === 'list') return itemsOf(type, value).map((item) => this.format(type.element, item));
    if (typeof value !== 'number') {
      return type.kind === 'set' ? value.map((member) => this.format(type.element, member) as number | string) : value;
    }
    switch (type.kind) {
      case 'bool':
        return value !== 0;
      case 'string':
        return this.strings.text(value);
      case 'enum':
        return this.enums.get(type.name)![value]!;
      case 'ref':
        return value === 0 ? null : value;
      default:
        return value;
    }
  }

  private tryParse(type: Type, data: unknown): Value | undefined {
    switch (type.kind) {
      case 'number':
        return typeof data === 'number' && Number.isFinite(data) ? data + 0 : undefined;
      case 'int':
        return typeof data === 'number' && (data | 0) === data ? data + 0 : undefined;
      case 'bool':
        return typeof data === 'boolean' ? Number(data) : undefined;
      case 'string':
        return typeof data === 'string' && data.length <= LIMITS.stringLength ? this.strings.intern(data) : undefined;
      case 'enum': {
        const place = this.enums.get(type.name)!.indexOf(data as string);
        return place < 0 ? undefined : place;
      }
      case 'ref':
        return data === null ? 0 : isKey(data) ? data : undefined;
      case 'vec2':
      case 'vec3': {
        if (!Array.isArray(data) || data.length !== laneCount(type)) return undefined;
        const lanes = [...(data as number[])];
        return lanes.every(Number.isFinite) ? lanes.map((lane) => lane + 0) : undefined;
      }
      case 'list': {
        if (!Array.isArray(data) || data.length > type.capacity) return undefined;
        const items = Array.from(data, (item) => this.tryParse(type.element, item));
        return items.includes(undefined) ? undefined : listOf(type, items as Value[]);
      }
      case 'set': {
        if (!Array.isArray(data) || data.length > LIMITS.setElements) return undefined;
        const members = Array.from(data, (item) => (item === null ? undefined : this.tryParse(type.element, item)));
        return members.includes(undefined) ? undefined : toSet(members as number[]);
      }
    }
  }

  private expectation(type: Type, nullable: boolean): string {
    switch (type.kind) {
      case 'number':
        return 'a finite number';
      case 'int':
        return 'a whole number from -2147483648 to 2147483647';
      case 'bool':
        return 'true or false';
      case 'string':
        return `a string of at most ${LIMITS.stringLength} characters`;
      case 'enum':
        return `one of ${this.enums.get(type.name)!.join(', ')}`;
      case 'ref':
        return `the key of a ${type.class}${nullable ? ', or null' : ''}`;
      case 'set':
        return `a list for a ${typeName(type)}`;
      case 'list':
        return `a list of at most ${type.capacity} for a ${typeName(type)}`;
      default:
        return `a list of ${laneCount(type)} numbers`;
    }
  }
}
