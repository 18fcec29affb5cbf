import { describe, expect, test } from 'vitest';
import { bsp, Walls } from '../src/index.js';
import { layOutTree } from '../src/tree.js';
import { exactHit, SCENES, sceneOf } from './scenes.js';

const [visible, firstHit] = bsp();

describe.each(Object.entries(SCENES))('among %s', (_, make) => {
  test('the definitions agree with exact arithmetic', () => {
    const { point, walls } = sceneOf(make, 1, 12);
    let hits = 0;
    for (let ray = 0; ray < 120; ray++) {
      const [a, b] = [point(), point()];
      for (const wall of walls) {
        const expected = exactHit(a, b, wall);
        expect(visible.evaluate([a, b, [wall]]), JSON.stringify([a, b, wall])).toBe(expected === undefined);
        if (expected === undefined) continue;
        hits++;
        expect(new Walls([wall]).firstHit(a, b).fraction).toBeCloseTo(expected, 8);
      }
    }
    expect(hits).toBeGreaterThan(10);
  });

  test.each([0, 5, 40, 300])('a tree of %i walls gives the bits of the definitions', (count) => {
    const { point, walls } = sceneOf(make, count, count);
    const tree = new Walls(walls);
    for (let ray = 0; ray < 150; ray++) {
      const [a, far] = [point(), point()];
      const b = ray % 10 === 0 ? a : ray % 3 === 0 && count > 0 ? walls[ray % count].b : far;
      expect(tree.visible(a, b)).toBe(visible.evaluate([a, b, walls]));
      expect(tree.firstHit(a, b)?.point ?? b).toEqual(firstHit.evaluate([a, b, walls]));
    }
  });

  test('the tree stays small', () => {
    const { walls } = sceneOf(make, 2, 1000);
    expect(layOutTree(1000, (place) => [...walls[place].a, ...walls[place].b]).length).toBeLessThan(100 * 1000);
  });
});

test('a hit names the first of the nearest walls', () => {
  const wall = (x) => ({ a: [x, -1], b: [x, 1] });
  const walls = new Walls([9, 8, 7, 2, 6, 5, 2, 4, 3].map(wall));
  expect(walls.firstHit([0, 0], [10, 0])).toEqual({ wall: 3, fraction: 0.2, point: [2, 0] });
  expect(walls.firstHit([0, 0], [1, 0])).toBeUndefined();
});

test('nothing is visible from or at a point that is not finite', () => {
  expect(new Walls([]).visible([NaN, 0], [1, 1])).toBe(false);
  expect(visible.evaluate([[0, 0], [Infinity, 1], []])).toBe(false);
});

test('a wall, a ray or a reach that is not finite is refused', () => {
  expect(() => new Walls([{ a: [0, 0], b: [NaN, 1] }])).toThrow('Expected finite ends for wall 0, but got 0,0,NaN,1.');
  expect(() => new Walls([]).firstHit([0, 0], [Infinity, 0])).toThrow(/a ray with finite ends/);
  expect(() => new Walls([]).visibilityPolygon([0, 0], 0)).toThrow(/reach above 0/);
});

describe('the visibility polygon', () => {
  const edges = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
  const area = (corners) => edges(corners).reduce((total, [[x, y], [u, v]]) => total + (x * v - u * y) / 2, 0);
  const holds = (corners, [x, y]) =>
    edges(corners).filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay))
      .length %
      2 ===
    1;

  test('is the square when there are no walls, and empty on a wall', () => {
    expect(new Walls([]).visibilityPolygon([5, 5], 2)).toEqual([
      [7, 3],
      [7, 7],
      [3, 7],
      [3, 3],
    ]);
    expect(new Walls([{ a: [0, 0], b: [2, 2] }]).visibilityPolygon([1, 1], 2)).toEqual([]);
  });

  test('loses the area behind a wall', () => {
    expect(area(new Walls([{ a: [1, -1], b: [1, 1] }]).visibilityPolygon([0, 0], 4))).toBeCloseTo(64 - 15, 10);
  });

  test.each(Object.keys(SCENES).slice(0, 4))('holds just the visible points among %s', (name) => {
    const { point, walls } = sceneOf(SCENES[name], 3, 60);
    const tree = new Walls(walls);
    const reach = name.includes('tenths') ? 0.8 : 8;
    const verdicts = new Set();
    for (let eyes = 0; eyes < 20; eyes++) {
      const eye = point();
      const corners = tree.visibilityPolygon(eye, reach);
      for (let i = 1; i < 200; i++) {
        const target = [0.7548776662, 0.569840291].map((step, axis) => eye[axis] + reach * (2 * ((i * step) % 1) - 1));
        verdicts.add(tree.visible(eye, target));
        expect(holds(corners, target)).toBe(tree.visible(eye, target));
      }
    }
    expect(verdicts.size).toBe(2);
  });
});
