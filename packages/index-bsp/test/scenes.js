// Seeded walls and points, and exact answers worked out another way than the package does.

export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 0x1_0000_0000;
  };
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each makes a function that draws a point, and one that draws a wall. */
export const SCENES = {
  'short walls': (next) => {
    const point = () => [40 * next(), 40 * next()];
    const wall = (a = point()) => ({ a, b: a.map((at) => at + 6 * next() - 3) });
    return { point, wall };
  },
  'long walls that cross': (next) => {
    const point = () => [40 * next(), 40 * next()];
    return { point, wall: () => ({ a: point(), b: point() }) };
  },
  'a lattice, with shared corners and collinear and zero-length walls': (next, step = 1) => {
    const cell = () => times(2, () => Math.floor(24 * next()));
    const point = () => cell().map((at) => at * step);
    const wall = (a = cell()) => ({
      a: a.map((at) => at * step),
      b: a.map((at) => (at + Math.floor(5 * next()) - 2) * step),
    });
    return { point, wall };
  },
  'a lattice of tenths, which round': (next) => lattice(next, 0.1),
  'a lattice whose products underflow': (next) => lattice(next, 3e-170),
  'a lattice whose products overflow': (next) => lattice(next, 6e306),
  'everything nearly on one line': (next) => {
    const at = (along) => [0.1 + 0.7 * along, 0.3 + 1.1 * along];
    const point = () => at(40 * next());
    const wall = (along = 40 * next()) => ({ a: at(along), b: at(along + next() / 4) });
    return { point, wall };
  },
  'a fan from one corner': (next) => {
    const point = () => [40 * next(), 40 * next()];
    return { point, wall: () => ({ a: [20, 20], b: point().map((at) => 15 + at / 4) }) };
  },
  'one wall that runs to 1e23': (next) => {
    const { point, wall } = SCENES['short walls'](next);
    return { point, wall: () => (next() < 0.05 ? { a: point(), b: [1e23, 1e23 * next()] } : wall()) };
  },
};
const lattice = Object.values(SCENES)[2];

/** Doubles as whole numbers, all scaled alike. */
function wholeNumbers(values) {
  const parts = values.map((value) => {
    let shift = 0;
    for (; !Number.isInteger(value); shift += 16) value *= 65_536;
    return [BigInt(value), shift];
  });
  const most = Math.max(...parts.map(([, shift]) => shift));
  return parts.map(([whole, shift]) => whole << BigInt(most - shift));
}

/** The least fraction of p–q that is on the wall, as a numerator and a denominator, by clipping to its sides and ends. */
export function exactHit(p, q, { a, b }) {
  const [px, py, qx, qy, ax, ay, bx, by] = wholeNumbers([...p, ...q, ...a, ...b]);
  const [least, most] = [(u, v) => (u < v ? u : v), (u, v) => (u > v ? u : v)];
  const side = (x, y) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  const limits = [
    side,
    (x, y) => -side(x, y),
    (x) => x - least(ax, bx),
    (x) => most(ax, bx) - x,
    (_, y) => y - least(ay, by),
    (_, y) => most(ay, by) - y,
  ];
  let [from, to] = [
    [0n, 1n],
    [1n, 1n],
  ];
  const isBefore = ([n, d], [m, e]) => n * e < m * d;
  for (const limit of limits) {
    const [start, end] = [limit(px, py), limit(qx, qy)];
    if (start < 0n && end < 0n) return undefined;
    if (start < 0n && isBefore(from, [-start, end - start])) from = [-start, end - start];
    if (end < 0n && isBefore([start, start - end], to)) to = [start, start - end];
  }
  return isBefore(to, from) ? undefined : Number((from[0] << 53n) / from[1]) / Number(1n << 53n);
}

export function sceneOf(make, seed, wallCount) {
  const { point, wall } = make(random(seed));
  return { point, walls: times(wallCount, () => wall()) };
}
