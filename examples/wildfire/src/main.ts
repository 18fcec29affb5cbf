import { setTimeout as sleep } from 'node:timers/promises';
import { wildfire } from './game.js';
import { play } from './play.js';

for await (const picture of play([20])) {
  console.clear();
  console.log(picture);
  if (process.stdout.isTTY) await sleep(1000 / wildfire.tickrate);
}
