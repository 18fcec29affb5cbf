// What a bare name, a keyword and `value.name` mean.
import { LIMITS, type Expression, type Type } from '@tercio/core';
import { zero } from '@tercio/core/expand';
import { didYouMean, suggest } from '../diagnostics/suggest.js';
import type * as Ast from '../syntax/ast.js';
import type { Span } from '../syntax/source-file.js';
import { isBuiltIn } from './built-ins.js';
import { constantNamed } from './constants.js';
import { lowerExpression } from './expression.js';
import { asValues } from './lists.js';
import type { ClassInfo } from './schema.js';
import type { Scope } from './scope.js';
import { currentRow } from './select.js';
import { BOOL, describe, follow, INT, isTyped, literal, NULL, NUMBER, UNKNOWN, type Step, type Term } from './term.js';

const KEYWORDS = ['me', 'true', 'false', 'null', 'tick', 'dt', 'sender'];

/** The term, unless it is in a constant: it depends on the running world. */
export function atRunTime(term: Term, what: string, span: Span, scope: Scope): Term {
  if (scope.routine.kind === 'combiner') {
    const fix = 'Call the aggregate in a rule, on a list that APPEND fills.';
    return scope.error(span, `A combiner can use only the values given to it, and not ${what}.`, fix);
  }
  if (scope.routine.kind !== 'constant') return term;
  return scope.error(
    span,
    `A constant or a default cannot use ${what}.`,
    'Work the value out in a function, a rule or a `start` block.',
  );
}

export function lowerKeyword({ text, span }: Ast.Name, scope: Scope): Term {
  const { kind, me } = scope.routine;
  switch (text) {
    case 'null':
      return NULL;
    case 'tick':
      return atRunTime({ op: 'tick', type: INT }, '`tick`', span, scope);
    case 'dt':
      if (scope.schema.tickrate !== undefined) return { op: 'dt', type: NUMBER };
      return scope.error(span, 'The tickrate cannot depend on `dt`.', 'Give it a number, as in `tickrate 60;`.');
    case 'sender':
      if (kind === 'command' || kind === 'uncalled') return { op: 'sender', type: INT };
      return scope.error(span, 'Only a command has a `sender`.', 'Have a command store it in a field.');
    case 'me':
      if (me) return { op: 'me', type: me.type };
      if (kind === 'query') return scope.error(span, 'This query has no `me`.', 'Say which row is to be `me`.');
      if (kind !== 'command' && kind !== 'start') return atRunTime(UNKNOWN, '`me`', span, scope);
      return scope.error(
        span,
        `There is no \`me\` in ${kind === 'start' ? '`start`' : 'a command'}.`,
        kind === 'start' ? 'Visit rows with `over`.' : 'Take the row as a parameter, or find it from `sender`.',
      );
    default:
      return literal(text === 'true', BOOL);
  }
}

export function lowerName(name: Ast.Name, scope: Scope): Term {
  const { text, span } = name;
  const { schema, frame, routine } = scope;
  const local = scope.local(text) ?? frame.update?.lets.get(text)?.(span);
  if (local) return local;
  if (scope.select && (text === 'key' || scope.select.info.members.has(text)))
    return readMember(currentRow(name, scope), name, scope);
  const declared = schema.values.get(text) ?? (text === 'E' ? schema.onlyClass?.syntax : undefined);
  const isMine = frame.update && routine.me!.members.has(text);
  if (isMine && !schema.values.has(text)) return readMine(name, scope);
  if (isMine || (frame.update && text === 'key' && !declared)) {
    if (!declared) return readMine(name, scope);
    const message = `\`${text}\` is both a field of ${routine.me!.name} and a top-level name.`;
    return scope.error(span, message, `Write \`me.${text}\` for the field, or rename one of them.`);
  }
  if (!declared) return scope.missing(name, `There is no \`${text}\` here.`, () => unknownNameFix(text, scope));
  if (declared.kind === 'const') return constantNamed(declared, span, scope);
  if (declared.kind === 'enum') {
    return scope.error(
      span,
      `The enum ${text} is not a value.`,
      `Name a member, as in \`${text}.${declared.members[0]?.callee.text ?? 'Member'}\`.`,
    );
  }
  const { type } = schema.classes.get(declared.name.text)!;
  const rows: Expression = declared.global
    ? { op: 'global', class: type.class, type }
    : { op: 'table', class: type.class, type: { kind: 'set', element: type } };
  return atRunTime(rows, `the rows of ${text}`, span, scope);
}

