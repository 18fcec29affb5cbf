import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Position } from '@tercio/core';
import { FILE_LIMITS } from '../limits.js';
import { grouped, refuse } from '../report.js';

export type Point = readonly [x: number, y: number];

export interface Wall {
  readonly a: Point;
  readonly b: Point;
}

/** A box of whole cells. One cell, or tile, is one unit, and y grows downward. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** As written. The field that takes a value says how to read it. */
export type Properties = ReadonlyMap<string, string>;

export interface Shape {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
}

/** Something placed on the map. */
export interface Thing {
  readonly id: number;
  readonly class: string;
  readonly name: string;
  readonly centre: Point;
  readonly size: Point;
  readonly shapes: readonly Shape[];
  readonly isSolid: boolean;
  readonly properties: Properties;
  at(): Position;
}

export function edgesOf({ points, isClosed }: Shape): Wall[] {
  if (points.length === 1) return [{ a: points[0]!, b: points[0]! }];
  return (isClosed ? points : points.slice(0, -1)).map((a, i) => ({ a, b: points[(i + 1) % points.length]! }));
}

const TILE = 1;
const COVERED = 2;

/** What a map file says, whatever its format and whichever game loads it. */
export class GameMap {
  readonly file: string;
  readonly bounds: Bounds;
  readonly things: Thing[] = [];
  /** Solid shapes that belong to tiles. */
  readonly shapes: Shape[] = [];
  properties: Properties = new Map();
  readonly warnings: string[] = [];
  /** A `TILE` needs walls round it; a `COVERED` cell is inside a shape, which has its own. */
  private readonly cells: Uint8Array;
  private readonly reach: { left: number; top: number; right: number; bottom: number };
  private edges = 0;
  private edgeLength = 0;

  constructor(bounds: Bounds, at: Position) {
    const { left, top, width, height } = bounds;
    this.file = at.file;
    this.bounds = bounds;
    this.reach = { left, top, right: left + width, bottom: top + height };
    if (width < 1 || height < 1) refuse(at, `A map needs at least one cell, but this is ${width} by ${height}.`);
    this.checkReach(() => at);
    this.cells = new Uint8Array(width * height);
  }

  contains(x: number, y: number): boolean {
    const { left, top, width, height } = this.bounds;
    return x >= left && x < left + width && y >= top && y < top + height;
  }

  isBlocked(x: number, y: number): boolean {
    return this.contains(x, y) && this.cells[this.cellAt(x, y)] !== 0;
  }

  block(x: number, y: number): void {
    if (this.contains(x, y)) this.cells[this.cellAt(x, y)] = TILE;
  }

  addShape(shape: Shape, at: () => Position): void {
    this.admit(shape, true, at);
    this.shapes.push(shape);
  }

  addThing(thing: Thing): void {
    for (const shape of thing.shapes) this.admit(shape, thing.isSolid, thing.at);
    this.things.push(thing);
  }

  /** The walls that belong to no thing: the map's four sides, the outlines of blocked tiles, and tiles' own shapes. */
  fixedWalls(): Wall[] {
    const { left, top, width, height } = this.bounds;
    const [right, bottom] = [left + width, top + height];
    const walls = edgesOf({
      points: [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ],
      isClosed: true,
    });
    const isTile = (cell: number): boolean => this.cells[cell] === TILE;
    const trace = (
      lines: number,
      length: number,
      across: number,
      along: number,
      point: (line: number, place: number) => Point,
    ): void => {
      for (let line = 1; line < lines; line++) {
        for (let place = 0, from = -1; place <= length; place++) {
          const cell = line * across + place * along;
          const isEdge = place < length && isTile(cell) !== isTile(cell - across);
          if (isEdge && from < 0) from = place;
          if (isEdge || from < 0) continue;
          if (walls.push({ a: point(line, from), b: point(line, place) }) > FILE_LIMITS.mapWalls)
            this.refuseWalls({ file: this.file, line: 1, column: 1 });
          from = -1;
        }
      }
    };
    trace(height, width, width, 1, (line, place) => [left + place, top + line]);
    trace(width, height, 1, width, (line, place) => [left + line, top + place]);
    return walls.concat(this.shapes.flatMap(edgesOf));
  }

