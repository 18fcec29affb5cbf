import { createWorld, type Snapshot, type World } from '@tercio/core';
import { storageCause } from '@tercio/core/storage';
import { joinParts } from '../tick/snapshots.js';
import { LEAD } from '../zone-map.js';
import { readCharter, type Charter } from './charter.js';
import { Course, type Plugins } from './course.js';
import { damaged, readZone, type ClusterPlace, type SavedZone } from './records.js';

/** A running cluster may replace a checkpoint while it is read. */
const ATTEMPTS = 50;

const lastTickOf = ({ tick, log }: SavedZone): number => Math.max(tick, log.at(-1)?.tick ?? 0);

/** Every zone, and the last tick that all of them have logged. */
async function readZones(place: ClusterPlace, { areas }: Charter): Promise<[SavedZone[], number]> {
  for (let attempt = 1; ; attempt++) {
    try {
      const zones = await Promise.all(areas.map((_, zone) => readZone(place, zone)));
      const tick = Math.min(...zones.map(lastTickOf));
      if (zones.every((zone) => zone.tick <= tick)) return [zones, tick];
      throw damaged(place, 'its zones have no tick in common');
    } catch (error) {
      if (storageCause(error) !== 'damaged' || attempt === ATTEMPTS) throw error;
    }
  }
}

/** What each zone holds at the last tick that all have logged: its own rows, and read-only copies. */
export async function readZoneParts(options: ClusterPlace & Plugins): Promise<Snapshot[]> {
  const charter = await readCharter(options);
  const [zones, tick] = await readZones(options, charter);
  const parts: Snapshot[] = [];
  for (const [zone, saved] of zones.entries()) {
    if (saved.tick === tick) {
      parts.push(saved.snapshot);
      continue;
    }
    const course = await Course.create(charter, options);
    try {
      course.restore(saved, zone);
      const logged = async (step: number) => saved.log[step - saved.step]!.packets;
      while (course.shard.tick < tick)
        await course.tick({ orders: async (step) => (await logged(step))[LEAD]!, trade: logged });
      parts.push(course.shard.snapshot());
    } finally {
      course.shard.close();
    }
  }
  return parts;
}

/** A cluster's whole state as one ordinary world, at the last tick that every zone has logged. It may be running. */
export async function readCluster(options: ClusterPlace & Plugins): Promise<World> {
  const { program, onFault } = await readCharter(options);
  const whole = joinParts(await readZoneParts(options));
  const world = await createWorld(program, { executor: options.executor, functions: options.functions, onFault });
  world.restore(whole);
  return world;
}
