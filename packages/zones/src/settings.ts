import { TercioError, typeName, type ClassDefinition, type Field, type Program } from '@tercio/core';

/** How a game lies on a map. Whatever is left out is inferred from the program. */
export interface ZoneSettings {
  /** How far from a row, along each axis, its scripts and rules may look. The default is the widest query's range. */
  readonly reach?: number;
  /**
   * By class: a vector field, one or two number fields, or null for a class whose rows every zone holds. The default is a
   * vector named `pos` or `position`, or else the numbers `x` and `y`, or else null.
   */
  readonly positions?: Readonly<Record<string, string | readonly string[] | null>>;
}

/** One axis of a class's position. `lane` is 0 for a number field. */
export interface Coordinate {
  readonly field: Field;
  readonly lane: number;
}

/** For each class that has a position: a coordinate for each axis, of which there are one or two. */
export type Positions = ReadonlyMap<string, readonly Coordinate[]>;

const USUAL_POSITIONS = [['pos'], ['position'], ['x', 'y']];

function refuse(path: readonly string[], message: string): never {
  throw new TercioError(message, { code: 'data', path });
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The coordinates, or why these fields are no position. A vec3's height plays no part. */
function coordinatesOf({ name, fields }: ClassDefinition, names: readonly unknown[]): Coordinate[] | string {
  const coordinates: Coordinate[] = [];
  for (const wanted of names) {
    const field = fields.find((each) => each.name === wanted);
    if (!field) return `${name} has no state field ${JSON.stringify(wanted)}`;
    const { kind } = field.type;
    if (kind === 'vec2' || kind === 'vec3') coordinates.push({ field, lane: 0 }, { field, lane: 1 });
    else if (kind === 'number' || kind === 'int') coordinates.push({ field, lane: 0 });
    else return `${name}.${field.name} is a ${typeName(field.type)}`;
  }
  return coordinates.length === 1 || coordinates.length === 2 ? coordinates : `that is ${coordinates.length} numbers`;
}

/** Checks settings, which may come from a file, and finds each class's position. */
export function findPositions(program: Program, settings: ZoneSettings): Positions {
  if (!isRecord(settings as unknown)) refuse([], 'Expected an object, such as { "reach": 50 }.');
  const { reach, positions = {}, ...others } = settings;
  for (const name in others) refuse([name], `There is no setting "${name}", only "reach" and "positions".`);
  if (reach !== undefined && !(Number.isFinite(reach) && reach >= 0))
    refuse(['reach'], `The reach must be a number, 0 or more, but got ${JSON.stringify(reach)}.`);
  if (!isRecord(positions)) refuse(['positions'], 'Expected a field for each class, such as { "Unit": "pos" }.');
  const classes = program.classes.filter(({ global }) => !global);
  for (const name of Object.keys(positions).filter((name) => !classes.some((each) => each.name === name))) {
    const known = classes.map((each) => each.name).join(', ') || 'none';
    refuse(['positions', name], `There is no class ${JSON.stringify(name)}; the game has ${known}.`);
  }
  const found = new Map<string, readonly Coordinate[]>();
  for (const definition of classes) {
    const { name } = definition;
    const given = Object.hasOwn(positions, name) ? positions[name] : undefined;
    if (given === null) continue;
    const coordinates =
      given === undefined
        ? USUAL_POSITIONS.map((names) => coordinatesOf(definition, names)).find((each) => each.length === 2)
        : coordinatesOf(definition, [given].flat());
    if (typeof coordinates === 'string')
      refuse(['positions', name], `A position is a vector field, or one or two number fields, but ${coordinates}.`);
    if (!coordinates) continue;
    const [first] = found;
    if (first && first[1].length !== coordinates.length)
      refuse(['positions', name], `The positions of ${first[0]} and ${name} must have the same number of axes.`);
    found.set(name, coordinates);
  }
  return found;
}
