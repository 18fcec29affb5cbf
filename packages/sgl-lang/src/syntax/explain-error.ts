import { closest } from '../diagnostics/suggest.js';
import { DECLARATION_WORDS, SECTION_WORDS, type Slip } from './slip.js';

const RESERVED = /^(me|true|false|null|tick|dt|sender|in|mod|all|let|if|else)$/;
// prettier-ignore
const STATEMENT_WORDS = [
  'let', 'if', 'else', 'over', 'spawn', 'emit', 'perform', 'set', 'require', 'match', 'when', 'yield', 'wait', 'loop',
  'while', 'for', 'do',
];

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
  BehaviorDeclaration: 'behavior Class name { … }',
  AggregateDeclaration: 'aggregate name(values) = value;',
  MainDeclaration: 'main(u) { … }',
  Query: 'SELECT value AS name, … FROM E e WHERE condition;',
  Type: 'Set<type>` or `List<type, 8>',
  FunctionDeclaration: 'function name(a, b) = value;',
  ActionDeclaration: 'action name(a, b) { … }',
  CommandDeclaration: 'command Name(type a, type b) { … }',
  EventDeclaration: 'event Name(type a, type b);',
  RenameDeclaration: 'rename Class.old to new;',
  RemoveDeclaration: 'remove Class.field;',
  ViewDeclaration: 'view Class (field, …) where condition;',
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
  ScopeStatement: '(let name = value) { … }',
  MatchStatement: 'match (value) { A, B => { … } else => { … } }',
  MatchExpression: 'match (value) { A, B => x, else => y }',
  WhenStatement: 'when (condition) { … }',
  WaitStatement: 'wait ticks;',
  WaitUntilStatement: 'wait until condition;',
  LoopStatement: 'loop { … }',
  WhileStatement: 'while (condition) { … }',
  ForStatement: 'for i in range(n) { … }',
  AbortStatement: 'do { … } abort when condition;',
  AllExpression: 'all (u in set where condition)',
  WithinExpression: 'SUM(…) within 1%',
  ChooseExpression: 'condition ? a : b',
};

const PARTS: Readonly<Record<string, string>> = {
  Block: 'a statement',
  ClassBody: '`State:`, `Effects:` or `Update:`',
  StateSection: 'a field',
  EffectsSection: 'an effect',
  UpdateSection: 'a rule',
};

/** Habits from other languages. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^&$/, 'Write `&&`.'],
  [/^\|$/, 'Write `||`.'],
  [/^!==$/, 'Write `!=`.'],
  [/^===$/, 'Write `==`.'],
  [/^([+\-*/]=|\+\+|--)$/, 'Use a plain `=`: a rule gives the whole new value, and a combiner adds up effects.'],
  [/^(\^|\*\*)$/, 'Write `pow(a, b)`.'],
  [/^['`‘’“”]$/, 'Put a string in straight double quotes.'],
  [/^"(?:[^"\\]|\\.)*\\?$/, 'Close the string with `"` before the end of the line.'],
  [/^#$/, 'Start a comment with `//`.'],
];

export function describeToken(text: string): string {
  if (text === '') return 'the end of the file';
  if (text.startsWith('"')) return /^"(?:[^"\\]|\\.)*"$/.test(text) ? 'a string' : 'a string that is never closed';
  if (/^[\p{L}\p{N}\p{P}\p{S}]/u.test(text)) return `\`${text.slice(0, 40)}\``;
  return `the character U+${text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}

function describeExpected({ container, unit, accepted, open }: Slip): string {
  if (!unit) return PARTS[container] ?? 'a declaration';
  if (open[0] === 'WithinExpression') return accepted.has('0') ? 'a percentage in digits' : '`%`';
  if (accepted.has('0')) return 'a value';
  if (open[0] === 'AbortStatement' && accepted.size === 0) return '`abort when`';
  // After a value any operator may follow, and after a name a call or a dot. Those are seldom what was meant.
  const noise = accepted.has('+')
    ? ['(', '>', 'in', '+', '=']
    : accepted.has('.')
      ? ['(', 'x', ...(accepted.has('x') ? ['to'] : [])]
      : accepted.has('x')
        ? ['(', 'when', 'to']
        : [];
  const words = [...accepted]
    .filter((token) => token !== '.' && !noise.includes(token))
    .map((token) => (token === 'x' ? 'a name' : token === '""' ? 'a string' : `\`${token}\``));
  return [words.slice(0, -1).join(', '), words.at(-1) ?? 'something else'].filter(Boolean).join(' or ');
}

