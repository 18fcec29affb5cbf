import { indentWithTab } from '@codemirror/commands';
import { xml } from '@codemirror/lang-xml';
import { forceLinting, linter, type Diagnostic } from '@codemirror/lint';
import { diff } from '@codemirror/merge';
import { ChangeSet, EditorState, RangeSet, StateEffect, Text, Transaction } from '@codemirror/state';
import { Decoration, EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import type { Position } from '@tercio/core';
import { basicSetup } from 'codemirror';
import type { Problem } from '../../client/state.js';
import { sgl } from '../../composition/workbench.js';
import { MAIN_SCRIPT } from '../../game-folder.js';
import type { Drafts } from './drafts.js';
import { marked, MARKED_LINE, marks, NoteMarker, notes, type LineNote } from './marks.js';
import { theme } from './theme.js';

/** Past this the comparison of two texts gets rougher instead of slower. */
const DIFF = { scanLimit: 2000 };
const recheck = StateEffect.define();

const changesBetween = (old: string, next: string): ChangeSet =>
  ChangeSet.of(
    diff(old, next, DIFF).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: next.slice(fromB, toB),
    })),
    old.length,
  );

function offsetOf(doc: Text, { line, column }: Pick<Position, 'line' | 'column'>): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

export interface EditorEvents {
  edited(): void;
  opened(): void;
  /** The user has put the cursor on this line of the running script. */
  pointed(line: number): void;
  /** Those that the language's own support does not find. */
  problems(): readonly Problem[];
}

/** One CodeMirror for all the files. Each keeps its own cursor, scrolling and undo history. */
export class Editor {
  file = '';
  private readonly view: EditorView;
  private readonly drafts: Drafts;
  private readonly events: EditorEvents;
  private readonly closed = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private drift: { doc: Text; text: string; running: Text; changes: ChangeSet } | undefined;

  constructor(parent: HTMLElement, drafts: Drafts, events: EditorEvents) {
    this.drafts = drafts;
    this.events = events;
    this.view = new EditorView({ parent });
  }

  /** Forgets the files of the game before, and opens the first that has a script. */
  reset(): void {
    this.closed.clear();
    this.file = '';
    const { drafts } = this;
    const scripts = [...drafts.analysis.sources];
    this.open(scripts.find(([, text]) => /^\s*(script|behavior)\b/m.test(text))?.[0] ?? MAIN_SCRIPT);
  }

  open(file: string): void {
    if (file === this.file) return;
    const { view } = this;
    if (this.file) this.closed.set(this.file, { state: view.state, scroll: view.scrollSnapshot() });
    const known = this.closed.get(file);
    this.file = file;
    view.setState(known?.state ?? this.newState(file));
    view.dispatch({ effects: [marked.set.of(Decoration.none), known?.scroll ?? EditorView.scrollIntoView(0)] });
    this.sync();
    this.events.opened();
  }

  /** Takes up a text that changed by other means than typing. */
  sync(): void {
    const text = this.drafts.text(this.file);
    if (text === undefined && this.file !== MAIN_SCRIPT) return this.open(MAIN_SCRIPT);
    const changes = changesBetween(this.view.state.doc.toString(), text ?? '');
    if (!changes.empty) this.view.dispatch({ changes, annotations: Transaction.remote.of(true) });
    this.recheck();
  }

  recheck(): void {
    this.view.dispatch({ effects: recheck.of(null) });
    forceLinting(this.view);
  }

  /** Puts the cursor at a place in a draft. */
  goTo(at: Position): void {
    if (this.drafts.text(at.file) === undefined) return;
    this.open(at.file);
    const anchor = offsetOf(this.view.state.doc, at);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.view.focus();
  }

  /** Marks places in the running script, wherever edits have moved them, and shows the first. */
  mark(places: readonly Position[]): void {
    const [first] = places.filter(({ file }) => this.drafts.text(file) !== undefined);
    if (first) this.open(first.file);
    const starts = places.filter(({ file }) => file === this.file).map((at) => this.lineStart(at));
    const lines = [...new Set(starts)].map((start) => MARKED_LINE.range(start));
    const scroll = first ? [EditorView.scrollIntoView(starts[0]!, { y: 'nearest', yMargin: 90 })] : [];
    this.view.dispatch({ effects: [marked.set.of(Decoration.set(lines, true)), ...scroll] });
  }

  /** Shows these beside the open file's lines, which are numbered as in the running script. */
  annotate(byLine: ReadonlyMap<number, LineNote>): void {
    const starts = new Map([...byLine].map(([line, note]) => [this.lineStart({ line, column: Infinity }), note]));
    const markers = [...starts].map(([start, note]) => new NoteMarker(note).range(start));
    this.view.dispatch({ effects: notes.set.of(RangeSet.of(markers, true)) });
  }

  /** The text of a line of the running script. */
  quote({ file, line }: Position): string {
    return this.drafts.running(file)?.split('\n', line)[line - 1]?.trim() ?? '';
  }

  /** How the open text came from the running one. */
  private get sinceRunning() {
    const [{ doc }, text] = [this.view.state, this.drafts.running(this.file) ?? ''];
    if (this.drift?.doc !== doc || this.drift.text !== text)
      this.drift = { doc, text, running: Text.of(text.split('\n')), changes: changesBetween(text, doc.toString()) };
    return this.drift;
  }

  private lineStart(at: Pick<Position, 'line' | 'column'>): number {
    const { doc, running, changes } = this.sinceRunning;
    return doc.lineAt(changes.mapPos(offsetOf(running, at), at.column === Infinity ? -1 : 1)).from;
  }

  private onUpdate({ docChanged, transactions, state }: ViewUpdate): void {
    if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) {
      this.drafts.set(this.file, state.doc.toString());
      this.events.edited();
    }
    if (!transactions.some((each) => each.isUserEvent('select'))) return;
    const { running, changes } = this.sinceRunning;
    this.events.pointed(running.lineAt(changes.invertedDesc.mapPos(state.selection.main.head)).number);
  }

  private lint({ state: { doc } }: EditorView): Diagnostic[] {
    return this.events.problems().flatMap(({ severity, message, fix, at, length = 1 }) => {
      if (at?.file !== this.file) return [];
      const from = offsetOf(doc, at);
      return { from, to: Math.min(from + length, doc.length), severity, message: fix ? `${message} ${fix}` : message };
    });
  }

  private newState(file: string): EditorState {
    const { drafts } = this;
    const language = file.endsWith('.sgl')
      ? sgl({ file, game: () => drafts.analysis, onDefinition: ({ at }) => this.goTo(at) })
      : /\.(xml|tmx|tsx|tx)$/.test(file) && xml();
    const needsRefresh = ({ transactions }: ViewUpdate): boolean =>
      transactions.some(({ effects }) => effects.some((effect) => effect.is(recheck)));
    const extensions = [
      basicSetup,
      keymap.of([indentWithTab]),
      language || [],
      linter((view) => this.lint(view), { delay: 300, needsRefresh }),
      theme,
      marks,

      EditorView.contentAttributes.of({ 'aria-label': file }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
    ];
    return EditorState.create({ doc: drafts.text(file), extensions });
  }
}
