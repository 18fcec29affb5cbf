import type { Position, Program } from '@tercio/core';
import { positionAt } from '../composition/values.js';
import { INTERFACE_VERSION, type Counter, type Description, type Scenario, type Slider } from './description.js';
import { guessLook, INTS, readEffect, readLook, readTerrain, tablesOf } from './looks.js';
import { guessButtons, readButtons, readOrder } from './orders.js';
import { ANY, kinds, NUMBER, Reader, type Need, type Report } from './reader.js';
import { BadXml, readXml, type Span } from './xml.js';

export const INTERFACE_FILE = 'interface.xml';
export const MAX_LENGTH = 256 * 1024;
const MAX_DIAGNOSTICS = 100;
const MAX_OF_A_KIND = 256;
const MAX_INT = 2 ** 31 - 1;
const PLAIN = kinds('a number, an enum or a string', 'int', 'number', 'enum', 'string');
const SQUADS: Need = { words: 'an int or a Set<int>', fits: (type) => type.kind === 'int' || INTS.fits(type) };

/** Of the same shape as the compiler's. */
export interface InterfaceDiagnostic {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly at: Position;
  readonly length: number;
  readonly excerpt: string;
  readonly fix?: string;
}

export interface ParsedInterface {
  /** What is right in the file. Each part with an error is left out, so a page can go on with the rest. */
  readonly description: Description;
  readonly diagnostics: readonly InterfaceDiagnostic[];
}

/** The interface of a game that has no file for it. */
export function defaultInterface(program: Program): Description {
  const looks = tablesOf(program).flatMap((table) => guessLook(table, program) ?? []);
  const buttons = guessButtons(program);
  const move = buttons.find(({ order }) => order.args.map(({ from }) => from).join() === 'selection,place');
  return {
    players: [],
    looks,
    effects: [],
    buttons,
    rightClicks: { ground: move?.order },
    scenarios: [],
    counters: [],
  };
}

function readScenario(reader: Reader): Scenario | undefined {
  if (!reader.needs('name')) return undefined;
  const values = reader.each('set', MAX_OF_A_KIND, (child) => {
    const target = child.needs('field') ? child.globalField('field', ANY) : undefined;
    const value = target && child.value('value', target.type);
    return value === undefined ? undefined : { global: target!.global, field: target!.field, value };
  });
  const hasSlider = !reader.text('slider') || reader.value('slider', { kind: 'bool' }) === true;
  return { hasSlider, name: reader.text('name')!, about: reader.text('about'), start: reader.text('start'), values };
}

function readSlider(reader: Reader): Slider | undefined {
  if (!reader.needs('field', 'min', 'max')) return undefined;
  const target = reader.globalField('field', NUMBER);
  const min = reader.whole('min', 1, MAX_INT - 1);
  const max = reader.whole('max', (min ?? 1) + 1, MAX_INT);
  if (!target || !min || !max) return undefined;
  const { fields } = reader.program.classes.find(({ name }) => name === target.global)!;
  const usual = (fields.find(({ name }) => name === target.field)!.default ?? 0) as number;
  return {
    ...target,
    min,
    max,
    value: Math.max(min, Math.min(max, usual)),
    label: reader.text('label') ?? target.field,
  };
}

function readCounter(reader: Reader): Counter | undefined {
  const target = reader.needs('field') ? reader.playerField('field', PLAIN) : undefined;
  return target && { ...target, label: reader.text('label') ?? target.field, max: reader.whole('max', 1, MAX_INT) };
}

/** Wraps a reading so that it refuses a second element with the same value of an attribute. */
function distinct<Item>(attribute: string, read: (reader: Reader) => Item | undefined) {
  const seen = new Set<string | undefined>();
  return (reader: Reader): Item | undefined => {
    const text = reader.text(attribute);
    if (text && seen.has(text)) return reader.fail(attribute, `\`${text}\` is given twice.`);
    seen.add(text);
    return read(reader);
  };
}

