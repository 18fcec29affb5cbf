import { typeName, type Expression } from '@tercio/core';
import type { Query } from '@tercio/core/debug';
import { translate, type CompileOptions } from './compile.js';
import type { Diagnostic } from './diagnostics/diagnostic.js';
import { settle } from './lower/convert.js';
import { lowerExpression } from './lower/expression.js';
import type { Schema } from './lower/schema.js';
import { Scope } from './lower/scope.js';
import { enter } from './lower/select.js';
import {
  apply,
  describe,
  follow,
  INT,
  isTyped,
  literal,
  memberType,
  variable,
  withLets,
  type Term,
} from './lower/term.js';
import type * as Ast from './syntax/ast.js';
import { checkLength } from './syntax/load.js';
import { hasAggregates } from './syntax/queries.js';
import { readDeclarations } from './syntax/read-declarations.js';
import { parseWithRepairs } from './syntax/repair.js';
import { tokensFrom } from './syntax/slip.js';
import { SourceFile, textOf } from './syntax/source-file.js';

export interface QueryOptions extends CompileOptions {
  /** The class of `me`. Without it the expression may not use `me`. */
  readonly me?: string;
}

export interface QueryCompilation {
  /** Present unless there is an error. Its columns are `value`; `key` or a list's `index`, and `value`, for `S.field`; or a SELECT's or a global's own. */
  readonly query?: Query;
  readonly diagnostics: readonly Diagnostic[];
}

type Translation = ReturnType<typeof translate>;

const FILE = '<expression>';

/** The grammar has no start for a lone expression, so it is read as the body of a function, on lines of its own. */
const wrap = (text: string, isSelect: boolean): string => `function f() ${isSelect ? 'returns' : '='}\n${text}\n;`;

function queryOf(term: Term, scope: Scope): Query {
  const plain = (value: Expression): Query => ({ columns: [{ name: 'value', value }] });
  switch (term.op) {
    case 'null':
    case 'unknown':
      return plain(literal(0, INT));
    case 'empty':
      return plain(apply('set', { kind: 'set', element: INT }));
    case 'record':
      return { columns: [...term.columns].map(([name, value]) => ({ name, value })) };
    case 'bag': {
      const { lets = [], from, steps } = term;
      const name = scope.fresh('row');
      const member = variable(name, memberType(from));
      // The members of a list's values are its places, from 1.
      const first = follow(member, steps.slice(0, 1));
      const isListed = first.op === 'apply' && first.operator === 'item';
      const columns = [
        isListed
          ? { name: 'index', value: apply('sub', INT, member, literal(1, INT)) }
          : { name: 'key', value: member },
        { name: 'value', value: withLets(lets, follow(member, steps)) },
      ];
      return { columns, each: { variable: name, from: withLets(lets, from) } };
    }
    default: {
      if (!scope.schema.isGlobal(term.type)) return plain(term);
      // No value can hold a global, so it stands for its fields.
      const { members } = scope.schema.classes.get(typeName(term.type))!;
      const fields = [...members].filter(([, { isEffect }]) => !isEffect);
      return {
        columns: fields.map(([name, { type }]) => ({ name, value: { op: 'field', row: term, name, type: type! } })),
      };
    }
  }
}

/** A SELECT with no aggregate lists rows, as in SQL. A column without `AS` is named for its text. */
function rowsOf({ query, span }: Ast.ExpressionOf<'select'>, outer: Scope): Query | undefined {
  const [scope, binder] = enter(query, 'aggregates', outer) ?? [];
  const from = scope && binder && lowerExpression({ kind: 'all', binder, span }, scope);
  if (!scope || !binder || !from || !isTyped(from)) return undefined;
  const row = scope.fresh('row');
  scope.declare(binder.name, variable(row, memberType(from)));
  const items = query.items.map(({ name, value }) => ({
    name: name ?? { text: textOf(value.span), span: value.span },
    value,
  }));
  const columns = [...scope.schema.index(items, 'a column')].flatMap(([name, item]) => {
    const term = lowerExpression(item.value, scope);
    const value = settle(term, undefined, item.value.span, scope);
    if (value && !scope.schema.isGlobal(value.type)) return [{ name, value }];
    if (term.op !== 'unknown')
      scope.error(item.value.span, `A column cannot be ${describe(term)}.`, 'Give it a plain value.');
    return [];
  });
  return { columns, each: { variable: row, from } };
}

