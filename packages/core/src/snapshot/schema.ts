import type { EnumDefinition, Parameter } from '../program/program.js';
import { typeName } from '../program/types.js';
import { isRecord, show } from '../state/codec.js';

/** What a state is made of. A snapshot is one. */
export interface StateSchema {
  readonly enums: readonly EnumDefinition[];
  readonly tables: readonly {
    readonly name: string;
    readonly global: boolean;
    readonly fields: readonly Parameter[];
  }[];
}

const describe = ({ enums, tables }: StateSchema): string[] => [
  ...enums.map(({ name, members }) => `enum ${name} { ${members.join(', ')} }`),
  ...tables.flatMap(({ name, global, fields }) => [
    `${global ? 'global' : 'class'} ${name}`,
    ...fields.map((field) => `${typeName(field.type)} ${name}.${field.name}`),
  ]),
];

/** The first way in which a snapshot's schema is not the one that `owner` expects, in words. */
export function schemaDifference(given: StateSchema, expected: StateSchema, owner: string): string | undefined {
  const [theirs, ours] = [describe(given), describe(expected)];
  for (let i = 0; i < Math.max(ours.length, theirs.length); i++) {
    if (ours[i] !== theirs[i]) return `it has ${theirs[i] ?? 'nothing'} where the ${owner} has ${ours[i] ?? 'nothing'}`;
  }
  return undefined;
}

/** Says so if this is plainly no snapshot, such as its bytes, or one that has been through JSON. */
export function whyNoSnapshot(given: unknown): string | undefined {
  if (ArrayBuffer.isView(given)) return 'it is still bytes; pass it through decodeSnapshot';
  if (!isRecord(given) || ![given.enums, given.strings, given.tables].every(Array.isArray))
    return `expected what snapshot() returns, but got ${show(given)}`;
  if ((given.tables as unknown[]).every((table) => isRecord(table) && ArrayBuffer.isView(table.keys))) return undefined;
  return 'its columns are not typed arrays; store it with encodeSnapshot, not as JSON';
}
