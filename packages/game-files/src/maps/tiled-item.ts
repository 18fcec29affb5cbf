import type { Position } from '@tercio/core';
import { namedBy, type Files } from '../files.js';
import { isRecord, locateInJson, parseJson } from '../text/json.js';
import { positionAt, readSource, readText, type Source } from '../text/source.js';
import { DECIMAL } from '../start/xml-start.js';
import { FILE_LIMITS } from '../limits.js';
import { refuse } from '../report.js';
import { parseTiledXml, type Fields } from './tiled-xml.js';

type Kind = 'map' | 'tileset' | 'template';
type Path = readonly (string | number)[];

/** The file that items were read from. */
interface Origin {
  readonly files: Files;
  readonly file: string;
  locate(path: Path, fields: Fields): Position | undefined;
}

const shown = (data: unknown): string => (data === undefined ? 'nothing' : JSON.stringify(data).slice(0, 30));

/** One object or element of a Tiled file. It checks each value as it is read, and knows its own place. */
export class Item {
  readonly fields: Fields;
  private readonly origin: Origin;
  private readonly path: Path;
  private readonly parent: Item | undefined;

  private constructor(fields: Fields, origin: Origin, path: Path = [], parent?: Item) {
    this.fields = fields;
    this.origin = origin;
    this.path = path;
    this.parent = parent;
  }

  static openMap(files: Files, file: string): Item {
    return Item.parse(files, readSource(files, file, 'map', FILE_LIMITS.mapBytes), 'map');
  }

  private static parse(files: Files, source: Source, kind: Kind): Item {
    const xml = /\.(tmx|tsx|tx|xml)$/i.test(source.file) ? parseTiledXml(source) : undefined;
    const root = xml ? xml.root : parseJson(source);
    if (!isRecord(root) || (root.type ?? kind) !== kind)
      refuse(positionAt(source, 0), `Expected a Tiled ${kind}, but got ${shown(isRecord(root) ? root.type : root)}.`);
    const locate: Origin['locate'] = (place, fields) =>
      !xml
        ? locateInJson(source, place)
        : xml.offsets.has(fields)
          ? positionAt(source, xml.offsets.get(fields)!)
          : undefined;
    return new Item(root, { files, file: source.file, locate });
  }

  readonly at = (): Position => this.origin.locate(this.path, this.fields) ?? this.parent!.at();

  fail(message: string): never {
    return refuse(this.at(), message);
  }

  has(name: string): boolean {
    return this.fields[name] !== undefined;
  }

  number(name: string, fallback?: number): number {
    const data = this.fields[name] ?? fallback;
    const value = typeof data === 'string' && DECIMAL.test(data.trim()) ? Number(data) : data;
    return Number.isFinite(value)
      ? (value as number)
      : this.fail(`Expected a number for ${name}, but got ${shown(data)}.`);
  }

  whole(name: string, least: number, fallback?: number): number {
    const value = this.number(name, fallback);
    if (Number.isSafeInteger(value) && value >= least) return value;
    return this.fail(
      `Expected a whole number${least > -Infinity ? ` from ${least} up` : ''} for ${name}, but got ${value}.`,
    );
  }

  text(name: string): string {
    return this.written(name).normalize();
  }

  one(name: string): Item | undefined {
    return this.has(name) ? this.child(this.fields[name], name) : undefined;
  }

  list(name: string): Item[] {
    const data = this.fields[name] ?? [];
    if (!Array.isArray(data)) this.fail(`Expected a list for ${name}, but got ${shown(data)}.`);
    return data.map((item, i) => this.child(item, name, i));
  }

  /** The path of the file that a field names. */
  target(name: string): string {
    return namedBy(this.origin.files, this.origin.file, this.written(name));
  }

  open(name: string, kind: Kind): Item {
    const file = this.target(name);
    let text: string;
    try {
      text = readText(this.origin.files, file, FILE_LIMITS.mapBytes);
    } catch (error) {
      return this.fail(`Cannot read the ${kind} ${file}: ${(error as Error).message}.`);
    }
    return Item.parse(this.origin.files, { file, text }, kind);
  }

  private written(name: string): string {
    const data = this.fields[name] ?? '';
    return typeof data === 'string' ? data : this.fail(`Expected text for ${name}, but got ${shown(data)}.`);
  }

  private child(data: unknown, ...steps: Path): Item {
    if (!isRecord(data)) this.fail(`Expected an object in ${steps[0]}, but got ${shown(data)}.`);
    return new Item(data, this.origin, [...this.path, ...steps], this);
  }
}

/** Custom properties, spelled alike whichever format they came in. Those of a class type are left out. */
export function propertiesOf(item: Item | undefined): Map<string, string> {
  const properties = new Map<string, string>();
  for (const property of item?.list('properties') ?? []) {
    const type = property.text('type');
    const { value } = property.fields;
    if (type === 'class' || type === 'list') continue;
    const isNumeric = type === 'int' || type === 'float' || type === 'object';
    properties.set(property.text('name'), String(isNumeric ? property.number('value') : (value ?? '')).normalize());
  }
  return properties;
}
