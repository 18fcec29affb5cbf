import { format } from '@tercio/sgl-lang';
import { sglLanguage } from '@tercio/sgl-lang/codemirror';
import { Analysis } from '@tercio/sgl-lang/service';
import { describe, expect, test } from 'vitest';
import { Dice } from './planner/dice.js';
import { meaningOf, SCRIPTS } from './tools/scripts.js';

const SEEDS = Number(process.env.TERCIO_FORMAT_SEEDS ?? 5);
const GAPS = [
  ' ',
  ' ',
  ' ',
  ' ',
  '\t ',
  '\n',
  '\n',
  '\n\n\n',
  ' /* a */ ',
  '/* b\n c */',
  ' // d\n',
  '\n// e\n\n',
  '\n/* f */',
];

function leavesOf(text) {
  const leaves = [];
  sglLanguage.parser.parse(text).iterate({
    enter: ({ name, from, to, node }) =>
      void (node.firstChild || leaves.push({ name, from, text: text.slice(from, to), node })),
  });
  return leaves;
}

const wordsOf = (text) => leavesOf(text).map((leaf) => leaf.text.trimEnd());

test('the scripts use every part of the grammar that needs no other file or plugin', () => {
  const unused = new Set(
    sglLanguage.parser.nodeSet.types.map(({ name }) => name).filter((name) => /^[A-Z]/.test(name)),
  );
  for (const [, text] of SCRIPTS)
    sglLanguage.parser.parse(text).iterate({ enter: ({ name }) => void unused.delete(name) });
  expect([...unused].sort()).toEqual(['BlockComment', 'ImportDeclaration', 'WithinExpression']);
});

describe.each(SCRIPTS)('%s', (_name, source) => {
  test('however it is spaced, formatting keeps its tokens, comments and program, and a second pass changes nothing', () => {
    const meaning = meaningOf(source);
    const tokens = leavesOf(source).filter(({ name }) => !name.endsWith('Comment'));
    for (let seed = 0; seed < SEEDS; seed++) {
      const dice = new Dice(seed);
      const share = dice.pick([0.03, 0.2, 1]);
      const scrambled = tokens.map(({ text }) => `${text} ${dice.chance(share) ? dice.pick(GAPS) : ''}`).join('');
      const text = seed === 0 ? source : scrambled;
      const once = format(text).text;
      expect(wordsOf(once), `seed ${seed}`).toEqual(wordsOf(text));
      expect(format(once).text, `seed ${seed}`).toBe(once);
      expect(meaningOf(once), `seed ${seed}`).toBe(meaning);
    }
  });

  test("each use of one of the game's names has a hover, and leads to a declaration of that name", () => {
    const analysis = new Analysis(source);
    const leaves = leavesOf(source);
    const declared = new Set(leaves.filter(({ name }) => name === 'Definition').map(({ text }) => text));
    const uses = leaves.filter(
      ({ name, text }) => /Name$|Callee/.test(name) && declared.has(text) && !/^[xyz]$/.test(text),
    );
    const lines = source.split('\n');
    const lost = uses.filter(({ from, text }) => {
      const { at, length } = analysis.definition(from) ?? {};
      return !analysis.hover(from) || !at || lines[at.line - 1].substr(at.column - 1, length) !== text;
    });
    expect(uses.length).toBeGreaterThan(5);
    expect(lost.map(({ from }) => source.slice(from - 20, from) + '‸' + source.slice(from, from + 20))).toEqual([]);
  });

  test('half-typed text never makes the service or the formatter throw', () => {
    for (let seed = 0; seed < 2 * SEEDS; seed++) {
      const dice = new Dice(seed);
      const cursor = dice.between(0, source.length);
      const typed = dice.pick(['', '.', 'me.', '(', '{', '}', 'x', '"', ' = ', 'SELECT ']);
      const text = source.slice(0, cursor) + typed + source.slice(cursor + dice.pick([0, 1, 9, 60, Infinity]));
      const analysis = new Analysis(text);
      const { from = cursor, to = cursor + typed.length } = analysis.complete(cursor + typed.length) ?? {};
      expect(from <= to && to <= text.length, `seed ${seed}`).toBe(true);
      for (let offset = cursor - 40; offset < cursor + 40; offset += 3) {
        const hover = analysis.hover(Math.max(offset, 0));
        if (hover) expect(text.slice(hover.from, hover.to), `seed ${seed}`).toMatch(/^\w+$/);
      }
      const { text: formatted, diagnostics } = format(text);
      expect(formatted === undefined, `seed ${seed}`).toBe(diagnostics.length > 0);
    }
  });
});
