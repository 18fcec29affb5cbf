// Trees, tufts and walls. Where a plant stands follows from its place alone, so none is stored.
import { COVERS } from '../interface/description.js';
import { SPAN } from './art/pen.js';
import type { Camera } from './camera.js';
import { axesOf } from './columns.js';
import type { Atlas } from './gpu/atlas.js';
import { scatter } from './gpu/ground.js';
import { PLAIN, tint } from './gpu/lens.js';
import type { Sprites } from './gpu/sprites.js';
import type { Layer } from './layer.js';
import type { Scene } from './scene.js';
import { rgbOf } from './teams.js';

const PLANT_PITCH = 2.7;
/** From further off, plants are fewer and larger, so that there are never more than a few thousand. */
const LEAST_PLANT_PIXELS = 15;
const LEAST_TUFT_ZOOM = 9;
const MOST_PLANTS_ACROSS = 120;
const STONE = 0xb5b2a4;

export function drawPlants(sprites: Sprites, { scenery }: Atlas, { tiles, bounds }: Scene, camera: Camera): void {
  if (tiles.isEmpty) return;
  const leastPixels = Math.max(LEAST_PLANT_PIXELS, camera.width / MOST_PLANTS_ACROSS);
  const pitch = PLANT_PITCH * 2 ** Math.max(0, Math.ceil(Math.log2(leastPixels / camera.zoom / PLANT_PITCH)));
  const view = camera.box(pitch * 2);
  const tuft = tint(0xffffff, Math.max(0, Math.min(0.85, (camera.zoom - LEAST_TUFT_ZOOM) / 6)));
  const trees = [scenery.oak, scenery.pine, scenery.beech, scenery.pine, scenery.oak];
  for (let row = Math.floor(view.top / pitch); row * pitch < view.bottom; row++) {
    for (let column = Math.floor(view.left / pitch); column * pitch < view.right; column++) {
      const x = (column + (row & 1) * 0.5 + scatter(column, row, 0) * 0.7) * pitch;
      const y = (row + scatter(column, row, 1) * 0.8) * pitch;
      const [luck, growth] = [scatter(column, row, 2), 0.85 + 0.35 * scatter(column, row, 3)];
      const tree = trees[Math.floor(scatter(column, row, 4) * trees.length)]!;
      const flip = luck * 100 - Math.floor(luck * 100) < 0.5 ? 1 : -1;
      // A tree below the field stands back by its height, so as not to hang over it.
      const beyond = Math.max(bounds.left - x, x - bounds.right, bounds.top - y, y - bounds.bottom - pitch);
      const cover = COVERS[tiles.covers[tiles.indexAt(x, y)]!];
      if (beyond > pitch * 0.75) {
        const shade = Math.round(255 * Math.max(0.42, 0.85 - beyond / (pitch * 12)));
        sprites.stand(tree, x, y, pitch * 2 * growth, tint(shade * 0x010101));
      } else if (x < bounds.left || x > bounds.right || y < bounds.top || y > bounds.bottom) continue;
      else if (cover === 'forest') {
        if (luck < 0.85) sprites.stand(tree, x, y, pitch * 1.45 * growth);
      } else if (cover === 'marsh') {
        if (luck < 0.55) sprites.stand(scenery.reeds, x, y, pitch * 0.75 * growth, PLAIN, flip);
      } else if (camera.zoom > LEAST_TUFT_ZOOM && luck < 0.5) {
        const plant =
          luck < (cover === 'hill' ? 0.09 : 0.012) ? scenery.rock : luck < 0.07 ? scenery.flowers : scenery.tuft;
        sprites.stand(plant, x, y, (plant === scenery.rock ? 1.7 : 1.15) * growth, tuft, flip);
      }
    }
  }
}

/** Marks the highlighted rows of the terrain. */
export function drawLitTiles(
  sprites: Sprites,
  { description: { terrain }, view, tiles }: Scene,
  lit: Uint32Array,
): void {
  if (!terrain) return;
  const component = view.components[terrain.className]!;
  const { x, y } = axesOf(component, terrain.position);
  const side = tiles.size * 0.85;
  component.key.forEach((key, entity) => {
    if (key && lit[entity]) sprites.bar(x[entity]!, y[entity]!, side, side, (lit[entity] & 0x60ffffff) >>> 0);
  });
}

/** Draws the rows of a class that has two ends. */
export function drawSegments(
  sprites: Sprites,
  { scenery }: Atlas,
  layer: Layer,
  camera: Camera,
  lit?: Uint32Array,
): void {
  const [a, b] = [axesOf(layer.component, layer.look.position), axesOf(layer.component, layer.look.end!)];
  const view = camera.box(layer.usualSize * 4);
  const pixel = 1 / camera.zoom;
  const walls: { x: number; y: number; toX: number; toY: number; width: number; color?: string }[] = [];
  for (const entity of layer.shown) {
    const [x, y, toX, toY] = [a.x[entity]!, a.y[entity]!, b.x[entity]!, b.y[entity]!];
    if (Math.max(x, toX) < view.left || Math.min(x, toX) > view.right) continue;
    if (Math.max(y, toY) < view.top || Math.min(y, toY) > view.bottom) continue;
    const { shape, team, color } = layer.dressOf(entity);
    const width = Math.max(layer.floats.size[entity]!, 2.5 * pixel);
    if (lit?.[entity]) sprites.line(x, y, toX, toY, width * 2, lit[entity]);
    else if (shape === 'wall') walls.push({ x, y, toX, toY, width, color });
    else sprites.line(x, y, toX, toY, width / 2, tint(rgbOf(team.color), 0.6));
  }
  // Every shadow lies under every face, and every face under every top, so that walls which meet are one.
  for (const { x, y, toX, toY, width } of walls) {
    const [right, down] = [width * 0.4, width * 0.3];
    sprites.line(x + right, y + down, toX + right, toY + down, width * 1.1, tint(0x0a140c, 0.3));
  }
  for (const { x, y, toX, toY, width } of walls) {
    sprites.line(x, y, toX, toY, width, tint(0x4f4e49));
    sprites.line(x, y - width * 0.3, toX, toY - width * 0.3, width, tint(0x6f6d65));
  }
  for (const { x, y, toX, toY, width, color } of walls) {
    const lift = width * 0.75;
    sprites.line(x, y - lift, toX, toY - lift, width, tint(color ? rgbOf(color) : STONE));
    if (width < 5 * pixel) continue;
    const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
    const pieces = Math.max(1, Math.round(length / (width * 2)));
    // Only the pieces about the point nearest to the middle of the view can be in it.
    const nearest = (((camera.x - x) * (toX - x) + (camera.y - y) * (toY - y)) / (length * length)) * pieces;
    const reach = Math.hypot(view.right - view.left, view.bottom - view.top) / (width * 2);
    for (let i = Math.max(0, Math.floor(nearest - reach)); i < Math.min(pieces, nearest + reach); i++) {
      const share = (i + 0.5) / pieces;
      const [atX, atY] = [x + (toX - x) * share, y + (toY - y) * share - lift];
      sprites.add(
        scenery.wall,
        atX,
        atY,
        length / pieces + pixel,
        width * 2,
        color ? tint(rgbOf(color)) : PLAIN,
        angle,
      );
    }
  }
  const ends = walls.flatMap(({ x, y, toX, toY, width }) => [
    { x, y, width },
    { x: toX, y: toY, width },
  ]);
  for (const { x, y, width } of ends.sort((one, other) => one.y - other.y))
    sprites.stand(scenery.post, x, y, width * SPAN * 1.3);
}
