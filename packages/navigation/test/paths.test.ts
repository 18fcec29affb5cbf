import { expect, test } from 'vitest';
import { collide, findPath, flow, nearestReachable, pathLength, waypoint } from '../src/index.js';
import { clearance, diceOf, dist, fence, plus, seeds, wall } from './support.js';

const ROUTES = [pathLength, waypoint, flow, nearestReachable];
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

/** The length to every centre that can be reached, by relaxing until nothing changes. */
function bruteLengths(start, canMove) {
  const lengths = new Map([[`${start}`, { at: start, length: 0 }]]);
  for (let changed = true; changed;) {
    changed = false;
    for (const { at, length } of lengths.values()) {
      for (const step of AROUND) {
        const next = plus(at, step);
        const longer = length + Math.hypot(...step);
        if (longer > (lengths.get(`${next}`)?.length ?? Infinity) - 1e-9 || !canMove(at, next)) continue;
        lengths.set(`${next}`, { at: next, length: longer });
        changed = true;
      }
    }
  }
  return lengths;
}

function expectShortest(walls, radius, from, to, canMove, lengths) {
  const { length, points, reachesGoal } = findPath(walls, from, to, radius);
  const end = lengths.get(`${points.at(-1)}`);
  expect(reachesGoal).toBe(lengths.has(`${to}`));
  expect(dist(end.at, to)).toBe(Math.min(...[...lengths.values()].map(({ at }) => dist(at, to))));
  expect(length).toBeCloseTo(end.length, 7);
  expect(points[0]).toEqual(from);
  expect(points.slice(1).every((point, i) => dist(points[i], point) < 1.5 && canMove(points[i], point))).toBe(true);
  expect(points.slice(1).reduce((total, point, i) => total + dist(points[i], point), 0)).toBeCloseTo(length, 7);
  const args = [from, to, radius, walls];
  expect([pathLength, waypoint, nearestReachable].map((each) => each.evaluate(args))).toEqual([
    length,
    points[1] ?? end.at,
    end.at,
  ]);
}

function blockedGrid(dice) {
  const [left, top, width, height] = [dice.below(9) - 4, dice.below(9) - 4, 1 + dice.below(14), 1 + dice.below(14)];
  const density = dice.oneOf([0, 0.1, 0.3, 0.45]);
  const [walls, open] = [fence(left, top, left + width, top + height), []];
  for (let x = left; x < left + width; x++) {
    for (let y = top; y < top + height; y++) {
      if (open.length > 0 && dice.fraction() < density) walls.push(...fence(x, y, x + 1, y + 1));
      else open.push([x + 0.5, y + 0.5]);
    }
  }
  return { walls, open };
}

function slantedWalls(dice, size, count) {
  // Quarters put many walls through centres and corners, and some have no length.
  const place = dice.oneOf([() => dice.below(4 * size) / 4, () => dice.fraction() * size]);
  const drawn = Array.from({ length: count }, () => wall(place(), place(), place(), place()));
  return [...fence(0, 0, size, size), ...drawn.map(({ a, b }) => ({ a, b: dice.below(8) === 0 ? a : b }))];
}

test('among blocked cells, paths are the shortest that cut no corner, to the nearest cell that can be reached', () => {
  let unreachable = 0;
  for (const seed of seeds(120)) {
    const dice = diceOf(seed);
    const { walls, open } = blockedGrid(dice);
    const isOpen = new Set(open.map(String));
    const canMove = (a, b) => [b, [a[0], b[1]], [b[0], a[1]]].every((cell) => isOpen.has(`${cell}`));
    const from = dice.oneOf(open);
    const lengths = bruteLengths(from, canMove);
    for (let round = 0; round < 6; round++) {
      const to = round < 4 ? dice.oneOf(open) : [dice.below(40) - 19.5, dice.below(40) - 19.5];
      unreachable += Number(round < 4 && !lengths.has(`${to}`));
      expectShortest(walls, dice.oneOf([0, 0.3, 0.5]), from, to, canMove, lengths);
    }
  }
  expect(unreachable).toBeGreaterThan(30);
});

