import { typeName, type CommandDefinition, type DataValue, type Parameter, type Program } from '@tercio/core';
import { ICONS, SOURCES, type Argument, type Button, type Order, type Source } from './description.js';
import { ANY, kinds, NUMBER, VECTOR, type Need, type Reader } from './reader.js';

const MAX_COLUMNS = 8;
const MAX_ROWS = 4;
const DEFAULT_COLUMNS = 6;
const MAX_ARGUMENTS = 64;

const NEEDS: Record<Source, Need> = {
  selection: {
    words: 'a row or a set of rows',
    fits: (type) => (type.kind === 'set' ? type.element : type).kind === 'ref',
  },
  place: VECTOR,
  'place.x': NUMBER,
  'place.y': NUMBER,
  row: kinds('a row', 'ref'),
  shift: kinds('a bool', 'bool'),
  squad: NUMBER,
};

/** Where a parameter gets its value when no `<arg>` says. A lone row is the selection, and after a set it is clicked. */
function guessSource({ type }: Parameter, command: CommandDefinition): Source | undefined {
  if (VECTOR.fits(type)) return 'place';
  if (!NEEDS.selection.fits(type)) return undefined;
  const rows = command.parameters.filter((each) => NEEDS.selection.fits(each.type));
  const chosen = rows.find((each) => each.type.kind === 'set') ?? rows[0]!;
  return type.kind === 'set' || chosen.type === type ? 'selection' : 'row';
}

function readArgument(reader: Reader, command: CommandDefinition, sources: readonly Source[]): Argument | undefined {
  const holder = { name: command.name, fields: command.parameters };
  if (!reader.needs('name')) return undefined;
  if (reader.text('from') === undefined) {
    const parameter = reader.field('name', holder, ANY);
    if (parameter && parameter.type.kind !== 'string' && !reader.text('value'))
      return reader.fail(undefined, '<arg> needs either `from` or `value`.');
    const value = parameter && reader.value('value', parameter.type);
    return value === undefined ? undefined : { ...parameter!, from: 'value', value };
  }
  if (reader.text('value')) return reader.fail('value', '<arg> takes either `from` or `value`, not both.');
  const from = reader.choice('from', sources);
  const parameter = from && reader.field('name', holder, NEEDS[from]);
  return parameter && { ...parameter, from: from! };
}

export function readOrder(reader: Reader, { forSquad = false } = {}): Order | undefined {
  const command = reader.needs('command') ? reader.named('command', 'command', reader.program.commands) : undefined;
  if (!command) return undefined;
  const sources = SOURCES.filter((source) => forSquad || source !== 'squad');
  const mentioned = new Set<string | undefined>();
  let isWhole = true;
  const given = reader.each('arg', MAX_ARGUMENTS, (child) => {
    const name = child.text('name');
    if (name && mentioned.has(name)) return child.fail('name', `\`${name}\` is given twice.`);
    mentioned.add(name);
    const argument = readArgument(child, command, sources);
    isWhole &&= argument !== undefined;
    return argument;
  });
  if (!isWhole) return undefined;
  const args = command.parameters.map((parameter) => {
    const { name, type } = parameter;
    const from = guessSource(parameter, command);
    const argument = given.find((each) => each.name === name) ?? (from && { name, type, from });
    const fix = `Add <arg name="${name}" value="…"/>.`;
    return argument ?? reader.fail('command', `${command.name} needs its ${typeName(type)} \`${name}\`.`, fix);
  });
  if (args.includes(undefined)) return undefined;
  return {
    command: command.name,
    args: args as Argument[],
    marker: reader.choice('marker', ['move', 'attack']) ?? 'move',
  };
}

type Unplaced = Omit<Button, 'column' | 'row'> & Partial<Button>;

/** In the order in which they are given out: row by row, with the last columns kept until the others are full. */
const PLACES = Array.from({ length: MAX_COLUMNS * MAX_ROWS }, (_, i) => ({
  column: 1 + (i % MAX_COLUMNS),
  row: 1 + Math.floor(i / MAX_COLUMNS),
})).sort((a, b) => Number(a.column > DEFAULT_COLUMNS) - Number(b.column > DEFAULT_COLUMNS));

/** Gives each button that lacks a column or a row the first free place that fits, or else the first that is free. */
function placed(buttons: readonly Unplaced[]): Button[] {
  const fits = (button: Unplaced, { column, row }: (typeof PLACES)[number]): boolean =>
    (button.column ?? column) === column && (button.row ?? row) === row;
  const free = PLACES.filter((place) => !buttons.some((button) => button.column && button.row && fits(button, place)));
  return buttons.map((button) => {
    if (button.column && button.row) return button as Button;
    const found = free.findIndex((place) => fits(button, place));
    return { ...button, ...free.splice(Math.max(found, 0), 1)[0]! };
  });
}

export function readButtons(root: Reader): Button[] {
  const earlier: Unplaced[] = [];
  root.each('button', MAX_COLUMNS * MAX_ROWS, (reader) => {
    const order = readOrder(reader);
    if (!order) return undefined;
    let key = reader.text('key')?.toUpperCase();
    const rival = key && earlier.find((button) => button.key === key);
    if (rival) key = reader.fail('key', `The button "${rival.label}" has the key ${key} already.`);
    if (key && !/^\p{L}$/u.test(key)) key = reader.fail('key', `Expected one letter, but got \`${key}\`.`);
    const [column, row] = [reader.whole('column', 1, MAX_COLUMNS), reader.whole('row', 1, MAX_ROWS)];
    const holder = column && row && earlier.find((button) => button.column === column && button.row === row);
    if (holder) reader.fail('column', `The button "${holder.label}" has this place already.`);
    const label = reader.text('label') ?? order.command;
    const [hint, icon] = [reader.text('hint'), reader.choice('icon', ICONS)];
    const shows = reader.playerField('shows', kinds('an enum or a bool', 'enum', 'bool'));
    return earlier.push({ label, hint, icon, key, order, shows, ...(holder ? {} : { column, row }) });
  });
  return placed(earlier);
}

/** A button for each command that fills itself, and for each value of one that lacks only a bool or an enum. */
export function guessButtons({ commands, enums }: Program): Button[] {
  const buttons = commands.flatMap((command) => {
    const open = command.parameters.filter((parameter) => !guessSource(parameter, command));
    const button = (label: string, value: DataValue): Unplaced => {
      const args = command.parameters.map((parameter): Argument => {
        const from = guessSource(parameter, command);
        return from ? { ...parameter, from } : { ...parameter, from: 'value', value };
      });
      return { label, order: { command: command.name, args, marker: 'move' } };
    };
    if (open.length !== 1) return open.length === 0 ? [button(command.name, null)] : [];
    const { name, type } = open[0]!;
    if (type.kind === 'bool')
      return [button(`${command.name}: ${name}`, true), button(`${command.name}: not ${name}`, false)];
    const members = enums.find((each) => type.kind === 'enum' && each.name === type.name)?.members ?? [];
    return members.map((member) => button(`${command.name}: ${member}`, member));
  });
  return placed(buttons.slice(0, DEFAULT_COLUMNS * MAX_ROWS));
}
