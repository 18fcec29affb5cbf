// One program with a query of each form, and worlds at the extremes of geometry and of magnitude.
import { Dice } from './dice.js';

const BOX = 'abs(u.pos.x - me.pos.x) <= r && abs(u.pos.y - me.pos.y) <= r';
const DISC = 'dist(u.pos, me.pos) <= r';
/** The same disc in another spelling, so that its sum has a loop of its own, which no other sum sends down a slow path. */
const disc = (scale) => `${DISC} * ${scale} / ${scale}`;

// State is finite, so an infinite or NaN radius or term is a quotient of two fields.
const QUERIES = [
  `SUM(u in Dot where ${BOX}, weight(u))`,
  `SUM(u in Dot where u.team != me.team && ${BOX}, u.mass)`,
  `AVG(u in Dot where u.team == me.team && ${BOX}, u.pos).x`,
  `SUM(u in Dot where u != me && u.pos.x >= me.pos.x - r && u.pos.x < me.pos.x + r, u.mass)`,
  `MAX(u in Dot where u.team == me.team && u != me && ${BOX}, weight(u))`,
  `SUM(u in Dot where u != me && ${DISC}, weight(u))`,
  `SUM(u in Dot where dist(u.pos, me.pos) <= 2, u.mass)`,
  `SUM(u in Dot where ${disc(2)}, me.mass - u.mass)`,
  `SUM(u in Dot where ${disc(4)}, (me.pos.x - u.pos.x) * me.mass)`,
  `SUM(u in Dot where u != me && ${disc(8)}, u.mass / dist(u.pos, me.pos))`,
  `SUM(u in Dot where u.team == me.team && u != me, u.mass)`,
  `ARGMIN(u in Dot where u.team != me.team && ${BOX}, dist(u.pos, me.pos)).key`,
  `SUM(LOWEST(3, u in Dot where ${disc(16)}, dist(u.pos, me.pos)).key)`,
  `SUM(Dot.mass)`,
];
const EFFECTS = ['gathered', 'scattered', 'folded', 'mean'];
const RESULTS = [...QUERIES, ...EFFECTS, 'Total.mass'];

const SOURCE = `
function weight(u) = u.mass / u.massDivisor;
function finite(v) = v != v ? 12345.5 : clamp(v, -1.7e308, 1.7e308);
global Total { Effects: number mass : SUM; }
class Dot {
  State:
    vec2 pos; int team; number reach, reachDivisor = 1, mass, massDivisor = 1, growth = 1;
    number ${RESULTS.map((_, i) => `result${i}`).join(', ')};
  Effects: number gathered, scattered, folded : SUM; number mean : AVG;
  Update:
    let r = reach / reachDivisor;
    mass = finite(mass * growth);
    ${RESULTS.map((value, i) => `result${i} = finite(${value});`).join('\n    ')}
}
script Dot {
  let r = me.reach / me.reachDivisor;
  over u in Dot where abs(u.pos.x - me.pos.x) <= 2 && abs(u.pos.y - me.pos.y) <= 2 { u.gathered = weight(me); }
  over u in Dot where ${disc(32)} { u.scattered = weight(me); u.mean = me.mass; me.folded = u.mass; }
  me.gathered = me.mass;
  me.folded = -me.mass;
  Total.mass = me.mass;
}`;

const TICK = { kind: 'tick', commands: [] };

/** One game that puts each list of rows in turn into an emptied world, so that the program is compiled once. */
export function gameOf(worlds, ticks) {
  const steps = worlds.flatMap((rows) => {
    const keyed = rows.map((row, i) => ({ key: i + 1, ...row }));
    const put = { kind: 'put', class: 'Dot', rows: keyed };
    return [put, ...Array(ticks).fill(TICK), { kind: 'drop', keys: keyed.map(({ key }) => key) }];
  });
  return { source: SOURCE, steps };
}

const lattice = (more, step = 1) =>
  Array.from({ length: 25 }, (_, i) => ({
    pos: [(i % 5) * step, Math.floor(i / 5) * step],
    team: i % 2,
    reach: 2 * step,
    mass: i / 7,
    ...more(i),
  }));

export const GEOMETRIES = {
  'an empty table': [],
  'one row': lattice(() => ({})).slice(0, 1),
  'coincident points': lattice((i) => ({ pos: [3, 3], reach: i % 2 })),
  'points on the edge of a range': lattice((i) => ({ reach: i % 6 })),
  'points that round either way at the edge': lattice((i) => ({ reach: (i % 6) / 10 }), 0.1),
  'one point at 1e23': lattice((i) => (i === 17 ? { pos: [1e23, 1e23] } : i === 3 ? { reach: 2e23 } : {})),
  'negative radii': lattice((i) => ({ reach: (i % 3) - 2 })),
  'infinite radii': lattice((i) => ({ reach: i % 2 ? 1 : -1, reachDivisor: Math.min(i % 3, 1) })),
  'NaN radii': lattice((i) => (i % 3 ? {} : { reach: 0, reachDivisor: 0 })),
  'an infinite term of each sign': lattice((i) => (i % 17 === 1 ? { mass: 9 - i, massDivisor: 0 } : {})),
  'a NaN term': lattice((i) => (i === 20 ? { mass: 0, massDivisor: 0 } : {})),
  'terms whose total overflows and comes back': lattice((i) => ({ mass: i % 4 < 2 ? 1.7e308 : -1.7e308 })),
};

const twoTo = (power) => (power < 0 ? 1 / twoTo(-power) : Number(1n << BigInt(power)));
const UNIT = twoTo(-20);

/** Rows whose terms or totals lie about a power of two, where a quick way of summing would stop being exact. */
export function magnitudes(seed) {
  const dice = new Dice(seed);
  const count = dice.pick([5, 9, 9, 17, 17, 33]);
  // Seeds sweep the powers at which 32-bit, single and double arithmetic run out, and then stray.
  const size = twoTo(
    seed % 4 < 3 ? 34 - ((2 * (seed - (seed >> 2))) % 39) : dice.pick([-1000, -22, -21, 43, 52, 63, 1000]),
  );
  const sign = dice.pick([() => 1, () => -1, () => dice.pick([1, -1])]);
  const term = dice.choose(
    [4, () => () => size * (0.5 + dice.next() / 2)],
    [2, () => () => size - (dice.between(0, 3) * UNIT) / 2],
    [2, () => () => (dice.chance(0.15) ? size : (dice.between(0, 9) * UNIT) / 2)],
    [1, () => () => Math.floor(size * dice.next())],
  );
  const [side, offset] = [dice.pick([1, 4, 12]), dice.chance(0.25) ? Math.min(size, twoTo(40)) : 0];
  const [teams, growth] = [dice.pick([1, 2, 2, 3]), dice.pick([3, 1025, 0.001, -1e9])];
  return Array.from({ length: count }, () => ({
    pos: [offset + dice.next() * side, dice.next() * side],
    team: dice.between(1, teams),
    reach: 3,
    mass: sign() * term(),
    massDivisor: seed % 5 === 0 && dice.chance(0.05) ? 0 : 1,
    growth,
  }));
}
