import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { hashSnapshot } from '@tercio/core';
import { listSaves, openWorld, readSave } from '@tercio/core/storage';
import { bank, playUntil, start, unbrokenRun } from './game.js';
import { storeAt } from './stores.js';

/** Every fourth kill is timed from the opening of the save, and the rest from an acknowledgement. */
function momentOf(seed) {
  const draw = (salt) => (Math.imul(Math.imul(seed, 0x9e3779b1) >>> salt, 0x85ebca6b) >>> 8) / 2 ** 24;
  if (seed % 4 === 1) return { acknowledgements: 0, delayMs: 200 * draw(3) };
  return { acknowledgements: 1 + Math.floor(40 * draw(5)), delayMs: 10 * draw(7) };
}

/** Returns how many ticks the game is known to have been told are durable. */
async function playAndKill(url, { acknowledgements, delayMs }) {
  const victim = spawn(process.execPath, [path.join(import.meta.dirname, 'victim.js')], {
    env: { ...process.env, TERCIO_VICTIM_STORE: url },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(victim, 'close');
  let [lines, ticks] = [0, 0];
  for await (const line of readline.createInterface(victim.stdout)) {
    if (lines > 0) ticks = Math.max(ticks, Number(line) + 1);
    if (lines++ === acknowledgements) setTimeout(() => victim.kill('SIGKILL'), delayMs);
  }
  assert.equal((await closed)[1], 'SIGKILL', 'The game ended before it was killed.');
  return ticks;
}

/** Kills one game again and again. Returns how far it came, and how many recoveries had a log to play. */
export async function killRepeatedly(url, kills, onKill = () => undefined) {
  const hashAfter = await unbrokenRun();
  let [acknowledged, withTail] = [0, 0];
  for (let seed = 1; seed <= kills; seed++) {
    acknowledged = Math.max(acknowledged, await playAndKill(url, momentOf(seed)));
    onKill(seed);
    // After some kills nothing looks at the store, so that the next game meets it exactly as it was left.
    if (seed % 3 === 0) continue;
    const store = storeAt(url);
    try {
      if (acknowledged === 0 && (await listSaves(store)).length === 0) continue;
      const { snapshot, recovery } = await readSave({ store });
      assert.ok(
        snapshot.tick >= acknowledged,
        `Kill ${seed}: ${acknowledged} ticks acknowledged, ${snapshot.tick} saved.`,
      );
      assert.equal(hashSnapshot(snapshot), hashAfter(snapshot.tick), `Kill ${seed}: the hash differs.`);
      assert.deepEqual(recovery.warnings, []);
      withTail += Number(recovery.ticks > 0);
    } finally {
      await store.close();
    }
  }
  const store = storeAt(url);
  const opened = await openWorld(bank, { store, start });
  assert.ok(opened.world.tick >= acknowledged);
  await playUntil(opened, opened.world.tick + 10);
  assert.equal(opened.world.hash(), hashAfter(opened.world.tick));
  await opened.saver.close();
  await store.close();
  return { ticks: opened.world.tick, withTail };
}
