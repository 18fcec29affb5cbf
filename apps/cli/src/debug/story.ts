import type { DataValue, Position, Program, Type } from '@tercio/core';
import {
  authorName,
  cellName,
  effectSummary,
  spell,
  summary,
  typeOfCell,
  type Cell,
  type Explanation,
  type Write,
} from '@tercio/core/debug';
import { LINE_BREAK } from '../composition.js';
import { counted } from '../report.js';
import { aligned } from '../output/columns.js';
import { unlisted } from './values.js';

const MAX_LINE_LENGTH = 100;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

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
    const show = (value: DataValue, type: Type): string => spell(value, type, most);
    const showIn = (cell: Cell, value: DataValue): string => show(value, typeOfCell(this.program, cell));
    const section = (title: string, lines: readonly string[]): string[] =>
      lines.length > 0 ? ['', title, ...indented(lines)] : [];
    const ruled = rule && [this.place(rule.at).join('  ').trimEnd(), `gave ${showIn(explanation, rule.value)}`];
    const read = aligned([
      ...lets.map(({ name, value, type }) => [`let ${name}`, show(value, type)]),
      ...fields.map((field) => [cellName(field), showIn(field, field.value)]),
    ]);
    return [
      summary(explanation, (value) => showIn(explanation, value)),
      ...section('Spawned', spawn ? aligned([[`by ${authorName(spawn)}`, ...this.place(spawn.at)]]) : []),
      ...section('Set before the rules ran', this.writes(sets)),
      ...section('Rule', ruled ?? []),
      ...section('It read', [...read, ...unlisted(more.fields)]),
      ...effects.flatMap((effect) => ['', effectSummary(effect, show), ...indented(this.writes(effect.gifts))]),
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

  private writes(writes: readonly Write[]): string[] {
    const rows = writes.slice(0, this.most).map((write) => {
      const rank = write.rank === undefined ? '' : ` by ${write.rank}`;
      return [spell(write.value, write.type, this.most) + rank, `from ${authorName(write)}`, ...this.place(write.at)];
    });
    return [...aligned(rows), ...unlisted(writes.length - rows.length)];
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
