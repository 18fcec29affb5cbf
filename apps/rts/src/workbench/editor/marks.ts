// What the plan and the steps draw in the editor. Both move with the text as it is edited.
import { RangeSet, StateEffect, StateField, type Extension, type RangeValue } from '@codemirror/state';
import { Decoration, EditorView, gutter, GutterMarker } from '@codemirror/view';
import { h } from '../dom.js';

/** What the gutter says of a line's operators. `heat` is from 0 to 1. */
export interface LineNote {
  readonly label: string;
  readonly title: string;
  readonly heat: number;
}

export class NoteMarker extends GutterMarker {
  private readonly note: LineNote;

  constructor(note: LineNote) {
    super();
    this.note = note;
  }

  override eq({ note }: NoteMarker): boolean {
    return note.label === this.note.label && note.heat === this.note.heat;
  }

  override toDOM(): Node {
    const { label, title, heat } = this.note;
    const element = h('span', { className: 'wb-note', title }, label);
    element.style.setProperty('--heat', String(heat));
    return element;
  }
}

function rangeField<Value extends RangeValue>() {
  const set = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty as RangeSet<Value>,
    update: (ranges, { effects, changes }) => effects.findLast((each) => each.is(set))?.value ?? ranges.map(changes),
  });
  return { set, field };
}

export const notes = rangeField<NoteMarker>();
export const marked = rangeField<Decoration>();
export const MARKED_LINE = Decoration.line({ class: 'wb-marked' });

export const marks: Extension = [
  notes.field,
  marked.field,
  EditorView.decorations.from(marked.field),
  gutter({
    class: 'wb-notes',
    markers: ({ state }) => state.field(notes.field),
    domEventHandlers: {
      click: (view, { from }) => (view.dispatch({ selection: { anchor: from }, userEvent: 'select' }), true),
    },
  }),
];
