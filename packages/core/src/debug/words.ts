// An explanation in words, for whatever lays it out: a terminal or a page.
import type { Program } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';
import type { EffectReport, Explanation } from './why.js';
import type { Author, Cell, RowName } from './writes.js';

const grouped = (count: number): string => count.toLocaleString('en-US');

/** A value much as SGL writes it. A row is its class and key. Only the first `most` members of a set are shown. */
export function spell(value: DataValue, type: Type, most: number): string {
  switch (type.kind) {
    case 'vec2':
    case 'vec3':
      return `(${(value as readonly number[]).join(', ')})`;
    case 'set':
    case 'list': {
      const items = value as readonly DataValue[];
      const shown = items.slice(0, most).map((item) => spell(item, type.element, most));
      const text = [...shown, ...(items.length > most ? [`and ${grouped(items.length - most)} more`] : [])].join(', ');
      return type.kind === 'set' ? `{${text}}` : `[${text}]`;
    }
    case 'ref':
      return value === null ? 'null' : `${type.class} ${String(value)}`;
    case 'string':
      return JSON.stringify(value);
    default:
      return String(value);
  }
}

/** `Unit 7`, or a global's name. */
export const rowName = ({ class: owner, key }: RowName): string => (key === 0 ? owner : `${owner} ${key}`);
export const cellName = (cell: Cell): string => `${cell.name} of ${rowName(cell)}`;

export function authorName(author: Author): string {
  if ('row' in author) return rowName(author.row);
  const { name, sender } = author.command;
  return `command ${name} of player ${sender}`;
}

/** The type of a state field. `remove` is a bool. */
export function typeOfCell({ classes }: Program, { class: owner, name }: Cell): Type {
  const { fields } = classes.find((each) => each.name === owner)!;
  return fields.find((each) => each.name === name)?.type ?? { kind: 'bool' };
}

/** What happened to the cell, in a sentence. `show` spells its values. */
export function summary(explanation: Explanation, show: (value: DataValue) => string): string {
  const { tick, before, after, rule, sets, spawn, removed, fault, isStopped } = explanation;
  const [subject, when] = [cellName(explanation), `in tick ${grouped(tick)}`];
  const [old, next] = [before, after].map((value) => (value === undefined ? undefined : show(value)));
  const row = rowName(explanation);
  if (isStopped)
    return `Tick ${grouped(tick)} stopped with a fault, so ${old ? `${subject} stayed ${old}` : 'nothing changed'}.`;
  if (spawn)
    return `${row} was spawned ${when}${next ? `, with ${explanation.name} ${next}` : ''}${next && spawn.isDefault ? ', the default' : ''}.`;
  if (removed) return `${row} was removed ${when}${old ? `, which it began with ${explanation.name} ${old}` : ''}.`;
  if (!old) return rule ? `${row} was not removed ${when}.` : `${subject}, ${when}:`;
  const written = rule ? rule.value : sets.length > 0 ? sets.at(-1)!.value : before;
  const lostRows = !fault && JSON.stringify(written) !== JSON.stringify(after);
  const note = lostRows
    ? ' A row that it named was removed.'
    : rule || sets.length > 0
      ? ''
      : ' No rule or command wrote it.';
  return `${subject} ${JSON.stringify(before) === JSON.stringify(after) ? `stayed ${old}` : `went from ${old} to ${next}`} ${when}.${note}`;
}

/** What an effect came to, and how. */
export function effectSummary(effect: EffectReport, show: (value: DataValue, type: Type) => string): string {
  const { value, type, combiner, gifts, passedOver } = effect;
  const was = type ? ` was ${show(value!, type)}` : '';
  const values = `${grouped(gifts.length)} ${gifts.length === 1 ? 'value' : 'values'}`;
  const how =
    gifts.length === 0
      ? 'nothing gave it a value'
      : `${combiner?.toUpperCase() ?? "the game's own aggregate"} of ${values}`;
  return `Effect ${cellName(effect)}${was}: ${how}${passedOver ? ', read by a `where` that was false' : ''}`;
}
