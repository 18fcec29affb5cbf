import type { GameEvent } from '@tercio/core';
import type { Effect, Variant } from '../interface/description.js';
import { FEET, SPAN } from './art/pen.js';
import { POSES } from './art/soldiers.js';
import type { Box, Camera, Place } from './camera.js';
import type { Atlas } from './gpu/atlas.js';
import { scatter } from './gpu/ground.js';
import { tint } from './gpu/lens.js';
import type { Sprites } from './gpu/sprites.js';
import type { Dress } from './layer.js';
import { CHEST, type Scene } from './scene.js';
import { rgbOf, teamOf } from './teams.js';

/** Past these, the oldest give way. */
const MAX_PASSING = 3000;
const MAX_FALLEN = 4000;
/** In seconds of game time. */
const LIVES = { arrow: 2.5, blow: 0.25, heal: 0.8, fall: 90, ring: 1.2 };
const FALLEN = POSES.indexOf('fallen');
const MENDING = 0x8dffb8;

interface Shown {
  readonly shape: Effect['shape'];
  readonly from: Place;
  readonly at: Place;
  readonly start: number;
  readonly hit: boolean;
  readonly rgb: number;
  /** From 0 to 1, so that no two look alike. */
  readonly luck: number;
  readonly dress?: Dress;
}

const isIn = ({ left, top, right, bottom }: Box, [x, y]: Place): boolean =>
  x > left && x < right && y > top && y < bottom;

/** The dress of a row that is gone, from those of its event's parameters that are named as the row's fields are. */
function dressFor({ layers }: Scene, args: GameEvent['args'], owner: number): Dress | undefined {
  const units = layers.filter(({ look }) => look.selectable);
  const layer = units.find(({ look }) => look.variants.some(({ field }) => Object.hasOwn(args, field))) ?? units[0];
  const fits = ({ field, value, within = 0 }: Variant, bits: number): boolean =>
    (bits & within) === within && (typeof args[field] === 'boolean' ? Number(args[field]) : args[field]) === value;
  const mask = layer?.look.variants.reduce((bits, variant, bit) => (fits(variant, bits) ? bits | (1 << bit) : bits), 0);
  return layer?.dresses[layer.placeOf(mask!, owner)];
}

/** What events leave on the field. It runs on game time, so a pause holds arrows in the air. */
export class Effects {
  private passing: Shown[] = [];
  private fallen: Shown[] = [];

  clear(): void {
    [this.passing, this.fallen] = [[], []];
  }

  /** Where blows have lately been struck. */
  get fights(): Place[] {
    return this.passing.filter(({ shape }) => shape === 'blow' || shape === 'arrow').map(({ at }) => at);
  }

  take(events: readonly GameEvent[], scene: Scene, camera: Camera, start: number): void {
    const { description, tiles } = scene;
    const aims = new Map<number, Shown>();
    const view = camera.box(scene.rowSize * 3);
    const isAlive = ({ shape, start: then }: Shown): boolean => start - then < LIVES[shape];
    [this.passing, this.fallen] = [this.passing.filter(isAlive), this.fallen.filter(isAlive)];
    for (const { name, args } of events) {
      for (const effect of description.effects) {
        const at = effect.event === name && scene.placeOf(args[effect.at]);
        if (!at) continue;
        const from = (effect.from && scene.placeOf(args[effect.from])) || at;
        if (!tiles.isSeen(...at) && !tiles.isSeen(...from) && effect.shape !== 'ring') continue;
        const owner = effect.owner ? (args[effect.owner] as number) : 0;
        const shown = {
          shape: effect.shape,
          from,
          at,
          start,
          hit: !effect.hit || args[effect.hit] === true,
          rgb: effect.shape === 'ring' ? rgbOf(teamOf(description, owner).color) : 0,
          luck: scatter(from[0] * 64, at[1] * 64, start * 64),
          dress: effect.shape === 'fall' ? dressFor(scene, args, owner) : undefined,
        };
        (effect.shape === 'fall' ? this.fallen : this.passing).push(shown);
        if (from !== at && isIn(view, from)) aims.set(cellOf(from, scene.rowSize), shown);
      }
    }
    this.passing.splice(0, this.passing.length - MAX_PASSING);
    this.fallen.splice(0, this.fallen.length - MAX_FALLEN);
    if (aims.size > 0) turnStrikers(scene, view, aims, start);
  }

