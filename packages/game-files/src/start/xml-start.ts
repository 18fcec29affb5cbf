import { LIMITS, type DataPath, type Position, type Program, type Type } from '@tercio/core';
import { grouped, refuse } from '../report.js';
import { positionAt, type Source } from '../text/source.js';
import { readXmlRows } from './xml-rows.js';

type HostRow = Record<string, unknown>;

export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const BRACKETED = /^(\(.*\)|\[.*\]|\{.*\})$/s;
const BOOLS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));
const NUMBER: Type = { kind: 'number' };

function itemsOf(text: string): string[] {
  const inner = BRACKETED.test(text) ? text.slice(1, -1).trim() : text;
  // One separator to a list, so that "1,5 2,5" is refused and never read as four numbers.
  return inner === '' ? [] : inner.split(inner.includes(',') ? ',' : /\s+/);
}

/** The value as JSON would give it. Text that does not fit stays text, for the world to refuse with its reason. */
export function parseValue(type: Type | undefined, written: string): unknown {
  const text = written.trim();
  switch (type?.kind) {
    case undefined:
    case 'string':
      return written;
    case 'enum':
      return text;
    case 'bool':
      return BOOLS.get(text.toLowerCase()) ?? text;
    case 'ref':
      return text === '' || text === 'null' ? null : parseValue(NUMBER, text);
    case 'number':
    case 'int':
      return DECIMAL.test(text) ? Number(text) : text;
    case 'vec2':
    case 'vec3':
      return itemsOf(text).map((item) => parseValue(NUMBER, item));
    case 'set':
      return itemsOf(text).map((item) => parseValue(type.element, item));
    case 'list': {
      if (!type.element.kind.startsWith('vec')) return itemsOf(text).map((item) => parseValue(type.element, item));
      const vectors = text.replace(/^\[(\s*(?:[[(][^]*)?)\]$/, '$1').split(/(?<=[)\]])\s*,?\s*/);
      return vectors.filter((item) => item.trim() !== '').map((item) => parseValue(type.element, item));
    }
  }
}

/** An XML start, in the shape of a JSON one. The program's types say how to read each value, so none is guessed. */
export function parseXmlStart(source: Source, program: Program): unknown {
  const schemas = new Map(
    program.classes.map(({ name, global, fields }) => {
      const types = new Map([['key', NUMBER as Type], ...fields.map(({ name, type }) => [name, type] as const)]);
      return [name, { global, types }];
    }),
  );
  const data = new Map<string, HostRow | HostRow[]>();
  const keyless: HostRow[] = [];
  let rowCount = 0;
  let lastKey = 0;

  readXmlRows(source, ({ name, offset, fields }) => {
    const schema = schemas.get(name);
    const row: HostRow = Object.fromEntries(
      Array.from(fields.values(), (field) => [field.name, parseValue(schema?.types.get(field.name), field.text)]),
    );
    if (schema?.global) {
      if (data.has(name)) refuse(positionAt(source, offset), `${name} is a global, so it may be given only once.`);
      data.set(name, row);
      return;
    }
    if (++rowCount > LIMITS.rows)
      refuse(positionAt(source, offset), `A world holds at most ${grouped(LIMITS.rows)} rows.`);
    if (!data.has(name)) data.set(name, []);
    (data.get(name) as HostRow[]).push(row);
    if (row.key === undefined) keyless.push(row);
    else if (Number.isSafeInteger(row.key)) lastKey = Math.max(lastKey, row.key as number);
  });

  // The world numbers keyless rows class by class, which is not file order where classes are interleaved.
  for (const row of keyless) if (lastKey < LIMITS.key) row.key = ++lastKey;
  return Object.fromEntries(data);
}

/** Where a path such as `['Unit', 3, 'pos']` or `['Score', 'points']` leads, or else as near as it gets. */
export function locateInXml(source: Source, [name, ...rest]: DataPath): Position {
  let toSkip = rest.find((step) => typeof step === 'number') ?? 0;
  const field = rest.find((step) => typeof step === 'string');
  let found = 0;
  readXmlRows(source, (row) => {
    if (row.name === name && toSkip-- === 0) found = (row.fields.get(field ?? '') ?? row).offset;
  });
  return positionAt(source, found);
}
