import { expect, test } from 'vitest';
import { collide } from '../src/index.js';
import { clearance, diceOf, dist, fence, gapToWall, meets, plus, seeds, wall } from './support.js';

function movesOf(places, steps, radii, walls = []) {
  const keys = places.map((_, i) => 3 * i + 1);
  const sizes = Array.isArray(radii) ? radii : places.map(() => radii);
  return keys.map((key) => collide.evaluate([key, keys, places, steps, sizes, walls]));
}

/** Every broken guarantee, found by trying every pair. */
function breaches(places, steps, radii, walls, moves) {
  const ends = places.map((place, i) => plus(place, moves[i]));
  const found = [];
  places.forEach((place, i) => {
    if (!(Math.hypot(...moves[i]) <= Math.hypot(...steps[i]) * (1 + 1e-15))) found.push(`${i} outran its step`);
    for (let j = 0; j < i; j++) {
      const contact = radii[i] + radii[j];
      if (dist(place, places[j]) >= contact && !(dist(ends[i], ends[j]) >= contact)) found.push(`${i} overlaps ${j}`);
    }
    for (const each of walls.filter((each) => !meets(place, place, each))) {
      const least = Math.min(radii[i], gapToWall(place, each)) - 1e-7;
      if (meets(place, ends[i], each) || clearance(place, ends[i], each) < least) found.push(`${i} enters a wall`);
    }
  });
  return found;
}

test('no discs that were apart overlap, and none enters a wall, at any speed, size or crowding', () => {
  const tally = { whole: 0, part: 0, none: 0 };
  for (const seed of seeds(150)) {
    const dice = diceOf(seed);
    // Halves make discs touch exactly, coincide, and sit on walls.
    const isRound = seed % 3 === 0;
    const corner = dice.oneOf([0, -7, 1e6]);
    const number = (size) => (isRound ? dice.below(2 * size + 1) / 2 : dice.fraction() * size);
    const point = () => [corner + number(9), corner + number(9)];
    const walls = [
      ...fence(corner - 1, corner - 1, corner + 10, corner + 10),
      ...seeds(dice.below(6)).map(() => ({ a: point(), b: point() })),
    ];
    let places = seeds(1 + dice.below(45)).map(point);
    const radii = places.map(() => (seed % 2 ? 0.5 : dice.oneOf([0, 0.25, 0.5, 1.5])));
    const middle = point();
    for (let tick = 0; tick < 8; tick++) {
      const speed = dice.oneOf([0.1, 0.5, 1, 1, 6, 1e4, 1e300]);
      const steps = places.map((place) =>
        (tick % 2 ? [middle[0] - place[0], middle[1] - place[1]] : [number(2) - 1, number(2) - 1]).map(
          (lane) => lane * speed,
        ),
      );
      const moves = movesOf(places, steps, radii, walls);
      expect(breaches(places, steps, radii, walls, moves), `seed ${seed}, tick ${tick}`).toEqual([]);
      moves.forEach((move, i) => tally[`${move}` === `${steps[i]}` ? 'whole' : move.some(Boolean) ? 'part' : 'none']++);
      places = places.map((place, i) => plus(place, moves[i]));
    }
  }
  // Standing still would keep every guarantee.
  expect(tally.whole).toBeGreaterThan(2000);
  expect(tally.part).toBeGreaterThan(tally.none);
});

test('a step that meets nothing is taken whole', () => {
  for (const seed of seeds(60)) {
    const dice = diceOf(seed);
    const point = () => [dice.fraction() * 30, dice.fraction() * 30];
    const walls = seeds(3).map(() => ({ a: point(), b: point() }));
    const places = seeds(40).map(point);
    const steps = places.map(() => [dice.fraction() - 0.5, dice.fraction() - 0.5]);
    const isFree = (place, i) =>
      walls.every((each) => clearance(place, plus(place, steps[i]), each) >= 0.5) &&
      places.every((other, j) => i === j || dist(place, other) > 1 + Math.hypot(...steps[i]) + Math.hypot(...steps[j]));
    const free = (list) => list.filter((_, i) => isFree(places[i], i));
    expect(free(steps).length).toBeGreaterThan(5);
    expect(free(movesOf(places, steps, 0.5, walls))).toEqual(free(steps));
  }
});

