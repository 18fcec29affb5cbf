import type { View } from '@tercio/core/bitecs';
import { query, type World as Ecs } from 'bitecs';
import type { Description } from '../interface/description.js';
import { isUpright } from './art/shapes.js';
import { emptyBox, include, type Box, type Place } from './camera.js';
import { axesOf } from './columns.js';
import { Layer, type Moment } from './layer.js';
import { Tiles } from './tiles.js';

export interface Row {
  readonly layer: Layer;
  readonly entity: number;
}

/** A click finds a row from this far, however small it is drawn. */
const PICK_PIXELS = 9;
/** How far above its feet the middle of an upright figure is, in its sizes. */
export const CHEST = 0.65;

/** One view under one interface: what there is to draw and to click. It lasts until either is replaced. */
export class Scene {
  readonly view: View;
  readonly description: Description;
  readonly layers: readonly Layer[];
  readonly tiles = new Tiles();
  /** Whether the ground is a meadow. A game of plain tokens gets graph paper. */
  readonly isMeadow: boolean;
  /** The terrain, or else every place where a row has been. */
  bounds: Box = { left: -20, top: -20, right: 20, bottom: 20 };
  /** Rises with each reading. */
  version = 0;
  private readonly ecs: Ecs;
  private readonly visited = emptyBox();
  private readonly unmeasured: Set<Layer>;

  constructor(ecs: Ecs, view: View, description: Description) {
    [this.ecs, this.view, this.description] = [ecs, view, description];
    this.layers = description.looks.map((look) => new Layer(look, view.components[look.className]!, description));
    this.unmeasured = new Set(this.layers.filter(({ look }) => typeof look.style.size !== 'number'));
    const styles = description.looks.flatMap(({ style, variants }) => [style, ...variants.map((each) => each.style)]);
    this.isMeadow =
      !!description.terrain || styles.some(({ shape }) => shape && (shape === 'wall' || isUpright(shape)));
  }

  /** What the game tells the player of its aim. */
  get briefing(): string {
    const { briefing } = this.description;
    return briefing ? (this.view.globals[briefing.global]![briefing.field] as string) : '';
  }

  /** The size of the smallest kind of row. */
  get rowSize(): number {
    const drawn = this.layers.filter(
      ({ look }) => !look.end && (look.style.shape !== 'none' || look.variants.length > 0),
    );
    const sizes = drawn.map(({ usualSize }) => usualSize);
    return sizes.length > 0 ? Math.min(...sizes) : 1;
  }

  read(moment: Omit<Moment, 'tiles'>, seesAll: boolean, isRunning: boolean): void {
    const { ecs, view, tiles, layers } = this;
    const { terrain } = this.description;
    if (terrain) {
      const component = view.components[terrain.className]!;
      const viewer = seesAll ? undefined : moment.player;
      tiles.read(terrain, component, query(ecs, [component]), viewer, isRunning && moment.alpha !== undefined);
    }
    const rows = layers.map(({ component }) => query(ecs, [component]));
    if (tiles.isEmpty) layers.forEach((layer, i) => this.explore(layer, rows[i]!));
    else this.bounds = tiles.bounds;
    layers.forEach((layer, i) => {
      if (rows[i]!.length > 0 && this.unmeasured.delete(layer)) this.measure(layer, rows[i]!);
      layer.read(rows[i]!, { ...moment, tiles });
    });
    this.version++;
  }

  rowOf(key: number | undefined): Row | undefined {
    const entity = key ? this.view.entityOf(key) : 0;
    const layer = entity ? this.layers.find(({ component }) => component.key[entity]) : undefined;
    return layer && { layer, entity };
  }

  /** Where a vector or a row is. */
  placeOf(value: unknown): Place | undefined {
    if (Array.isArray(value)) return [value[0], value[1]];
    const row = this.rowOf(value as number);
    return row && [row.layer.floats.x[row.entity]!, row.layer.floats.y[row.entity]!];
  }

