/** Square units of ground for each row. `massed` has the ground of `spread`, and crowds round eight centres on it. */
const AREAS = { sparse: 2500, spread: 100, dense: 10, massed: 100 };
const CENTRES = 8;

export type Layout = keyof typeof AREAS;

export function generator(seed = 1): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function sideOf(rows: number, layout: Layout): number {
  return Math.sqrt(rows * AREAS[layout]);
}

export function scatter(rows: number, layout: Layout, random: () => number, side = sideOf(rows, layout)) {
  const centres = Array.from({ length: CENTRES }, () => [random() * side, random() * side] as const);
  const bell = () => ((random() + random() + random() - 1.5) * 2 * side) / 40;
  const [x, y] = [new Float64Array(rows), new Float64Array(rows)];
  for (let i = 0; i < rows; i++) {
    // Rows go to a centre in pairs, so that every crowd holds both armies.
    const centre = centres[(i >> 1) % CENTRES]!;
    x[i] = layout === 'massed' ? centre[0] + bell() : random() * side;
    y[i] = layout === 'massed' ? centre[1] + bell() : random() * side;
  }
  return { x, y };
}

/** Positions, and velocities within half a unit on each axis. */
export function scatterMoving(rows: number, layout: Layout, random: () => number, side?: number) {
  const { x, y } = scatter(rows, layout, random, side);
  const [vx, vy] = [new Float64Array(rows), new Float64Array(rows)];
  for (let i = 0; i < rows; i++) {
    vx[i] = random() - 0.5;
    vy[i] = random() - 0.5;
  }
  return { x, y, vx, vy };
}

export type Moving = ReturnType<typeof scatterMoving>;
