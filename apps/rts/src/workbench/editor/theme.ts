import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.operatorKeyword, tags.definitionKeyword, tags.tagName], color: '#c9a2ff' },
  { tag: [tags.typeName, tags.className], color: '#ffd479' },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], color: '#82b8ff' },
  { tag: [tags.propertyName, tags.attributeName], color: '#8fdcd0' },
  { tag: [tags.number, tags.atom], color: '#ffab7a' },
  { tag: [tags.string, tags.attributeValue], color: '#b5e08c' },
  { tag: tags.comment, color: '#8b96a5', fontStyle: 'italic' },
  { tag: [tags.operator, tags.punctuation, tags.angleBracket], color: '#aab4c2' },
]);

const chrome = EditorView.theme(
  {
    '&': { height: '100%', color: 'var(--ink)', backgroundColor: 'var(--wb-well)', fontSize: '12.5px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-gutters': { backgroundColor: 'var(--wb-well)', color: '#6b7685', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: '#ffffff0a' },
    '.cm-cursor': { borderLeftColor: 'var(--accent)' },
    '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground, .cm-selectionBackground': {
      background: '#5a86c855',
    },
    '.cm-tooltip, .cm-panels': { backgroundColor: 'var(--wb-card)', border: '1px solid var(--line)' },
    '.cm-tooltip-lint': { maxWidth: '32em' },
  },
  { dark: true },
);

export const theme = [chrome, syntaxHighlighting(colours)];
