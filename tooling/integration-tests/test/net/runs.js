import assert from 'node:assert/strict';
import { seededRandom } from '@tercio/net-sync/simulated';
import { hold, Rig, shipOf, shipsIn, viewOf } from './rig.js';

const PLAY_FRAMES = 120;
/** A command shows in the tick after its delay. A session that is keeping time may take one frame more. */
const SLACK_FRAMES = 2;

/** Round trips of up to 300 ms with the jitter, and up to 20% loss. Every fourth seed has the worst of both. */
function drawSettings(seed, random) {
  const isWorst = seed % 4 === 0;
  const oneWayMs = isWorst ? 150 : 150 * random();
  const jitterMs = 0.3 * random() * oneWayMs;
  const loss = isWorst ? 0.2 : 0.2 * random();
  const trouble = { duplication: 0.1 * random(), reordering: 0.1 * random() };
  return {
    conditions: { seed, delayMs: oneWayMs - jitterMs, jitterMs, loss, ...trouble },
    players: 2 + Math.floor(7 * random() ** 6),
    inputDelayTicks: Math.floor(5 * random()),
    mishap: ['partition', 'newcomer', 'reset', 'none', 'none'][Math.floor(5 * random())],
  };
}

/** Gives commands at random, and notes what its player is shown. */
class Bot {
  given = 0;
  /** The most frames that one of its commands took to show. */
  slowestFrames = 0;
  sightings = [];
  sights = [];
  unseen = [];
  told = new Map();

  constructor(client, random) {
    Object.assign(this, { client, random });
  }

  play(frame) {
    const { client, random } = this;
    const { session, world } = client;
    if (!shipOf(client)) return;
    const [chance, number] = [random(), 1000 * session.player + this.given];
    const drone = world.rows('Drone').findLast(({ player }) => player === session.player);
    if (chance < 0.06) {
      hold(client, [Math.floor(3 * random()) - 1, Math.floor(3 * random()) - 1], number, random() < 0.5);
      this.unseen.push({ stamp: number, frame });
    } else if (chance < 0.08) session.send('Build', { label: number });
    else if (chance < 0.2 && drone && !this.told.has(drone.label)) {
      session.send('Tell', { drone: drone.key, label: drone.label });
      this.told.set(drone.label, session.idOf(drone.key));
    } else return;
    this.given++;
  }

  look(frame) {
    const { session, world } = this.client;
    const ships = world.rows('Ship');
    const own = ships.find(({ player }) => player === session.player);
    if (this.unseen.length > 0) this.slowestFrames = Math.max(this.slowestFrames, frame - this.unseen[0].frame);
    this.unseen = this.unseen.filter(({ stamp }) => !(own?.stamp >= stamp));
    if (!own) return;
    this.sightings.push({ isOwn: true, tick: world.tick, player: own.player, pos: own.pos });
    const others = session.picture ? shipsIn(session.picture()) : ships;
    for (const { player, pos } of others)
      if (player !== own.player) this.sightings.push({ isOwn: false, tick: world.tick, player, pos });
    if (session.picture && frame % 10 === 0) this.sights.push(session.confirmed());
  }
}

async function play(rig, { mishap }, random) {
  const bots = rig.ready().map((client) => new Bot(client, random));
  let frame = 0;
  function run(frames, isPlaying) {
    rig.run(frames, () => {
      frame++;
      for (const bot of bots) bot.look(frame);
      if (isPlaying) for (const bot of bots) bot.play(frame);
    });
  }
  run(PLAY_FRAMES / 3, true);
  const { address } = rig.clients.at(-1);
  const heal = mishap === 'partition' ? rig.network.partition([address]) : undefined;
  if (mishap === 'reset' && rig.server) rig.network.reportClosed('server', address);
  if (mishap === 'newcomer') bots.push(new Bot(await rig.join({ spectator: !rig.server }), random));
  run(PLAY_FRAMES / 3, true);
  heal?.();
  run(PLAY_FRAMES / 3, true);
  run(8, false);
  return bots;
}

