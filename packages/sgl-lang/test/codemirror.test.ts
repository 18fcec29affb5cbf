import { foldable, indentRange } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { classHighlighter, highlightTree } from '@lezer/highlight';
import { expect, test } from 'vitest';
import { formatDocument, sgl, sglLanguage } from '../src/codemirror/index.js';

const GAME = `class Unit {
  State:
    int set, range; // Words that are keywords elsewhere
  Update:
    set = 1 +
      2;
}
behavior Unit go {
  if (me.set > 0 AND true) {
    wait until COUNT(Unit) < 2;
  } else {
    spawn Unit {
      range = 3,
    };
  }
}
`;

const stateOf = (doc, more = {}) => EditorState.create({ doc, extensions: sgl(), ...more });

test('a word is coloured by what it is where it stands', () => {
  const colours = [];
  highlightTree(sglLanguage.parser.parse(GAME), classHighlighter, (from, to, style) =>
    colours.push(`${GAME.slice(from, to)} ${style.replaceAll('tok-', '')}`),
  );
  const expected = [
    'class keyword',
    'State keyword',
    'int typeName',
    'set propertyName',
    'until keyword',
    'AND keyword',
    'me atom',
    '2 number',
    '> operator',
  ];
  expect(colours).toEqual(expect.arrayContaining(expected));
  expect(colours).not.toContain('set keyword');
});

test('it indents as the formatter does, and folds blocks', () => {
  const flat = stateOf(GAME.replace(/^ +/gm, ''));
  expect(flat.update({ changes: indentRange(flat, 0, flat.doc.length) }).newDoc.toString()).toBe(GAME);
  expect(foldable(stateOf(GAME), 0, GAME.indexOf('\n'))).toEqual({
    from: GAME.indexOf('{') + 1,
    to: GAME.indexOf('}'),
  });
});

test('formatting keeps the cursor in its word, and leaves a broken text alone', () => {
  const untidy = GAME.replace(/^ +/gm, '').replace(' = ', '=');
  let state = stateOf(untidy, { selection: { anchor: untidy.indexOf('ntil') } });
  const dispatch = (transaction) => (state = transaction.state);
  expect(formatDocument({ state, dispatch })).toBe(true);
  expect([state.doc.toString(), state.selection.main.head]).toEqual([GAME, GAME.indexOf('ntil')]);
  expect(formatDocument({ state: stateOf('const  A = ;'), dispatch })).toBe(false);
});
