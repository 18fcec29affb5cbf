// Sums as a designer would write them, each with its plain meaning: a term for each pair, or nothing where no row matches.
export const HEADER = `
const SOFT = 0.5;
global Space { State: number g = 3; number soft = 2; number reach = 30; }
function gap(a, b) = b.pos - a.pos;
function pull(a, b) = b.mass * gap(a, b) / pow(dot(gap(a, b), gap(a, b)) + SOFT * SOFT, 1.5);
function others(a) = all (b in Body where b != a);
`;

export const FIELDS = `vec2 pos; vec3 spot; vec2 vel; number x; number mass; number charge; number sight; int team; int squad;
  string flag; bool lit; Body mate;`;

const scaled = (vector, factor) => vector.map((lane) => lane * factor);
const less = (a, b) => a.map((lane, i) => lane - b[i]);
const size = (vector) => Math.sqrt(vector.reduce((total, lane) => total + lane * lane, 0));
const unit = (vector) => scaled(vector, size(vector) === 0 ? 0 : 1 / size(vector));

/** What a meaning is given. */
export const pairOf = (me, u) => ({ me, u, to: less(u.pos, me.pos), d: size(less(u.pos, me.pos)), other: me !== u });

const D = 'dist(u.pos, me.pos)';

// prettier-ignore
export const SPELLINGS = [
  ['number', `SUM(u in Body where ${D} > 0, 1 / ${D})`, ({ d }) => d > 0 && 1 / d],
  ['number', `SUM(u in Body where u.pos != me.pos, u.charge / length(me.pos - u.pos))`, ({ u, d }) => d > 0 && u.charge / d],
  ['number', `SUM(u in Body where u != me, u.mass / (1 + ${D}))`, ({ u, d, other }) => other && u.mass / (1 + d)],
  ['number', `SUM(u in Body, u.mass / (pow(${D}, 2) + Space.soft))`, ({ u, d }) => u.mass / (d * d + 2)],
  ['number', `SUM(u in Body where u.key != me.key, 1 / (SOFT + (u.pos.y - me.pos.y) * (u.pos.y - me.pos.y) + pow(me.pos.x - u.pos.x, 2)))`, ({ d, other }) => other && 1 / (0.5 + d * d)],
  ['number', `SUM(u in Body SETMINUS {me}, u.charge * me.charge / max(${D}, 1))`, ({ me, u, d, other }) => other && (u.charge * me.charge) / Math.max(d, 1)],
  ['number', `SUM(u in Body where u.team != me.team, u.mass * exp(-${D} / 20))`, ({ me, u, d }) => u.team !== me.team && u.mass * Math.exp(-d / 20)],
  ['number', `SUM(u in Body where u.team == me.team && u != me, log(2 + ${D}))`, ({ me, u, d, other }) => other && u.team === me.team && Math.log(2 + d)],
  ['number', `SUM(u in Body where u.squad != me.squad && u.flag == me.flag, pow(1 + ${D}, -0.7))`, ({ me, u, d }) => u.squad !== me.squad && u.flag === me.flag && (1 + d) ** -0.7],
  ['number', `SUM(u in Body where u.lit, u.mass * max(0, 1 - ${D} / 40))`, ({ u, d }) => u.lit && u.mass * Math.max(0, 1 - d / 40)],
  ['number', `SUM(u in Body where ${D} <= 25, u.mass / (1 + ${D}))`, ({ u, d }) => d <= 25 && u.mass / (1 + d)],
  ['number', `SUM(u in Body where me.sight > ${D} && ${D} >= 5, 1 / ${D})`, ({ me, d }) => d < me.sight && d >= 5 && 1 / d],
  ['number', `SUM(u in Body, ${D} > Space.reach ? 0 : u.charge)`, ({ u, d }) => d <= 30 && u.charge],
  ['number', `SUM(u in Body, (u.team == me.team ? 1 : -2) * u.mass / (3 + ${D}))`, ({ me, u, d }) => ((u.team === me.team ? 1 : -2) * u.mass) / (3 + d)],
  ['number', `SUM(u in Body where me.lit && u != me.mate, pow(0.9, dist(u.pos, me.pos + me.vel)))`, ({ me, u }) => me.lit && u.key !== me.mate && 0.9 ** size(less(u.pos, less(me.pos, scaled(me.vel, -1))))],
  ['number', `SUM(u in Body, 1 / (1 + abs(u.x - me.x)))`, ({ me, u }) => 1 / (1 + Math.abs(u.x - me.x))],
  ['number', `SUM(u in Body where u != me, 1e-12 * u.mass / (1 + dist(u.spot, me.spot)))`, ({ me, u, other }) => other && (1e-12 * u.mass) / (1 + size(less(u.spot, me.spot)))],
  ['vec2', `SUM(u in others(me), Space.g * me.mass * pull(me, u))`, ({ me, u, to, d, other }) => other && scaled(to, (3 * me.mass * u.mass) / (d * d + 0.25) ** 1.5)],
  ['vec2', `SUM(u in Body where u != me, normalize(me.pos - u.pos) * u.charge / (${D} * ${D} + 1))`, ({ u, to, d, other }) => other && scaled(unit(to), -u.charge / (d * d + 1))],
  ['vec2', `SUM(u in Body where ${D} > 0, -gap(me, u) / dot(gap(u, me), gap(u, me)))`, ({ to, d }) => d > 0 && scaled(to, -1 / (d * d))],
  ['vec2', `SUM(u in Body where !(u.team == me.team || ${D} >= 60), gap(me, u) / (4 + ${D}) - 9 * gap(me, u) / pow(4 + ${D}, 2))`, ({ me, u, to, d }) => u.team !== me.team && d < 60 && scaled(to, 1 / (4 + d) - 9 / (4 + d) ** 2)],
  ['vec2', `SUM(u in Body, (u.pos.x - me.pos.x, u.pos.y - me.pos.y) * clamp(10 / (1 + ${D}), 0.2, 2))`, ({ to, d }) => scaled(to, Math.min(Math.max(10 / (1 + d), 0.2), 2))],
  ['vec2', `SUM(u in Body where u != me, u.vel / (1 + ${D}))`, ({ u, d, other }) => other && scaled(u.vel, 1 / (1 + d))],
  ['vec3', `SUM(u in Body where u != me, u.charge * (u.spot - me.spot) / pow(1 + dist(u.spot, me.spot), 3))`, ({ me, u, other }) => other && scaled(less(u.spot, me.spot), u.charge / (1 + size(less(u.spot, me.spot))) ** 3)],
];