/** Each event is first exactly once, and every prediction of a final tick has been confirmed or cancelled. */
function checkEvents(client) {
  const fates = new Map();
  for (const { id, status, first, tick } of client.of('event')) {
    assert.equal(first, !fates.has(id), 'An event is first only the first time.');
    assert.equal(fates.get(id)?.status ?? 'predicted', 'predicted', 'Only a predicted event is reported again.');
    fates.set(id, { status, tick });
  }
  return [...fates.values()].filter(({ status }) => status === 'cancelled').length;
}

/** Plays one seeded game, throws if any client went wrong, and returns what was measured. */
export async function seededRun(mode, seed) {
  const random = seededRandom(seed);
  const settings = drawSettings(seed, random);
  const { conditions, players, inputDelayTicks, mishap } = settings;
  const rig = await Rig.open(mode, { conditions, players, client: { inputDelayTicks, maxSpectators: 1 } });
  const bots = await play(rig, settings, random);
  const given = bots.reduce((total, bot) => total + bot.given, 0);
  const final = () => [...rig.log()].flatMap(([tick, all]) => all.map(({ name }) => ({ tick, name })));
  const seated = players + (rig.server && mishap === 'newcomer' ? 1 : 0);
  rig.until(() => final().length >= given + seated);
  const lastTick = final().at(-1).tick;
  rig.until(() => rig.clients.every(({ session }) => session.confirmedTick > lastTick));
  assert.equal(final().length, given + seated, 'Every command runs once.');

  const [states, events] = [[], []];
  const offline = await rig.offline(Math.max(...rig.clients.map(({ world }) => world.tick)), (world, result) => {
    states[world.tick] = world.snapshot();
    events.push(...result.events.map((event) => ({ tick: result.tick, event })));
    assert.deepEqual(result.refusals, []);
  });
  assert.equal(offline.global('Score').strays, 0, 'No order reaches the wrong drone.');
  const dump = (snapshot) => (offline.restore(snapshot), offline.dump());
  const figures = { rollbacks: 0, undoneTicks: 0, maxDepth: 0, cancelled: 0, lateFrames: 0, own: [], others: [] };
  for (const { client, sights, sightings, slowestFrames, told } of bots) {
    const { session, world } = client;
    assert.deepEqual([...client.of('desync'), ...client.of('ended'), ...client.of('left')], []);
    if (mode === 'authoritative') {
      for (const sight of [...sights, session.confirmed()])
        assert.deepEqual(dump(sight), viewOf(dump(states[sight.tick]), session.player));
    } else {
      assert.deepEqual(world.snapshot(), states[world.tick]);
      const isHeard = ({ tick }) => tick >= client.of('started')[0].tick && tick < session.confirmedTick;
      const confirmed = client.of('event').filter(({ status }) => status === 'confirmed');
      assert.deepEqual(
        confirmed.map(({ tick, event }) => ({ tick, event })),
        events.filter(isHeard),
      );
    }
    for (const [label, id] of told) assert.equal(world.row('Drone', session.keyOf(id))?.told, label);
    figures.cancelled += checkEvents(client);
    // A player who is cut off waits once the prediction window is used up.
    const isSteady = mishap === 'none';
    if (isSteady) figures.lateFrames = Math.max(figures.lateFrames, slowestFrames - inputDelayTicks);
    for (const { isOwn, tick, player, pos } of isSteady ? sightings : []) {
      const truth = shipsIn(states[tick]).find((ship) => ship.player === player)?.pos;
      if (truth) figures[isOwn ? 'own' : 'others'].push(Math.hypot(pos[0] - truth[0], pos[1] - truth[1]));
    }
    figures.rollbacks += session.stats.rollbacks;
    figures.undoneTicks += session.stats.undoneTicks;
    figures.maxDepth = Math.max(figures.maxDepth, session.stats.maxDepth);
  }
  assert.ok(figures.lateFrames <= SLACK_FRAMES, `A command showed ${figures.lateFrames} frames after the input delay.`);
  return figures;
}
