import type { FloatColumn, FunctionPlugin, IndexContext, Memory, RowLanes } from '@tercio/core';
import { along, areFinite, hitFraction, touches } from './geometry.js';
import { Ray } from './ray.js';
import { fitBlocks, sieve, siftVisits } from './sieve.js';
import { layOutTree } from './tree.js';
import type { Point, Wall } from './walls.js';

/** Working memory, which holds nothing from one call to the next. */
const ray = new Ray();

function callVisible({ f64 }: Memory, tree: FloatColumn, at: FloatColumn): void {
  const isSegment = areFinite(f64[at]!, f64[at + 1]!, f64[at + 2]!, f64[at + 3]!);
  f64[at] = Number(isSegment && !ray.cast(f64, tree, f64[at]!, f64[at + 1]!, f64[at + 2]!, f64[at + 3]!, false));
}

function callFirstHit({ f64 }: Memory, tree: FloatColumn, at: FloatColumn): void {
  if (!areFinite(f64[at]!, f64[at + 1]!, f64[at + 2]!, f64[at + 3]!)) return;
  ray.cast(f64, tree, f64[at]!, f64[at + 1]!, f64[at + 2]!, f64[at + 3]!, true);
  for (let lane = at; lane < at + 2; lane++) f64[lane] = along(f64[lane]!, f64[lane + 2]!, ray.fraction);
}

export const tasks = { callVisible, callFirstHit, fitBlocks, siftVisits };

function build(context: IndexContext, { count, lanes }: RowLanes): FloatColumn {
  const { f64 } = context.memory;
  const [ax, ay, bx, by] = lanes as [number, number, number, number];
  const words = layOutTree(count, (row) => [f64[ax + row]!, f64[ay + row]!, f64[bx + row]!, f64[by + row]!]);
  const tree = context.floats(words.length);
  context.memory.f64.set(words, tree);
  return tree;
}

type Arguments = readonly [Point, Point, readonly Wall[]];

/** `visible(a, b, Wall)` and `firstHit(a, b, Wall)`, for the compiler's and the world's `functions`. */
export function bsp(): FunctionPlugin[] {
  const point = { kind: 'vec2' } as const;
  const walls = { kind: 'rows', fields: ['a', 'b'].map((name) => ({ name, type: point })) } as const;
  const shared = { version: 1, parameters: [point, point, walls] };
  const indexed = { name: 'bsp', module: import.meta.url, tasks, build };
  return [
    {
      ...shared,
      name: 'visible',
      returns: { kind: 'bool' },
      evaluate(args) {
        const [[ax, ay], [bx, by], walls] = args as Arguments;
        return areFinite(ax, ay, bx, by) && !walls.some(({ a, b }) => touches(ax, ay, bx, by, a[0], a[1], b[0], b[1]));
      },
      indexed: { ...indexed, call: callVisible, sieve },
    },
    {
      ...shared,
      name: 'firstHit',
      returns: point,
      evaluate(args) {
        const [from, to, walls] = args as Arguments;
        if (!areFinite(...from, ...to)) return [...from];
        const fraction = walls
          .filter(({ a, b }) => touches(...from, ...to, ...a, ...b))
          .reduce((least, { a, b }) => Math.min(least, hitFraction(...from, ...to, ...a, ...b)), Infinity);
        return [along(from[0], to[0], fraction), along(from[1], to[1], fraction)];
      },
      indexed: { ...indexed, call: callFirstHit },
    },
  ];
}
