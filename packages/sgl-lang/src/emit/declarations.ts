import { isHidden, type Parameter, type Program, type Type } from '@tercio/core';
import { GENERATED } from './module.js';

/** A value of this type as hosts spell it. */
function spell(type: Type, program: Program): string {
  switch (type.kind) {
    case 'int':
    case 'number':
      return 'number';
    case 'bool':
      return 'boolean';
    case 'string':
      return 'string';
    case 'vec2':
      return 'readonly [number, number]';
    case 'vec3':
      return 'readonly [number, number, number]';
    case 'ref':
      return 'number | null';
    case 'enum': {
      const { members } = program.enums.find(({ name }) => name === type.name)!;
      return members.map((member) => JSON.stringify(member)).join(' | ');
    }
    case 'set':
    case 'list': {
      const item = type.kind === 'set' && type.element.kind === 'ref' ? 'number' : spell(type.element, program);
      return `readonly ${item.includes(' ') ? `(${item})` : item}[]`;
    }
  }
}

function objectType(properties: readonly (readonly [name: string, type: string])[]): string {
  const lines = properties.map(
    ([name, type]) => `readonly ${/^\w+$/.test(name) ? name : JSON.stringify(name)}: ${type};`,
  );
  return lines.length === 0 ? 'Record<never, never>' : `{${['', ...lines].join('\n').replaceAll('\n', '\n  ')}\n}`;
}

/** The .d.ts file for `emitModule`'s module. */
export function emitDeclarations(program: Program, hasStart = false): string {
  const record = (members: readonly Parameter[]): string =>
    objectType(members.filter(({ name }) => !isHidden(name)).map(({ name, type }) => [name, spell(type, program)]));
  const tables = (isGlobal: boolean): string =>
    objectType(
      program.classes.filter(({ global }) => global === isGlobal).map(({ name, fields }) => [name, record(fields)]),
    );
  const calls = (definitions: Program['events']): string =>
    objectType(definitions.map(({ name, parameters }) => [name, record(parameters)]));
  const types = objectType([
    ['classes', tables(false)],
    ['globals', tables(true)],
    ['commands', calls(program.commands)],
    ['events', calls(program.events)],
  ]);
  return `${GENERATED}
import type { Program${hasStart ? ', WorldData' : ''} } from '@tercio/core';

export type Types = ${types};

declare const game: Program<Types>;
export default game;
${hasStart ? 'export declare const start: WorldData<Types>;\n' : ''}`;
}
