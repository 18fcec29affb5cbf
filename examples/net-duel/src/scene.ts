import type { GameEvent, Snapshot, World } from '@tercio/core';
import { mirror, type MirrorOptions, type View } from '@tercio/core/bitecs';
import { createWorld as createEcs, query } from 'bitecs';
import type { Duel } from './types.js';

const [WIDTH, HEIGHT] = [960, 540];
const GRID = 60;
const FULL_HEALTH = 5;
const LABEL_MARGIN = 24;
const FLASH_MS = 400;
const TURN = 2 * Math.PI;

const colourOf = (player: number): string => (player % 2 === 1 ? '#4cc9f0' : '#ff9f45');

/** Draws the arena from a bitECS view of the world. */
export class Scene {
  private readonly pen: CanvasRenderingContext2D;
  private readonly ecs = createEcs();
  private readonly view: View<Duel>;
  private flashes: { at: readonly [number, number]; colour: string; radius: number; bornMs: number }[] = [];

  constructor(canvas: HTMLCanvasElement, world: World<Duel>, identify?: MirrorOptions['identify']) {
    this.pen = canvas.getContext('2d')!;
    this.view = mirror(world, this.ecs, { follow: false, identify });
  }

  /** Each ship's player and score. */
  get scores(): { player: number; score: number }[] {
    const { Ship } = this.view.components;
    return Array.from(query(this.ecs, [Ship]), (ship) => ({ player: Ship.player[ship]!, score: Ship.score[ship]! }));
  }

  flash({ name, args }: GameEvent<Duel>): void {
    const bornMs = performance.now();
    this.flashes = this.flashes.filter((flash) => bornMs - flash.bornMs < FLASH_MS);
    this.flashes.push({ at: args.at, colour: colourOf(args.player), radius: name === 'Struck' ? 28 : 110, bornMs });
  }

  show(picture: Snapshot): void {
    this.view.update(picture);
  }

  draw(ownPlayer: number): void {
    const { pen, ecs } = this;
    const { Rock, Shot, Ship } = this.view.components;
    const scale = (pen.canvas.clientWidth * devicePixelRatio) / WIDTH;
    const [width, height] = [Math.round(scale * WIDTH), Math.round(scale * HEIGHT)];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.fillStyle = '#18233a';
    for (let x = GRID; x < WIDTH; x += GRID) pen.fillRect(x, 0, 1, HEIGHT);
    for (let y = GRID; y < HEIGHT; y += GRID) pen.fillRect(0, y, WIDTH, 1);
    Object.assign(pen, { textAlign: 'center', lineCap: 'round', lineJoin: 'round' });
    for (const rock of query(ecs, [Rock])) {
      this.ring(Rock.pos.x[rock]!, Rock.pos.y[rock]!, Rock.radius[rock]! - 1, '#43557a');
      pen.fillStyle = '#26334f';
      pen.fill();
    }
    for (const shot of query(ecs, [Shot])) {
      const [x, y] = [Shot.pos.x[shot]!, Shot.pos.y[shot]!];
      Object.assign(pen, { strokeStyle: colourOf(Shot.player[shot]!), lineWidth: 4 });
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(x - Shot.vel.x[shot]!, y - Shot.vel.y[shot]!);
      pen.stroke();
    }
    for (const ship of query(ecs, [Ship])) this.drawShip(ship, Ship.player[ship] === ownPlayer);
    for (const { at, colour, radius, bornMs } of this.flashes) {
      const age = Math.min(1, (performance.now() - bornMs) / FLASH_MS);
      pen.globalAlpha = 1 - age;
      this.ring(at[0], at[1], radius * Math.sqrt(age), colour);
    }
    pen.globalAlpha = 1;
  }

  private drawShip(ship: number, isOwn: boolean): void {
    const { pen } = this;
    const { player, pos, aim, health, score, downTicks } = this.view.components.Ship;
    const [x, y, colour] = [pos.x[ship]!, pos.y[ship]!, colourOf(player[ship]!)];
    Object.assign(pen, { fillStyle: colour, font: '700 40px system-ui, sans-serif' });
    pen.fillText(String(score[ship]), WIDTH / 2 + (player[ship]! % 2 === 1 ? -45 : 45), 46);
    const isDown = downTicks[ship]! > 0;
    pen.globalAlpha = isDown ? 0.3 : 1;
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(aim.y[ship]!, aim.x[ship]!));
    pen.fill(new Path2D('M 20 0 L -14 14 L -7 0 L -14 -14 Z'));
    pen.restore();
    pen.font = '600 13px system-ui, sans-serif';
    // Labels change sides near an edge, to stay in sight.
    const top = y < 50 ? y + 26 : y - 31;
    const middle = Math.max(LABEL_MARGIN, Math.min(WIDTH - LABEL_MARGIN, x));
    const label = isDown ? 'down' : isOwn ? 'you' : '';
    pen.globalAlpha = 1;
    pen.fillText(label, middle, y < 50 ? y + 46 : y > HEIGHT - 45 ? y - 38 : y + 36);
    for (let pip = 0; pip < FULL_HEALTH; pip++) {
      pen.fillStyle = pip < health[ship]! ? colour : '#36455f';
      pen.fillRect(middle - 19 + 8 * pip, top, 6, 4);
    }
  }

  private ring(x: number, y: number, radius: number, colour: string): void {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: 3 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    pen.stroke();
  }
}