  draw(under: Sprites, over: Sprites, atlas: Atlas, camera: Camera, size: number, time: number): void {
    const view = camera.box(size * 24);
    const isNear = size * camera.zoom > 4;
    const { marks } = atlas;
    for (const { at, start, luck, dress } of this.fallen) {
      if (!dress || !isIn(view, at)) continue;
      const fade = Math.max(0, Math.min(0.8, (LIVES.fall - (time - start)) / 20));
      const side = (typeof dress.size === 'number' ? dress.size : size) * SPAN;
      if (!isNear || !dress.isSoldier) under.bar(...at, side * 0.4, side * 0.4, tint(0x3a1712, fade * 0.6));
      else {
        const cell = atlas.poses(dress.shape, dress.team)[FALLEN]!;
        under.add(cell, ...at, luck < 0.5 ? side : -side, side, tint(0x9d998c, fade), ((luck * 7) % 0.7) - 0.35, FEET);
      }
    }
    const lift = size * CHEST;
    // From afar a fight is a sparkle.
    const sparkSize = Math.max(size, 6 / camera.zoom);
    for (const { shape, from, at, start, hit, rgb, luck } of this.passing) {
      const age = Math.max(0, time - start);
      const share = age / LIVES[shape];
      if (share >= 1 || !isIn(view, at)) continue;
      const [x, y] = at;
      const spark = (t: number): void =>
        over.add(
          marks.spark,
          x,
          y - lift,
          sparkSize * (0.5 + t),
          sparkSize * (0.5 + t),
          tint(0xfff0b0, 1 - t * t),
          luck * 6,
        );
      if (shape === 'ring') {
        under.circle(x, y, sparkSize * 14 * Math.sqrt(share), sparkSize * 0.5, tint(rgb, 1 - share));
      } else if (shape === 'heal') {
        if (!isNear) continue;
        const glow = tint(MENDING, 1 - share);
        if (share < 0.4) over.line(from[0], from[1] - lift * 2, x, y - lift, size * 0.09, tint(MENDING, 0.5 - share));
        under.add(marks.glow, x, y, size * 2.2, size * 1.4, glow);
        over.add(marks.cross, x + (luck - 0.5) * size, y - lift * (1.6 + share * 1.6), size * 0.8, size * 0.8, glow);
      } else if (shape === 'blow') {
        const angle = Math.atan2(y - from[1], x - from[0]);
        const [middleX, middleY] = [(x + from[0]) / 2, (y + from[1]) / 2 - lift];
        if (isNear)
          over.add(
            marks.slash,
            middleX,
            middleY,
            size * 1.3,
            size * 1.3,
            tint(0xffffff, 0.85 * (1 - share)),
            angle + share - 0.5,
          );
        if (hit) spark(share);
      } else {
        const stray = hit ? 0 : size * 1.2;
        const across = x + Math.cos(luck * 40) * stray - from[0];
        const down = y + Math.sin(luck * 40) * stray - from[1];
        const distance = Math.hypot(across, down);
        const flight = 0.14 + Math.min(0.4, (distance / size) * 0.018);
        const t = Math.min(1, age / flight);
        const height = lift * (hit ? 1 : 1 - t * 0.6) + distance * 0.6 * t * (1 - t);
        const angle = Math.atan2(down - distance * 0.6 * (1 - 2 * t), across);
        const [groundX, groundY] = [from[0] + across * t, from[1] + down * t];
        if (t < 1) {
          over.add(marks.arrow, groundX, groundY - height, sparkSize * 1.35, sparkSize * 1.35, undefined, angle);
          if (isNear) under.add(marks.arrow, groundX, groundY, size, size, tint(0, 0.25), Math.atan2(down, across));
        } else if (!hit && isNear) {
          under.add(marks.arrow, groundX, groundY - height, size * 0.8, size, tint(0xbbb5a0, 1 - share * share), angle);
        } else if (hit && age - flight < LIVES.blow) spark((age - flight) / LIVES.blow);
      }
    }
  }
}

/** Rows do not overlap, so a square of half a row's width holds at most one. */
const cellOf = ([x, y]: Place, size: number): number =>
  Math.round((x * 2) / size) * 65_536 + Math.round((y * 2) / size);

/** An event tells where it came from, and not from whom, so whoever stood there strikes the pose. */
function turnStrikers({ layers, rowSize }: Scene, view: Box, aims: ReadonlyMap<number, Shown>, time: number): void {
  for (const { look, shown, floats } of layers) {
    if (!look.selectable) continue;
    const { fromX, fromY, x, y, struckAt, flip, angle } = floats;
    for (const entity of shown) {
      if (x[entity]! < view.left || x[entity]! > view.right || y[entity]! < view.top || y[entity]! > view.bottom)
        continue;
      const aim =
        aims.get(cellOf([fromX[entity]!, fromY[entity]!], rowSize)) ??
        aims.get(cellOf([x[entity]!, y[entity]!], rowSize));
      if (!aim) continue;
      struckAt[entity] = time;
      flip[entity] = aim.at[0] < aim.from[0] ? -1 : 1;
      angle[entity] = Math.atan2(aim.at[1] - aim.from[1], aim.at[0] - aim.from[0]);
    }
  }
}
