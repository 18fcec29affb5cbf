// Finds who gave a value to an effect, or set a field, by running the tick again with an event in place of each such write.
import { apply, literal, logic, variable, whole } from '../expand/nodes.js';
import type { Command } from '../ports/simulation.js';
import type { Expression, Position } from '../program/expression.js';
import type { EventDefinition, Program, Routine, Statement } from '../program/program.js';
import type { DataValue, Type } from '../program/types.js';
import { BOOL, NUMBER } from '../program/typing.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { World } from '../world/api.js';
import { stepCopy, withoutUpdate } from './instrument.js';

export interface RowName {
  readonly class: string;
  /** 0 for a global. */
  readonly key: number;
}

/** A field or an effect of one row. */
export interface Cell extends RowName {
  readonly name: string;
}

/** One run of a statement: by a row's script, behavior or `on remove`, or by a command. */
export type Author = { readonly at?: Position } & ({ readonly row: RowName } | { readonly command: Command });

/** A value given to an effect, or set by a command. */
export type Write = Author & { readonly value: DataValue; readonly type: Type; readonly rank?: number };

type Writing = Extract<Statement, { kind: 'give' | 'set' }>;

interface Site {
  readonly statement: Writing;
  readonly type: Type;
  /** The class whose script holds it; absent in a command. */
  readonly owner: string | undefined;
}

export const cellId = ({ class: owner, key, name }: Cell): string => `${owner}.${name} ${key}`;

const classOf = ({ type }: Expression): string => (type as Extract<Type, { kind: 'ref' }>).class;

class Instrumenter {
  readonly events: EventDefinition[] = [];
  readonly sites = new Map<string, Site>();
  private readonly cells: readonly Cell[];

  constructor(cells: readonly Cell[]) {
    this.cells = cells;
  }

  routine<Kind extends Routine>(routine: Kind, owner?: string): Kind {
    return { ...routine, body: this.block(routine.body, owner) };
  }

  private block(body: readonly Statement[], owner: string | undefined): Statement[] {
    return body.flatMap((statement, i): Statement[] => {
      switch (statement.kind) {
        case 'if':
          return [{ ...statement, then: this.block(statement.then, owner), else: this.block(statement.else, owner) }];
        case 'over':
          return [{ ...statement, body: this.block(statement.body, owner) }];
        case 'spawn':
        case 'emit':
          return [];
        case 'give':
          return this.report(statement, owner, givenValue(statement, body[i - 1]));
        case 'set':
          return [...this.report(statement, owner, statement.value), statement];
        default:
          return [statement];
      }
    });
  }

  private report(statement: Writing, owner: string | undefined, value: Expression): Statement[] {
    const cells = this.cells.filter((cell) => cell.class === classOf(statement.row) && cell.name === statement.name);
    if (cells.length === 0) return [];
    const key: Expression = { op: 'key', row: statement.row, type: NUMBER };
    const args = { key, value, rank: (statement.kind === 'give' && statement.rank) || whole(0) };
    const event = `why#${this.sites.size}`;
    this.sites.set(event, { statement, type: value.type, owner });
    this.events.push({ name: event, parameters: Object.entries(args).map(([name, { type }]) => ({ name, type })) });
    const isAsked = (cell: Cell): Expression => apply('eq', BOOL, key, literal(cell.key, NUMBER));
    const emit: Statement = { kind: 'emit', event, args: Object.values(args) };
    return [{ kind: 'if', condition: logic('or', cells.map(isAsked)), then: [emit], else: [] }];
  }
}

/** A game's own combiner is expanded to a `let` of the value, and then a give to the first of its hidden effects. */
function givenValue({ name, value }: Writing, before: Statement | undefined): Expression {
  return name.includes('#') && before?.kind === 'let' ? variable(before.name, before.value.type) : value;
}

/** The writes to each cell in the tick that follows the snapshot, in source order, by `cellId`. */
export async function findWrites(
  world: World,
  snapshot: Snapshot,
  commands: readonly Command[],
  cells: readonly Cell[],
): Promise<Map<string, Write[]>> {
  const instrumenter = new Instrumenter(cells);
  const program: Program = {
    ...world.program,
    classes: world.program.classes.map((definition) => ({
      ...withoutUpdate(definition),
      scripts: definition.scripts.map((script) => instrumenter.routine(script, definition.name)),
    })),
    commands: world.program.commands.map((command) => instrumenter.routine(command)),
    events: instrumenter.events,
  };
  const { events, origins } = await stepCopy(world, snapshot, program, commands);
  const writes = new Map(cells.map((cell): [string, Write[]] => [cellId(cell), []]));
  events.forEach(({ name, args: { key, value, rank } }, i) => {
    const { statement, type, owner } = instrumenter.sites.get(name)!;
    const { command, actor } = origins!.events[i]!;
    writes.get(cellId({ class: classOf(statement.row), key: key as number, name: statement.name }))!.push({
      ...(command ? { command } : { row: { class: owner!, key: actor } }),
      at: statement.at,
      value: value as DataValue,
      type,
      ...('rank' in statement && statement.rank && { rank: rank as number }),
    });
  });
  return writes;
}
