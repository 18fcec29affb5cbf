import type { Component } from '@tercio/core/bitecs';
import type { Description, Look, Shape, Style } from '../interface/description.js';
import { isSoldier, isUpright } from './art/shapes.js';
import { amountOf, axesOf, numbersOf, type Axes } from './columns.js';
import { blend, rgbOf, teamOf, type Team } from './teams.js';
import type { Tiles } from './tiles.js';

/** For rows that nobody owns, by the class's place in the program. */
const CLASS_COLORS = ['#7fd4ff', '#ffd27a', '#ff9d8a', '#f5f0dc', '#c3b1ff'];
const MAX_DRESSES = 4096;

/** One way in which rows of a class look: its variants that fit, in one player's colours. */
export interface Dress extends Style {
  readonly shape: Shape;
  readonly name: string;
  readonly owner: number;
  readonly team: Team;
  readonly isUpright: boolean;
  readonly isSoldier: boolean;
  /** From afar. */
  readonly rgb: number;
  /** Its pictures, once it has been drawn. */
  cells?: readonly number[];
}

export interface Moment {
  /** Game time, in seconds. */
  readonly time: number;
  /** How far the rows had been drawn towards their last places. It is absent after a jump. */
  readonly alpha: number | undefined;
  readonly player: number;
  readonly tiles: Tiles;
}

// prettier-ignore
const FLOATS = ['fromX', 'fromY', 'x', 'y', 'size', 'angle', 'flip', 'health', 'fullHealth', 'hurtAt', 'struckAt'] as const;
type Floats = Record<(typeof FLOATS)[number], Float32Array>;

/** What drawing needs to know of one class's rows. The arrays are indexed by entity. */
export class Layer {
  readonly look: Look;
  readonly component: Component;
  readonly dresses: Dress[] = [];
  /** Every row. */
  entities: ArrayLike<number> & Iterable<number> = [];
  /** Those that the player can see. */
  shown = new Uint32Array();
  dress = new Uint16Array();
  floats = Object.fromEntries(FLOATS.map((name) => [name, new Float32Array()])) as Floats;
  /** The size of a row whose look gives none. */
  usualSize = 1;
  usualShape: Shape = 'dot';
  private keys = new Float64Array();
  private masks = new Int32Array();
  private readonly description: Description;
  private readonly dressPlaces = new Map<number, Map<number, number>>();

  constructor(look: Look, component: Component, description: Description) {
    [this.look, this.component, this.description] = [look, component, description];
    if (typeof look.style.size === 'number') this.usualSize = look.style.size;
  }

  dressOf(entity: number): Dress {
    return this.dresses[this.dress[entity]!]!;
  }

  isOwn(entity: number, player: number): boolean {
    return this.look.owner === undefined || this.dressOf(entity).owner === player;
  }

  /** The place in `dresses` for a row that fits the variants whose bits are set. */
  placeOf(mask: number, owner: number): number {
    let ofOwner = this.dressPlaces.get(owner);
    let place = ofOwner?.get(mask);
    if (place !== undefined) return place;
    if (this.dresses.length === MAX_DRESSES) return 0;
    if (!ofOwner) this.dressPlaces.set(owner, (ofOwner = new Map()));
    ofOwner.set(mask, (place = this.dresses.push(this.tailor(mask, owner)) - 1));
    return place;
  }

