// Resumes a saved game and plays until it is killed. It prints each tick once its commands are acknowledged.
import fs from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { openWorld } from '@tercio/core/storage';
import { bank, playTick, start } from './game.js';
import { storeAt } from './stores.js';

const TICKS_IN_FLIGHT = 8;
const print = (line) => fs.writeSync(1, `${line}\n`);

print('opening');
const opened = await openWorld(bank, {
  store: storeAt(process.env.TERCIO_VICTIM_STORE),
  start,
  checkpointEveryTicks: 5,
});
const waiting = [];
for (;;) {
  waiting.push(playTick(opened).then(([{ tick }]) => print(tick)));
  await (waiting.length > TICKS_IN_FLIGHT ? waiting.shift() : setImmediate());
}
