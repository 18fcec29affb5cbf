import { laneCount, typeName } from '@tercio/core';
import type { ClassDefinition, DataValue, Parameter, Program, Type } from '@tercio/core';
import leven from 'leven';
import { parseValue } from '../composition/values.js';
import type { GlobalField, PlayerField, Point, Quantity } from './description.js';
import type { Span, XmlElement } from './xml.js';

const MAX_NAMES_LISTED = 16;
const MAX_NAME_LENGTH = 64;

export type Report = (span: Span, message: string, fix?: string) => void;

/** What has named values: a class, an event or a command. */
export interface Holder {
  readonly name: string;
  readonly fields: readonly Parameter[];
}

/** The types that an attribute accepts. */
export interface Need {
  readonly words: string;
  readonly fits: (type: Type) => boolean;
}

export const kinds = (words: string, ...names: Type['kind'][]): Need => ({
  words,
  fits: ({ kind }) => names.includes(kind),
});
export const NUMBER = kinds('a number', 'number', 'int');
export const VECTOR = kinds('a vector', 'vec2', 'vec3');
export const PLACE = kinds('a vector or a row', 'vec2', 'vec3', 'ref');
export const ANY: Need = { words: 'anything', fits: () => true };

export const ownerOf = ({ fields }: Holder): string | undefined =>
  fields.find(({ name, type }) => NUMBER.fits(type) && /^(player|owner|team|side|faction)$/i.test(name))?.name;

function suggestion(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const distance = (other: string): number => leven(name.slice(0, MAX_NAME_LENGTH).toLowerCase(), other.toLowerCase());
  const nearest = known.reduce((best, other) => (distance(other) < distance(best) ? other : best));
  if (distance(nearest) <= Math.ceil(name.length / 3)) return `Did you mean \`${nearest}\`?`;
  const listed = known.slice(0, MAX_NAMES_LISTED).map((each) => `\`${each}\``);
  return `Use one of ${listed.join(', ')}${known.length > listed.length ? ', …' : '.'}`;
}

/**
 * Reads one element. A getter reports what is wrong and gives `undefined`, so that one pass finds every error. What no
 * getter asked for is unknown, and is reported at the end.
 */
export class Reader {
  readonly program: Program;
  private readonly element: XmlElement;
  private readonly report: Report;
  private readonly askedAttributes = new Set<string>();
  private readonly askedChildren = new Set<string>();

  constructor(element: XmlElement, program: Program, report: Report) {
    this.element = element;
    this.program = program;
    this.report = report;
  }

  /** Reports an error at an attribute's value, or else at the element. */
  fail(attribute: string | undefined, message: string, fix?: string): undefined {
    this.report(this.element.attributes.get(attribute ?? '')?.value ?? this.element.span, message, fix);
  }

  /** Whether all these attributes are there. */
  needs(...names: string[]): boolean {
    const missing = names.filter((name) => !this.text(name));
    for (const name of missing) this.fail(undefined, `<${this.element.name}> needs the attribute \`${name}\`.`);
    return missing.length === 0;
  }

  text(name: string): string | undefined {
    this.askedAttributes.add(name);
    return this.element.attributes.get(name)?.text || undefined;
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const chosen = choices.find((choice) => choice === text.toLowerCase());
    return chosen ?? this.fail(name, `\`${text}\` is no choice for \`${name}\`.`, suggestion(text, choices));
  }

