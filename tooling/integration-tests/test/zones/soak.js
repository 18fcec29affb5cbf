// `npm run soak -- zones [MISHAPS] [SEED]`: random games on zones, and then traders through many failures.
import assert from 'node:assert/strict';
import { findInitdb } from '@tercio/persist-postgres/testing';
import { findNatsServer } from '@tercio/pubsub/nats-server';
import { Dice } from '../planner/dice.js';
import { MISHAPS, playThroughChaos } from './chaos.js';
import { checkSeed } from './property.js';
import { planned } from './rig.js';
import { Site } from './site.js';

const ZONES = 4;
const GAMES_PER_MISHAP = 10;
const RESUME_WITHIN_MS = 10_000;

const [count = 60, seed = 0] = process.argv.slice(2).map(Number);
assert.ok(Number.isSafeInteger(count) && Number.isSafeInteger(seed), 'Expected a number of failures, and then a seed.');
const [natsServer, initdb] = [findNatsServer(), findInitdb()];
assert.ok(natsServer && initdb, "Install Debian's nats-server and postgresql.");

const tally = {};
for (let game = seed; game < seed + count * GAMES_PER_MISHAP; game++) {
  const outcome = await checkSeed(game, game % 3 === 0 ? planned() : undefined);
  tally[outcome] = (tally[outcome] ?? 0) + 1;
}
console.log('No random game gave another result on zones:', tally);

const dice = new Dice(seed);
const mishaps = dice.many(count, count, () => [dice.pick(Object.keys(MISHAPS)), dice.between(0, ZONES - 1)]);
const pauses = {};
function onMishap(name, zone, pauseMs) {
  (pauses[name] ??= []).push(Math.round(pauseMs));
  console.error(`${name}, zone ${zone}: play resumed after ${Math.round(pauseMs)} ms.`);
}
const site = await Site.start(natsServer, initdb);
try {
  for (let i = 0; i <= ZONES; i++) site.addProcess();
  const { ticks, payments } = await playThroughChaos(site, { seed, zones: ZONES, mishaps, onMishap, auditsEach: true });
  console.log(`${count} failures in ${ticks} ticks lost no trader, no gold and none of ${payments} payments.`);
} finally {
  await site.close();
}
for (const [name, times] of Object.entries(pauses))
  console.log(`${name}: ${times.length} times, and the longest pause was ${Math.max(...times)} ms.`);
assert.ok(Math.max(...Object.values(pauses).flat()) < RESUME_WITHIN_MS, 'Play must resume within 10 seconds.');
