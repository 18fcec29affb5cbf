import { createWorld } from '@tercio/core';
import { describeOwnedGame, ownedRelay, ownerClient } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { rangeTable } from '@tercio/pubsub';
import { median } from '../frame/format.js';
import { openWalkers, WALKERS_SIGHT, type Crowd } from './walkers.js';

const ROUND_TRIP_MS = 100;
const AXIS = { from: 0, to: 6800, count: 128 };

export interface OwnedResult extends Crowd {
  /** For a client, each second. */
  readonly receivedBytes: number;
  readonly sentBytes: number;
  /** The median of a client's `update` with one tick, and the relay's time for a tick and a client. */
  readonly updateMs: number;
  readonly relayMs: number;
  /** The most rows that any client held at the end, and the fewest. */
  readonly rows: readonly [least: number, most: number];
}

async function ownedTrial({ players, group }: Crowd, ticks: number): Promise<OwnedResult> {
  const start = await openWalkers(group);
  const { tickrate } = start.program;
  const network = simulatedNetwork({ delayMs: ROUND_TRIP_MS / 2 });
  const ports = (address: string) => ({ transport: network.transport(address), clock: network });
  const table = rangeTable({ attributes: { x: 'number', y: 'number' }, cells: { x: AXIS, y: AXIS } });
  const relay = ownedRelay(describeOwnedGame(start), { ...ports('server'), table, maxPlayers: players });
  const clients = [];
  const [updatesMs, relaysMs]: [number[], number[]] = [[], []];
  const timed = (timesMs: number[], end: { update(): unknown }): void => {
    const began = performance.now();
    end.update();
    timesMs.push(performance.now() - began);
  };
  for (let i = 0; i < players; i++) {
    const world = await createWorld(start.program);
    clients.push({ world, session: await ownerClient(world, { ...ports(`client ${i}`), reach: WALKERS_SIGHT }) });
  }
  const sessions = clients.map(({ session }) => session);
  function pass(count: number): { receivedBytes: number; sentBytes: number } {
    updatesMs.length = relaysMs.length = 0;
    while (count-- > 0) {
      network.advance(1000 / tickrate);
      timed(relaysMs, relay);
      for (const session of sessions) timed(updatesMs, session);
    }
    const total = (name: 'receivedBytes' | 'sentBytes') => sessions.reduce((sum, { stats }) => sum + stats[name], 0);
    return { receivedBytes: total('receivedBytes'), sentBytes: total('sentBytes') };
  }
  const [before, after] = [pass(1.5 * tickrate), pass(ticks)];
  const rate = (name: keyof typeof after): number => ((after[name] - before[name]) * tickrate) / ticks / players;
  const rows = clients.map(({ world }) => world.count('Walker'));
  return {
    players,
    group,
    receivedBytes: rate('receivedBytes'),
    sentBytes: rate('sentBytes'),
    updateMs: median(updatesMs),
    relayMs: median(relaysMs) / players,
    rows: [Math.min(...rows), Math.max(...rows)],
  };
}

/** The first crowd is played once more beforehand, so that none is timed in cold code. */
export async function ownedTrials({ crowds, ticks }: { crowds: Crowd[]; ticks: number }): Promise<OwnedResult[]> {
  const results = [await ownedTrial(crowds[0]!, 5 * ticks)];
  for (const crowd of crowds) results.push(await ownedTrial(crowd, ticks));
  return results.slice(1);
}
