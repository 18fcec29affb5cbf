import { LIMITS, type ClassDefinition, type DataPath, type Position, type Program } from '@tercio/core';
import { parseValue } from '../start/xml-start.js';
import { counted, located, refuse, startOf } from '../report.js';
import { isRecord } from '../text/json.js';
import { edgesOf, type GameMap, type Properties, type Thing } from './game-map.js';
import { isSolidLabel } from './solidity.js';

type HostRow = Record<string, unknown>;

/** The names by which a game asks for the parts of a map. */
const [WALL, BLOCKED, MAP] = ['Wall', 'Blocked', 'Map'];
const MAX_WARNINGS = 20;

interface Placed {
  readonly row: HostRow;
  readonly thing?: Thing;
}

const hasField = (definition: ClassDefinition, name: string, kind: string): boolean =>
  definition.fields.some((field) => field.name === name && field.type.kind === kind);
const hasEnds = (definition: ClassDefinition): boolean =>
  hasField(definition, 'a', 'vec2') && hasField(definition, 'b', 'vec2');

/** The rows that one map gives to one game. */
export class MapRows {
  readonly warnings: string[] = [];
  private readonly map: GameMap;
  private readonly classes: ReadonlyMap<string, ClassDefinition>;
  private readonly placed = new Map<string, Placed[]>();
  private readonly warned = new Set<string>();
  /** How many rows of each class came from the start file. */
  private readonly firsts = new Map<unknown, number>();
  private count = 0;

  constructor(map: GameMap, program: Program) {
    this.map = map;
    this.classes = new Map(program.classes.map((definition) => [definition.name, definition]));
    const wall = this.expect(WALL, 'vec2 a, b;', hasEnds);
    if (!wall) this.warn(`The walls are left out. To have them, declare \`class ${WALL} { State: vec2 a, b; }\`.`);
    for (const ends of wall ? map.fixedWalls() : []) this.add(WALL, { ...ends });
    const blocked = this.expect(BLOCKED, 'vec2 pos;', (definition) => hasField(definition, 'pos', 'vec2'));
    for (const pos of blocked ? map.blockedCentres() : []) this.add(BLOCKED, { pos });
    for (const thing of map.things) {
      const own = this.classes.get(thing.class);
      if (own && own === wall && !thing.isSolid) continue;
      if (own && !own.global) this.addThing(own, thing);
      else if (thing.class !== '' && !thing.isSolid)
        this.warn(`The game has no class ${JSON.stringify(thing.class)}, so objects of it are left out.`, thing);
      if (wall && thing.isSolid && own !== wall) this.addThing(wall, thing);
    }
  }

  /** A start's rows, then the map's with the keys that follow. A start of the wrong shape is left for the world to refuse. */
  after(start: unknown): unknown {
    if (!isRecord(start)) return start;
    const lists = Object.entries(start)
      .filter(([name]) => !this.classes.get(name)?.global)
      .map(([, rows]) => rows);
    if (!lists.every((rows) => Array.isArray(rows) && rows.every(isRecord))) return start;
    const given = lists.flat() as HostRow[];
    let lastKey = given.reduce(
      (most, { key }) => (Number.isSafeInteger(key) ? Math.max(most, key as number) : most),
      0,
    );
    for (const row of given) if (row.key === undefined) row.key = ++lastKey;
    const keys = new Map<string, number>();
    for (const [name, rows] of this.placed) {
      for (const { row, thing } of rows) {
        row.key = ++lastKey;
        if (thing && !keys.has(`${name} ${thing.id}`)) keys.set(`${name} ${thing.id}`, lastKey);
      }
    }

    const data = new Map(Object.entries(start));
    for (const [name, rows] of this.placed) {
      const before = (data.get(name) ?? []) as HostRow[];
      for (const { row, thing } of rows)
        if (thing) this.fill(row, this.classes.get(name)!, thing.properties, keys, thing);
      this.firsts.set(name, before.length);
      data.set(name, before.concat(rows.map(({ row }) => row)));
    }
    const global = this.classes.get(MAP);
    const own = data.get(MAP) ?? {};
    if (global?.global && isRecord(own)) {
      const { left, top, width, height } = this.map.bounds;
      const row = this.offered(global, { origin: [left, top], size: [width, height] });
      this.fill(row, global, this.map.properties, keys);
      data.set(MAP, { ...row, ...own });
    }
    return Object.fromEntries(data);
  }