function lower(file: SourceFile, schema: Schema, me: string | undefined): Query | undefined {
  const { game, reporter } = schema;
  checkLength(file.text.length, file, reporter);
  const end = [...tokensFrom(file.text, 0)].find(({ text, to }) => text === ';' && to < file.text.length);
  if (end) return void reporter.error(file.span(end), 'A query is one expression.', 'Remove the `;` and all after it.');
  const parsed = parseWithRepairs(file, game, reporter);
  const [declaration] = readDeclarations(parsed, game, reporter);
  if (reporter.failed || declaration?.kind !== 'function') return undefined;
  const { value } = declaration;
  const info = me === undefined ? undefined : schema.class({ text: me, span: value.span });
  const scope = Scope.root(schema, 'query', 'query', info);
  const isOwn = (name: string): boolean => schema.callables.get(name)?.syntax.kind === 'aggregate';
  if (value.kind === 'select' && !hasAggregates(value.query, isOwn)) {
    const rows = rowsOf(value, scope);
    return rows && { ...rows, me: info?.name };
  }
  const term = lowerExpression(value, scope);
  if (term.op === 'null') reporter.error(value.span, 'This is `null` in every world.', 'Compare it with a field.');
  return { ...queryOf(term, scope), me: info?.name };
}

/** Moves a diagnostic from the wrapped text to the expression's own, in which the wrapper's `;` is the end. */
function unwrap(diagnostic: Diagnostic, own: SourceFile, wrapped: SourceFile): Diagnostic {
  if (diagnostic.at.file !== FILE) return diagnostic;
  const offset = wrapped.spanAt(diagnostic.at).from - wrapped.text.indexOf('\n') - 1;
  const from = Math.min(Math.max(offset, 0), own.text.length);
  const length = Math.min(diagnostic.length, own.text.length - from);
  const place = { at: own.position(from), length, excerpt: own.excerpt(from, from + length) };
  const { fix, message } = diagnostic;
  const reworded = message
    .replace('found `;`', 'found the end')
    .replace(/Expected `;`/, 'Expected an operator or the end');
  return {
    severity: diagnostic.severity,
    message: reworded,
    ...place,
    ...(fix && !/^(Add `;`|The form is `function)/.test(fix) && { fix }),
  };
}

function compileIn({ compilation, schema, files }: Translation, expression: string, me?: string): QueryCompilation {
  if (!compilation.program || !schema) return { diagnostics: compilation.diagnostics };
  const own = new SourceFile(FILE, expression.trimEnd().replace(/;$/, ''));
  const wrapped = new SourceFile(FILE, wrap(own.text, /^\s*select\s/i.test(own.text)));
  const query = schema.reporter.attempt(() => lower(wrapped, schema, me));
  const diagnostics = schema.reporter
    .diagnostics([wrapped, ...files.values()])
    .map((each) => unwrap(each, own, wrapped));
  return { ...(query && { query }), diagnostics };
}

/** Compiles an expression that may use all that a game declares, for `query` of `@tercio/core/debug`. */
export function compileQuery(expression: string, source: string, options: QueryOptions = {}): QueryCompilation {
  return compileIn(translate(source, options), expression, options.me);
}

/** `compileQuery` for many expressions of one game, which is compiled once. */
export function queryCompiler(source: string, options: QueryOptions = {}): (expression: string) => QueryCompilation {
  let game: Translation | undefined;
  return (expression) => {
    const result = compileIn((game ??= translate(source, options)), expression, options.me);
    // A reporter forgets nothing, so the next expression would be blamed for this one.
    if (result.diagnostics.length > game.compilation.diagnostics.length) game = undefined;
    return result;
  };
}
