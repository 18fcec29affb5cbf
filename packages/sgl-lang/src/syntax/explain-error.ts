// The parser marks where it skipped or made up tokens, but not why. This guesses why from the text around the mark.
import { closest } from '../diagnostics/suggest.js';
import { ERROR, isContainer, isExpression, type Node } from './parse.js';
import { textOf, type Span } from './source-file.js';

export interface Explanation {
  readonly span: Span;
  readonly message: string;
  readonly fix: string;
  /** Only a closing token is missing, so the tree is as the author meant it. */
  readonly harmless?: boolean;
  /** The rest of the file would give only noise. */
  readonly fatal?: boolean;
}

const MAX_CONTEXT_LENGTH = 200;
const TOKEN = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*([\p{L}\p{M}\d_]{1,40}|[=!]==?|[<>+\-*/]=|<>|&&|\|\||\+\+|--|\*\*|[^]|$)/uy;
const RESERVED = /^(me|true|false|null|tick|dt|sender|in|mod|all|let|if|else)$/;
const FORMS_OF_2007 = /^\s*(main\s*\(|select\b|\(\s*let\b)|\)\s*(returns|then)\b/i;

const DECLARATIONS = 'import const tickrate enum class global script function action command event start on'.split(' ');
const STATEMENTS = 'let if else over spawn emit perform set require'.split(' ');

const FORMS: Readonly<Record<string, string>> = {
  ImportDeclaration: 'import "other.sgl";',
  ConstDeclaration: 'const NAME = value;',
  TickrateDeclaration: 'tickrate 60;',
  EnumDeclaration: 'enum Kind { A, B }',
  ClassDeclaration: 'class Name { State: … Effects: … Update: … }',
  ClassBody: 'class Name { State: … Effects: … Update: … }',
  StateSection: 'State: type name = default;',
  EffectsSection: 'Effects: type name : COMBINER;',
  UpdateSection: 'Update: field = value;',
  FieldDeclaration: 'type name = default : COMBINER;',
  Rule: 'field = value;',
  RemoveRule: 'remove when condition;',
  ScriptDeclaration: 'script Class name { … }',
  FunctionDeclaration: 'function name(a, b) = value;',
  ActionDeclaration: 'action name(a, b) { … }',
  CommandDeclaration: 'command Name(type a, type b) { … }',
  EventDeclaration: 'event Name(type a, type b);',
  StartDeclaration: 'start { … }',
  OnRemoveDeclaration: 'on remove Class { … }',
  LetStatement: 'let name = value;',
  IfStatement: 'if (condition) { … } else { … }',
  GiveStatement: 'row.effect = value;',
  OverStatement: 'over u in set where condition { … }',
  SpawnStatement: 'spawn Class { field = value, … };',
  EmitStatement: 'emit Name(a, b);',
  PerformStatement: 'perform name(a, b);',
  SetStatement: 'set row.field = value;',
  RequireStatement: 'require condition else "why";',
  AllExpression: 'all (u in set where condition)',
  ChooseExpression: 'condition ? a : b',
};

/** Habits from other languages. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^(&|and)$/i, 'Write `&&`.'],
  [/^(\||or)$/i, 'Write `||`.'],
  [/^(<>|!==)$/, 'Write `!=`.'],
  [/^===$/, 'Write `==`.'],
  [/^([+\-*/]=|\+\+|--)$/, 'Use a plain `=`: a rule gives the whole new value, and a combiner adds up effects.'],
  [/^(\^|\*\*)$/, 'Write `pow(a, b)`.'],
  [/^['`‘’“”]$/, 'Put a string in straight double quotes.'],
  [/^#$/, 'Start a comment with `//`.'],
  [/^\[$/, 'Write a set as `{a, b}` and a vector as `(x, y)`.'],
];

/** The first token at or after `from`. Its text is empty at the end of the file. */
function tokenAt({ file }: Node, from: number): Span {
  const pattern = new RegExp(TOKEN);
  pattern.lastIndex = from;
  const text = pattern.exec(file.text)![1]!;
  return file.span({ from: pattern.lastIndex - text.length, to: pattern.lastIndex });
}

/** The last token that the parser took before this node. */
function tokenBefore(node: Node): Node | undefined {
  const lastToken = (nodes: readonly Node[]): Node | undefined => {
    const last = nodes.findLast((each) => each !== node && each.from < node.from && each.to > each.from);
    return last && (lastToken(last.children) ?? last);
  };
  return lastToken(node.parent!.children) ?? (node.parent!.parent && tokenBefore(node.parent!));
}

function describe(token: string): string {
  if (token === '') return 'the end of the file';
  const isVisible = /^[\p{L}\p{N}\p{P}\p{S}]/u.test(token);
  return isVisible
    ? `\`${token}\``
    : `the character U+${token.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

function expectation(error: Node, before: string): string {
  const parent = error.parent!;
  if (parent.type === 'Program') return 'a declaration';
  if (isContainer(parent) && parent.type !== 'Block') return 'a section, a field or a rule';
  if (/^(Definition|TypeName|Type|FieldName|Callee|Combiner|Declarator)$/.test(parent.type) || before === '.')
    return 'a name';
  if (parent.type === 'Block' && parent.children[0] !== error) return 'a statement';
  const previous = parent.children[parent.children.indexOf(error) - 1];
  if (!previous)
    return parent.type === 'VariableName'
      ? 'a value'
      : /^(Block|.*Body|SpawnFields)$/.test(parent.type)
        ? '`{`'
        : /^(Condition|Parameters|Arguments)$/.test(parent.type)
          ? '`(`'
          : 'a name';
  if (
    /^(let|over|const|enum|class|global|script|function|action|command|event|spawn|emit|perform)$/.test(previous.type)
  )
    return 'a name';
  if (/^(Parameters|EnumBody|SpawnFields|FieldDeclaration)$/.test(parent.type) && /^[,({:]$/.test(before))
    return 'a name';
  if (/^([-+*/%<>=!?:,(]|[=!<>]=|&&|\|\||mod|in|where|by|when|require|SetOperator|Not)$/.test(previous.type))
    return 'a value';
  if (/^(Arguments|Parameters|VectorExpression)$/.test(parent.type)) return '`,` or `)`';
  if (/^(SetExpression|EnumBody|SpawnFields)$/.test(parent.type)) return '`,` or `}`';
  if (/^(Condition|ParenthesizedExpression|AllExpression)$/.test(parent.type))
    return previous.type === 'all' ? '`(`' : '`)`';
  if (parent.type === 'ChooseExpression') return '`:`';
  if (parent.type === 'Binder') return previous.type === 'Definition' ? '`in`' : '`where`';
  if (parent.type === 'IfStatement' && previous.type === 'if') return '`(`';
  if (/^(If|Over|Script|Action|Command|Start|Class|Enum|OnRemove)/.test(parent.type) || previous.type === 'TypeName')
    return '`{`';
  const hasEquals = parent.children.some(({ type, from }) => type === '=' && from < error.from);
  if (/^(Let|Give|SetStatement|Const|Function|Rule|SpawnField)/.test(parent.type) && !hasEquals) return '`=`';
  return isExpression(parent) || parent.type === 'Argument' ? 'an operator' : '`;`';
}

/** A slip in a statement's first word makes the parser read the statement as another kind. */
function leadingWordFix(owner: Node, found: Span): string | undefined {
  const start = isContainer(owner) ? found : tokenAt(owner, owner.from);
  const word = textOf(start);
  const next = textOf(tokenAt(owner, start.to));
  const place = isContainer(owner) ? owner.type : owner.parent!.type;
  if (word === 'else' && place === 'Block') return 'Put `else` straight after the `}` of an `if`.';
  const words =
    place === 'Program'
      ? DECLARATIONS
      : place === 'Block'
        ? STATEMENTS
        : ['State', 'Effects', 'Update', 'remove', 'let'];
  if (words.includes(word) || next === '.' || next === '=') return undefined;
  const guess = closest(word, words);
  if (guess) return `Did you mean \`${guess}\`?`;
  if (place === 'Program') return `A declaration starts with one of: ${DECLARATIONS.join(', ')}.`;
  if (place !== 'Block')
    return place === 'UpdateSection' && word === 'if' ? 'A rule chooses with `condition ? a : b`.' : undefined;
  if (/^(for|foreach)$/.test(word)) return `Write \`${FORMS.OverStatement}\`.`;
  if (/^(var|const|int|number|bool|string|vec[23])$/.test(word)) return `Write \`${FORMS.LetStatement}\`.`;
  return next === '(' && /^\p{L}/u.test(word) ? `Call an action with \`perform ${word}(…);\`.` : undefined;
}

export function explain(error: Node, owner: Node): Explanation {
  const { file } = error;
  if (error.type !== ERROR)
    return { span: error, message: 'This string is never closed.', fix: 'Add `"` before the end of the line.' };
  const previous = tokenBefore(error);
  const before = previous ? textOf(previous) : '';
  const end = previous?.to ?? 0;
  let found = tokenAt(error, error.to > error.from ? error.from : end);
  // The parser may have taken the first half of `+=`, `**` or `===` as an operator.
  if (previous?.to === found.from && tokenAt(error, previous.from).to > found.from)
    found = tokenAt(error, previous.from);
  const token = textOf(found);

  const lineStart = found.from - file.position(found.from).column + 1;
  const line = file.text
    .slice(Math.max(lineStart, found.from - MAX_CONTEXT_LENGTH), found.to + MAX_CONTEXT_LENGTH)
    .split(/[\r\n]/)[0]!;
  if (FORMS_OF_2007.test(line)) {
    const fix = 'Write a `script`, with `let`, `if (…) { … }` and aggregates such as `COUNT(u in Unit where …)`.';
    return {
      span: found,
      message: 'The 2007 forms (`main`, `SELECT`, `then`) are not supported yet.',
      fix,
      fatal: true,
    };
  }

  const parent = error.parent!;
  const isLast = error.from === error.to && parent.children.at(-1) === error;
  const gap = file.span({ from: end, to: end });
  const endsLine = token === '' || end <= lineStart;
  if (isLast && parent.children[0]!.type === '{' && isContainer(parent)) {
    const { line: opened } = file.position(parent.from);
    return {
      span: gap,
      message: `The \`{\` on line ${opened} is never closed.`,
      fix: 'Add the missing `}`.',
      harmless: true,
    };
  }
  const expected = expectation(error, before);
  const habit = HABITS.find(([pattern]) => pattern.test(token))?.[1];
  if (
    expected === '`;`' &&
    !habit &&
    error.from === error.to &&
    (endsLine || token === '}' || STATEMENTS.includes(token))
  ) {
    return {
      span: gap,
      message: `Expected \`;\`, but found ${describe(token)}.`,
      fix: `Add \`;\` after ${describe(before.slice(-40))}.`,
      harmless: isLast && parent === owner,
    };
  }

  let formed = parent;
  while (formed !== owner && !FORMS[formed.type]) formed = formed.parent!;
  const form = FORMS[formed.type];
  const fix =
    habit ??
    (expected === 'a name' && RESERVED.test(token) ? `\`${token}\` is reserved. Choose another name.` : undefined) ??
    leadingWordFix(owner, found) ??
    (token === '=' && !/name|value|statement/.test(expected) ? 'Write `==` to compare.' : undefined) ??
    (expected === '`;`' ? `Add \`;\` after ${describe(before.slice(-40))}, or an operator.` : undefined) ??
    (form ? `The form is \`${form}\`.` : `Remove ${describe(token)}.`);
  return { span: token === '' ? gap : found, message: `Expected ${expected}, but found ${describe(token)}.`, fix };
}
