import type { DataValue, Position, Program, Type } from '@tercio/core';
import {
  authorName,
  cellName,
  effectSummary,
  rowName,
  summary,
  typeOfCell,
  type Author,
  type Explanation,
  type Write,
} from '@tercio/core/debug';
import { counted, h, link, type Child } from '../dom.js';
import type { Editor } from '../editor/editor.js';
import { placeName } from '../plan/words.js';
import { brief, exact, valueView } from './values.js';

export interface Telling {
  /** The one that ran the tick. */
  readonly program: Program;
  /** Absent if the editor has another version of the script. */
  readonly editor: Editor | undefined;
  readonly most: number;
  visit(className: string, key: number): void;
}

/** Why a field changed, with links to the lines and the rows that had a part in it. */
export function story(explanation: Explanation, { program, editor, most, visit }: Telling): Child[] {
  const { before, after, rule, sets, spawn, lets, fields, effects, fault, unlisted } = explanation;
  const type = typeOfCell(program, explanation);
  const value = (data: DataValue, of: Type) => valueView(data, of, visit);
  const place = (at?: Position) => at && editor && link(placeName(at), () => editor.mark([at]), editor.quote(at));
  const quote = (at?: Position) => at && editor && h('pre', '', editor.quote(at));
  const more = (count: number, what: string) => count > 0 && h('p', 'wb-dim', `And ${counted(count, `more ${what}`)}.`);
  const author = (by: Author): Child =>
    'row' in by ? link(rowName(by.row), () => visit(by.row.class, by.row.key)) : authorName(by);
  const write = (each: Write) => {
    const rank = each.rank !== undefined && ` by ${brief(each.rank, { kind: 'number' })}`;
    return h('li', '', value(each.value, each.type), rank, ' from ', author(each), ' at ', place(each.at) ?? 'a line');
  };
  const writes = (all: readonly Write[]): Child[] => [
    all.length > 0 && h('ul', '', ...all.slice(0, most).map(write)),
    more(all.length - most, 'value'),
  ];
  const title = (...parts: Child[]) => h('h4', '', ...parts);
  const read = [
    ...lets.map((each) => h('li', '', `let ${each.name} `, value(each.value, each.type))),
    ...fields.map((cell) => {
      const name = cell.key === explanation.key && cell.class === explanation.class ? cell.name : cellName(cell);
      return h('li', '', `${name} `, value(cell.value, typeOfCell(program, cell)));
    }),
  ];
  // Rounding must not hide a change.
  const looksSame = before !== undefined && after !== undefined && brief(before, type) === brief(after, type);
  const sentence = summary(explanation, (data) => (looksSame ? exact : brief)(data, type));
  return [
    h('p', 'wb-lead', sentence),
    !editor && h('p', 'wb-warning', 'That tick ran under an earlier version of the script, so no lines are shown.'),
    fault && h('p', 'wb-bad', fault.message),
    ...(spawn ? [title('Spawned by ', author(spawn), ' ', place(spawn.at)), quote(spawn.at)] : []),
    ...(sets.length > 0 ? [title('Set before the rules ran'), ...writes(sets)] : []),
    ...(rule ? [title('The rule ', place(rule.at), ' gave ', value(rule.value, type)), quote(rule.at)] : []),
    ...effects.flatMap((effect) => [title(effectSummary(effect, brief)), ...writes(effect.gifts)]),
    more(unlisted.effects, 'effect'),
    ...(read.length > 0 ? [title('It read'), h('ul', '', ...read), more(unlisted.fields, 'field')] : []),
  ];
}
