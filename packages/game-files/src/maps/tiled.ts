import type { Files } from '../files.js';
import { FILE_LIMITS } from '../limits.js';
import { OptionError, grouped, located, startOf } from '../report.js';
import { GameMap, type Bounds, type Point, type Shape } from './game-map.js';
import { Solidity } from './solidity.js';
import { gidsOf, MAX_GID } from './tiled-data.js';
import { Item, propertiesOf } from './tiled-item.js';
import {
  box,
  flipping,
  giverOf,
  mapped,
  numberOf,
  outlineOf,
  placement,
  withoutFlips,
  type Lineage,
} from './tiled-shapes.js';
import { classOf, readTileset, resized, Tiles, type Tile, type Tileset } from './tiled-tiles.js';

/** A layer that is no group, with what its groups add to it. */
interface Layer {
  readonly item: Item;
  /** In pixels. */
  readonly offset: Point;
  readonly isSolid: boolean | undefined;
}

const rectangleOf = (part: Item): Bounds => ({
  left: part.whole('x', -Infinity, 0),
  top: part.whole('y', -Infinity, 0),
  width: part.whole('width', 1),
  height: part.whole('height', 1),
});

/** An infinite map ends where its chunks do. */
function boundsOf(root: Item, layers: readonly Layer[]): Bounds {
  const chunks = layers.flatMap(({ item }) => item.list('chunks')).map(rectangleOf);
  if (chunks.length === 0) return rectangleOf(root);
  return chunks.reduce((a, b) => {
    const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
    const [right, bottom] = [
      Math.max(a.left + a.width, b.left + b.width),
      Math.max(a.top + a.height, b.top + b.height),
    ];
    return { left, top, width: right - left, height: bottom - top };
  });
}

/** The corner of the cell that a shape fills exactly, if it does. */
function cellFilledBy({ points, isClosed }: Shape): Point | undefined {
  if (!isClosed || points.length !== 4) return undefined;
  const [x, y] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis]!))) as [number, number];
  const has = (right: number, down: number): boolean =>
    points.some((point) => point[0] === x + right && point[1] === y + down);
  return Number.isInteger(x) && Number.isInteger(y) && has(0, 0) && has(1, 0) && has(0, 1) && has(1, 1)
    ? [x, y]
    : undefined;
}

class TiledReader {
  readonly map: GameMap;
  isAnySolid = false;
  private readonly solidity: Solidity;
  private readonly tileSize: Point;
  private readonly tiles: Tiles;
  private readonly tilesets = new Map<string, Tileset>();
  private readonly templates = new Map<string, { readonly object: Item; readonly tiles: Tiles }>();
  private readonly solidTiles = new Map<Tile, boolean | undefined>();
  private tileCount = 0;

  constructor(root: Item, solidity: Solidity) {
    const orientation = root.text('orientation');
    if (orientation !== 'orthogonal')
      root.fail(`Expected the orientation "orthogonal", but got ${JSON.stringify(orientation)}.`);
    this.solidity = solidity;
    this.tileSize = [root.whole('tilewidth', 1), root.whole('tileheight', 1)];
    const layers = this.layersIn({ item: root, offset: [0, 0], isSolid: undefined });
    this.map = new GameMap(boundsOf(root, layers), root.at());
    this.map.properties = propertiesOf(root);
    this.tiles = this.tilesOf(root.list('tilesets'));
    const isInfinite = ['1', 'true'].includes(String(root.fields.infinite));
    for (const layer of layers) {
      const { item } = layer;
      if (item.text('type') === 'tilelayer')
        for (const part of isInfinite ? item.list('chunks') : [item]) this.addTiles(layer, part);
      for (const object of item.list('objects')) this.addObject(layer, object);
    }
  }

  private layersIn(group: Layer): Layer[] {
    return group.item.list('layers').flatMap((item) => {
      const offset: Point = [group.offset[0] + item.number('offsetx', 0), group.offset[1] + item.number('offsety', 0)];
      const isSolid = this.solidity.of([item.text('name'), item.text('class')], propertiesOf(item)) ?? group.isSolid;
      return item.text('type') === 'group' ? this.layersIn({ item, offset, isSolid }) : [{ item, offset, isSolid }];
    });
  }

  private tilesOf(references: readonly Item[]): Tiles {
    return new Tiles(references, (reference) => {
      const file = reference.target('source');
      if (!this.tilesets.has(file)) this.tilesets.set(file, readTileset(reference.open('source', 'tileset')));
      return this.tilesets.get(file)!;
    });
  }

  private templateOf(object: Item): { readonly object: Item; readonly tiles: Tiles } {
    const file = object.target('template');
    if (!this.templates.has(file)) {
      const template = object.open('template', 'template');
      const tiles = this.tilesOf([template.one('tileset') ?? []].flat());
      this.templates.set(file, {
        object: template.one('object') ?? template.fail('This template has no object.'),
        tiles,
      });
    }
    return this.templates.get(file)!;
  }

  /** Collision shapes make a tile solid, unless its layer says that nothing on it is. */
  private isSolid(tile: Tile, layer: Layer): boolean {
    if (!this.solidTiles.has(tile))
      this.solidTiles.set(tile, this.solidity.of([tile.class, ...tile.names], tile.properties));
    return layer.isSolid !== false && (this.solidTiles.get(tile) ?? layer.isSolid ?? tile.shapes.length > 0);
  }

  /** From a layer's pixels to the map's tiles. Adding zero leaves no -0. */
  private inTiles({ offset }: Layer, [x, y]: Point): Point {
    return [(x + offset[0]) / this.tileSize[0] + 0, (y + offset[1]) / this.tileSize[1] + 0];
  }