  walls(): Wall[] {
    return this.fixedWalls().concat(
      this.things.flatMap(({ shapes, isSolid }) => (isSolid ? shapes.flatMap(edgesOf) : [])),
    );
  }

  /** The centre of each blocked cell, row by row. */
  blockedCentres(): Point[] {
    const { left, top, width } = this.bounds;
    const centres: Point[] = [];
    this.cells.forEach(
      (mark, cell) => mark && centres.push([left + (cell % width) + 0.5, top + Math.floor(cell / width) + 0.5]),
    );
    return centres;
  }

  /** Covers what the map means, and not how it was saved. */
  digest(): string {
    const sorted = (_: string, value: unknown): unknown =>
      value instanceof Map ? [...value].sort(([a], [b]) => (a < b ? -1 : 1)) : value;
    const text = JSON.stringify([this.bounds, this.shapes, this.things, this.properties], sorted);
    return bytesToHex(sha256.create().update(utf8ToBytes(text)).update(this.cells).digest()).slice(0, 16);
  }

  private cellAt(x: number, y: number): number {
    return (y - this.bounds.top) * this.bounds.width + x - this.bounds.left;
  }

  private refuseWalls(at: Position): never {
    const { mapWalls, mapWallLength } = FILE_LIMITS;
    return refuse(
      at,
      `A map may have at most ${grouped(mapWalls)} edges, and its solid shapes may be ${grouped(mapWallLength)} tiles long in all.`,
    );
  }

  private checkReach(at: () => Position): void {
    const { left, top, right, bottom } = this.reach;
    const [width, height] = [Math.ceil(right) - Math.floor(left), Math.ceil(bottom) - Math.floor(top)];
    const { mapCells: cells, mapCoordinate: coordinate } = FILE_LIMITS;
    if (!(width * height <= cells))
      refuse(
        at(),
        `A map and its walls may cover at most ${grouped(cells)} cells, but here they cover ${width} by ${height}.`,
      );
    if (Math.max(-left, -top, right, bottom) > coordinate)
      refuse(at(), `A map must lie within ${grouped(coordinate)} tiles of the origin.`);
  }

  private admit(shape: Shape, isSolid: boolean, at: () => Position): void {
    if ((this.edges += shape.points.length) > FILE_LIMITS.mapWalls) this.refuseWalls(at());
    if (!isSolid) return;
    const { reach } = this;
    const edges = edgesOf(shape);
    for (const { a, b } of edges) {
      reach.left = Math.min(reach.left, a[0], b[0]);
      reach.top = Math.min(reach.top, a[1], b[1]);
      reach.right = Math.max(reach.right, a[0], b[0]);
      reach.bottom = Math.max(reach.bottom, a[1], b[1]);
      this.edgeLength += Math.abs(b[0] - a[0]) + Math.abs(b[1] - a[1]);
    }
    this.checkReach(at);
    if (this.edgeLength > FILE_LIMITS.mapWallLength) this.refuseWalls(at());
    if (shape.isClosed) this.cover(edges);
  }

  /** Marks the cells whose centres are inside an outline, by the even-odd rule. */
  private cover(edges: readonly Wall[]): void {
    const { left, top, width, height } = this.bounds;
    const crossings = new Map<number, number[]>();
    for (const { a, b } of edges) {
      const end = Math.min(Math.ceil(Math.max(a[1], b[1]) - 0.5), top + height);
      for (let y = Math.max(Math.ceil(Math.min(a[1], b[1]) - 0.5), top); y < end; y++) {
        if (!crossings.has(y)) crossings.set(y, []);
        crossings.get(y)!.push(a[0] + ((b[0] - a[0]) * (y + 0.5 - a[1])) / (b[1] - a[1]));
      }
    }
    for (const [y, places] of crossings) {
      places.sort((a, b) => a - b);
      for (let i = 0; i < places.length; i += 2) {
        const end = Math.min(Math.ceil(places[i + 1]! - 0.5), left + width);
        for (let x = Math.max(Math.ceil(places[i]! - 0.5), left); x < end; x++)
          this.cells[this.cellAt(x, y)] ||= COVERED;
      }
    }
  }
}
