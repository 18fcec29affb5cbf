import { foundCluster, joinCluster, readCluster } from '@tercio/zones';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { playThroughChaos } from './chaos.js';
import { GAMES } from './games.js';
import { planned, playAlone, startedWorld, told, until } from './rig.js';
import { Site } from './site.js';

const [natsServer, initdb] = ['nats', 'postgres'].map((program) => findProgram(program, 'zone processes'));

describe.skipIf(!natsServer || !initdb)('zone processes on NATS and PostgreSQL', () => {
  let site;
  beforeAll(async () => {
    site = await Site.start(natsServer, initdb, ['--lease-ms', '1500']);
  }, 120_000);
  afterAll(() => site?.close(), 120_000);

  // A standby compiles every game too, so processes are added only as they are needed.
  function needProcesses(count) {
    while (site.processes.length < count) site.addProcess();
  }

  const played = new Map();
  async function playedAlone(name) {
    if (played.has(name)) return played.get(name);
    const [program, play] = GAMES[name]();
    const alone = await playAlone(program, { ...play, executor: planned() });
    expect(alone.error).toBeUndefined();
    if (name === 'frontier') {
      const events = alone.outputs.flatMap(({ events }) => events.map((event) => event.name));
      expect(new Set(events)).toEqual(new Set(['Looted', 'Died', 'Dawn']));
      expect(alone.state.Rover.at(-1).key).toBeGreaterThan(93);
    }
    return played.set(name, { program, play, alone }).get(name);
  }

  const cases = [1, 2, 4].flatMap((zones) => Object.keys(GAMES).map((name) => [name, zones]));
  test.each(cases)('%s ends on %i as in one process, bit for bit', async (name, zones) => {
    const { store, bus } = site;
    needProcesses(zones);
    const { program, play, alone } = await playedAlone(name);
    const world = await startedWorld(program, { start: play.start, seed: play.seed });
    const { commands, ticks: untilTick } = play;
    await foundCluster(world, { store, zones, commands, untilTick, isPaced: false, replace: true });
    const outputs = [];
    const client = await joinCluster({
      store,
      bus,
      fromTick: 0,
      timeoutMs: 100_000,
      onTick: (tick) => outputs.push(told(tick)),
    });
    await client.ended;
    const end = await readCluster({ store });
    expect({ outputs, state: end.dump(), hash: end.hash() }).toEqual(alone);
  });

  test('of many who ask the directory at once, each zone goes to one, under a new epoch each time', async () => {
    const { directory } = site;
    const ask = (holder) => directory.acquire({ cluster: 'race', zones: 2, holder: `${holder}`, leaseMs: 600_000 });
    for (const epoch of [1, 2, 3]) {
      const leases = [];
      await until(
        'both are taken',
        async () => leases.push(...(await Promise.all([1, 2, 3, 4].map(ask))).filter(Boolean)) >= 2,
      );
      expect(leases.map((lease) => [lease.zone, lease.epoch]).sort()).toEqual([
        [0, epoch],
        [1, epoch],
      ]);
      expect(await directory.renew({ ...leases[0], epoch: epoch - 1 }, 1000)).toBe(false);
      for (const lease of leases) await directory.release(lease);
    }
  });

  test(
    'traders lose nothing while zones are killed and frozen, and both servers restart',
    { timeout: 300_000 },
    async () => {
      needProcesses(4);
      // The death comes last, so that nothing waits for a new standby to start.
      const mishaps = [
        ['freeze', 1],
        ['nats', 0],
        ['postgres', 0],
        ['kill', 0],
      ];
      const { payments, refused, crossings } = await playThroughChaos(site, { seed: 1, zones: 3, mishaps });
      expect(refused).toBeGreaterThan(0);
      expect(payments).toBeGreaterThan(refused);
      expect(crossings).toBeGreaterThan(0);
    },
  );
});
