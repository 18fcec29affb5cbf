import type { Command, Position } from '@tercio/core';
import type { Files } from './files.js';
import { FILE_LIMITS } from './limits.js';
import { refuse } from './report.js';
import { isRecord, locateInJson, parseJson } from './text/json.js';
import { LINE_BREAK, readData, type Source } from './text/source.js';

export interface FiledCommand extends Command {
  readonly tick: number;
  readonly at: Position;
}

/** Each tick's commands, in file order. */
export type Schedule = ReadonlyMap<number, readonly FiledCommand[]>;

const MAX_SHOWN_LENGTH = 40;
const EXAMPLE = '{ "tick": 0, "sender": 1, "name": "Move", "args": {} }';

const PROPERTIES = new Map<string, readonly [expected: string, fits: (value: unknown) => boolean]>([
  ['tick', ['a whole number from 0', (value) => Number.isSafeInteger(value) && (value as number) >= 0]],
  ['sender', ["a player's number, an int", (value) => typeof value === 'number' && (value | 0) === value]],
  ['name', ["a command's name", (value) => typeof value === 'string']],
  ['args', ['an object', (value) => value === undefined || isRecord(value)]],
]);

const shown = (value: unknown): string => JSON.stringify(value)?.slice(0, MAX_SHOWN_LENGTH) ?? 'nothing';

function parseCommand(line: Required<Source>): FiledCommand {
  const at = { file: line.file, line: line.firstLine, column: line.text.search(/\S/) + 1 };
  // A list of commands, or one spread over lines, would otherwise be reported as a missing bracket.
  const opening = line.text.trim();
  if (opening === '{' || opening.startsWith('[')) refuse(at, `Expected one command on each line, such as ${EXAMPLE}`);
  const data = parseJson(line);
  if (!isRecord(data)) refuse(at, `Expected a command, such as ${EXAMPLE}, but got ${shown(data)}.`);
  for (const name of Object.keys(data)) {
    if (PROPERTIES.has(name)) continue;
    refuse(locateInJson(line, [name]), `A command has ${[...PROPERTIES.keys()].join(', ')}, but no ${shown(name)}.`);
  }
  for (const [name, [expected, fits]] of PROPERTIES) {
    if (fits(data[name])) continue;
    refuse(locateInJson(line, [name]), `${name}: expected ${expected}, but got ${shown(data[name])}.`);
  }
  return { args: {}, ...data, at } as FiledCommand;
}

/** Checks each line's form. Whether the game accepts a command is for its tick to say. */
export function readCommands(files: Files, file: string): Schedule {
  const schedule = new Map<number, FiledCommand[]>();
  const lines = readData(files, file, 'command file', FILE_LIMITS.commandBytes).text.split(LINE_BREAK);
  lines.forEach((text, i) => {
    if (text.trim() === '') return;
    const command = parseCommand({ file, text, firstLine: i + 1 });
    if (!schedule.has(command.tick)) schedule.set(command.tick, []);
    schedule.get(command.tick)!.push(command);
  });
  return schedule;
}
