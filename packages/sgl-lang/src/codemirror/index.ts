import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { LanguageSupport } from '@codemirror/language';
import { linter, type Diagnostic } from '@codemirror/lint';
import type { EditorState, Text } from '@codemirror/state';
import { hoverTooltip, keymap, type EditorView, type Tooltip } from '@codemirror/view';
import type { Position } from '@tercio/core';
import { formatPosition } from '../diagnostics/diagnostic.js';
import { format } from '../format/format.js';
import { Analysis, type AnalysisOptions, type Definition, type SymbolKind } from '../service/index.js';
import { sglLanguage } from './language.js';

export { sglLanguage };

export interface EditorOptions extends AnalysisOptions {
  /**
   * For a game of several files, each in an editor: the analysis of all their present texts, among which this one is `file`.
   * The editor then shows only its own file's errors.
   */
  readonly game?: () => Analysis;
  /** F12 was pressed on a name that another file declares. */
  readonly onDefinition?: (definition: Definition) => void;
}

/** CodeMirror's names for its icons, where they differ. */
const ICONS: Partial<Record<SymbolKind, string>> = {
  member: 'enum',
  field: 'property',
  effect: 'property',
  event: 'function',
};

/** The compiler's offsets begin after a byte-order mark. */
const marksIn = (doc: Text): number => Number(doc.sliceString(0, 1) === '\uFEFF');

const offsetOf = ({ line, column }: Position, doc: Text): number =>
  doc.line(line).from + column - 1 + (line === 1 ? marksIn(doc) : 0);

function diagnosticsOf(diagnostics: Analysis['diagnostics'], doc: Text, file: string): Diagnostic[] {
  return diagnostics.map(({ severity, message, fix, at, length }) => {
    const text = fix ? `${message} ${fix}` : message;
    if (at.file !== file) return { from: 0, to: 0, severity, message: `${formatPosition(at)}: ${text}` };
    const from = offsetOf(at, doc);
    return { from, to: from + length, severity, message: text };
  });
}

/** Lays the document out as `tercio fmt` does, and keeps the cursor by its token. Does nothing if there is a syntax error. */
export function formatDocument({ state, dispatch }: Pick<EditorView, 'state' | 'dispatch'>): boolean {
  const old = state.doc.toString();
  const { text } = format(old);
  if (text === undefined || state.readOnly) return false;
  // Only space differs, so the runs of it pair off.
  const changes = [];
  for (let [from, place] = [0, 0]; from <= old.length; from++, place++) {
    const [start, first] = [from, place];
    while (/\s/.test(old[from] ?? '')) from++;
    while (/\s/.test(text[place] ?? '')) place++;
    const insert = text.slice(first, place);
    if (insert !== old.slice(start, from)) changes.push({ from: start, to: from, insert });
  }
  dispatch(state.update({ changes, userEvent: 'format' }));
  return true;
}

/** SGL for CodeMirror 6: colours, indentation, folding, errors, completion, hover, F12 and Shift-Alt-F. */
export function sgl(options: EditorOptions = {}): LanguageSupport {
  const { file = 'game.sgl', game, onDefinition } = options;
  const analyses = new WeakMap<Text, Analysis>();

  function analysisOf({ doc }: EditorState): Analysis {
    if (game) return game();
    if (!analyses.has(doc)) analyses.set(doc, new Analysis(doc.toString(), options));
    return analyses.get(doc)!;
  }

  function lint({ state }: EditorView): Diagnostic[] {
    const shown = analysisOf(state).diagnostics.filter(({ at }) => !game || at.file === file);
    return diagnosticsOf(shown, state.doc, file);
  }

  function complete(context: CompletionContext): CompletionResult | null {
    if (!context.explicit && !context.matchBefore(/[\p{L}\p{N}_.]/u)) return null;
    const shift = marksIn(context.state.doc);
    const found = analysisOf(context.state).complete(context.pos - shift, file);
    if (!found) return null;
    const choices = found.suggestions.map(({ name, kind, signature, about }) => ({
      label: name,
      type: ICONS[kind] ?? kind,
      detail: signature,
      info: about,
    }));
    return { from: found.from + shift, options: choices, validFor: /^[\p{L}\p{N}_]*$/u };
  }

  function hover(view: EditorView, offset: number): Tooltip | null {
    const shift = marksIn(view.state.doc);
    const found = analysisOf(view.state).hover(offset - shift, file);
    if (!found) return null;
    const dom = view.dom.ownerDocument.createElement('div');
    dom.className = 'cm-sgl-hover';
    dom.style.cssText = 'padding: 4px 8px; max-width: 40em; white-space: pre-wrap';
    dom.appendChild(view.dom.ownerDocument.createElement('code')).textContent = found.signature;
    if (found.about) dom.append(`\n${found.about}`);
    return { pos: found.from + shift, end: found.to + shift, create: () => ({ dom }) };
  }

  function goToDefinition(view: EditorView): boolean {
    const { doc, selection } = view.state;
    const found = analysisOf(view.state).definition(selection.main.head - marksIn(doc), file);
    if (!found) return false;
    if (found.at.file !== file) {
      onDefinition?.(found);
      return onDefinition !== undefined;
    }
    const anchor = offsetOf(found.at, doc);
    view.dispatch({ selection: { anchor, head: anchor + found.length }, scrollIntoView: true });
    return true;
  }

  return new LanguageSupport(sglLanguage, [
    sglLanguage.data.of({ autocomplete: complete }),
    linter(lint, { delay: 300 }),
    hoverTooltip(hover),
    keymap.of([
      { key: 'F12', run: goToDefinition },
      { key: 'Shift-Alt-f', run: formatDocument },
    ]),
  ]);
}
