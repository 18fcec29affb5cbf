import { createWorld } from '@tercio/core';
import { memoryStore } from '@tercio/core/storage';
import { planner } from '@tercio/planner';
import { memoryHub } from '@tercio/pubsub';
import { foundCluster, joinCluster, memoryDirectory, readCluster, runNode } from '@tercio/zones';
import { PLUGINS } from '../planner/setups.js';

export const planned = () => planner({ indices: PLUGINS, threads: 1 });

/** Each row of a class that a zone's part holds as its own. */
export const ownersIn = (parts, name) =>
  parts.flatMap(({ tables }, zone) => {
    const { keys, readOnly, fields } = tables.find((table) => table.name === name);
    const valueOf = (row) => (field) => fields.find((each) => each.name === field).lanes[0][row];
    return [...keys].flatMap((key, row) => (readOnly?.[row] ? [] : { key, zone, valueOf: valueOf(row) }));
  });

/** Waits for a condition, however loaded the machine is. */
export async function until(what, isMet, timeoutMs = 100_000) {
  for (const deadline = performance.now() + timeoutMs; !(await isMet());) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

export async function startedWorld(program, { start, ...options } = {}) {
  const world = await createWorld(program, options);
  world.load(start);
  return world;
}

export const told = ({ tick, events, refusals, faults }) => ({
  tick,
  events,
  refusals: refusals.map(({ command, cause, reason }) => [command.name, command.sender, cause, reason]),
  faults: faults.map(({ message }) => message),
});

/** What one process makes of a game: each tick's output, and the last state or the error that stopped it. */
export async function playAlone(program, { ticks, commands = [], ...options }) {
  const world = await startedWorld(program, options);
  const outputs = [];
  let error;
  try {
    while (world.tick < ticks) outputs.push(told(world.step(commands.filter(({ tick }) => tick === world.tick))));
  } catch (thrown) {
    error = thrown.message;
  }
  return { outputs, error, state: world.dump(), hash: world.hash() };
}

/** A cluster's services in one process, and the nodes that run on them. */
export class Rig {
  store = memoryStore();
  directory = memoryDirectory();
  nodes = [];
  events = [];

  constructor({ mishaps, ...nodeOptions } = {}) {
    this.hub = memoryHub(mishaps);
    this.nodeOptions = { retryMs: 2, leaseMs: 600_000, ...nodeOptions };
  }

  addNode(options) {
    const stopper = new AbortController();
    const node = { stop: () => (stopper.abort(), node.done) };
    const onEvent = (event) => this.events.push({ ...event, node });
    const { store, directory } = this;
    const services = { store, directory, bus: this.hub.connect(), signal: stopper.signal, onEvent };
    node.done = runNode({ ...services, ...this.nodeOptions, ...options });
    this.nodes.push(node);
    return node;
  }

  async join(options) {
    return (this.client = await joinCluster({ store: this.store, bus: this.hub.connect(), ...options }));
  }

  /** It rejects as soon as a node does. */
  guarded(promise) {
    return Promise.race([promise, ...this.nodes.map(({ done }) => done.then(() => promise))]);
  }

  async close() {
    await Promise.all([this.client?.close(), ...this.nodes.map((node) => node.stop())]);
  }
}

/** The same as `playAlone`, on zones. */
export async function playInZones(program, { zones, ticks, commands, settings, mishaps, executor, ...options }) {
  const { functions } = options;
  const rig = new Rig({ mishaps, executor, functions });
  const { store } = rig;
  const world = await startedWorld(program, options);
  await foundCluster(world, { store, zones, settings, commands, untilTick: ticks, isPaced: false });
  const outputs = [];
  try {
    const client = await rig.join({ onTick: (tick) => outputs.push(told(tick)) });
    for (let zone = 0; zone < zones; zone++) rig.addNode();
    const error = await rig.guarded(client.ended.catch((thrown) => thrown.message));
    // After a fault, the last whole tick is in the logs.
    await rig.guarded(
      until('all have ended', () => rig.events.filter(({ kind }) => kind === 'ended').length === zones),
    );
    const end = await readCluster({ store, functions });
    return { outputs, error, state: end.dump(), hash: end.hash() };
  } finally {
    await rig.close();
  }
}