  whole(name: string, min: number, max: number): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^[+-]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    return this.fail(name, `Expected a whole number from ${min} to ${max}, but got \`${text}\`.`);
  }

  color(name: string): string | undefined {
    const text = this.text(name)?.toLowerCase();
    if (text === undefined || /^#[\da-f]{6}$/.test(text)) return text;
    if (/^#[\da-f]{3}$/.test(text)) return text.replace(/\w/g, '$&$&');
    return this.fail(name, `Expected a colour such as #3b82f6, but got \`${text}\`.`);
  }

  /** One of the program's declarations, by the name in an attribute. */
  named<Item extends { name: string }>(name: string, what: string, items: readonly Item[], text = this.text(name)) {
    if (text === undefined) return undefined;
    const names = items.map((item) => item.name);
    return items[names.indexOf(text)] ?? this.fail(name, `There is no ${what} \`${text}\`.`, suggestion(text, names));
  }

  field(name: string, holder: Holder, need: Need, text = this.text(name)): Parameter | undefined {
    if (text === undefined) return undefined;
    const field = holder.fields.find((each) => each.name === text);
    if (field && need.fits(field.type)) return field;
    if (field)
      return this.fail(
        name,
        `Expected ${need.words}, but ${holder.name}.${text} has the type ${typeName(field.type)}.`,
      );
    const fitting = holder.fields.filter(({ type }) => need.fits(type)).map((each) => each.name);
    return this.fail(name, `${holder.name} has no \`${text}\`.`, suggestion(text, fitting));
  }

  /** Names with commas or spaces between them. */
  names(name: string): string[] {
    return this.text(name)?.match(/[^\s,]+/g) ?? [];
  }

  point(name: string, holder: Holder): Point | undefined {
    const names = this.names(name);
    if (names.length > 2) return this.fail(name, 'Expected a vector field, or two number fields for x and y.');
    const fields = names.map((each) => this.field(name, holder, names.length === 1 ? VECTOR : NUMBER, each));
    return fields.length > 0 && !fields.includes(undefined) ? (names as unknown as Point) : undefined;
  }

  quantity(name: string, holder: Holder): Quantity | undefined {
    const text = this.text(name);
    if (text === undefined || !/^[\d.+-]/.test(text)) return this.field(name, holder, NUMBER)?.name;
    const value = parseValue({ kind: 'number' }, text) as number;
    if (value > 0 && value < Infinity) return value;
    return this.fail(name, `Expected a number above 0, such as 1.5, or a field, but got \`${text}\`.`);
  }

  globalField(name: string, need: Need): (GlobalField & { type: Type }) | undefined {
    const globals = this.program.classes.filter(({ global }) => global);
    const found = this.dotted(name, 'global', globals, need);
    return found && { global: found.table.name, field: found.field.name, type: found.field.type };
  }

  playerField(name: string, need: Need): (PlayerField & { type: Type }) | undefined {
    const found = this.dotted(name, 'class or global', this.program.classes, need);
    if (!found) return undefined;
    const { table, field } = found;
    const owner = table.global ? undefined : (this.field('owner', table, NUMBER)?.name ?? ownerOf(table));
    if (table.global || owner) return { className: table.name, field: field.name, type: field.type, owner };
    return this.fail(name, `Nothing tells whose a ${table.name} is.`, 'Name the field of its player in `owner`.');
  }

  private dotted(name: string, what: string, tables: readonly ClassDefinition[], need: Need) {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const parts = text.split('.').map((part) => part.trim());
    if (parts.length !== 2)
      return this.fail(name, `Expected a ${what} and its field, such as \`Battle.winner\`, but got \`${text}\`.`);
    const table = this.named(name, what, tables, parts[0]);
    const field = table && this.field(name, table, need, parts[1]);
    return field && { table, field };
  }

  /** A constant of a type, spelled as in a start file. */
  value(name: string, type: Type): DataValue | undefined {
    const text = this.text(name) ?? '';
    const value = parseValue(type, text);
    if (this.holds(type, value)) return value as DataValue;
    if (type.kind === 'enum')
      return this.fail(name, `${type.name} has no member \`${text}\`.`, suggestion(text, this.membersOf(type.name)));
    return this.fail(name, `Expected a value of the type ${typeName(type)}, but got \`${text}\`.`);
  }

  private membersOf(enumName: string): readonly string[] {
    return this.program.enums.find(({ name }) => name === enumName)!.members;
  }

  /** `parseValue` leaves what does not fit as text. */
  private holds(type: Type, value: unknown): boolean {
    switch (type.kind) {
      case 'string':
        return true;
      case 'ref':
        return value === null || Number.isSafeInteger(value);
      case 'bool':
        return typeof value === 'boolean';
      case 'int':
        return typeof value === 'number' && (value | 0) === value;
      case 'number':
        return Number.isFinite(value);
      case 'enum':
        return this.membersOf(type.name).includes(value as string);
      case 'vec2':
      case 'vec3':
        return (value as unknown[]).length === laneCount(type) && (value as unknown[]).every(Number.isFinite);
      default:
        return (value as unknown[]).every((item) => this.holds(type.element, item));
    }
  }

  /** Reads each child of this name, and keeps those for which `read` gives something. */
  each<Item>(name: string, limit: number, read: (child: Reader) => Item | undefined): Item[] {
    this.askedChildren.add(name);
    const children = this.element.children.filter((child) => child.name === name);
    if (children.length > limit)
      this.report(children[limit]!.span, `<${this.element.name}> takes at most ${limit} <${name}>.`);
    return children.slice(0, limit).flatMap((child) => {
      const reader = new Reader(child, this.program, this.report);
      const item = read(reader);
      // A reading that gave up has not asked for everything that it knows.
      if (item !== undefined) reader.finish();
      return item === undefined ? [] : [item];
    });
  }

  finish(): void {
    const { name: tag, attributes, children } = this.element;
    for (const [name, attribute] of attributes) {
      if (this.askedAttributes.has(name)) continue;
      this.report(
        attribute.name,
        `<${tag}> has no attribute \`${name}\`.`,
        suggestion(name, [...this.askedAttributes]),
      );
    }
    for (const { name, span } of children) {
      if (!this.askedChildren.has(name))
        this.report(span, `<${tag}> cannot hold <${name}>.`, suggestion(name, [...this.askedChildren]));
    }
  }
}
