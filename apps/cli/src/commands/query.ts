import type { DataRecord, DataValue, Parameter, World } from '@tercio/core';
import { query as evaluate, spell, type Query } from '@tercio/core/debug';
import { compileQuery, formatDiagnostic, FUNCTIONS, gameFiles } from '../composition.js';
import { afterTicks, type MomentFlags } from '../debug/moment.js';
import { toJson, unlisted } from '../debug/values.js';
import { openGame } from '../input/game.js';
import { CLI_LIMITS } from '../limits.js';
import { aligned } from '../output/columns.js';
import { counted, FlagError, InputError, type Terminal } from '../report.js';

export interface QueryFlags extends MomentFlags {
  readonly state?: string;
  readonly ticks?: number;
  readonly me?: number;
}

interface Answer {
  readonly json: unknown;
  readonly lines: readonly string[];
}

function classOfKey(world: World, key: number): string {
  const found = world.program.classes.find(({ name, global }) => !global && world.row(name, key));
  if (found) return found.name;
  throw new FlagError('--me', `No row has the key ${key} after ${counted(world.tick, 'tick')}.`);
}

function table(columns: readonly Parameter[], records: readonly DataRecord[], most: number): string[] {
  const cells = (record: DataRecord) => columns.map(({ name, type }) => spell(record[name]!, type, most));
  const rows = records.slice(0, most).map(cells);
  return [...aligned([columns.map(({ name }) => name), ...rows]), ...unlisted(records.length - rows.length)];
}

/** A row, or a set of rows, is shown with its fields. */
function answerOf(world: World, { columns, each }: Query, records: readonly DataRecord[], most: number): Answer {
  const typed = columns.map(({ name, value }) => ({ name, type: value.type }));
  if (each || columns.length !== 1 || columns[0]!.name !== 'value')
    return { json: each ? records : records[0], lines: table(typed, records, most) };
  const [{ name, type }] = typed as [Parameter];
  const value = records[0]![name]!;
  const element = type.kind === 'set' ? type.element : type;
  const owner = element.kind === 'ref' && world.program.classes.find((each) => each.name === element.class);
  if (!owner || value === null) return { json: value, lines: [spell(value, type, most)] };
  const keys = [value].flat() as readonly DataValue[] as readonly number[];
  const rows = keys.flatMap((key) => world.row(owner.name, key) ?? []);
  const fields = [{ name: 'key', type: { kind: 'number' } } as const, ...owner.fields].filter(
    ({ name }) => !rows[0] || Object.hasOwn(rows[0], name),
  );
  const count = type.kind === 'set' ? [counted(rows.length, `${owner.name} row`)] : [];
  return {
    json: type.kind === 'set' ? rows : rows[0],
    lines: [...(rows.length > 0 ? table(fields, rows, most) : []), ...count],
  };
}

export async function query(target: string, expression: string, flags: QueryFlags, terminal: Terminal): Promise<void> {
  const opened = openGame(target, flags, terminal);
  const game = flags.state === undefined ? opened : { ...opened, program: { ...opened.program, start: [] } };
  const { text, options } = gameFiles.readScript(game.files, game.file);

  function compiled(me?: string): Query {
    const { query, diagnostics } = compileQuery(expression, text, { ...options, functions: FUNCTIONS, me });
    if (!query) throw new InputError(diagnostics.map(formatDiagnostic).join('\n'));
    return query;
  }

  // A slip is reported before the ticks are played, unless the class of `me` must be found first.
  const early = flags.me === undefined ? compiled() : undefined;
  await afterTicks(game, flags, flags.ticks, terminal, async (world) => {
    const asked = early ?? compiled(classOfKey(world, flags.me!));
    const { json, lines } = answerOf(
      world,
      asked,
      await evaluate(world, asked, flags.me),
      flags.all ? Infinity : CLI_LIMITS.listed,
    );
    terminal.stdout.write(`${flags.json ? toJson(json) : lines.join('\n')}\n`);
  });
}