  private addTiles(layer: Layer, part: Item): void {
    const { left, top, width, height } = rectangleOf(part);
    if ((this.tileCount += width * height) > FILE_LIMITS.mapTiles)
      part.fail(`A map's layers may hold at most ${grouped(FILE_LIMITS.mapTiles)} tiles in all.`);
    const gids = gidsOf(layer.item, part, width * height);
    const [across, down] = this.tileSize;
    const shift = this.inTiles(layer, [0, 0]);
    for (let i = 0; i < gids.length; i++) {
      if (withoutFlips(gids[i]!) === 0) continue;
      const tile = this.tiles.get(gids[i]!, part);
      if (!this.isSolid(tile, layer)) continue;
      this.isAnySolid = true;
      const [column, row] = [left + (i % width), top + Math.floor(i / width)];
      if (tile.shapes.length === 0 && shift.every(Number.isInteger)) this.map.block(column + shift[0], row + shift[1]);
      else if (tile.shapes.length === 0) this.addShape(layer, part, box(across, down), [column * across, row * down]);
      if (tile.shapes.length === 0) continue;
      const { shapes, offset, size: unflipped } = tile.fillsCell ? resized(tile, this.tileSize) : tile;
      const { flip, size } = flipping(gids[i]!, unflipped);
      // A tile of any size stands on its cell's bottom left corner.
      const corner: Point = [column * across + offset[0], (row + 1) * down - size[1] + offset[1]];
      for (const shape of shapes) this.addShape(layer, part, mapped(shape, flip), corner);
    }
  }

  private addShape(layer: Layer, part: Item, drawn: Shape, corner: Point): void {
    const shape = mapped(drawn, ([x, y]) => this.inTiles(layer, [x + corner[0], y + corner[1]]));
    const cell = cellFilledBy(shape);
    if (cell) this.map.block(...cell);
    else this.map.addShape(shape, part.at);
  }

  private addObject(layer: Layer, object: Item): void {
    const template = object.has('template') ? this.templateOf(object) : undefined;
    const lineage: Lineage = template ? [object, template.object] : [object];
    const giver = giverOf(lineage, 'gid');
    const gid = giver.whole('gid', 0, 0);
    if (gid > MAX_GID) giver.fail(`No tileset has the tile ${gid}, which is used here.`);
    const tile =
      withoutFlips(gid) === 0 ? undefined : (giver === object ? this.tiles : template!.tiles).get(gid, giver);
    const [frame, ...drawn] = tile ? tileObject(lineage, tile, gid) : [outlineOf(lineage)];
    const [low, high] = [Math.min, Math.max].map((pick) =>
      frame!.points.reduce((a, b): Point => [pick(a[0], b[0]), pick(a[1], b[1])]),
    ) as [Point, Point];
    const place = placement(lineage);
    const onMap = (point: Point): Point => this.inTiles(layer, place(point));

    const name = giverOf(lineage, 'name').text('name');
    const kind = classOf(object) || classOf(template?.object) || (tile?.class ?? '');
    const properties = new Map([
      ...(tile?.properties ?? []),
      ...propertiesOf(template?.object),
      ...propertiesOf(object),
    ]);
    const isSolid =
      this.solidity.of([kind], properties) ?? (tile ? this.isSolid(tile, layer) : (layer.isSolid ?? false));
    this.isAnySolid ||= isSolid;
    this.map.addThing({
      id: object.whole('id', 0, 0),
      class: kind,
      name,
      centre: onMap([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2]),
      size: [(high[0] - low[0]) / this.tileSize[0], (high[1] - low[1]) / this.tileSize[1]],
      shapes: (drawn.length > 0 ? drawn : [frame!]).map((shape) => mapped(shape, onMap)),
      isSolid,
      properties,
      at: object.at,
    });
  }
}

/** A tile object's box and then its collision shapes, stretched to the object's size, in the object's own frame. */
function tileObject(lineage: Lineage, given: Tile, gid: number): Shape[] {
  const own = flipping(gid, given.size).size;
  const [width, height] = [numberOf(lineage, 'width') || own[0], numberOf(lineage, 'height') || own[1]];
  const tile = given.keepsAspect ? resized(given, flipping(gid, [width, height]).size) : given;
  const { flip, size } = flipping(gid, tile.size);
  const stretch = ([x, y]: Point): Point => [
    ((x + tile.offset[0]) * width) / size[0] - tile.anchor[0] * width,
    ((y + tile.offset[1]) * height) / size[1] - tile.anchor[1] * height,
  ];
  return [box(...size), ...tile.shapes.map((shape) => mapped(shape, flip))].map((shape) => mapped(shape, stretch));
}

/** Reads a .tmx or .tmj file, with its tilesets and templates. `solid` adds to the labels that make a thing solid. */
export function readTiled(files: Files, file: string, solid: readonly string[]): GameMap {
  const solidity = new Solidity(solid);
  const { map, isAnySolid } = new TiledReader(Item.openMap(files, file), solidity);
  const { unmet, choices } = solidity;
  if (unmet !== undefined)
    throw new OptionError(
      unmet,
      `Nothing in ${file} has the label ${JSON.stringify(unmet)}. Its labels are ${choices}.`,
    );
  if (!isAnySolid)
    map.warnings.push(
      located(startOf(file), `warning: Nothing on this map is solid. --solid can name any of its labels: ${choices}.`),
    );
  return map;
}