/** Each also has a part of its warning. */
// prettier-ignore
export const UNBOUNDED = [
  ['number', `SUM(u in Body, 1e-12 * sin(${D}))`, ({ d }) => 1e-12 * Math.sin(d), 'no bound is known for `sin`'],
  ['number', `SUM(u in Body, 1 / (u.mass + ${D}))`, ({ u, d }) => 1 / (u.mass + d), 'the same for all rows'],
  ['number', `SUM(u in Body where u.mass > me.mass, 1e200 / (1 + ${D}))`, ({ me, u, d }) => u.mass > me.mass && 1e200 / (1 + d), 'one of its conditions'],
  ['number', `SUM(u in Body, gap(me, u).x / (1 + ${D}))`, ({ to, d }) => to[0] / (1 + d), 'one coordinate'],
  ['number', `SUM(u in Body, u.team * me.team)`, ({ me, u }) => u.team * me.team, 'no distance'],
  ['vec2', `SUM(u in Body, (u.vel - me.vel) / (1 + ${D}))`, ({ me, u, d }) => scaled(less(u.vel, me.vel), 1 / (1 + d)), 'more than one distance'],
];

/** Where the rows are, on two or three axes. */
export const SCATTERS = {
  spread: (dice) => [200 * dice.next(), 200 * dice.next(), 200 * dice.next()],
  massed(dice) {
    const [centre, width] = dice.pick([
      [0, 0.3],
      [20, 4],
      [90, 0.001],
      [-300, 100],
    ]);
    return [0, 1, 2].map(() => centre + width * dice.next() * dice.next());
  },
  collinear: (dice) => scaled([3, 4, 12], 40 * dice.next()),
  coincident: (dice) => [3 * dice.between(0, 3), 4 * dice.between(0, 2), dice.between(0, 1)],
  // Many pairs are exactly at a cut-off.
  lattice: (dice) => [5 * dice.between(0, 20), 5 * dice.between(0, 20), 5 * dice.between(0, 3)],
  distant: (dice) => [1e13 + 200 * dice.next(), dice.chance(0.01) ? 1e9 : 200 * dice.next(), 0],
};

export function bodies(dice, count, scatter) {
  return Array.from({ length: count }, (_, i) => {
    const spot = scatter(dice);
    return {
      key: i + 1,
      spot,
      pos: spot.slice(0, 2),
      x: spot[0],
      vel: [8 * dice.next() - 4, 8 * dice.next() - 4],
      mass: dice.chance(0.01) ? 1e4 : 0.1 + dice.next(),
      charge: dice.chance(0.1) ? 0 : 2 * dice.next() - 1,
      sight: dice.pick([0, 10, 25, 80]),
      team: dice.between(0, 2),
      squad: dice.between(0, 40),
      flag: dice.pick(['red', 'blue']),
      lit: dice.chance(0.7),
      mate: dice.chance(0.2) ? null : dice.between(1, count),
    };
  });
}

/** A game whose rules put each sum in a field. */
export function gameOf(spellings, percent) {
  const fields = spellings.map(([type], i) => `${type} sum${i};`).join(' ');
  const rules = spellings.map(([, text], i) => `sum${i} = ${text} within ${percent}%;`).join('\n');
  return `${HEADER} class Body { State: ${FIELDS} ${fields} Update: ${rules} }`;
}

/** For each spelling, the greatest error of any `step`th row, as a share of the sum of its terms' magnitudes. */
export function worstErrors(spellings, rows, step = 1) {
  const worst = spellings.map(() => 0);
  for (const me of rows.filter((_, i) => i % step === 0)) {
    const pairs = rows.map((u) => pairOf(me, u));
    spellings.forEach(([, , meaning], i) => {
      const error = [me[`sum${i}`]].flat();
      let magnitude = 0;
      for (const pair of pairs) {
        const term = meaning(pair);
        if (term === false) continue;
        const lanes = typeof term === 'number' ? [term] : term;
        magnitude += lanes.length === 1 ? Math.abs(term) : size(lanes);
        for (let lane = 0; lane < lanes.length; lane++) error[lane] -= lanes[lane];
      }
      const off = Math.hypot(...error);
      worst[i] = Math.max(worst[i], off === 0 ? 0 : off / magnitude);
    });
  }
  return worst;
}
