import { placed, type Client, type Frame } from '../client/index.js';
import type { Description, Order } from '../interface/description.js';
import { defaultInterface, INTERFACE_FILE, parseInterface } from '../interface/parse.js';
import type { FieldApi, Highlight, RowName } from './api.js';
import { Camera, type Place } from './camera.js';
import { Effects } from './effects.js';
import { armyView, placeNear, wholeView } from './first-view.js';
import type { Painter } from './painter.js';
import { MARKER_MS, type Marker } from './routes.js';
import { Scene } from './scene.js';
import { Selection } from './selection.js';

/** How much of the way the view goes in one frame, while it follows rows that spread. */
const FOLLOW_SHARE = 0.3;

export type Notify = (message: string) => void;

/** The battlefield: it follows the client's frames, and draws when something has changed. */
export class Field implements FieldApi {
  readonly camera = new Camera();
  readonly selection: Selection;
  readonly effects = new Effects();
  /** Absent before the first frame. */
  scene: Scene | undefined;
  inspected: RowName | undefined;
  /** How many pictures have been drawn. */
  drawCount = 0;
  private readonly client: Client;
  private readonly notify: Notify;
  private readonly listeners = new Set<(row: RowName | undefined) => void>();
  private highlights: readonly Highlight[] = [];
  private markers: Marker[] = [];
  private isFogLifted = false;
  private read: { text?: string; frame?: Frame; player?: number; seesAll?: boolean } = {};
  /** The game times between which the picture moves, and when it set out. */
  private glide = { from: 0, to: 0, startMs: 0, periodMs: 0 };
  private drawn = '';
  private changes = 0;
  /** Where the view was put for a player with no army. Until the player moves it, it follows the rows and waits for one. */
  private aimed: string | undefined;

  constructor(client: Client, notify: Notify) {
    [this.client, this.notify] = [client, notify];
    this.selection = new Selection(client.ecs);
  }

  get player(): number {
    return this.client.state.player;
  }

  /** The winning player, or some other number for a draw, once the game has ended. */
  get winner(): number | undefined {
    const victory = this.scene?.description.victory;
    if (!victory) return this.client.state.winner;
    const value = this.scene!.view.globals[victory.global]![victory.field] as number;
    return value === victory.playing ? this.client.state.winner : value;
  }

  nameOf(player: number): string {
    const named = this.scene?.description.players.find(({ id }) => id === player);
    return this.client.state.match?.names?.[player] ?? named?.name ?? `Player ${player}`;
  }

  onInspect(listener: (row: RowName | undefined) => void): void {
    this.listeners.add(listener);
  }

  inspect(key: number | undefined): void {
    if (key === this.inspected?.key) return;
    const components = Object.entries(this.scene?.view.components ?? {});
    const entity = key ? this.scene?.view.entityOf(key) : 0;
    const className = entity ? components.find(([, component]) => component.key[entity])?.[0] : undefined;
    this.inspected = className ? { className, key: key! } : undefined;
    this.invalidate();
    for (const listener of this.listeners) listener(this.inspected);
  }

  highlight(groups: readonly Highlight[]): void {
    this.highlights = [...groups];
    this.invalidate();
  }

  lookAt(key: number): void {
    const place = this.scene?.placeOf(key);
    if (place) this.camera.moveTo(...place);
  }

