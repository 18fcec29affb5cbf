import type { AttributeValue, RangeKey, RangeOperator, RangeRow } from '@tercio/core/network';
import { badData, misuse, shown } from '../errors.js';
import { PUBSUB_LIMITS } from '../limits.js';

export type AttributeType = 'int' | 'number' | 'string' | 'bool';
export type AttributeTypes = Readonly<Record<string, AttributeType>>;

type ValueOf<Type> = Type extends 'string' ? string : Type extends 'bool' ? boolean : number;
export type RowOf<Types extends AttributeTypes> = { readonly [Name in keyof Types]: ValueOf<Types[Name]> } & RangeRow;

const isText = (value: unknown): boolean => typeof value === 'string' && value.length <= PUBSUB_LIMITS.textLength;

const TYPES: Readonly<Record<AttributeType, { expected: string; has(value: unknown): boolean }>> = {
  int: { expected: 'a whole number', has: Number.isSafeInteger },
  number: { expected: 'a finite number', has: Number.isFinite },
  string: { expected: `a string of at most ${PUBSUB_LIMITS.textLength} characters`, has: isText },
  bool: { expected: 'true or false', has: (value) => typeof value === 'boolean' },
};

export const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;
const WHOLE_NAME = new RegExp(`^${NAME.source}$`, 'u');
const RESERVED = ['true', 'false', '__proto__'];

export const isType = (word: string): word is AttributeType => Object.hasOwn(TYPES, word);

/** The typed fields that conditions may compare. */
export class Attributes {
  readonly types: ReadonlyMap<string, AttributeType>;

  constructor(types: AttributeTypes) {
    if (typeof types !== 'object' || !types)
      misuse(`Expected attributes, such as { x: 'number' }, but got ${shown(types)}.`);
    this.types = new Map(Object.entries(types));
    for (const [name, type] of this.types) {
      if (!WHOLE_NAME.test(name) || RESERVED.includes(name)) misuse(`${shown(name)} cannot be an attribute's name.`);
      if (!isType(type)) misuse(`The type of ${name} must be int, number, string or bool, but got ${shown(type)}.`);
    }
  }

  whyUnknown(name: string): string | undefined {
    if (this.types.has(name)) return undefined;
    return `There is no attribute ${shown(name)}; the table has ${[...this.types.keys()].join(', ') || 'none'}.`;
  }

  /** An int may be compared with any number, so that a box round a player needs no rounding. */
  whyIncomparable(name: string, operator: RangeOperator, value: AttributeValue): string | undefined {
    const type = this.types.get(name)!;
    if (type === 'bool' && operator !== '==' && operator !== '!=')
      return `${name} is a bool, so compare it with == or !=.`;
    const { expected, has } = TYPES[type === 'int' ? 'number' : type];
    return has(value) ? undefined : `Expected ${expected} to compare ${name} with, but got ${shown(value)}.`;
  }

  checkRow(row: RangeRow): void {
    if (typeof row !== 'object' || !row) badData([], `Expected a row, as an object, but got ${shown(row)}.`);
    for (const [name, type] of this.types) {
      const { expected, has } = TYPES[type];
      if (!has(row[name])) badData([name], `Expected ${expected} for ${name}, but got ${shown(row[name])}.`);
    }
  }
}

export function checkKey(key: RangeKey): void {
  if (Number.isSafeInteger(key) || isText(key)) return;
  badData(['key'], `Expected a key that is a whole number or ${TYPES.string.expected}, but got ${shown(key)}.`);
}
