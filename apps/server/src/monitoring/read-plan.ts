import path from 'node:path';
import { typeName, type Parameter, type Program } from '@tercio/core';
import type { Query } from '@tercio/core/debug';
import { compiler, FUNCTIONS, quadraticQueries, readScript, refuse, type Game } from '../composition.js';
import { readSettings, type Setting } from '../settings-file.js';
import { askingProgram, nodesOf } from './asker.js';
import {
  MONITOR_LIMITS,
  OPERATORS,
  PLAYERS,
  type EventMetric,
  type MonitorPlan,
  type QueryMetric,
  type Shape,
} from './plan.js';

const NAME = /^\p{L}[\p{L}\p{M}\p{N}_-]{0,39}$/u;
const COMMON = ['title', 'for', 'every', 'by'] as const;
const [AMOUNTS, LABELS] = [
  ['number', 'int', 'bool'],
  ['int', 'bool', 'enum', 'string'],
];
const [DEFAULT_SECONDS, MAX_SECONDS] = [5, 86_400];

type Common = Partial<Record<(typeof COMMON)[number], Setting>>;
type Compile = ReturnType<typeof compiler.queryCompiler>;

function nameOf(setting: Setting): string {
  const name = setting.text().normalize();
  return NAME.test(name) ? name : setting.refuse('A name is a letter, and then up to 39 letters, digits, `-` and `_`.');
}

/** Any name makes an audience, so a slip in a built-in one would give a stream that nobody reads. */
function audienceOf(setting: Setting): string {
  const name = nameOf(setting);
  const meant = [OPERATORS, PLAYERS].find(
    (known) => known !== name && [name, `${name}s`].some((each) => each.toLowerCase() === known),
  );
  return meant ? setting.refuse(`That audience is called \`${meant}\`.`) : name;
}

function pick(setting: Setting, columns: readonly Parameter[], kinds: readonly string[]): string[] {
  const names = setting.list().map((item) => {
    const name = item.oneOf(
      columns.map((column) => column.name),
      'column',
    );
    const { type } = columns.find((column) => column.name === name)!;
    if (!kinds.includes(type.kind))
      item.refuse(`\`${name}\` is a ${typeName(type)}, but ${setting.name} takes ${kinds.join(', ')}.`);
    return name;
  });
  return [...new Set(names)];
}

const playerIn = (columns: readonly Parameter[]): string[] =>
  columns.filter(({ name, type }) => name === 'player' && type.kind === 'int').map(({ name }) => name);

/** Reads a game's monitor.yaml, and keeps count of the names in it. */
class PlanReader {
  private readonly game: Game;
  private readonly names = new Set<string>();
  private readonly audiences = new Set([OPERATORS]);
  private compile: Compile | undefined;

  constructor(game: Game) {
    this.game = game;
  }

  query(key: Setting, value: Setting): QueryMetric {
    const fields = value.fields([...COMMON, 'query']);
    const common = this.common(key, fields);
    const written = fields.query ?? key.refuse('Give it a `query`, such as `COUNT(Unit)`.');
    const query = this.compiled(written);
    const metric = { ...common, query, ...shapeOf(query, fields.by, written) };
    checkCost(metric, this.game.program, written);
    return metric;
  }

  event(key: Setting, value: Setting): EventMetric {
    const fields = value.fields([...COMMON, 'event', 'sum']);
    const common = this.common(key, fields);
    const { events } = this.game.program;
    const event = (fields.event ?? key.refuse('Name its `event`.')).oneOf(
      events.map(({ name }) => name),
      'event',
    );
    const { parameters } = events.find(({ name }) => name === event)!;
    const by = fields.by ? pick(fields.by, parameters, LABELS) : playerIn(parameters);
    return { ...common, event, by, values: fields.sum ? pick(fields.sum, parameters, AMOUNTS) : [] };
  }

