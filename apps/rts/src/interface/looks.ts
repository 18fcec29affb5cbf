import type { ClassDefinition, Program } from '@tercio/core';
import { BADGES, COVERS, EFFECTS, SHAPES } from './description.js';
import type { Effect, Look, Point, Style, Terrain, Variant } from './description.js';
import { ANY, kinds, NUMBER, ownerOf, PLACE, VECTOR, type Need, type Reader } from './reader.js';

/** A row's variants are the bits of one int. */
const MAX_VARIANTS = 30;

const INT = kinds('an int', 'int', 'number');
const COMPARABLE = kinds('an enum, a bool, a number or a string', 'enum', 'bool', 'int', 'number', 'string');
const ROUTE: Need = { words: 'a list of vec2', fits: (type) => type.kind === 'list' && type.element.kind === 'vec2' };
export const INTS: Need = { words: 'a Set<int>', fits: (type) => type.kind === 'set' && type.element.kind === 'int' };
const PLAIN_SHAPES = ['dot', 'diamond', 'square', 'star'] as const;

export const tablesOf = (program: Program): ClassDefinition[] => program.classes.filter(({ global }) => !global);

const find = ({ fields }: ClassDefinition, need: Need, name: RegExp): string | undefined =>
  fields.find((field) => need.fits(field.type) && name.test(field.name))?.name;

function guessPosition(table: ClassDefinition): Point | undefined {
  const named = find(table, VECTOR, /^(pos|position|at|place|location)$/i);
  const [x, y] = [find(table, NUMBER, /^(pos_?)?x$/i), find(table, NUMBER, /^(pos_?)?y$/i)];
  if (!named && x && y) return [x, y];
  const vector = named ?? find(table, VECTOR, /./);
  return vector ? [vector] : undefined;
}

/** How a class is drawn when the file does not say, judged by its fields' names. */
export function guessLook(table: ClassDefinition, program: Program): Look | undefined {
  const blank = { className: table.name, details: [], variants: [] };
  if (find(table, VECTOR, /^a$/) && find(table, VECTOR, /^b$/)) {
    const open = find(table, kinds('', 'bool'), /^open$/);
    const variants: Variant[] = open ? [{ field: open, value: 1, style: { shape: 'line' } }] : [];
    return { ...blank, position: ['a'], end: ['b'], selectable: false, style: { shape: 'wall' }, variants };
  }
  const position = guessPosition(table);
  if (!position) return undefined;
  const facing = find(table, VECTOR, /^(facing|heading|dir|direction|vel|velocity)$/i);
  const kind = table.fields.find(({ type }) => type.kind === 'enum');
  const members =
    program.enums.find(({ name }) => kind?.type.kind === 'enum' && kind.type.name === name)?.members ?? [];
  return {
    ...blank,
    position,
    facing,
    owner: ownerOf(table),
    health: find(table, NUMBER, /^(health|hp|life)$/i),
    details: table.fields.map(({ name }) => name),
    selectable: true,
    style: { shape: facing ? 'dart' : undefined },
    variants: members.slice(0, MAX_VARIANTS).map((value, i) => {
      const shape = SHAPES.find((each) => each === value.toLowerCase() && each !== 'none');
      return {
        field: kind!.name,
        value,
        style: { name: value, shape: shape ?? PLAIN_SHAPES[i % PLAIN_SHAPES.length] },
      };
    }),
  };
}

function readStyle(reader: Reader, table: ClassDefinition): Style {
  const style = {
    shape: reader.choice('shape', SHAPES),
    name: reader.text('name'),
    color: reader.color('color'),
    size: reader.quantity('size', table),
    maxHealth: reader.quantity('max-health', table),
    badge: reader.choice('badge', BADGES),
    note: reader.text('note'),
    goal: reader.field('goal', table, PLACE)?.name,
  };
  return Object.fromEntries(Object.entries(style).filter(([, value]) => value !== undefined));
}