test('among walls at any angle, paths are the shortest that keep the radius clear', () => {
  let tried = 0;
  for (const seed of seeds(60)) {
    const dice = diceOf(seed);
    const walls = slantedWalls(dice, 12, 1 + dice.below(4));
    const radius = dice.oneOf([0, 0.25, 0.75, 1.25]);
    const isClear = (a, b) => walls.every((each) => clearance(a, b, each) >= Math.max(radius - 1e-12, 1e-12));
    const canMove = (a, b) => {
      const [c, d] = [
        [a[0], b[1]],
        [b[0], a[1]],
      ];
      return isClear(a, b) && isClear(a, c) && isClear(c, b) && isClear(a, d) && isClear(d, b);
    };
    const centres = seeds(144)
      .map((cell) => [(cell % 12) + 0.5, Math.floor(cell / 12) + 0.5])
      .filter((at) => isClear(at, at));
    const from = dice.oneOf(centres);
    const lengths = bruteLengths(from, canMove);
    for (let round = 0; round < 5; round++, tried++)
      expectShortest(walls, radius, from, dice.oneOf(centres), canMove, lengths);
  }
  expect(tried).toBe(300);
});

/** Follows the flow with collision, and returns how far it walked, or Infinity if it never arrived. */
function walk(walls, from, to, radius) {
  const end = nearestReachable.evaluate([from, to, radius, walls]);
  let [at, walked] = [from, 0];
  for (let tick = 0; tick < 3000; tick++) {
    if (dist(at, end) < 0.01) return walked;
    const step = flow.evaluate([at, to, radius, walls]).map((lane) => lane * 0.3);
    const move = collide.evaluate([1, [1], [at], [step], [radius], walls]);
    at = plus(at, move);
    walked += Math.hypot(...move);
  }
  return Infinity;
}

test('a disc that follows the flow arrives, by a way about as short as the path', () => {
  const lost = [];
  for (const seed of seeds(300)) {
    const dice = diceOf(seed);
    const radius = dice.oneOf([0, 0.2, 0.45]);
    const walls = seed % 2 ? slantedWalls(dice, 14, 2 + dice.below(5)) : blockedGrid(dice).walls;
    const place = () => {
      const centre = nearestReachable.evaluate([
        [2.5, 2.5],
        [dice.below(14) + 0.5, dice.below(14) + 0.5],
        radius,
        walls,
      ]);
      return plus(centre, [0.04 * dice.fraction(), -0.04 * dice.fraction()]);
    };
    const [from, to] = [place(), place()];
    if (walls.some((each) => Math.min(clearance(from, from, each), clearance(to, to, each)) <= radius)) continue;
    if (walk(walls, from, to, radius) > 1.15 * pathLength.evaluate([from, to, radius, walls]) + 1.5) lost.push(seed);
  }
  expect(lost).toEqual([]);
});

test('on open ground the flow points at the goal from any angle, and shrinks to nothing there', () => {
  const walls = fence(0, 0, 101, 101);
  for (let degrees = 0; degrees < 360; degrees += 7) {
    const [x, y] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const heading = flow.evaluate([[50.5 - 40 * x, 50.5 - 40 * y], [50.5, 50.5], 0.5, walls]);
    expect(heading[0] * x + heading[1] * y).toBeGreaterThan(Math.cos((3 * Math.PI) / 180));
    expect(Math.hypot(...heading)).toBeCloseTo(1, 12);
  }
  expect(flow.evaluate([[50.25, 50.5], [50.5, 50.5], 0.5, walls])).toEqual([0.25, 0]);
  expect(flow.evaluate([[50.5, 50.5], [50.5, 50.5], 0.5, walls])).toEqual([0, 0]);
});

test('what is kept from earlier calls changes no bit of a later one', () => {
  for (const seed of seeds(12)) {
    const dice = diceOf(seed);
    const walls = slantedWalls(dice, 20, 6);
    const point = () => [dice.fraction() * 24 - 2, dice.fraction() * 24 - 2];
    const goals = [point(), point(), point()];
    for (let call = 0; call < 150; call++) {
      const plugin = dice.oneOf(ROUTES);
      // More radii than are kept.
      const args = [point(), dice.oneOf(goals), dice.below(4) ? 0.5 : dice.below(12) / 4];
      expect(plugin.evaluate([...args, walls])).toEqual(plugin.evaluate([...args, [...walls]]));
    }
  }
});

