// Queries run in a world of their own, whose only scripts emit the answers as events. It is compiled once, by the game's
// executor, and is given a copy of the columns that the queries read. The game's world is never written.
import {
  typing,
  type ClassDefinition,
  type DataRecord,
  type Expression,
  type Program,
  type Statement,
  type World,
} from '@tercio/core';
import type { QueryMetric } from './plan.js';

/** A global with a switch for each query. No game can write these names. */
const ASKER = 'monitor#asker';
const answerTo = (name: string): string => `monitor#${name}`;
const switchOf = (place: number): string => `due${place}`;

export function* nodesOf(part: unknown): Generator<Expression> {
  if (typeof part !== 'object' || part === null) return;
  if ('op' in part) yield part as Expression;
  for (const inner of Object.values(part)) yield* nodesOf(inner);
}

export function askingProgram(game: Program, metrics: readonly QueryMetric[]): Program {
  const nodes = [...nodesOf(metrics)];
  const read = new Set(nodes.flatMap((node) => (node.op === 'field' ? [node.name] : [])));
  // A plugin reads fields of its own choosing.
  const readsAll = nodes.some(({ op }) => op === 'call');
  const idle = { effects: [], lets: [], rules: [], scripts: [], onRemove: [] };
  const classes = game.classes.map(({ name, global, fields }): ClassDefinition => {
    return { name, global, fields: fields.filter((field) => readsAll || read.has(field.name)), ...idle };
  });
  const row: Expression = { op: 'global', class: ASKER, type: { kind: 'ref', class: ASKER } };
  const body = metrics.map(({ name, query: { columns, each } }, place): Statement => {
    const emit: Statement = { kind: 'emit', event: answerTo(name), args: columns.map(({ value }) => value) };
    const condition: Expression = { op: 'field', row, name: switchOf(place), type: typing.BOOL };
    return {
      kind: 'if',
      condition,
      then: [each ? { kind: 'over', ...each, columns: [], body: [emit] } : emit],
      else: [],
    };
  });
  const fields = metrics.map((_, place) => ({ name: switchOf(place), type: typing.BOOL }));
  classes.push({ name: ASKER, global: true, fields, ...idle, scripts: [{ body }] });
  const events = metrics.map(({ name, query }) => ({
    name: answerTo(name),
    parameters: query.columns.map(({ name, value }) => ({ name, type: value.type })),
  }));
  const { version, tickrate, enums } = game;
  // Executors may tell nodes apart by identity, and inlining shares them.
  return JSON.parse(JSON.stringify({ version, tickrate, enums, classes, events, commands: [], start: [] })) as Program;
}

export class Asker {
  readonly metrics: readonly QueryMetric[];
  private readonly game: World;
  private readonly copy: World;

  private constructor(game: World, metrics: readonly QueryMetric[], copy: World) {
    [this.game, this.metrics, this.copy] = [game, metrics, copy];
  }

  static async open(game: World, metrics: readonly QueryMetric[]): Promise<Asker> {
    return new Asker(game, metrics, await game.sibling(askingProgram(game.program, metrics)));
  }

  /** The records of each of these queries, in the game's present state. */
  ask(due: readonly QueryMetric[]): DataRecord[][] {
    const state = this.game.peek();
    const tables = state.tables.map((table, i) => {
      const kept = this.copy.program.classes[i]!.fields;
      return {
        ...table,
        readOnly: undefined,
        fields: table.fields.filter((field) => kept.some(({ name }) => name === field.name)),
      };
    });
    const fields = this.metrics.map((metric, place) => {
      return { name: switchOf(place), type: typing.BOOL, lanes: [Float64Array.of(Number(due.includes(metric)))] };
    });
    this.copy.restore({
      ...state,
      tables: [...tables, { name: ASKER, global: true, keys: new Float64Array(1), fields }],
    });
    const answers = new Map(due.map(({ name }): [string, DataRecord[]] => [answerTo(name), []]));
    for (const { name, args } of this.copy.step().events) answers.get(name)!.push(args);
    return [...answers.values()];
  }

  close(): void {
    this.copy.close();
  }
}