function readInterface(root: Reader): Description {
  const { program } = root;
  const [terrain] = root.each('terrain', 1, readTerrain);
  const given = root.each('look', MAX_OF_A_KIND, distinct('class', readLook));
  const looks = tablesOf(program).flatMap((table) => {
    const guess = table.name === terrain?.className ? undefined : guessLook(table, program);
    return given.find(({ className }) => className === table.name) ?? guess ?? [];
  });
  const readPlayer = distinct('id', (reader) => {
    const id = reader.needs('id', 'name') ? reader.whole('id', 0, MAX_INT) : undefined;
    return id === undefined ? undefined : { id, name: reader.text('name')!, color: reader.color('color') };
  });
  const readRightClick = distinct('on', (reader) => {
    const on = reader.needs('on') ? reader.choice('on', ['ground', 'enemy', 'friend']) : undefined;
    const order = on && readOrder(reader);
    return order && ([on, order] as const);
  });
  const [squads] = root.each('squads', 1, (reader) => {
    const order = reader.needs('field') ? readOrder(reader, { forSquad: true }) : undefined;
    if (!order) return undefined;
    const type = order.args.find(({ from }) => from === 'selection')?.type;
    const table = program.classes.find(
      ({ name }) => type?.kind === 'set' && type.element.kind === 'ref' && type.element.class === name,
    );
    if (!table) return reader.fail('command', `${order.command} must take the selection as a set of rows.`);
    const field = reader.field('field', table, SQUADS);
    return field && { field: field.name, order };
  });
  const [victory] = root.each('victory', 1, (reader) => {
    const target = reader.needs('field') ? reader.globalField('field', NUMBER) : undefined;
    return (
      target && {
        ...target,
        playing: reader.whole('playing', -MAX_INT, MAX_INT) ?? 0,
        limit: reader.globalField('limit', NUMBER),
      }
    );
  });
  return {
    title: root.text('title'),
    briefing: root.globalField('briefing', kinds('a string', 'string')),
    players: root.each('player', MAX_OF_A_KIND, readPlayer),
    terrain,
    looks,
    effects: root.each('effect', MAX_OF_A_KIND, readEffect),
    buttons: readButtons(root),
    rightClicks: Object.fromEntries(root.each('right-click', 3, readRightClick)),
    squads,
    scenarios: root.each('scenario', MAX_OF_A_KIND, distinct('name', readScenario)),
    slider: root.each('slider', 1, readSlider)[0],
    counters: root.each('counter', 8, readCounter),
    victory,
  };
}

function diagnose(text: string, file: string, { offset, length }: Span, message: string, fix?: string) {
  const at = positionAt({ file, text }, offset);
  const [head, tail] = [text.slice(offset - at.column + 1, offset), /.*/.exec(text.slice(offset))![0]];
  const carets = '^'.repeat(Math.max(1, Math.min(length, tail.length)));
  const excerpt = `${head}${tail}\n${head.replace(/[^\t]/g, ' ')}${carets}`;

  return { severity: 'error', message, at, length, excerpt, fix } satisfies InterfaceDiagnostic;
}

/** Reads an interface file and checks it against the program. It never throws for what the text holds. */
export function parseInterface(source: string, program: Program, file = INTERFACE_FILE): ParsedInterface {
  const text = source.replace(/^\uFEFF/, '');
  const found: Parameters<Report>[] = [];
  const report: Report = (...problem) => void found.push(problem);
  let description = defaultInterface(program);
  try {
    if (text.length > MAX_LENGTH) throw new BadXml(`An interface file has at most ${MAX_LENGTH} characters.`, 0);
    // Blank lines before an XML declaration are an error to XML, but they are no fault of the interface.
    const root = readXml(text.replace(/^\s+<\?xml\s[^>]*>/, (declaration) => declaration.replace(/\S/g, ' ')));
    if (root.name !== 'interface')
      throw new BadXml(`Expected <interface>, but got <${root.name}>.`, root.span.offset, root.span.length);
    const reader = new Reader(root, program, report);
    const version = reader.whole('version', 1, MAX_INT) ?? INTERFACE_VERSION;
    if (version > INTERFACE_VERSION) {
      reader.fail('version', `This file is of version ${version}, but this Tercio reads up to ${INTERFACE_VERSION}.`);
    } else {
      description = readInterface(reader);
      reader.finish();
    }
  } catch (error) {
    if (!(error instanceof BadXml)) throw error;
    report(error.span, error.message);
  }
  found.sort(([a], [b]) => a.offset - b.offset);
  return { description, diagnostics: found.slice(0, MAX_DIAGNOSTICS).map((each) => diagnose(text, file, ...each)) };
}