  /** Where in the map a path into the joined data leads, if it does. */
  locate([name, place]: DataPath): Position | undefined {
    const isMaps = typeof place === 'string' && name === MAP && this.map.properties.has(place);
    const placed =
      typeof place === 'number' && this.firsts.has(name)
        ? this.placed.get(name as string)![place - this.firsts.get(name)!]
        : undefined;
    return placed?.thing?.at() ?? (placed || isMaps ? startOf(this.map.file) : undefined);
  }

  private warn(message: string, thing?: Thing): void {
    if (this.warned.has(message) || this.warned.size >= MAX_WARNINGS) return;
    this.warned.add(message);
    this.warnings.push(located(thing?.at() ?? startOf(this.map.file), `warning: ${message}`));
  }

  private expect(
    name: string,
    fields: string,
    fits: (definition: ClassDefinition) => boolean,
  ): ClassDefinition | undefined {
    const definition = this.classes.get(name);
    if (!definition || (!definition.global && fits(definition))) return definition;
    return refuse(
      definition.at ?? startOf(this.map.file),
      `A map fills ${name}, so it must be a class with \`State: ${fields}\`.`,
    );
  }

  private add(name: string, row: HostRow, thing?: Thing): void {
    if (++this.count > LIMITS.rows)
      refuse(startOf(this.map.file), `A world holds at most ${counted(LIMITS.rows, 'row')}, and this map gives more.`);
    if (!this.placed.has(name)) this.placed.set(name, []);
    this.placed.get(name)!.push({ row, thing });
  }

  /** Those of the values that the class has a field for, of the right type. */
  private offered(definition: ClassDefinition, values: HostRow): HostRow {
    return Object.fromEntries(
      Object.entries(values).filter(([name, value]) =>
        hasField(definition, name, typeof value === 'string' ? 'string' : 'vec2'),
      ),
    );
  }

  private addThing(definition: ClassDefinition, thing: Thing): void {
    const row = this.offered(definition, {
      pos: thing.centre,
      size: thing.size,
      ...(thing.name && { name: thing.name }),
    });
    for (const ends of hasEnds(definition) ? thing.shapes.flatMap(edgesOf) : [{}])
      this.add(definition.name, { ...row, ...ends }, thing);
  }

  /** A reference is written as an object's id. */
  private fill(
    row: HostRow,
    definition: ClassDefinition,
    properties: Properties,
    keys: ReadonlyMap<string, number>,
    thing?: Thing,
  ): void {
    for (const [name, text] of properties) {
      const type = definition.fields.find((field) => field.name === name)?.type;
      if (!type) {
        // A solid thing's properties are often there only to make it solid.
        if (!thing?.isSolid && !isSolidLabel(name))
          this.warn(`${definition.name} has no field ${JSON.stringify(name)}, so that property is left out.`, thing);
        continue;
      }
      const element = type.kind === 'set' || type.kind === 'list' ? type.element : type;
      const keyOf = (id: unknown): unknown =>
        element.kind !== 'ref'
          ? id
          : id === 0 || id === null
            ? null
            : (keys.get(`${element.class} ${String(id)}`) ??
              refuse(
                thing?.at() ?? startOf(this.map.file),
                `Expected the id of a ${element.class} on the map for ${name}, but got ${JSON.stringify(id)}.`,
              ));
      const value = parseValue(type, text);
      row[name] = element === type ? keyOf(value) : (value as unknown[]).map(keyOf);
    }
  }
}