  private common(key: Setting, fields: Common) {
    const name = nameOf(key);
    if (this.names.has(name)) key.refuse(`There is a query or an event called \`${name}\` already.`);
    if (this.names.add(name).size > MONITOR_LIMITS.metrics)
      key.refuse(`A file may have at most ${MONITOR_LIMITS.metrics} queries and events.`);
    const audiences = [...new Set(fields.for?.list().map(audienceOf) ?? [OPERATORS])];
    if (audiences.length === 0) fields.for!.refuse('Name at least one audience, such as operators.');
    for (const audience of audiences)
      if (this.audiences.add(audience).size > MONITOR_LIMITS.audiences)
        fields.for!.refuse(`A file may have at most ${MONITOR_LIMITS.audiences} audiences, with operators.`);
    return { name, title: fields.title?.text() ?? name, audiences, everyTicks: this.period(fields.every) };
  }

  private period(every: Setting | undefined): number {
    const { tickrate } = this.game.program;
    const [, amount, unit] =
      /^(\d+(?:\.\d+)?) *(s|seconds?|ticks?)$/.exec(every?.text() ?? `${DEFAULT_SECONDS}s`) ?? [];
    const ticks = Math.round(Number(amount) * (unit?.startsWith('s') ? tickrate : 1));
    if (!every || (ticks >= 1 && ticks <= MAX_SECONDS * tickrate)) return Math.max(ticks, 1);
    return every.refuse(
      `Expected a time from one tick to a day, such as \`5s\` or \`10 ticks\`, but got ${every.text()}.`,
    );
  }

  private compiled(written: Setting): Query {
    if (!this.compile) {
      const { text, options } = readScript(this.game.files, this.game.file);
      this.compile = compiler.queryCompiler(text, { ...options, functions: FUNCTIONS });
    }
    const { text, locate } = written.code(MONITOR_LIMITS.queryLength);
    const { query, diagnostics } = this.compile(text);
    const error = diagnostics.find(({ severity }) => severity === 'error');
    if (!error) return query!;
    const at = this.game.sources.has(error.at.file) ? error.at : locate(error.at);
    return refuse(at, error.fix ? `${error.message} ${error.fix}` : error.message);
  }
}

function shapeOf(query: Query, given: Setting | undefined, written: Setting): Shape {
  const columns = query.columns.map(({ name, value }) => ({ name, type: value.type }));
  const texts = columns.filter(({ type }) => type.kind === 'enum' || type.kind === 'string').map(({ name }) => name);
  const by = given ? pick(given, columns, LABELS) : [...playerIn(columns), ...texts];
  const values = columns.filter(({ name }) => !by.includes(name));
  for (const { name, type } of values)
    if (!AMOUNTS.includes(type.kind))
      written.refuse(
        `The column \`${name}\` is a ${typeName(type)}, which cannot be charted. Give a number, or leave it out.`,
      );
  return { by, values: values.map(({ name }) => name) };
}

/** A sample cannot be interrupted, so one that could hold the game up for long is refused beforehand. */
function checkCost(metric: QueryMetric, program: Program, written: Setting): void {
  for (const node of nodesOf(metric.query)) {
    if (node.op !== 'apply' || node.operator !== 'range') continue;
    const [length] = node.args;
    if (length?.op !== 'literal' || Number(length.value) > MONITOR_LIMITS.rangeLength)
      written.refuse(`In a monitor's query, \`range\` takes a plain number of at most ${MONITOR_LIMITS.rangeLength}.`);
  }
  for (const { message } of quadraticQueries(askingProgram(program, [metric]), FUNCTIONS))
    written.refuse(`${message} It would slow the game down.`);
}

/** Compiles the monitor.yaml beside a game's script. With none, the plan is empty. A mistake is an `InputError`. */
export function readMonitorPlan(game: Game): MonitorPlan {
  const settings = readSettings(path.dirname(game.file), 'monitor.yaml', ['queries', 'events', 'mix']);
  const reader = new PlanReader(game);
  const queries = settings.queries?.entries().map((entry) => reader.query(...entry)) ?? [];
  const events = settings.events?.entries().map((entry) => reader.event(...entry)) ?? [];
  const perPlayer = [...queries, ...events].filter(({ by }) => by.includes('player')).map(({ name }) => name);
  return { queries, events, mix: settings.mix?.oneOf(perPlayer, 'query or event by player called') };
}
