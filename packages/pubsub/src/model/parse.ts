import { TercioError } from '@tercio/core';
import type { AttributeValue, Comparison, RangeOperator } from '@tercio/core/network';
import { shown } from '../errors.js';
import { PUBSUB_LIMITS } from '../limits.js';
import { isType, NAME, type Attributes } from './attributes.js';

interface Token {
  readonly text: string;
  readonly offset: number;
  readonly isName: boolean;
  readonly value: AttributeValue | undefined;
}

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/;
const STRING = /"(?:[^"\\]|\\["'\\])*"|'(?:[^'\\]|\\["'\\])*'/;
const TOKEN = new RegExp(`(${NUMBER.source})|(${STRING.source})|(${NAME.source})|&&|\\|\\||[<>=!]=|\\S`, 'gu');

const SPELLINGS = new Map<string, RangeOperator>([
  ['≤', '<='],
  ['≥', '>='],
  ['≠', '!='],
]);
/** What each operator becomes when its sides change places. */
export const MIRRORED = new Map<string, RangeOperator>([
  ['<', '>'],
  ['<=', '>='],
  ['>', '<'],
  ['>=', '<='],
  ['==', '=='],
  ['!=', '!='],
]);
const UNCLOSED = 'The string has no end, or a backslash before something other than a quote or a backslash.';
const HINTS = new Map([
  ['=', 'Write == to compare.'],
  ['||', 'For either of two conditions, subscribe twice.'],
  ['(', 'A condition takes no brackets.'],
  ['"', UNCLOSED],
  ["'", UNCLOSED],
]);

function tokenise(text: string): Token[] {
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: all, 1: number, 2: string, 3: name, index: offset }): Token => {
    const truth = name === 'true' || name === 'false' ? name === 'true' : undefined;
    const value = number ? Number(number) : string ? string.slice(1, -1).replace(/\\(.)/g, '$1') : truth;
    return { text: all, offset, value, isName: name !== undefined && truth === undefined };
  });
  return [...tokens, { text: '', offset: text.trimEnd().length, isName: false, value: undefined }];
}

/** Reads `x >= 100 && 200 > x && team == 2 && !hidden`. As in Mercury, a type may stand before a name: `int x ≤ 200`. */
export function parseCondition(text: string, attributes: Attributes): Comparison[] {
  function refuse({ offset }: Pick<Token, 'offset'>, message: string): never {
    const lines = text
      .slice(0, offset)
      .replace(/^\uFEFF/, '')
      .split(/\r\n?|\n/);
    throw new TercioError(message, {
      code: 'program',
      at: { file: 'condition', line: lines.length, column: lines.at(-1)!.length + 1 },
    });
  }

  const { textLength, comparisons: most } = PUBSUB_LIMITS;
  if (text.length > textLength) refuse({ offset: textLength }, `A condition has at most ${textLength} characters.`);
  const tokens = tokenise(text);
  let place = 0;
  const next = (): Token => tokens[place]!;

  function expected(what: string): never {
    const got = next().text ? shown(next().text) : 'the end';
    return refuse(next(), `Expected ${what}, but got ${got}. ${HINTS.get(next().text) ?? ''}`.trimEnd());
  }

  function attribute(): string {
    const type = isType(next().text) && tokens[place + 1]!.isName ? tokens[place++] : undefined;
    if (!next().isName) expected("an attribute's name");
    const name = tokens[place++]!;
    const unknown = attributes.whyUnknown(name.text);
    if (unknown) refuse(name, unknown);
    const declared = attributes.types.get(name.text);
    if (type && type.text !== declared) refuse(type, `The type of ${name.text} is ${declared}, not ${type.text}.`);
    return name.text;
  }

  function operator(): RangeOperator {
    const spelt = SPELLINGS.get(next().text) ?? next().text;
    if (!MIRRORED.has(spelt)) expected('one of < <= > >= == !=');
    place++;
    return spelt as RangeOperator;
  }

  function checked(name: string, relation: RangeOperator, token: Token): Comparison {
    const mismatch = attributes.whyIncomparable(name, relation, token.value!);
    return mismatch ? refuse(token, mismatch) : [name, relation, token.value!];
  }

  function comparison(): Comparison {
    const first = next();
    if (first.text === '!' || first.value !== undefined) place++;
    if (first.text === '!') return checked(attribute(), '==', { ...first, value: false });
    if (first.value !== undefined) {
      const relation = MIRRORED.get(operator())!;
      return checked(attribute(), relation, first);
    }
    const name = attribute();
    if (attributes.types.get(name) === 'bool' && ['&&', ''].includes(next().text)) return [name, '==', true];
    const relation = operator();
    if (next().value === undefined) expected('a number, a string in quotes, true or false');
    return checked(name, relation, tokens[place++]!);
  }

  const comparisons = next().text ? [comparison()] : [];
  while (next().text) {
    if (next().text !== '&&') expected('&& or the end');
    place++;
    if (comparisons.length === most) refuse(next(), `A condition has at most ${most} comparisons.`);
    comparisons.push(comparison());
  }
  return comparisons;
}
