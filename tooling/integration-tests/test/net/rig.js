import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createWorld } from '@tercio/core';
import { authoritativeClient, authoritativeServer, describeGame, peerSession } from '@tercio/net-sync';
import { sequencer, sequencerClient, spectate } from '@tercio/net-sync';
import { simulatedNetwork } from '@tercio/net-sync/simulated';
import { compileOrThrow } from '@tercio/sgl-lang';

export const MODES = ['peer', 'sequencer', 'authoritative'];
export const SERVER_MODES = MODES.slice(1);
export const FRAME_MS = 1000 / 60;
export const SOURCE = fs.readFileSync(new URL('./skirmish.sgl', import.meta.url), 'utf8');
export const skirmish = compileOrThrow(SOURCE);

/** One session or server, with all that it has reported. While it `isPaused`, its loop does not turn. */
function endOf(session, more) {
  const reports = [];
  return { session, reports, isPaused: false, of: (kind) => reports.filter((it) => it.kind === kind), ...more };
}

/** A game on a simulated network. `open` starts the server and the first players. */
export class Rig {
  clients = [];
  server;

  static async open(mode, settings = {}) {
    const rig = new this(mode, settings);
    await rig.startServer(settings);
    for (let i = 0; i < (settings.present ?? rig.players); i++) await rig.join();
    return rig;
  }

  /** `prepare` gives each new world its start. */
  constructor(mode, { program = skirmish, players = 2, conditions = { delayMs: 50 }, client, prepare, ...plugins }) {
    Object.assign(this, { mode, program, players, client, prepare, plugins });
    this.network = simulatedNetwork(conditions);
  }

  async newWorld({ program = this.program, ...options } = {}) {
    const { executor, functions } = this.plugins;
    const world = await createWorld(program, { seed: 7, executor: executor?.(), functions, ...options });
    this.prepare?.(world);
    return world;
  }

  async startServer({ server, serverWorld } = {}) {
    const options = { transport: this.network.transport('server'), clock: this.network, ...server };
    const world = await this.newWorld(serverWorld);
    if (this.mode === 'sequencer') this.server = endOf(sequencer(describeGame(world), options));
    if (this.mode === 'authoritative') this.server = endOf(await authoritativeServer(world, options), { world });
  }

  /** Client number N has the address `pN`. `wrap` may change its transport. */
  async join({ world: given, wrap = (transport) => transport, ...more } = {}) {
    const number = this.clients.length + 1;
    const address = `p${number}`;
    const world = given ?? (await this.newWorld());
    const transport = wrap(this.network.transport(address));
    const joinArgs = this.program === skirmish ? { secret: `secret of ${address}` } : {};
    const options = { transport, clock: this.network, joinArgs, ...this.client, ...more };
    const peers = Object.fromEntries(Array.from({ length: this.players }, (_, i) => [i + 1, `p${i + 1}`]));
    const connect = {
      peer: () =>
        more.spectator
          ? spectate(world, { server: 'p1', ...options })
          : peerSession(world, { player: number, peers, ...options }),
      sequencer: () => sequencerClient(world, options),
      authoritative: () => authoritativeClient(world, options),
    };
    this.clients.push(endOf(connect[this.mode](), { world, address, transport }));
    return this.clients.at(-1);
  }

  /** Turns every loop once a frame, and then calls `each`. */
  run(frames, each) {
    for (let frame = 0; frame < frames; frame++) {
      this.network.advance(FRAME_MS);
      for (const end of [this.server, ...this.clients])
        if (end && !end.isPaused) for (const report of end.session.update()) end.reports.push(report);
      each?.(frame);
    }
  }

  /** Returns the frames that it took. */
  until(holds, mostFrames = 900) {
    for (let frames = 0; frames <= mostFrames; frames++) {
      if (holds()) return frames;
      this.run(1);
    }
    const troubles = this.clients.map(({ of }) => [...of('dropped'), ...of('ended')]);
    throw new Error(`After ${mostFrames} frames this is still false: ${holds}\n${JSON.stringify(troubles)}`);
  }

  /** Runs until every player sees their ship. */
  ready() {
    this.until(() => this.clients.every((client) => shipOf(client)));
    return this.clients;
  }

  /** The final commands by tick, as the server or else the first client reported them. */
  log() {
    const ticks = this.mode === 'authoritative' ? this.server.of('tick') : this.clients[0].of('commands');
    return new Map(ticks.map(({ tick, commands }) => [tick, commands]));
  }

  /** Runs the final commands in a new world with no network, and calls `each` after every tick. */
  async offline(endTick, each) {
    const [world, log] = [await this.newWorld(), this.log()];
    while (world.tick < endTick) {
      const result = world.step(log.get(world.tick));
      each?.(world, result);
    }
    return world;
  }
}

export const shipOf = ({ world, session }, player = session.player) =>
  player > 0 ? world.rows('Ship').find((ship) => ship.player === player) : undefined;

/** The ships of a snapshot. */
export function shipsIn({ tables }) {
  const { fields } = tables.find(({ name }) => name === 'Ship');
  const [[players], [x, y]] = ['player', 'pos'].map((name) => fields.find((field) => field.name === name).lanes);
  return Array.from(players, (player, row) => ({ player, pos: [x[row], y[row]] }));
}

export const hold = ({ session }, held, stamp = 0, firing = false) => session.send('Hold', { held, firing, stamp });

/** The skirmish's view rules, written again by hand. */
export function viewOf({ Score, Ship, Shot, Drone }, viewer) {
  const own = Ship.filter(({ player }) => player === viewer);
  const distance = ([x, y], [u, v]) => Math.sqrt((x - u) * (x - u) + (y - v) * (y - v));
  const blank = { stamp: 0, cooldown: 0, held: [0, 0], firing: false, health: 0, secret: '' };
  return {
    Score: { ...Score, strays: 0 },
    Ship: Ship.flatMap((ship) =>
      own.includes(ship) ? ship : own.some(({ pos }) => distance(pos, ship.pos) <= 25) ? { ...ship, ...blank } : [],
    ),
    Shot,
    Drone: Drone.filter(({ player }) => player === viewer),
  };
}

/** Lets the last commands settle, and checks that these clients keep up and hold what an offline run gives them. */
export async function expectAgreement(rig, clients = rig.clients, frames = 60) {
  rig.run(frames);
  for (const { world, session, of } of clients) {
    const desyncs = of('desync').filter(({ player }) => clients.some((other) => other.session.player === player));
    assert.deepEqual([...desyncs, ...of('ended')], []);
    if (rig.server) assert.ok(rig.server.session.tick - session.confirmedTick < 20, 'A client has fallen behind.');
    if (rig.mode !== 'authoritative') assert.deepEqual(world.dump(), (await rig.offline(world.tick)).dump());
    else {
      const [offline, shown] = [await rig.offline(session.confirmedTick), await rig.newWorld()];
      shown.restore(session.confirmed());
      assert.deepEqual(shown.dump(), viewOf(offline.dump(), session.player));
    }
  }
}
