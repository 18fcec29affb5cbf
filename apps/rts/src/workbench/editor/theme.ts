import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { RangeSetBuilder } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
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
    '.cm-line': { paddingLeft: 'calc(6px + var(--hang, 0px))', textIndent: 'calc(-1 * var(--hang, 0px))' },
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

const HANG_COLUMNS = 4;
const MAX_HANG_COLUMNS = 20;

/** What wraps is indented past its line's own start, so that a narrow editor keeps the script's shape. */
const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = doc.lineAt(at);
    const hang = Math.min(text.search(/[^ ]|$/) + HANG_COLUMNS, MAX_HANG_COLUMNS);
    lines.add(from, from, Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }));
    at = to + 1;
  }
  return lines.finish();
});

export const theme = [chrome, syntaxHighlighting(colours), EditorView.lineWrapping, hangingIndent];