  read(entities: Layer['entities'], { time, alpha, player, tiles }: Moment): void {
    const { look, component } = this;
    this.entities = entities;
    this.reserve(component.key.length);
    const { masks, keys, dress, dresses } = this;
    const { fromX, fromY, x, y, size, angle, flip, health, fullHealth, hurtAt, struckAt } = this.floats;
    const count = entities.length;
    masks.fill(0, 0, count);
    look.variants.forEach(({ field, value, within = 0 }, bit) => {
      const column: ArrayLike<unknown> = component[field];
      for (let i = 0; i < count; i++)
        if (column[entities[i]!] === value && (masks[i]! & within) === within) masks[i]! |= 1 << bit;
    });
    const position = axesOf(component, look.position);
    const facing: Axes | undefined = look.facing ? component[look.facing] : undefined;
    const [owners, healths] = [numbersOf(component, look.owner), numbersOf(component, look.health)];
    const canHide = tiles.hasFog && look.selectable;
    const middle = (tiles.bounds.left + tiles.bounds.right) / 2;
    const shown = new Uint32Array(this.shown.buffer);
    let shownCount = 0;
    let [lastMask, lastOwner, place] = [-1, 0, 0];
    for (let i = 0; i < count; i++) {
      const entity = entities[i]!;
      const owner = owners ? owners[entity]! : 0;
      if (masks[i] !== lastMask || owner !== lastOwner)
        place = this.placeOf((lastMask = masks[i]!), (lastOwner = owner));
      dress[entity] = place;
      const style = dresses[place]!;
      const nextX = position.x[entity]!;
      const nextY = position.y[entity]!;
      const isNew = keys[entity] !== component.key[entity];
      const glides = !isNew && alpha !== undefined;
      if (isNew) {
        keys[entity] = component.key[entity]!;
        flip[entity] = nextX > middle && style.isSoldier ? -1 : 1;
        angle[entity] = flip[entity] < 0 ? Math.PI : 0;
        fullHealth[entity] = 0;
      }
      if (!glides) hurtAt[entity] = struckAt[entity] = -Infinity;
      const across = facing ? facing.x[entity]! : glides ? nextX - x[entity]! : 0;
      const down = facing ? facing.y[entity]! : glides ? nextY - y[entity]! : 0;
      fromX[entity] = glides ? fromX[entity]! + (x[entity]! - fromX[entity]!) * alpha : nextX;
      fromY[entity] = glides ? fromY[entity]! + (y[entity]! - fromY[entity]!) * alpha : nextY;
      x[entity] = nextX;
      y[entity] = nextY;
      const width = style.size === undefined ? this.usualSize : amountOf(component, style.size, entity);
      size[entity] = width;
      // A soldier who is only jostled, or who is fighting, does not turn round.
      const least = style.isUpright ? width * 0.06 : 1e-6;
      if (Math.abs(across) + Math.abs(down) > least && time - struckAt[entity]! > 0.6) {
        angle[entity] = Math.atan2(down, across);
        if (Math.abs(across) > least * 0.8 && style.isSoldier) flip[entity] = across < 0 ? -1 : 1;
      }
      if (healths) {
        const now = Math.fround(healths[entity]!);
        if (glides && now < health[entity]! && look.selectable) hurtAt[entity] = time;
        health[entity] = now;
        const { maxHealth } = style;
        fullHealth[entity] =
          maxHealth === undefined ? Math.max(fullHealth[entity]!, now) : amountOf(component, maxHealth, entity);
      }
      if (style.shape === 'none') continue;
      if (!canHide || owner === player || tiles.isSeen(nextX, nextY)) shown[shownCount++] = entity;
    }
    this.shown = shown.subarray(0, shownCount);
  }

  private reserve(capacity: number): void {
    if (capacity <= this.keys.length) return;
    const grown = <Values extends Float32Array | Float64Array>(old: Values, larger: Values): Values => (
      larger.set(old),
      larger
    );
    for (const name of FLOATS) this.floats[name] = grown(this.floats[name], new Float32Array(capacity));
    this.keys = grown(this.keys, new Float64Array(capacity));
    this.dress = new Uint16Array(capacity);
    this.masks = new Int32Array(capacity);
    this.shown = new Uint32Array(capacity);
  }

  private tailor(mask: number, owner: number): Dress {
    const { look, description } = this;
    const fitting = look.variants.filter((_, bit) => mask & (1 << bit));
    const style: Style = Object.assign({}, look.style, ...fitting.map((variant) => variant.style));
    const shape = style.shape ?? this.usualShape;
    const own = teamOf(description, owner);
    const classColor = CLASS_COLORS[description.looks.indexOf(look) % CLASS_COLORS.length]!;
    const team = { ...own, color: style.color ?? (look.owner ? own.color : classColor) };
    const paleness = shape === 'healer' ? 0.7 : shape === 'archer' ? 0.3 : 0;
    return {
      ...style,
      shape,
      name: style.name ?? look.className,
      owner,
      team,
      isUpright: isUpright(shape),
      isSoldier: isSoldier(shape),
      rgb: rgbOf(blend(team.color, '#ffffff', paleness)),
    };
  }
}
