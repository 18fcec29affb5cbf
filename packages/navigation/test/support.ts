export function diceOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  function fraction() {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return ((Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) + 0.5) / 2 ** 32;
  }
  const below = (limit) => Math.floor(fraction() * limit);
  return { fraction, below, oneOf: (options) => options[below(options.length)] };
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
export const wall = (ax, ay, bx, by) => ({ a: [ax, ay], b: [bx, by] });

export const fence = (left, top, right, bottom) => [
  wall(left, top, right, top),
  wall(right, top, right, bottom),
  wall(right, bottom, left, bottom),
  wall(left, bottom, left, top),
];

export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const dist = (a, b) => Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));

export function gapToWall(point, { a, b }) {
  const [x, y] = [b[0] - a[0], b[1] - a[1]];
  const share = Math.min(Math.max(((point[0] - a[0]) * x + (point[1] - a[1]) * y) / (x * x + y * y), 0), 1) || 0;
  return dist(point, [a[0] + share * x, a[1] + share * y]);
}

/** Whether two closed segments share a point, in whole-number arithmetic. */
export function meets(p, q, { a, b }) {
  const apart = (i) => Math.max(p[i], q[i]) < Math.min(a[i], b[i]) || Math.max(a[i], b[i]) < Math.min(p[i], q[i]);
  if (apart(0) || apart(1)) return false;
  const [P, Q, A, B] = [p, q, a, b].map((point) => point.map((value) => BigInt(Math.round(value * 2 ** 200))));
  const turn = (u, v, w) => (v[0] - u[0]) * (w[1] - u[1]) - (v[1] - u[1]) * (w[0] - u[0]);
  return turn(P, Q, A) * turn(P, Q, B) <= 0n && turn(A, B, P) * turn(A, B, Q) <= 0n;
}

/** How near a straight move comes to a wall. */
export function clearance(p, q, barrier) {
  if (meets(p, q, barrier)) return 0;
  const move = { a: p, b: q };
  return Math.min(gapToWall(p, barrier), gapToWall(q, barrier), gapToWall(barrier.a, move), gapToWall(barrier.b, move));
}
