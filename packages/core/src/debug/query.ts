import { misuse } from '../errors.js';
import { apply, literal } from '../expand/nodes.js';
import type { Binding, Expression } from '../program/expression.js';
import type { Assignment, ClassDefinition, DataRecord, Statement } from '../program/program.js';
import { BOOL, NUMBER } from '../program/typing.js';
import { show } from '../state/codec.js';
import type { World } from '../world/api.js';
import { stepCopy, withoutUpdate } from './instrument.js';

/** Values to work out from a world's state: once, or for each member of `each`. */
export interface Query {
  readonly columns: readonly Assignment[];
  readonly each?: Binding;
  /** The class of `me`, if the columns use it. */
  readonly me?: string;
}

const [ASKER, ANSWER] = ['query#asker', 'query#answer'];

/** One record, or one for each member in key order. `me` is the key of a row of the query's class. The world is only read. */
export async function query(world: World, { columns, each, me: owner }: Query, me?: number): Promise<DataRecord[]> {
  const { program } = world;
  const emit: Statement = { kind: 'emit', event: ANSWER, args: columns.map(({ value }) => value) };
  let statement: Statement = each ? { kind: 'over', ...each, columns: [], body: [emit] } : emit;
  if (owner !== undefined) {
    if (!world.row(owner, me!)) misuse(`No ${owner} has the key ${show(me)}.`);
    const key: Expression = { op: 'key', row: { op: 'me', type: { kind: 'ref', class: owner } }, type: NUMBER };
    statement = { kind: 'if', condition: apply('eq', BOOL, key, literal(me!, NUMBER)), then: [statement], else: [] };
  }
  const asker = { name: ASKER, global: true, fields: [], effects: [], lets: [], rules: [], scripts: [], onRemove: [] };
  const classes = [...program.classes, asker].map((definition): ClassDefinition => {
    const scripts = definition.name === (owner ?? ASKER) ? [{ body: [statement] }] : [];
    return { ...withoutUpdate(definition), scripts };
  });
  const answer = { name: ANSWER, parameters: columns.map(({ name, value }) => ({ name, type: value.type })) };
  const events = [...program.events, answer];
  const result = await stepCopy(world, world.snapshot(), { ...program, classes, events, commands: [] });
  return result.events.map(({ args }) => args);
}