/** A slip in a statement's first word makes the parser read the statement as another kind. */
function firstWordFix({ container, first, second, found }: Slip): string | undefined {
  const word = first.text;
  if (found.from > second.from && second.text !== '(') return undefined;
  if (container === 'Program') {
    if (DECLARATION_WORDS.includes(word)) return undefined;
    if (!/^\p{L}/u.test(word)) return `Remove ${describeToken(word)}.`;
    if (word === 'let' && second.text !== 'me') return 'Write `const NAME = value;`, or look for a `}` too many above.';
    if (word === 'me' || STATEMENT_WORDS.includes(word))
      return 'Put statements in a `script`, or look for a `}` too many above.';
  }
  if (container === 'Block') {
    if (word === 'switch') return `Write \`${FORMS.MatchStatement}\`.`;
    if (word === 'break') return `Leave early with \`${FORMS.AbortStatement}\`, or use \`while\`.`;
    if (word === 'return' || word === 'continue') return `There is no \`${word}\`. Put what follows in an \`if\`.`;
    if (word === 'else') return 'Put `else` straight after the `}` of an `if`.';
    if (word === 'foreach' || (word === 'for' && second.text === '('))
      return `Write \`${FORMS.OverStatement}\`, or in a behavior \`${FORMS.ForStatement}\`.`;
    if (/^(var|const|int|number|bool|string|vec[23])$/.test(word)) return `Write \`${FORMS.LetStatement}\`.`;
  }
  if (container === 'UpdateSection' && word === 'if') return 'A rule chooses with `condition ? a : b`.';
  if (container === 'UpdateSection' && word === 'me') return 'Leave out `me.` before the field that a rule writes.';
  if (container === 'UpdateSection' && word === 'remove') return `The form is \`${FORMS.RemoveRule}\`.`;
  if (SECTION_WORDS.includes(word) && container !== 'Block') return `Write \`${word}:\`.`;
  const words =
    container === 'Program'
      ? DECLARATION_WORDS
      : container === 'Block'
        ? STATEMENT_WORDS
        : container === 'UpdateSection'
          ? [...SECTION_WORDS, 'remove', 'let']
          : SECTION_WORDS;
  if (words.includes(word) || second.text === '.' || second.text === '=') return undefined;
  if (container === 'Block' && second.text === '(' && found.text === ';')
    return `Call an action with \`perform ${word}(…);\`.`;
  const guess = closest(word, words);
  if (guess) return `Did you mean \`${guess}\`?`;
  return container === 'Program' ? `Start it with one of: ${DECLARATION_WORDS.join(', ')}.` : undefined;
}

function likelyFix(slip: Slip): string {
  const { found, previous, accepted, open, unit, container } = slip;
  const { text } = found;
  const habit = HABITS.find(([pattern]) => pattern.test(text))?.[1] ?? firstWordFix(slip);
  if (habit) return habit;
  const followsValue = accepted.has('+');
  if (unit && RESERVED.test(text) && accepted.has('x') && !accepted.has('0'))
    return `\`${text}\` is reserved. Choose another name.`;
  if (open.includes('Query') && text === '*' && accepted.has('0'))
    return `Name each column. For whole rows, write \`${FORMS.AllExpression}\`.`;
  if (open.includes('Query') && /^(where|;)$/i.test(text) && !accepted.has(';'))
    return `The form is \`${FORMS.Query}\`.`;
  if (followsValue && closest(text, ['where'])) return 'Did you mean `where`?';
  if (followsValue && accepted.has(')') && /^[;{]?$/.test(text))
    return `Add \`)\` after ${describeToken(previous.text)}.`;
  if ((!unit && text === ';') || (text === ')' && accepted.has(';'))) return `Remove \`${text}\`.`;
  if (followsValue && /^[\p{L}\d"]/u.test(text) && (accepted.has(';') || accepted.has(',')))
    return `Add ${accepted.has(';') ? '`;`' : '`,`'} or an operator after ${describeToken(previous.text)}.`;
  const form = [...open, container].map((type) => FORMS[type]).find(Boolean);
  return form ? `The form is \`${form}\`.` : `Remove ${describeToken(text)}, or finish the statement.`;
}

export function explain(slip: Slip): { message: string; fix: string } {
  return {
    message: `Expected ${describeExpected(slip)}, but found ${describeToken(slip.found.text)}.`,
    fix: likelyFix(slip),
  };
}
