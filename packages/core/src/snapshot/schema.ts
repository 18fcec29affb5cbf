import type { EnumDefinition, Parameter } from '../program/program.js';
import { typeName } from '../program/types.js';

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
