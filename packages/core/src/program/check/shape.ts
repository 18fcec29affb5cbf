import { TercioError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { isRecord, show } from '../../state/codec.js';
import type { Position } from '../expression.js';
import { PROGRAM_VERSION } from '../program.js';
import { AGGREGATE_RULES, COMBINER_RULES, OPERATOR_RULES } from '../typing.js';

const isScalar = (data: unknown): boolean => data === null || ['number', 'boolean', 'string'].includes(typeof data);
const keyOf = (table: object) => (data: unknown) => typeof data === 'string' && Object.hasOwn(table, data);

const LEAVES: Readonly<Record<string, readonly [string, (data: unknown) => boolean]>> = {
  name: [
    'a name other than "" and "__proto__"',
    (data) => typeof data === 'string' && data !== '' && data !== '__proto__',
  ],
  text: ['a string', (data) => typeof data === 'string'],
  flag: ['true or false', (data) => typeof data === 'boolean'],
  whole: ['a whole number', Number.isInteger],
  capacity: [
    `a whole number from 1 to ${LIMITS.joinedCapacity}`,
    (data) => Number.isInteger(data) && (data as number) >= 1 && (data as number) <= LIMITS.joinedCapacity,
  ],
  rate: ['a number above 0', (data) => Number.isFinite(data) && (data as number) > 0],
  share: [
    `a share from ${LIMITS.leastShare} to 1`,
    (data) => typeof data === 'number' && data >= LIMITS.leastShare && data <= 1,
  ],
  version: [`version ${PROGRAM_VERSION}`, (data) => data === PROGRAM_VERSION],
  scalar: ['a number, a boolean, a string or null', isScalar],
  operator: ['an operator', keyOf(OPERATOR_RULES)],
  function: ['an aggregate function', keyOf(AGGREGATE_RULES)],
  combiner: ['a combiner', keyOf(COMBINER_RULES)],
};

const AT = 'at:position?';
const BINDING = 'variable:name from:expression where:expression?';
const FIELD = `${AT} name type default:data?`;

/** Each property is `name:shape`, or one word for both. `*` marks a list, and `?` what may be left out. */
const RECORDS: Readonly<Record<string, string>> = {
  program:
    'version tickrate:rate enums:enum* classes:class* commands:command* events:event* start:routine* map:text? changes:change*?',
  position: 'file:text line:whole column:whole',
  enum: 'name members:name*',
  class: `${AT} name global:flag fields:field* effects:effect* lets:assignment* rules:assignment* remove:expression? scripts:script* onRemove:routine* views:view*?`,
  view: `${AT} fields:name*? where:expression?`,
  field: `${FIELD} host:flag?`,
  effect: `${FIELD} combiner`,
  parameter: `${AT} name type`,
  assignment: `${AT} name value:expression`,
  routine: `${AT} body:statement*`,
  script: `${AT} name:name? body:statement*`,
  event: `${AT} name parameters:parameter*`,
  command: `${AT} name parameters:parameter* body:statement*`,
};

const ELEMENTS = { number: '', int: '', enum: 'name', ref: 'class:name' };
const ITEMS = { ...ELEMENTS, bool: '', vec2: '', vec3: '' };
const READ = 'row:expression name';

/** The property that tells the variants apart, the properties of all, and those of each. */
// prettier-ignore
const UNIONS: Readonly<Record<string, readonly [string, string, Readonly<Record<string, string>>]>> = {
  change: ['kind', `${AT} name`, { rename: 'to:name', remove: '' }],
  element: ['kind', '', ELEMENTS],
  item: ['kind', '', ITEMS],
  type: ['kind', '', { ...ITEMS, string: '', set: 'element', list: 'element:item capacity' }],
  expression: ['op', `${AT} type`, {
    literal: 'value:scalar', variable: 'name', let: 'name value:expression body:expression',
    me: '', tick: '', dt: '', sender: '', table: 'class:name', global: 'class:name', key: 'row:expression',
    field: READ, effect: READ, assigned: READ, column: READ, next: 'name', draw: 'site:text keys:expression*?',
    apply: 'operator args:expression*', call: 'name args:expression*', filter: BINDING,
    aggregate: `function ${BINDING} value:expression? limit:expression? within:share?`,
  }],
  statement: ['kind', AT, {
    let: 'name value:expression', if: 'condition:expression then:statement* else:statement*',
    over: `${BINDING} columns:parameter* body:statement*`, fill: 'name value:expression',
    give: `${READ} value:expression rank:expression?`, spawn: 'class:name fields:assignment*',
    emit: 'event:name args:expression*', set: `${READ} value:expression`, require: 'condition:expression reason:text?',
  }],
};

function parse(properties: string): Map<string, string> {
  const words = properties.split(' ').filter(Boolean);
  return new Map(words.map((word) => [word.split(':')[0]!, word.split(':').at(-1)!]));
}

/** Checks that data is a `Program` and no more, of bounded size and depth, so that it is safe to walk and to copy. */
export function checkShape(program: unknown): void {
  const parsed = new Map<string, Map<string, string>>();
  const path: (string | number)[] = [];
  let nodes = 0;
  let items = 0;

  function refuse(message: string, at: Position | undefined): never {
    throw new TercioError(message, { code: 'program', at });
  }

  function malformed(message: string, at: Position | undefined): never {
    return refuse(`The program is malformed at ${['program', ...path].slice(-12).join('.')}: ${message}.`, at);
  }

  function visitPart(step: string | number, data: unknown, shape: string, depth: number, at?: Position): void {
    path.push(step);
    visit(data, shape, depth, at);
    path.pop();
  }

  function visit(data: unknown, shape: string, depth: number, at?: Position): void {
    if (shape.endsWith('?')) return data === undefined ? undefined : visit(data, shape.slice(0, -1), depth, at);
    if (shape === 'data') shape = Array.isArray(data) ? 'part*' : 'scalar';
    if (shape === 'part') shape = Array.isArray(data) ? 'scalar*' : 'scalar';
    if (shape.endsWith('*')) {
      if (!Array.isArray(data)) malformed(`expected a list, but got ${show(data)}`, at);
      if ((items += data.length) > LIMITS.programItems)
        refuse(`The program lists more than ${LIMITS.programItems} items.`, at);
      for (let i = 0; i < data.length; i++) visitPart(i, data[i], shape.slice(0, -1), depth, at);
      return;
    }
    const leaf = LEAVES[shape];
    if (leaf) return leaf[1](data) ? undefined : malformed(`expected ${leaf[0]}, but got ${show(data)}`, at);
    if (!isRecord(data)) malformed(`expected an object, but got ${show(data)}`, at);

    let text = RECORDS[shape];
    if (text === undefined) {
      const [tag, shared, variants] = UNIONS[shape]!;
      if (!keyOf(variants)(data[tag])) {
        malformed(`expected ${tag} to be one of ${Object.keys(variants).join(', ')}, but got ${show(data[tag])}`, at);
      }
      text = `${tag}:text ${shared} ${variants[data[tag] as string]}`;
    }
    if (!parsed.has(text)) parsed.set(text, parse(text));
    const properties = parsed.get(text)!;

    if (shape === 'expression' || shape === 'statement') {
      if (++depth > LIMITS.nesting)
        refuse(`The program nests more than ${LIMITS.nesting} deep. Name some parts with let.`, at);
      if (++nodes > LIMITS.programNodes) {
        refuse(
          `The program has more than ${LIMITS.programNodes} expressions and statements. Name repeated parts with let.`,
          at,
        );
      }
    }
    for (const [name, part] of properties) {
      visitPart(name, Object.hasOwn(data, name) ? data[name] : undefined, part, depth, at);
      if (name === 'at') at = (data.at as Position | undefined) ?? at;
    }
    for (const name in data) {
      if (!properties.has(name) && data[name] !== undefined) malformed(`there is no property ${show(name)}`, at);
    }
  }

  visit(program, 'program', 0);
}