test('a point belongs to a cell on its own side of a wall', () => {
  const walls = [...fence(0, 0, 10, 3), wall(4.2, 0, 4.2, 3)];
  expect(nearestReachable.evaluate([[4.1, 1.5], [9, 1.5], 0, walls])).toEqual([3.5, 1.5]);
  expect(nearestReachable.evaluate([[4.3, 1.5], [9, 1.5], 0, walls])).toEqual([9, 1.5]);
  expect(nearestReachable.evaluate([[8, 1.5], [4.1, 1.5], 0, walls])).toEqual([4.5, 1.5]);
});

test('a wide disc goes round by the gap that it fits', () => {
  const walls = [...fence(0, 0, 11, 20), wall(5, 0, 5, 2), wall(5, 3, 5, 15)];
  const lengthFor = (radius) => pathLength.evaluate([[2.5, 2.5], [7.5, 2.5], radius, walls]);
  expect(lengthFor(0.5)).toBe(5);
  expect(lengthFor(0.51)).toBeGreaterThan(25);
});

test('with no walls the way is straight', () => {
  expect(ROUTES.map((each) => each.evaluate([[1, 1], [4, 5], 1, []]))).toEqual([5, [4, 5], [0.6, 0.8], [4, 5]]);
});

test('with no fence, a path is as short as inside a distant one', () => {
  for (const seed of seeds(40)) {
    const dice = diceOf(seed);
    const walls = slantedWalls(dice, 12, 1 + dice.below(5)).slice(dice.oneOf([0, 1, 4]));
    const fenced = [...walls, ...fence(-60, -60, 70, 70)];
    const radius = dice.oneOf([0, 0.5, 0.75, 2]);
    const place = () => [0, 0].map(() => dice.oneOf([dice.below(12), dice.below(20) - 4, dice.below(110) - 50]) + 0.5);
    for (let round = 0; round < 8; round++) {
      const [from, to] = [place(), place()];
      if (walls.some((each) => Math.min(clearance(from, from, each), clearance(to, to, each)) <= radius)) continue;
      expect(findPath(walls, from, to, radius)).toEqual(findPath(fenced, from, to, radius));
    }
  }
});

test.each([
  [[0.5, 5.5], [10.5, 5.5], 16],
  [[50, 50], [60, 50], 11],
  [[-700, 5], [9, 5], 720],
  [[2, 5], [700, 5], 720],
  [[5000, 0], [5000, 30], 30],
])('a disc gets from %j to %j past a lone wall', (from, to, most) => {
  const walls = [wall(5, 0, 5, 10)];
  expect(nearestReachable.evaluate([from, to, 0.4, walls])).toEqual(to);
  expect(walk(walls, from, to, 0.4)).toBeLessThan(most);
  expect(pathLength.evaluate([from, to, 0.4, walls])).toBeGreaterThanOrEqual(dist(from, to));
});

test('a fence keeps a disc out as well as in, and a point on it is inside', () => {
  const end = (from, to, radius) => nearestReachable.evaluate([from, to, radius, fence(0, 0, 10, 10)]);
  expect(end([-5, 5], [2.5, 5.5], 0.4)).toEqual([-0.5, 5.5]);
  expect(end([-5000, 5], [2.5, 5.5], 0.4)).toEqual([-0.5, 5.5]);
  expect(end([-5, 5], [15, 5], 0.4)).toEqual([15, 5]);
  for (const radius of [0.4, 1]) {
    expect(end([0, 0], [10, 10], radius)).toEqual([10, 10]);
    expect(end([10, 10], [5, 5], radius)).toEqual([5, 5]);
  }
});

test('a point that is walled off from every centre has no way out', () => {
  const walls = [...fence(0, 0, 10, 10), ...fence(5.05, 5.05, 5.2, 5.2)];
  const here = [5.1, 5.1];
  expect(ROUTES.map((each) => each.evaluate([here, [8, 8], 0, walls]))).toEqual([0, here, [0, 0], here]);
});

test('a goal at infinity gives the nearest edge, and NaN or too wide a world gives NaN', () => {
  expect(nearestReachable.evaluate([[1, 1], [Infinity, -Infinity], 0, fence(0, 0, 5, 5)])).toEqual([4.5, 0.5]);
  expect(flow.evaluate([[NaN, 1], [2, 2], 0, fence(0, 0, 5, 5)])).toEqual([NaN, NaN]);
  expect(pathLength.evaluate([[1, 1], [2, 2], 0, fence(0, 0, 2049, 2048)])).toBeNaN();
  expect(() => findPath(fence(0, 0, 1e9, 1e9), [1, 1], [2, 2])).toThrow('at most 4194304 cells');
});
