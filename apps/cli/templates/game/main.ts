import { createWorld, fixedStep } from '@tercio/core';
import { grid } from '@tercio/index-grid';
import { kdTree } from '@tercio/index-kd-tree';
import { rangeTree } from '@tercio/index-range-tree';
import { planner } from '@tercio/planner';
import game, { follow } from './game.sgl';

const SIDE = 100;

const executor = planner({ indices: [rangeTree(), grid(), kdTree()], threads: 1 });
const world = await createWorld(game, { executor });
world.load();
follow(world);

const canvas = document.querySelector('canvas')!;
const context = canvas.getContext('2d')!;
context.scale(canvas.width / SIDE, canvas.height / SIDE);

canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  world.send(1, 'Whistle', { to: [(offsetX / canvas.clientWidth) * SIDE, (offsetY / canvas.clientHeight) * SIDE] });
});

function disc([x, y]: readonly [number, number], radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function draw(): void {
  const pen = world.global('Pen');
  context.clearRect(0, 0, SIDE, SIDE);
  disc(pen.pos, pen.radius, '#a98c5a');
  for (const sheep of world.rows('Sheep')) disc(sheep.pos, 0.7, '#f4f1e8');
  disc(world.global('Dog').pos, 1.2, '#1b1512');
  document.querySelector('output')!.value = `${pen.penned} sheep penned, ${world.count('Sheep')} to go.`;
}

const pace = fixedStep({ tickrate: game.tickrate, clock: { nowMs: () => performance.now() } });
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  for (let due = pace.due(); due > 0; due--) world.step();
  draw();
});
