import type { DataPath, Position } from '@tercio/core';
import { printParseErrorCode, visit, type JSONPath, type JSONVisitor } from 'jsonc-parser';
import { FILE_LIMITS } from '../limits.js';
import { grouped, refuse } from '../report.js';
import { positionAt, type Source } from './source.js';

const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const MAX_SHOWN_LENGTH = 30;

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'expected a number, true, false, null, or text in double quotes',
  PropertyNameExpected: 'expected a name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected }',
  CloseBracketExpected: 'expected ]',
  EndOfFileExpected: 'expected nothing more after the first value',
  InvalidCommentToken: 'expected data, as JSON has no comments',
  UnexpectedEndOfString: 'expected a closing quote',
  UnexpectedEndOfNumber: 'expected more digits',
  InvalidUnicode: 'expected four hexadecimal digits after \\u',
  InvalidEscapeCharacter: 'expected an escape such as \\n or \\\\ after the backslash',
  InvalidCharacter: 'expected control characters to be escaped, as in \\t',
};

export const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Enforces the limits before the parser allocates anything. Returns how many properties the text writes. */
function survey(source: Source): number {
  const { text } = source;
  let depth = 0;
  let containers = 0;
  let properties = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) {
      while (++i < text.length && text.charCodeAt(i) !== QUOTE) if (text.charCodeAt(i) === BACKSLASH) i++;
    } else if (code === COLON) {
      properties++;
    } else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      depth--;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      // A missing bracket also looks like deep nesting, and diagnose tells the two apart.
      if (++depth > FILE_LIMITS.nesting) diagnose(source);
      if (++containers > FILE_LIMITS.containers) {
        refuse(positionAt(source, i), `A file may hold at most ${grouped(FILE_LIMITS.containers)} lists and objects.`);
      }
    }
  }
  return properties;
}

function countProperties(data: unknown): number {
  if (typeof data !== 'object' || data === null) return 0;
  const values: unknown[] = Array.isArray(data) ? data : Object.values(data);
  let count = values === data ? 0 : values.length;
  for (const value of values) count += countProperties(value);
  return count;
}

/** Reads a text that is known to be bad with a slower parser, which can say where and why. */
function diagnose(source: Source): never {
  const open: (Set<string> | undefined)[] = [];
  let commaOffset: number | undefined;
  function enter(offset: number, names?: Set<string>): void {
    if (open.push(names) <= FILE_LIMITS.nesting) return;
    refuse(positionAt(source, offset), `Lists and objects may nest at most ${FILE_LIMITS.nesting} deep.`);
  }
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => enter(offset, new Set()),
    onArrayBegin: (offset) => enter(offset),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onSeparator: (character, offset) => (commaOffset = character === ',' ? offset : undefined),
    onObjectProperty(name, offset) {
      const names = open.at(-1)!;
      if (names.has(name)) refuse(positionAt(source, offset), `${JSON.stringify(name)} is given twice in this object.`);
      names.add(name);
    },
    onError(code, offset, length) {
      if (commaOffset !== undefined && /^,\s*[\]}]$/.test(source.text.slice(commaOffset, offset + 1))) {
        refuse(positionAt(source, commaOffset), 'Bad JSON: remove this comma, as no item follows it.');
      }
      const token = source.text.slice(offset, offset + Math.min(length, MAX_SHOWN_LENGTH));
      // Spaces such as U+00A0 and control characters would otherwise be invisible in the message.
      const visible = token.replace(/(?! )[\p{C}\p{Z}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`);
      const expected = SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'expected a value';
      refuse(positionAt(source, offset), `Bad JSON: ${expected}, but got ${visible || 'no more text'}`);
    },
  };
  visit(source.text, visitor, { disallowComments: true });
  return refuse(positionAt(source, 0), 'Bad JSON.');
}

/** Strict JSON with no property given twice. Good text meets only the native parser, which keeps no positions. */
export function parseJson(source: Source): unknown {
  const written = survey(source);
  let data: unknown;
  try {
    data = JSON.parse(source.text);
  } catch {
    diagnose(source);
  }
  // JSON.parse keeps the last of two properties of one name, so a repeat leaves fewer than were written.
  if (countProperties(data) !== written) diagnose(source);
  return data;
}

/** Where a path leads in good JSON: to a property's name or a list's item, or else as near as it gets. */
export function locateInJson(source: Source, path: DataPath): Position {
  let found = 0;
  // A visitor may return false to skip a value, but jsonc-parser 3.3 then reports wrong paths for what follows it.
  function reach(place: JSONPath, offset: number, isName: boolean): void {
    if (place.every((step, i) => step === path[i]) && (isName || typeof place.at(-1) !== 'string')) found = offset;
  }
  const value: JSONVisitor['onObjectBegin'] = (offset, _length, _line, _column, place) => reach(place(), offset, false);
  visit(source.text, {
    onObjectBegin: value,
    onArrayBegin: value,
    onLiteralValue: (_literal, ...rest) => value(...rest),
    onObjectProperty: (name, offset, _length, _line, _column, place) => reach([...place(), name], offset, true),
  });
  return positionAt(source, found);
}
