import type { Point, Properties, Shape } from './game-map.js';
import { propertiesOf, type Item } from './tiled-item.js';
import { mapped, outlineOf, placement, withoutFlips } from './tiled-shapes.js';

/** Lengths are in pixels. */
export interface Tile {
  readonly class: string;
  readonly properties: Properties;
  /** Its tileset's name, and the terrains that it is at least half made of. */
  readonly names: readonly string[];
  readonly size: Point;
  readonly offset: Point;
  /** Where in a tile object its x and y are, as shares of its size. */
  readonly anchor: Point;
  /** What Tiled's collision editor drew on it. */
  readonly shapes: readonly Shape[];
  /** Whether a layer draws it at the size of the map's cells, and not at its own. */
  readonly fillsCell: boolean;
  readonly keepsAspect: boolean;
}

/** The tile as it is drawn in a box of this size: stretched, or as large as fits and in the middle. */
export function resized(tile: Tile, size: Point): Tile {
  const shares = [size[0] / tile.size[0], size[1] / tile.size[1]];
  const axis = shares[0]! <= shares[1]! ? 0 : 1;
  const [across, down] = tile.keepsAspect ? ([axis, axis] as const) : ([0, 1] as const);
  const scaled = ([x, y]: Point): Point => [(x * size[across]) / tile.size[across], (y * size[down]) / tile.size[down]];
  const drawn = scaled(tile.size);
  const centred = ([x, y]: Point): Point => [x + (size[0] - drawn[0]) / 2, y + (size[1] - drawn[1]) / 2];
  const shapes = tile.shapes.map((shape) => mapped(shape, (point) => centred(scaled(point))));
  return { ...tile, size, offset: scaled(tile.offset), shapes };
}

/** Tiled 1.9 wrote `class` where the versions before and after write `type`. */
export const classOf = (item: Item | undefined): string => item?.text('class') || item?.text('type') || '';

function anchorOf(tileset: Item): Point {
  const alignment = tileset.text('objectalignment');
  if (alignment === '' || alignment === 'unspecified') return [0, 1];
  const share = (first: string, last: string): number =>
    alignment.includes(first) ? 0 : alignment.includes(last) ? 1 : 0.5;
  return [share('left', 'right'), share('top', 'bottom')];
}

function terrainsOf(tileset: Item): Map<number, string[]> {
  const terrains = new Map<number, string[]>();
  for (const set of tileset.list('wangsets')) {
    const names = set.list('colors').map((colour) => colour.text('name'));
    for (const tile of set.list('wangtiles')) {
      const colours = String(tile.fields.wangid).split(',', 8).map(Number);
      // A set colours a tile's four corners, its four edges, or all eight.
      const half = set.text('type') === 'mixed' ? 4 : 2;
      const main = [...new Set(colours)].filter((colour) => colours.filter((other) => other === colour).length >= half);
      const id = tile.whole('tileid', 0);
      terrains.set(id, [...(terrains.get(id) ?? []), ...main.flatMap((colour) => names[colour - 1] ?? [])]);
    }
  }
  return terrains;
}

/** Gives the tile with each number, or undefined past the last. */
export type Tileset = (id: number) => Tile | undefined;

export function readTileset(tileset: Item): Tileset {
  const items = new Map(tileset.list('tiles').map((tile) => [tile.whole('id', 0), tile]));
  const terrains = terrainsOf(tileset);
  const shift = tileset.one('tileoffset');
  const offset: Point = [shift?.number('x', 0) ?? 0, shift?.number('y', 0) ?? 0];
  const count = tileset.number('tilecount', 0) || Infinity;
  return (id) => {
    const item = items.get(id);
    // In a collection of images, numbers may have gaps and so pass the count.
    if (!item && id >= count) return undefined;
    const length = (name: string): number =>
      item?.number(name, 0) || item?.number(`image${name}`, 0) || tileset.whole(`tile${name}`, 1);
    const drawn = item?.one('objectgroup')?.list('objects') ?? [];
    return {
      class: classOf(item),
      properties: propertiesOf(item),
      names: [tileset.text('name'), ...(terrains.get(id) ?? [])],
      size: [length('width'), length('height')],
      offset,
      anchor: anchorOf(tileset),
      shapes: drawn.map((object) => mapped(outlineOf([object]), placement([object]))),
      fillsCell: tileset.text('tilerendersize') === 'grid',
      keepsAspect: tileset.text('fillmode') === 'preserve-aspect-fit',
    };
  };
}

/** The tilesets of one map or template, each from its first gid. */
export class Tiles {
  private readonly sets: { readonly first: number; readonly tileset: Tileset }[];
  private readonly known = new Map<number, Tile>();

  constructor(references: readonly Item[], open: (reference: Item) => Tileset) {
    this.sets = references
      .map((item) => ({
        first: item.whole('firstgid', 1),
        tileset: item.has('source') ? open(item) : readTileset(item),
      }))
      .sort((a, b) => a.first - b.first);
  }

  get(gid: number, user: Item): Tile {
    const plain = withoutFlips(gid);
    let tile = this.known.get(plain);
    if (!tile) {
      const set = this.sets.findLast(({ first }) => first <= plain);
      tile = set?.tileset(plain - set.first) ?? user.fail(`No tileset has the tile ${plain}, which is used here.`);
      this.known.set(plain, tile);
    }
    return tile;
  }
}
