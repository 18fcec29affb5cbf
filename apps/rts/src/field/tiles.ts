import type { Component } from '@tercio/core/bitecs';
import { COVERS, type Terrain } from '../interface/description.js';
import { clamp, emptyBox, include, type Box } from './camera.js';
import { amountOf, axesOf } from './columns.js';

/** Along each side. Rows beyond it are not drawn. */
const MAX_TILES = 512;
/** How much of the way a tile's light goes in one frame from the worker. */
const FADE = 0.25;

/** The rows of the terrain's class as a grid. Until it is given some it is one tile of lit grass. */
export class Tiles {
  columns = 1;
  rows = 1;
  size = 1;
  bounds: Box = emptyBox();
  isEmpty = true;
  hasFog = false;
  /** A place in `COVERS`. */
  covers = new Uint8Array(1);
  seen = new Uint8Array(1);
  /** From 0 to 1. It follows `seen` softly. */
  light = new Float32Array(1);
  coverVersion = 0;
  lightVersion = 0;

  indexAt(x: number, y: number): number {
    if (this.isEmpty) return 0;
    const column = clamp(Math.floor((x - this.bounds.left) / this.size), 0, this.columns - 1);
    return clamp(Math.floor((y - this.bounds.top) / this.size), 0, this.rows - 1) * this.columns + column;
  }

  isSeen(x: number, y: number): boolean {
    return !this.hasFog || this.seen[this.indexAt(x, y)] === 1;
  }

  /** `viewer` is absent for one who sees everything. */
  read(terrain: Terrain, component: Component, entities: ArrayLike<number>, viewer: number | undefined, fade: boolean) {
    if (entities.length === 0) return;
    const { x, y } = axesOf(component, terrain.position);
    const size = amountOf(component, terrain.size, entities[0]!);
    if (!(size > 0)) return;
    // A server may send only some tiles, so the grid never shrinks.
    const bounds = size === this.size ? { ...this.bounds } : emptyBox();
    for (let i = 0; i < entities.length; i++) {
      include(bounds, x[entities[i]!]! - size / 2, y[entities[i]!]! - size / 2);
      include(bounds, x[entities[i]!]! + size / 2, y[entities[i]!]! + size / 2);
    }
    const isNew = JSON.stringify(bounds) !== JSON.stringify(this.bounds);
    if (isNew) this.reshape(bounds, size);
    this.hasFog = terrain.seen !== undefined && viewer !== undefined;
    const watchers: (readonly number[])[] | undefined = this.hasFog ? component[terrain.seen!] : undefined;
    const { covers, seen, light } = this;
    seen.fill(0);
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i]!;
      const tile = this.indexAt(x[entity]!, y[entity]!);
      let cover = 0;
      for (const each of terrain.covers)
        if (component[each.field][entity] === each.value) cover = COVERS.indexOf(each.cover);
      if (covers[tile] !== cover) this.coverVersion++;
      covers[tile] = cover;
      seen[tile] = !watchers || watchers[entity]!.includes(viewer!) ? 1 : 0;
    }
    for (let tile = 0; tile < seen.length; tile++) {
      const gap = seen[tile]! - light[tile]!;
      if (gap === 0) continue;
      light[tile] = fade && !isNew && Math.abs(gap) > 0.03 ? light[tile]! + gap * FADE : seen[tile]!;
      this.lightVersion++;
    }
  }

  private reshape(bounds: Box, size: number): void {
    this.columns = clamp(Math.round((bounds.right - bounds.left) / size), 1, MAX_TILES);
    this.rows = clamp(Math.round((bounds.bottom - bounds.top) / size), 1, MAX_TILES);
    const count = this.columns * this.rows;
    [this.covers, this.seen, this.light] = [new Uint8Array(count), new Uint8Array(count), new Float32Array(count)];
    [this.bounds, this.size, this.isEmpty] = [bounds, size, false];
    this.coverVersion++;
    this.lightVersion++;
  }
}