function readCondition(reader: Reader, table: ClassDefinition): Omit<Variant, 'style'> | undefined {
  const field = reader.needs('field', 'is') ? reader.field('field', table, COMPARABLE) : undefined;
  const value = field && (reader.value('is', field.type) as number | string | boolean | undefined);
  if (!field || value === undefined) return undefined;
  return { field: field.name, value: typeof value === 'boolean' ? Number(value) : value };
}

function readPosition(reader: Reader, table: ClassDefinition, guess: Point | undefined): Point | undefined {
  if (reader.text('position')) return reader.point('position', table);
  return (
    guess ?? reader.fail(undefined, `${table.name} has no field that looks like a position.`, 'Name one in `position`.')
  );
}

export function readLook(reader: Reader): Look | undefined {
  const table = reader.needs('class') ? reader.named('class', 'class', tablesOf(reader.program)) : undefined;
  if (!table) return undefined;
  const guess = guessLook(table, reader.program);
  const position = readPosition(reader, table, guess?.position);
  if (!position) return undefined;
  const end = reader.point('end', table) ?? guess?.end;
  const style = readStyle(reader, table);
  const variants: Variant[] = [];
  const readVariants = (parent: Reader, within: number): unknown =>
    parent.each('when', Infinity, (child) => {
      if (variants.length === MAX_VARIANTS) return child.fail(undefined, `A look has at most ${MAX_VARIANTS} <when>.`);
      const condition = readCondition(child, table);
      if (!condition) return undefined;
      const bit = variants.push({ ...condition, within, style: readStyle(child, table) }) - 1;
      return readVariants(child, within | (1 << bit));
    });
  readVariants(reader, 0);
  if (!end && [style, ...variants.map((each) => each.style)].some(({ shape }) => shape === 'wall' || shape === 'line'))
    return reader.fail('shape', 'A wall or a line has two ends.', 'Name their fields in `position` and `end`.');
  return {
    className: table.name,
    position,
    end,
    owner: reader.field('owner', table, INT)?.name ?? guess?.owner,
    facing: reader.field('facing', table, VECTOR)?.name ?? guess?.facing,
    health: reader.field('health', table, NUMBER)?.name ?? guess?.health,
    radius: reader.quantity('radius', table),
    route: reader.field('route', table, ROUTE)?.name,
    details: reader.names('details').filter((name) => reader.field('details', table, ANY, name)),
    selectable: reader.text('selectable') ? reader.value('selectable', { kind: 'bool' }) === true : !end,
    style: { shape: end ? 'wall' : guess?.style.shape, ...style },
    variants,
  };
}

export function readTerrain(reader: Reader): Terrain | undefined {
  const table = reader.needs('class') ? reader.named('class', 'class', tablesOf(reader.program)) : undefined;
  const position = table && readPosition(reader, table, guessPosition(table));
  if (!position) return undefined;
  return {
    className: table.name,
    position,
    size: reader.quantity('size', table) ?? 1,
    seen: reader.field('seen', table, INTS)?.name,
    covers: reader.each('when', MAX_VARIANTS, (child) => {
      const condition = readCondition(child, table);
      const cover = child.needs('cover') ? child.choice('cover', COVERS) : undefined;
      return condition && cover && { ...condition, cover };
    }),
  };
}

export function readEffect(reader: Reader): Effect | undefined {
  if (!reader.needs('event', 'shape', 'at')) return undefined;
  const event = reader.named('event', 'event', reader.program.events);
  const shape = reader.choice('shape', EFFECTS);
  if (!event || !shape || (shape === 'arrow' && !reader.needs('from'))) return undefined;
  const holder = { name: event.name, fields: event.parameters };
  const at = reader.field('at', holder, PLACE)?.name;
  if (!at) return undefined;
  return {
    event: event.name,
    shape,
    at,
    from: reader.field('from', holder, PLACE)?.name,
    owner: reader.field('owner', holder, INT)?.name,
    hit: reader.field('hit', holder, kinds('a bool', 'bool'))?.name,
    say: reader.text('say'),
  };
}
