import {
  continuedIndent,
  delimitedIndent,
  foldInside,
  foldNodeProp,
  indentNodeProp,
  LRLanguage,
  type TreeIndentContext,
} from '@codemirror/language';
import { styleTags, tags } from '@lezer/highlight';
import { parser } from '../syntax/parser.generated.js';

const SECTION_START = /^\s*(State|Effects|Update):/;

/** The grammar names the node of each plain keyword for the word itself. */
const KEYWORDS = [...new Set(parser.nodeSet.types.map(({ name }) => name).filter((name) => /^[a-z]+$/.test(name)))];

const highlighting = styleTags({
  [KEYWORDS.join(' ')]: tags.keyword,
  'State Effects Update': tags.definitionKeyword,
  'Select From Where As Returns Then': tags.keyword,
  'SetOperator Not And Or Mod Combiner': tags.operatorKeyword,
  Keyword: tags.atom,
  VariableName: tags.variableName,
  Definition: tags.definition(tags.variableName),
  'ClassDeclaration/Definition EnumDeclaration/Definition': tags.definition(tags.className),
  'FunctionDeclaration/Definition ActionDeclaration/Definition AggregateDeclaration/Definition CommandDeclaration/Definition':
    tags.function(tags.definition(tags.variableName)),
  'Declarator/Definition': tags.definition(tags.propertyName),
  TypeName: tags.typeName,
  FieldName: tags.propertyName,
  Callee: tags.function(tags.variableName),
  'Number Capacity': tags.number,
  String: tags.string,
  LineComment: tags.lineComment,
  BlockComment: tags.blockComment,
  '+ - "*" "/" % ? "!"': tags.operator,
  '== "!=" <> < <= > >= && || = =>': tags.operator,
  '( )': tags.paren,
  '[ ]': tags.squareBracket,
  '{ }': tags.brace,
  ', ; : .': tags.punctuation,
});

/** A section's head stands one level in, and its lines two. */
function indentInClass(context: TreeIndentContext): number {
  const body = context.node.name === 'ClassBody' ? context.node : context.node.parent!;
  const base = context.baseIndentFor(body);
  if (/^\s*\}/.test(context.textAfter)) return base;
  const isInSection = ['State', 'Effects', 'Update'].some(
    (name) => (body.getChild(`${name}Section`)?.from ?? Infinity) < context.pos,
  );
  return base + context.unit * (isInSection && !SECTION_START.test(context.textAfter) ? 2 : 1);
}

export const sglLanguage = LRLanguage.define({
  name: 'sgl',
  parser: parser.configure({
    props: [
      highlighting,
      indentNodeProp.add({
        'Block MatchBody EnumBody SpawnFields MatchExpression': delimitedIndent({ closing: '}', align: false }),
        'Arguments Parameters Condition AllExpression': delimitedIndent({ closing: ')', align: false }),
        'ClassBody StateSection EffectsSection UpdateSection': indentInClass,
        'LetStatement GiveStatement Rule FunctionDeclaration': continuedIndent(),
      }),
      foldNodeProp.add({
        'Block ClassBody MatchBody EnumBody SpawnFields ListExpression': foldInside,
        BlockComment: ({ from, to }) => ({ from: from + 2, to: to - 2 }),
      }),
    ],
  }),
  languageData: {
    commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
    closeBrackets: { brackets: ['(', '[', '{', '"'] },
    indentOnInput: /^\s*(\}|(State|Effects|Update):)$/,
  },
});
