// Scripted players of side 1. Each looks at the field every few seconds, and knows only what a person would be shown.
import { centreOf, distance, keysOf, SECOND } from './rig.js';

const LOOK_SECONDS = 5;

function lookAt(world) {
  const { size } = world.rows('Tile')[0];
  const units = world.rows('Unit');
  const own = units.filter(({ player }) => player === 1);
  const send = (some, to, name = 'AttackMove') =>
    some.length > 0 && world.send(1, name, { units: keysOf(some), to, queue: false });
  return {
    own,
    send,
    deploy: (...orders) => orders.forEach(([some, to]) => send(some, to)),
    seconds: Math.floor(world.tick / SECOND),
    banners: world.rows('Banner'),
    foes: units.filter(({ player, tile }) => player !== 1 && world.row('Tile', tile)?.seenBy.includes(1)),
    idle: own.filter(({ order, foe }) => order === 'Guard' && foe === null),
    squad: (...numbers) => own.filter(({ squads }) => numbers.includes(squads[0])),
    at: (column, row) => [column * size, row * size],
  };
}

const nearest = (rows, to) => rows.toSorted((a, b) => distance(a.pos, to) - distance(b.pos, to))[0];

/** Sends whoever is idle to the nearest banner that is lost or in danger. */
function relieve({ banners, foes, idle, send }, wanted = banners) {
  const isBeset = ({ pos, radius }) => foes.filter((foe) => distance(foe.pos, pos) < 3 * radius).length > 3;
  const needy = wanted.filter((banner) => banner.player !== 1 || isBeset(banner));
  if (needy.length > 0 && idle.length > 0) send(idle, nearest(needy, centreOf(idle)).pos);
}

const PLANS = {
  start(view) {
    const { seconds, squad, deploy, at, banners } = view;
    if (seconds === 0) deploy([squad(1), at(32, 6)], [squad(2, 3), at(32, 20)]);
    else relieve(view, banners.slice(0, 2));
  },
  pass(view) {
    const { seconds, squad, deploy, send, at, foes, own } = view;
    const gaps = [at(24, 10.5), at(24, 29.5)];
    const threats = gaps.map((gap) => foes.filter(({ pos }) => distance(pos, gap) < at(12, 0)[0]).length);
    if (seconds === 0) deploy([squad(1), gaps[0]], [squad(2), gaps[1]]);
    else if (Math.max(...threats) <= own.length / 10) relieve(view);
    else send(view.idle, gaps[threats[0] > threats[1] ? 0 : 1]);
  },
  siege(view) {
    const { seconds, own, send, at } = view;
    if (seconds === 0) send(own, at(40, 3));
    else if (seconds >= 50) relieve(view);
  },
  ambush(view) {
    const { seconds, squad, deploy, at, banners } = view;
    if (seconds === 0) deploy([squad(1, 2), at(22, 9)], [squad(3), at(22, 31)]);
    else relieve(view, seconds < 90 ? banners.slice(0, 2) : banners);
  },
  drill({ foes, own, idle, send, at }) {
    if (idle.length > 0) send(own, foes[0]?.pos ?? at(39, 20));
  },
};

export const PLAYERS = {
  idle() {},
  sensible: (world, scenario) => PLANS[scenario](lookAt(world)),
  /** Throws the whole army at the nearest banner that it lacks. */
  rash(world) {
    const { banners, own, foes, seconds, send } = lookAt(world);
    const target = nearest(
      [...banners.filter(({ player }) => player !== 1), ...(banners.length > 0 ? [] : foes)],
      centreOf(own),
    );
    if (seconds % 20 === 0 && target) send(own, target.pos);
  },
};

/** Plays to the end, and returns the winner. With no player, the computer leads both sides. */
export function playOut(world, scenario, player, onTick = () => {}) {
  if (player) world.send(1, 'Join', {});
  for (;;) {
    if (player && world.tick % (LOOK_SECONDS * SECOND) === 10) player(world, scenario);
    const result = world.step();
    onTick(result);
    const victory = result.events.find(({ name }) => name === 'Victory');
    if (victory) return victory.args.player;
  }
}
