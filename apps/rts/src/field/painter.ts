// Pixi otherwise compiles its uniforms' setters from text, which a strict content security policy forbids.
import 'pixi.js/unsafe-eval';
import { Container, Ticker, WebGLRenderer } from 'pixi.js';
import type { Highlight } from './api.js';
import type { Camera } from './camera.js';
import type { Effects } from './effects.js';
import { Atlas } from './gpu/atlas.js';
import { Dots } from './gpu/dots.js';
import { Ground } from './gpu/ground.js';
import { Lens, tint } from './gpu/lens.js';
import { Sprites } from './gpu/sprites.js';
import type { Layer } from './layer.js';
import { drawMarker, drawRoutes, routesOf, type Marker, type Route } from './routes.js';
import { countIn, drawDots, drawFigures, type Marks, type Sheet } from './rows.js';
import type { Row, Scene } from './scene.js';
import { drawLitTiles, drawPlants, drawSegments } from './scenery.js';
import type { Selection } from './selection.js';

/** Rows are dots when they are smaller than this, or when more than so many are in view. */
const LEAST_FIGURE_PIXELS = 5;
const MOST_FIGURES = 20_000;
const MOST_LANDMARKS = 100;
const MOST_WHOLE_BARS = 30;
const MAX_RESOLUTION = 2;

export interface Picture {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly selection: Selection;
  readonly effects: Effects;
  readonly markers: readonly Marker[];
  readonly highlights: readonly Highlight[];
  readonly inspected: Row | undefined;
  readonly alpha: number;
  readonly time: number;
  readonly nowMs: number;
}

/** Calls `work` only when one of its inputs differs from last time. */
function whenChanged(): (inputs: readonly unknown[], work: () => void) => void {
  let last: readonly unknown[] = [];
  return (inputs, work) => {
    if (inputs.length !== last.length || inputs.some((input, i) => input !== last[i])) work();
    last = inputs;
  };
}

/** Turns a scene into eight draw calls at most. */
export class Painter {
  /** Whether WebGL runs on the CPU, as in a virtual machine. */
  readonly isSoftware: boolean;
  private readonly renderer: WebGLRenderer;
  private readonly stage = new Container();
  private readonly lens = new Lens();
  private readonly atlas = new Atlas();
  private readonly ground = new Ground(this.lens);
  private readonly plants = new Sprites(this.lens, this.atlas, 24_000);
  private readonly under = new Sprites(this.lens, this.atlas, 64_000);
  private readonly standing = new Sprites(this.lens, this.atlas, 48_000);
  private readonly over = new Sprites(this.lens, this.atlas, 64_000);
  private readonly dots = new Dots(this.lens);
  private readonly once = { scene: whenChanged(), plants: whenChanged(), marks: whenChanged(), dots: whenChanged() };
  private marks: Marks = { selected: new Uint8Array(), isFew: true, lit: undefined };
  private routes: readonly Route[] = [];

  static async open(canvas: HTMLCanvasElement): Promise<Painter> {
    const renderer = new WebGLRenderer();
    await renderer.init({ canvas, antialias: false, depth: false, skipExtensionImports: true });
    if (renderer.context.webGLVersion < 2) throw new Error('WebGL 2 is missing.');
    Ticker.system.maxFPS = 1;
    return new Painter(renderer);
  }

  private constructor(renderer: WebGLRenderer) {
    const { ground, plants, under, standing, over, dots } = this;
    const { gl } = renderer;
    const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    this.isSoftware = /swiftshader|llvmpipe|basic render/i.test(gl.getParameter(name));
    this.renderer = renderer;
    this.stage.addChild(ground.meadow, ground.paper, plants.mesh, under.mesh, ground.fog);
    this.stage.addChild(dots.mesh, standing.mesh, over.mesh);
  }

