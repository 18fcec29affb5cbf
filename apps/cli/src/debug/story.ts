import type { DataValue, Position, Program, Type } from '@tercio/core';
import type { Author, Cell, EffectReport, Explanation, RowName, Write } from '@tercio/core/debug';
import { LINE_BREAK } from '../composition.js';
import { counted, grouped } from '../report.js';
import { aligned, spell, unlisted } from './values.js';

const MAX_LINE_LENGTH = 100;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const rowName = ({ class: owner, key }: RowName): string => (key === 0 ? owner : `${owner} ${key}`);
const cellName = (cell: Cell): string => `${cell.name} of ${rowName(cell)}`;

function authorName(author: Author): string {
  if ('row' in author) return rowName(author.row);
  const { name, sender } = author.command;
  return `command ${name} of player ${sender}`;
}

/** Tells an explanation in words, with the lines of the script. */
export class Story {
  private readonly program: Program;
  private readonly lines: ReadonlyMap<string, readonly string[]>;
  private readonly most: number;

  constructor(program: Program, sources: ReadonlyMap<string, string>, most: number) {
    this.program = program;
    this.lines = new Map([...sources].map(([file, text]) => [file, text.split(LINE_BREAK)]));
    this.most = most;
  }

  tell(explanation: Explanation): string[] {
    const { sets, rule, lets, fields, effects, spawn, fault, refusals, unlisted: more } = explanation;
    const { most } = this;
    const section = (title: string, lines: readonly string[]): string[] =>
      lines.length > 0 ? ['', title, ...indented(lines)] : [];
    const ruled = rule && [this.place(rule.at).join('  ').trimEnd(), `gave ${this.spell(rule.value, explanation)}`];
    const read = aligned([
      ...lets.map(({ name, value, type }) => [`let ${name}`, spell(value, type, most)]),
      ...fields.map((field) => [cellName(field), this.spell(field.value, field)]),
    ]);
    return [
      this.heading(explanation),
      ...section('Spawned', spawn ? aligned([[`by ${authorName(spawn)}`, ...this.place(spawn.at)]]) : []),
      ...section('Set before the rules ran', this.writes(sets)),
      ...section('Rule', ruled ?? []),
      ...section('It read', [...read, ...unlisted(more.fields)]),
      ...effects.flatMap((effect) => ['', this.effectHeading(effect), ...indented(this.writes(effect.gifts))]),
      ...(more.effects > 0 ? ['', `It read ${counted(more.effects, 'more effect')}; --all lists them.`] : []),
      ...section('Refused in this tick', [
        ...refusals.slice(0, most).map(({ command, reason }) => `${authorName({ command })}: ${reason}`),
        ...unlisted(refusals.length - most),
      ]),
      ...section(
        'Fault',
        fault ? [fault.message, ...(fault.at ? [this.place(fault.at).join('  ').trimEnd()] : [])] : [],
      ),
    ];
  }

  private heading(explanation: Explanation): string {
    const { tick, before, after, rule, sets, spawn, removed, fault, isStopped } = explanation;
    const [subject, when] = [cellName(explanation), `in tick ${grouped(tick)}`];
    const [old, next] = [before, after].map((value) =>
      value === undefined ? undefined : this.spell(value, explanation),
    );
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

  private effectHeading(effect: EffectReport): string {
    const { value, type, combiner, gifts, passedOver } = effect;
    const was = type ? ` was ${spell(value!, type, this.most)}` : '';
    const how =
      gifts.length === 0
        ? 'nothing gave it a value'
        : `${combiner?.toUpperCase() ?? "the game's own aggregate"} of ${counted(gifts.length, 'value')}`;
    return `Effect ${cellName(effect)}${was}: ${how}${passedOver ? ', read by a `where` that was false' : ''}`;
  }

  private writes(writes: readonly Write[]): string[] {
    const rows = writes.slice(0, this.most).map((write) => {
      const rank = write.rank === undefined ? '' : ` by ${write.rank}`;
      return [spell(write.value, write.type, this.most) + rank, `from ${authorName(write)}`, ...this.place(write.at)];
    });
    return [...aligned(rows), ...unlisted(writes.length - rows.length)];
  }

  private spell(value: DataValue, { class: owner, name }: Cell): string {
    const { fields } = this.program.classes.find((each) => each.name === owner)!;
    const type: Type = fields.find((each) => each.name === name)?.type ?? { kind: 'bool' };
    return spell(value, type, this.most);
  }

  /** A position, and the text of its line if the script is at hand. */
  private place(at: Position | undefined): string[] {
    if (!at) return [];
    // Control characters would act on a terminal.
    const line = (this.lines.get(at.file)?.[at.line - 1] ?? '').replaceAll('\t', ' ').replace(/\p{Cc}/gu, '\uFFFD');
    const text = (line.trim().length > MAX_LINE_LENGTH ? line.slice(at.column - 1) : line).trim();
    return [
      `${at.file}:${at.line}:${at.column}`,
      text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text,
    ];
  }
}