function unknownNameFix(text: string, scope: Scope): string {
  const { schema, frame, routine } = scope;
  if (text === 'E') return '`E` names the class of a game that has only one. Write the name of a class.';
  if (routine.me?.members.has(text) || /^(this|self)$/.test(text))
    return `Write \`${routine.me?.members.has(text) ? `me.${text}` : 'me'}\`.`;
  const owner = [...schema.enums.values()].find(({ members }) => members.includes(text));
  if (owner) return `Write \`${owner.name}.${text}\`.`;
  const holder = [...schema.classes.values()].find(({ members, syntax }) => syntax.global && members.has(text));
  if (holder) return `Write \`${holder.name}.${text}\`.`;
  const bare = frame.update ? [...frame.update.lets.keys(), ...routine.me!.members.keys()] : [];
  const guess = didYouMean(text, [...scope.localNames(), ...bare, ...schema.values.keys(), ...KEYWORDS]);
  if (guess) return guess;
  if (schema.callables.has(text) || isBuiltIn(text)) return `Call it, as in \`${text}(…)\`.`;
  return 'Declare it with `let` or `const`, or pass it as a parameter.';
}

/** A bare name or `me.name`, which in the text of `remove when` is the new value. */
function readMine(name: Ast.Name, scope: Scope): Term {
  const term = readMember({ op: 'me', type: scope.routine.me!.type }, name, scope);
  return term.op === 'field' && scope.frame.update!.readsNext ? { op: 'next', name: term.name, type: term.type } : term;
}

export function lowerMember({ owner, name }: Ast.ExpressionOf<'member'>, scope: Scope): Term {
  while (owner.kind === 'group') owner = owner.inner;
  if (owner.kind === 'keyword' && owner.text === 'me' && scope.frame.update) return readMine(name, scope);
  if (owner.kind === 'name' && owner.text === scope.select?.table && !scope.local(owner.text))
    return readMember(currentRow(name, scope), name, scope);
  const definition = owner.kind === 'name' && !scope.local(owner.text) && scope.schema.enums.get(owner.text);
  if (!definition) return readMember(lowerExpression(owner, scope), name, scope);
  if (definition.members.includes(name.text)) return literal(name.text, { kind: 'enum', name: definition.name });
  const fix = (): string => suggest(name.text, definition.members, 'Add it to the enum.');
  return scope.missing(name, `The enum ${definition.name} has no member \`${name.text}\`.`, fix, true);
}

function readMember(given: Term, name: Ast.Name, scope: Scope): Term {
  const owner = asValues(given, scope);
  if (owner.op === 'unknown') return UNKNOWN;
  if (owner.op === 'record') {
    const message = `The SELECT has no column \`${name.text}\`.`;
    return (
      owner.columns.get(name.text) ?? scope.error(name.span, message, suggest(name.text, owner.columns.keys(), ''))
    );
  }
  if (owner.op === 'null' || owner.op === 'empty') {
    const message = `Cannot read \`${name.text}\` of ${describe(owner)}, whose class is not known here.`;
    return scope.error(name.span, message, 'If it is a parameter, give the parameter a type.');
  }
  const isRows = isTyped(owner) && owner.type.kind === 'set' && /^(ref|enum)$/.test(owner.type.element.kind);
  const type =
    owner.op === 'bag'
      ? owner.steps.at(-1)!.type
      : owner.type.kind === 'set' && isRows
        ? owner.type.element
        : owner.type;
  if (owner.op === 'bag' && /^(length|size|count)$/.test(name.text) && /^(int|number|bool|string)$/.test(type.kind))
    return scope.error(name.span, `There is no \`${name.text}\` in ${describe(given)}.`, '`COUNT(…)` is its size.');
  const step = stepTo(type, name, scope);
  if (!('type' in step)) return step;
  if (owner.op !== 'bag') return isRows ? { op: 'bag', from: owner, steps: [step] } : follow(owner, [step]);
  if (owner.steps.length < LIMITS.nesting) return { ...owner, steps: [...owner.steps, step] };
  return scope.error(
    name.span,
    `This follows more than ${LIMITS.nesting} references from a set.`,
    'Keep the result in a field.',
  );
}