  paint({ scene, camera, selection, effects, markers, highlights, inspected, alpha, time, nowMs }: Picture): void {
    const { renderer, atlas, plants, under, standing, over, dots, once } = this;
    const resolution = this.isSoftware ? 1 : Math.min(devicePixelRatio, MAX_RESOLUTION);
    if (renderer.width !== camera.width || renderer.height !== camera.height || renderer.resolution !== resolution)
      renderer.resize(camera.width, camera.height, resolution);
    this.lens.aim(camera, resolution);
    once.scene([scene], () => atlas.tidy());
    this.ground.show(scene.tiles, scene.bounds, scene.isMeadow);
    once.plants([scene, scene.tiles.coverVersion, camera.version], () => {
      drawPlants(plants, atlas, scene, camera);
      plants.flush();
    });
    once.marks([scene, scene.version, selection.version, highlights], () => {
      this.marks = marksOf(scene, selection.entities, highlights);
      this.routes = routesOf(scene, selection.entities);
    });

    const { zoom } = camera;
    const sheet: Sheet = { atlas, under, standing, over, view: camera.box(), zoom, alpha, time };
    const isFar = (layer: Layer): boolean =>
      (layer.look.selectable || layer.shown.length > MOST_LANDMARKS) &&
      (layer.usualSize * zoom < LEAST_FIGURE_PIXELS ||
        (layer.shown.length > MOST_FIGURES && countIn(layer, sheet.view) > MOST_FIGURES));
    const points = scene.layers.filter(({ look }) => !look.end);
    const far = points.filter(isFar);
    // Arrows and sparks would hide the rows that are lit.
    if (this.marks.lit) drawLitTiles(under, scene, this.marks.lit);
    else effects.draw(under, over, atlas, camera, scene.rowSize, time);
    for (const layer of scene.layers) if (layer.look.end) drawSegments(under, atlas, layer, camera, this.marks.lit);
    for (const layer of points) if (!far.includes(layer)) drawFigures(layer, this.marks, sheet);
    once.dots([this.marks, ...far], () => {
      dots.begin(far.reduce((sum, { shown }) => sum + shown.length, 0));
      for (const layer of far) drawDots(layer, this.marks, dots);
      dots.flush();
    });
    dots.moveTo(alpha, 1.7 * resolution);
    drawRoutes(this.routes, sheet);
    for (const marker of markers) drawMarker(marker, nowMs, sheet);
    if (inspected?.layer.shown.includes(inspected.entity)) drawPointer(inspected, sheet);

    const { top, bottom } = camera.box(scene.rowSize * 8);
    standing.sortByDepth(top, bottom);
    for (const sprites of [under, standing, over]) sprites.flush();
    atlas.upload();
    renderer.render(this.stage);
  }
}

function marksOf({ view }: Scene, entities: readonly number[], highlights: readonly Highlight[]): Marks {
  const capacity = Math.max(0, ...Object.values(view.components).map(({ key }) => key.length));
  const selected = new Uint8Array(capacity);
  for (const entity of entities) selected[entity] = 1;
  const isFew = entities.length <= MOST_WHOLE_BARS;
  if (highlights.length === 0) return { selected, isFew, lit: undefined };
  const lit = new Uint32Array(capacity);
  for (const { keys, color } of highlights)
    for (let i = 0; i < keys.length; i++) lit[view.entityOf(keys[i]!)] = tint(color);
  return { selected, isFew, lit };
}

/** A golden pointer over the inspected row. */
function drawPointer({ layer, entity }: Row, { over, atlas, zoom, alpha }: Sheet): void {
  const { fromX, fromY, x, y, size } = layer.floats;
  const height = size[entity]! * (layer.dressOf(entity).isUpright ? 2 : 0.8) + 10 / zoom;
  const [atX, atY] = [
    fromX[entity]! * (1 - alpha) + x[entity]! * alpha,
    fromY[entity]! * (1 - alpha) + y[entity]! * alpha,
  ];
  over.add(atlas.marks.chevron, atX, atY - height, 22 / zoom, 22 / zoom, tint(0xffd666), Math.PI / 2);
}