const line = (count, gap) => seeds(count).map((i) => [i * gap, 0]);

test('a file of touching discs moves as one, each into the place that the next leaves', () => {
  const steps = seeds(50).map(() => [1, 0]);
  expect(movesOf(line(50, 1), steps, 0.5)).toEqual(steps);
});

test('when the head of a file is stopped, every follower is undone and then closes up', () => {
  const places = line(20_000, 1 + 2 ** -16);
  const head = places.at(-1)[0];
  const moves = movesOf(
    places,
    places.map(() => [1, 0]),
    0.5,
    [wall(head + 0.75, -1, head + 0.75, 1)],
  );
  expect(moves.at(-1)[0]).toBeCloseTo(0.25, 5);
  const gaps = moves.slice(1).map((move, i) => dist(plus(places[i + 1], move), plus(places[i], moves[i])));
  expect(gaps.filter((gap) => gap < 1 || gap > 1 + 2 ** -18)).toEqual([]);
});

test('the lowest key takes a contested place, and two fast discs do not swap', () => {
  const [first, second] = movesOf(
    [
      [0, 0],
      [4, 0],
    ],
    [
      [2, 0],
      [-2, 0],
    ],
    0.5,
  );
  expect(first).toEqual([2, 0]);
  expect(second[0]).toBeCloseTo(-1, 5);
  const [left, right] = movesOf(
    [
      [0, 0],
      [4, 0],
    ],
    [
      [50, 0],
      [-50, 0],
    ],
    0.5,
  );
  expect(left[0]).toBeLessThan(4 + right[0]);
});

test('a disc slides along a wall of many pieces, and round another disc', () => {
  const pieces = seeds(40).map((i) => wall(0.3 * i, 0.4 * i, 0.3 * (i + 1), 0.4 * (i + 1)));
  let at = [1, 0];
  for (let tick = 0; tick < 20; tick++) at = plus(at, movesOf([at], [[0, 0.5]], 0.5, pieces)[0]);
  expect(0.6 * at[0] + 0.8 * at[1]).toBeCloseTo(0.6 + 20 * 0.4, 2);
  at = [-2, 0.1];
  for (let tick = 0; tick < 30; tick++)
    at = plus(
      at,
      movesOf(
        [at, [0, 0]],
        [
          [0.25, 0],
          [0, 0],
        ],
        0.5,
      )[0],
    );
  expect(at[0]).toBeGreaterThan(2);
});

test('a disc that exactly fits a passage goes along it', () => {
  expect(movesOf([[0.5, 0.5]], [[3, 0]], 0.5, [wall(0, 0, 9, 0), wall(0, 1, 9, 1)])).toEqual([[3, 0]]);
});

test('discs that start on one spot, or in a wall, can leave', () => {
  const steps = [
    [0.1, 0],
    [-0.1, 0],
    [0, 0.1],
  ];
  expect(movesOf(line(3, 0), steps, 0.5)).toEqual(steps);
  expect(
    movesOf(
      [
        [0.2, 0],
        [0.2, 5],
      ],
      [
        [0.1, 0],
        [-1, 0],
      ],
      0.5,
      [wall(0, -9, 0, 9)],
    ),
  ).toEqual([
    [0.1, 0],
    [0, 0],
  ]);
});

test('a row that is no member stays, and a step of NaN spoils only its own move', () => {
  expect(collide.evaluate([2, [1], [[0, 0]], [[1, 0]], [1], []])).toEqual([0, 0]);
  expect(
    movesOf(
      line(2, 5),
      [
        [NaN, 0],
        [1, 0],
      ],
      0.5,
    ),
  ).toEqual([
    [NaN, NaN],
    [1, 0],
  ]);
});