  /** The row that is drawn nearest to a place, if any is under it. */
  pick([atX, atY]: Place, zoom: number, accepts: (row: Row) => boolean = () => true): Row | undefined {
    let best: Row | undefined;
    let least = 1;
    for (const layer of this.layers) {
      if (layer.look.end) continue;
      const { x, y, size } = layer.floats;
      for (const entity of layer.shown) {
        const reach = Math.max(size[entity]! * 0.85, PICK_PIXELS / zoom);
        if (Math.abs(x[entity]! - atX) > reach) continue;
        const lift = layer.dressOf(entity).isUpright ? size[entity]! * CHEST : 0;
        const gap = Math.hypot(x[entity]! - atX, y[entity]! - lift - atY) / reach;
        if (gap < least && accepts({ layer, entity })) [least, best] = [gap, { layer, entity }];
      }
    }
    return best;
  }

  /** The entities that a player may select, of those that pass a test. */
  own(player: number, accepts: (layer: Layer, entity: number) => boolean = () => true): number[] {
    const found: number[] = [];
    for (const layer of this.layers) {
      if (!layer.look.selectable) continue;
      for (const entity of layer.shown) if (layer.isOwn(entity, player) && accepts(layer, entity)) found.push(entity);
    }
    return found;
  }

  /** The entities in a box, of any player, but for landmarks. */
  within({ left, top, right, bottom }: Box): number[] {
    return this.layers.flatMap(({ look, shown, floats: { x, y } }) => {
      const isInside = (entity: number): boolean =>
        x[entity]! >= left && x[entity]! <= right && y[entity]! >= top && y[entity]! <= bottom;
      return look.selectable ? Array.from(shown).filter(isInside) : [];
    });
  }

  /** The box round these entities. */
  boxOf(entities: Iterable<number>): Box {
    const box = emptyBox();
    for (const { component, floats } of this.layers)
      for (const entity of entities) if (component.key[entity]) include(box, floats.x[entity]!, floats.y[entity]!);
    return box;
  }

  private explore({ look, component }: Layer, entities: Iterable<number>): void {
    const { visited } = this;
    for (const point of look.end ? [look.position, look.end] : [look.position]) {
      const { x, y } = axesOf(component, point);
      for (const entity of entities) include(visited, x[entity]!, y[entity]!);
    }
    if (visited.left > visited.right) return;
    const extent = Math.max(visited.right - visited.left, visited.bottom - visited.top);
    const [across, down] = [visited.right - visited.left, visited.bottom - visited.top].map((side) =>
      Math.max(extent * 0.02, (Math.max(extent / 2, 10) - side) / 2),
    ) as [number, number];
    const { left, top, right, bottom } = visited;
    this.bounds = { left: left - across, top: top - down, right: right + across, bottom: bottom + down };
  }

  /** Finds a size at which rows can be seen and yet do not hide each other. Rows on whole numbers are cells. */
  private measure(layer: Layer, entities: ArrayLike<number> & Iterable<number>): void {
    const { left, top, right, bottom } = this.bounds;
    const extent = Math.max(right - left, bottom - top);
    const { x, y } = axesOf(layer.component, layer.look.position);
    const cells = new Set<string>();
    for (const entity of entities) {
      if (!Number.isInteger(x[entity]) || !Number.isInteger(y[entity])) break;
      cells.add(`${x[entity]} ${y[entity]}`);
    }
    const isPacked = [...entities].some((entity) => cells.size > 0 && cells.has(`${x[entity]! + 1} ${y[entity]}`));
    if (layer.look.end) layer.usualSize = extent / 150;
    else if (isPacked && cells.size === entities.length) [layer.usualSize, layer.usualShape] = [1, 'square'];
    else layer.usualSize = Math.min(0.45 * Math.sqrt(((right - left) * (bottom - top)) / entities.length), extent / 55);
  }
}
