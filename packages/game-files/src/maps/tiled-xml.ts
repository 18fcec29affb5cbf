import { positionAt, type Source } from '../text/source.js';
import { xmlParser } from '../text/xml.js';
import { FILE_LIMITS } from '../limits.js';
import { grouped, refuse } from '../report.js';

export type Fields = Record<string, unknown>;

/** The list in which Tiled's JSON keeps each element. */
// prettier-ignore
const LISTS = new Map(Object.entries({
  tileset: 'tilesets', layer: 'layers', objectgroup: 'layers', group: 'layers', object: 'objects', tile: 'tiles',
  chunk: 'chunks', property: 'properties', wangset: 'wangsets', wangcolor: 'colors', wangtile: 'wangtiles',
}));

function append(parent: Fields, name: string, item: unknown): void {
  if (Array.isArray(parent[name])) parent[name].push(item);
  else parent[name] = [item];
}

function attach(parent: Fields, parentName: string, name: string, fields: Fields, text: string): void {
  const holdsOne = parentName === 'template' || (parentName === 'tile' && name === 'objectgroup');
  if (name === 'data' || name === 'chunk') fields.data ??= text;
  if (name === 'property') fields.value ??= text;
  if (name === 'layer' || name === 'objectgroup' || name === 'group')
    fields.type = name === 'layer' ? 'tilelayer' : name;

  if (holdsOne || name === 'tileoffset') parent[name] = fields;
  else if (name === 'tile' && (parentName === 'data' || parentName === 'chunk'))
    append(parent, 'data', Number(fields.gid ?? 0));
  else if (LISTS.has(name)) append(parent, LISTS.get(name)!, fields);
  else if (name === 'properties' || name === 'wangsets') parent[name] = fields[name];
  else if (name === 'data' && parentName === 'layer') Object.assign(parent, fields);
  else if (name === 'image') Object.assign(parent, { imagewidth: fields.width, imageheight: fields.height });
  else if (name === 'ellipse' || name === 'point') parent[name] = true;
  else if (name === 'polygon' || name === 'polyline') {
    const pairs = String(fields.points ?? '')
      .split(/\s+/)
      .filter(Boolean);
    parent[name] = pairs.map((pair) => ({
      x: pair.split(',', 1)[0],
      y: pair.slice(pair.indexOf(',') + 1 || pair.length),
    }));
  }
}

/** A Tiled XML file in the shape of its JSON twin, with numbers left as text, and where each element began. */
export function parseTiledXml(source: Source): { root: Fields; offsets: Map<unknown, number> } {
  const { parser, read } = xmlParser(source);
  const offsets = new Map<unknown, number>();
  const open: { name: string; fields: Fields; text: string; offset: number }[] = [];
  let root: Fields = {};
  let elements = 0;
  const fail = (message: string): never => refuse(positionAt(source, Math.max(parser.position - 1, 0)), message);
  const addText = (text: string): void => void (open.length > 0 && (open.at(-1)!.text += text));

  parser.on('opentag', ({ name, attributes }) => {
    const offset = source.text.lastIndexOf('<', parser.position - 1);
    if (open.push({ name, fields: { ...attributes }, text: '', offset }) > FILE_LIMITS.nesting)
      fail(`Elements may nest at most ${FILE_LIMITS.nesting} deep.`);
    if (++elements > FILE_LIMITS.mapElements)
      fail(`A file may hold at most ${grouped(FILE_LIMITS.mapElements)} elements.`);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const { name, fields, text, offset } = open.pop()!;
    const parent = open.at(-1);
    if (parent?.name !== 'data' || name === 'chunk') offsets.set(fields, offset);
    if (parent) attach(parent.fields, parent.name, name, fields, text);
    else root = Object.assign(fields, { type: name });
  });
  read();
  return { root, offsets };
}