  /** Centres the view on these entities. */
  showAll(entities: readonly number[]): void {
    const box = this.scene?.boxOf(entities);
    if (box && box.left <= box.right) this.camera.moveTo((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  }

  /** A smaller window, as when the workbench opens, goes on showing the rows that were in view, the player's first. */
  resize(width: number, height: number): void {
    const { camera, scene, isFollowing } = this;
    const inView = new Set(scene?.within(camera.box()));
    const own = scene?.own(this.player, (_, entity) => inView.has(entity));
    const shown = scene?.boxOf(own?.length ? own : inView);
    const isSmaller = width < camera.width || height < camera.height;
    camera.resize(width, height);
    if (scene && isFollowing) this.aim(scene, true);
    else if (isSmaller && shown && shown.left <= shown.right)
      camera.moveTo(...placeNear([camera.x, camera.y], shown, camera));
  }

  /** Outside a match, shows what the player's rows cannot see. */
  liftFog(isLifted: boolean): void {
    this.isFogLifted = isLifted;
  }

  mark(place: Place, kind: Order['marker']): void {
    this.markers.push({ place, kind, startMs: performance.now() });
  }

  invalidate(): void {
    this.changes++;
  }

  /** Takes the worker's next frame, if one has come. */
  update(nowMs: number): Frame | undefined {
    const { client } = this;
    let keptKeys: number[] | undefined;
    const frame = client.update(({ change }) => {
      if (change === 'program') keptKeys = this.selection.entities.map(client.view!.keyOf);
    });
    const { view, frame: shown } = client;
    if (!view || !shown) return undefined;
    if (keptKeys) this.selection.set(keptKeys.map(view.entityOf).filter(Boolean));
    if (frame?.change === 'game') this.begin();

    const text = shown.game.files[INTERFACE_FILE];
    const isNewScene =
      view !== this.scene?.view || text !== this.read.text || shown.game.program !== this.read.frame?.game.program;
    if (isNewScene) this.scene = new Scene(client.ecs, view, this.describe(text, shown));
    const scene = this.scene!;
    const { player } = this;
    // A match's player 0 is a spectator.
    const seesAll =
      this.winner !== undefined ||
      (client.state.match?.kind === 'hosted' && player === 0) ||
      (!client.state.match && (this.isFogLifted || this.highlights.length > 0));
    if (!frame && !isNewScene && player === this.read.player && seesAll === this.read.seesAll) return undefined;

    const to = shown.snapshot.tick / shown.game.program.tickrate;
    const glides = frame?.change === 'tick' && !isNewScene;
    const from = glides ? this.timeAt(nowMs) : to;
    scene.read({ time: from, alpha: glides ? this.alphaAt(nowMs) : undefined, player }, seesAll, !client.state.paused);
    this.glide = { from, to, startMs: nowMs, periodMs: glides ? frame.periodMs : 0 };
    this.camera.confine(scene.bounds, scene.rowSize);
    const isNew = frame?.change === 'game' || player !== this.read.player;
    this.read = { text, frame: shown, player, seesAll };
    if (frame?.change === 'jump') this.effects.clear();
    if (frame) this.effects.take(frame.events, scene, this.camera, Math.max(from, to - 0.1));
    if (isNew || this.isFollowing) this.aim(scene, isNew);
    this.invalidate();
    return frame;
  }

  /** Draws, unless the picture would be the same as the last. Tells whether it did. */
  draw(painter: Painter, nowMs: number): boolean {
    const { scene, camera, selection, effects, highlights } = this;
    if (!scene) return false;
    const markers = (this.markers = this.markers.filter(({ startMs }) => nowMs - startMs < MARKER_MS));
    const alpha = this.alphaAt(nowMs);
    const state = [this.changes, camera.version, selection.version, alpha, markers.length && nowMs].join();
    if (state === this.drawn) return false;
    this.drawn = state;
    const [inspected, time] = [scene.rowOf(this.inspected?.key), this.timeAt(nowMs)];
    painter.paint({ scene, camera, selection, effects, markers, highlights, inspected, alpha, time, nowMs });
    this.drawCount++;
    return true;
  }

  private get isFollowing(): boolean {
    return this.aimed === [this.camera.x, this.camera.y, this.camera.zoom].join();
  }

  private alphaAt(nowMs: number): number {
    const { startMs, periodMs } = this.glide;
    return periodMs > 0 ? Math.min(1, (nowMs - startMs) / periodMs) : 1;
  }

  private timeAt(nowMs: number): number {
    return this.glide.from + (this.glide.to - this.glide.from) * this.alphaAt(nowMs);
  }

  private begin(): void {
    this.effects.clear();
    this.inspect(undefined);
    this.highlights = [];
  }

  private describe(text: string | undefined, { game }: Frame): Description {
    if (text === undefined) return defaultInterface(game.program);
    const { description, diagnostics } = parseInterface(text, game.program);
    const [first, ...others] = diagnostics;
    if (first) {
      const more = others.length > 0 ? ` There are ${diagnostics.length} errors in all.` : '';
      this.notify(placed(first) + more);
    }
    return description;
  }

  private aim(scene: Scene, isNew: boolean): void {
    const { camera, aimed } = this;
    const own = scene.tiles.isEmpty ? [] : scene.own(this.player);
    if (own.length > 0) camera.moveTo(...armyView(scene, camera, own));
    else {
      const share = isNew || !aimed ? 1 : FOLLOW_SHARE;
      const [x, y, zoom] = wholeView(scene, camera);
      camera.moveTo(
        camera.x + (x - camera.x) * share,
        camera.y + (y - camera.y) * share,
        camera.zoom * (zoom / camera.zoom) ** share,
      );
    }
    this.aimed = own.length > 0 ? undefined : [camera.x, camera.y, camera.zoom].join();
  }
}