function stepTo(type: Type, name: Ast.Name, scope: Scope): Step | Exclude<Term, Expression> {
  const { text, span } = name;
  if (type.kind === 'vec2' || type.kind === 'vec3') {
    if (text === 'x' || text === 'y' || (text === 'z' && type.kind === 'vec3'))
      return { op: 'lane', name: text, type: NUMBER };
    const fix =
      text === 'length' ? 'Write `length(…)`.' : type.kind === 'vec2' ? 'Use `.x` or `.y`.' : 'Use `.x`, `.y` or `.z`.';
    return scope.error(span, `A ${type.kind} has no \`${text}\`.`, fix);
  }
  if (type.kind === 'enum') {
    const table = scope.schema.stats.get(type.name);
    return table?.step(name, scope) ?? scope.error(span, 'A stat cannot be used this early.', 'Write a number here.');
  }
  if (type.kind !== 'ref') {
    const fix =
      'element' in type
        ? 'Visit its members with an aggregate or `over`; `COUNT(…)` is its size.'
        : `Remove \`.${text}\`.`;
    return scope.error(span, `Only rows and vectors have fields, but this is ${describe(literal(0, type))}.`, fix);
  }
  const info = scope.schema.classes.get(type.class)!;
  const member = info.members.get(text);
  if (text === 'key') return { op: 'key', type: NUMBER };
  if (member?.isEffect && member.type && scope.select?.kind === 'action') {
    const nothing = zero(member.type, [...scope.schema.enums.values()]);
    return { op: 'value', name: text, of: () => nothing, type: member.type };
  }
  if (member?.isEffect && !['update', 'onRemove', 'uncalled'].includes(scope.routine.kind)) {
    return scope.error(
      span,
      `The effect \`${text}\` can be read only in \`Update:\` and \`on remove\`.`,
      'Have a rule copy it to a state field, and read that.',
    );
  }
  if (member)
    return member.type ? { op: member.isEffect ? 'effect' : 'field', name: text, type: member.type } : UNKNOWN;
  const column = scope.column(type, text);
  if (column) {
    column.wasRead ||= isTyped(column.sample);
    return isTyped(column.sample) ? { op: 'column', name: column.name, type: column.sample.type } : column.sample;
  }
  if (!scope.schema.game.columnNames.has(text)) return missingMember(info, name, 'field', scope);
  if (scope.routine.kind === 'uncalled' || scope.schema.lostColumns.has(text)) return UNKNOWN;
  const fix = 'A temporary column lasts from its `let` to the end of the block that holds its `over`.';
  return scope.missing(name, `${info.name} has no field \`${text}\` here.`, () => fix, true);
}

export function missingMember(
  info: ClassInfo,
  name: Ast.Name,
  what: 'field' | 'state field' | 'effect',
  scope: Scope,
): typeof UNKNOWN {
  return scope.missing(
    name,
    `${info.name} has no ${what} \`${name.text}\`.`,
    () => {
      const fitting = [...info.members.values()].filter(
        ({ isEffect }) => what === 'field' || isEffect === (what === 'effect'),
      );
      const declare = `Declare it under \`${what === 'effect' ? 'Effects' : 'State'}:\` in ${info.name}.`;
      return suggest(
        name.text,
        fitting.map((member) => member.name.text),
        declare,
      );
    },
    true,
  );
}
