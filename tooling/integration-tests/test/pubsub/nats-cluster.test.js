import { setTimeout as sleep } from 'node:timers/promises';
import { rangeKeeper, sharedTable } from '@tercio/pubsub';
import { natsBus } from '@tercio/pubsub/nats';
import { temporaryNats } from '@tercio/pubsub/nats-server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dice, History, SCHEMA, Witness } from '../../../../packages/pubsub/test/model.js';
import { findProgram } from '../support/programs.js';

const program = findProgram('nats', 'range subscriptions on NATS');

test.skipIf(!program)('no subscriber misses a change when one of three NATS nodes is killed', async () => {
  const nats = await temporaryNats(program, { nodes: 3 });
  const [opened, statuses, errors] = [[nats], [], []];
  onTestFinished(async () => {
    for (const each of opened.reverse()) await each.close();
  });
  async function openOn(node, open, options) {
    const servers = [...nats.urls.slice(node), ...nats.urls.slice(0, node)];
    const bus = await natsBus({ servers, client: { noRandomize: true }, onStatus: ({ kind }) => statuses.push(kind) });
    opened.push(
      bus,
      open({ ...SCHEMA, bus, name: 'units', shards: 3, onError: (error) => errors.push(error), ...options }),
    );
    return opened.at(-1);
  }
  const onEachNode = (open, options) =>
    Promise.all([0, 1, 2].map((node) => openOn(node, open, { shard: node, ...options })));
  await onEachNode(rangeKeeper, { historyMs: 600_000 });
  const [publishers, parties] = [
    await onEachNode(sharedTable, { repairMs: 100 }),
    await onEachNode(sharedTable, { repairMs: 100 }),
  ];

  const [{ below, condition, row }, history] = [dice(7), new History()];
  const movers = parties.map((party) => new Witness(party, history, condition()));
  const witnesses = [...movers, ...parties.map((party) => new Witness(party, history, [['x', '<', 60]]))];
  await vi.waitUntil(() => witnesses.every((witness) => witness.condition), 60_000);
  for (let step = 0; step < 120; step++) {
    // What the frozen node takes in is lost with it.
    if (step === 40) process.kill(nats.nodes[0].pid, 'SIGSTOP');
    if (step === 60) await nats.nodes[0].stop();
    for (let i = 0; i < 8; i++) {
      const key = below(40);
      history.write(publishers[key % 3], key, below(10) ? row(history.get(key)?.at(-1)) : undefined);
    }
    const mover = movers[below(3)];
    mover.move(condition(mover.wanted));
    await sleep(5);
  }

  expect(await Promise.all(publishers.map((publisher) => publisher.flush(60_000)))).toEqual([true, true, true]);
  await vi.waitFor(() => {
    for (const witness of witnesses) {
      expect(witness.condition).toBe(witness.wanted);
      expect(witness.matches).toEqual(history.matches(witness.wanted));
      expect([witness.problems, witness.gaps]).toEqual([[], 0]);
    }
  }, 60_000);
  expect(witnesses.at(-1).events).toBeGreaterThan(300);
  expect(statuses.filter((kind) => kind === 'reconnected').length).toBeGreaterThanOrEqual(3);
  expect(errors).toEqual([]);
});
