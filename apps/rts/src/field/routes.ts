// Shows where the selected rows are going, and where an order has just been given.
import type { Order } from '../interface/description.js';
import type { Place } from './camera.js';
import { tint } from './gpu/lens.js';
import type { Sheet } from './rows.js';
import type { Scene } from './scene.js';

export const MARKER_MS = 600;
/** The routes of a larger selection are judged by a sample. */
const MAX_SAMPLED = 400;
const MAX_DASHES = 120;
const COLORS = { move: 0xeaffdc, attack: 0xff5a4a };

export interface Marker {
  readonly place: Place;
  readonly kind: Order['marker'];
  readonly startMs: number;
}

/** A party's middle, and then the middle of each of its goals. */
export type Route = readonly Place[];

/** Rows with as many goals, and whose last ones lie together, share a route. */
export function routesOf(scene: Scene, selected: readonly number[]): Route[] {
  const parties: { count: number; sums: [number, number][] }[] = [];
  const together = scene.rowSize * (4 + 2.5 * Math.sqrt(selected.length));
  const step = Math.max(1, selected.length / MAX_SAMPLED);
  for (let i = 0; i < selected.length; i += step) {
    const entity = selected[Math.floor(i)]!;
    const layer = scene.layers.find(({ component }) => component.key[entity]);
    if (!layer) continue;
    const { component, floats, look } = layer;
    const { goal } = layer.dressOf(entity);
    const column = goal && component[goal];
    const first = column && scene.placeOf('x' in column ? [column.x[entity], column.y[entity]] : column[entity]);
    const queued: Place[] = look.route ? component[look.route][entity] : [];
    const stops: Place[] = [[floats.x[entity]!, floats.y[entity]!], ...(first ? [first] : []), ...queued];
    if (stops.length === 1) continue;
    const [endX, endY] = stops.at(-1)!;
    let party = parties.find(
      ({ count, sums }) =>
        sums.length === stops.length &&
        Math.hypot(sums.at(-1)![0] / count - endX, sums.at(-1)![1] / count - endY) < together,
    );
    if (!party) parties.push((party = { count: 0, sums: stops.map(() => [0, 0]) }));
    party.count++;
    party.sums.forEach((sum, stop) => ((sum[0] += stops[stop]![0]), (sum[1] += stops[stop]![1])));
  }
  return parties.map(({ count, sums }) => sums.map(([x, y]) => [x / count, y / count]));
}

export function drawRoutes(routes: readonly Route[], { over, zoom }: Sheet): void {
  const pixel = 1 / zoom;
  for (const route of routes) {
    for (let stop = 1; stop < route.length; stop++) {
      const [[fromX, fromY], [x, y]] = [route[stop - 1]!, route[stop]!];
      const length = Math.hypot(x - fromX, y - fromY);
      // Dashes are counted from the goal, so that they stay put while the party walks.
      const pitch = Math.max(14 * pixel, length / MAX_DASHES);
      const [across, down] = [(fromX - x) / length, (fromY - y) / length];
      for (let gone = 12 * pixel; gone + pitch < length; gone += pitch) {
        const end = gone + pitch * 0.55;
        over.line(
          x + across * gone,
          y + down * gone,
          x + across * end,
          y + down * end,
          2 * pixel,
          tint(COLORS.move, 0.6),
        );
      }
      over.circle(x, y, 9 * pixel, 9 * pixel, tint(0x10131a, 0.4));
      over.circle(x, y, 8 * pixel, 2 * pixel, tint(COLORS.move));
      if (stop === route.length - 1) over.circle(x, y, 3 * pixel, 4 * pixel, tint(COLORS.move));
    }
  }
}

/** Four chevrons that close on the place. Those of an attack are turned to make a cross. */
export function drawMarker(
  { place: [x, y], kind, startMs }: Marker,
  nowMs: number,
  { over, atlas, zoom }: Sheet,
): void {
  const share = Math.max(0, Math.min(1, (nowMs - startMs) / MARKER_MS));
  const [gap, side] = [(10 + 22 * (1 - share) ** 3) / zoom, 22 / zoom];
  for (let i = 0; i < 4; i++) {
    const angle = (i + (kind === 'attack' ? 0.5 : 0)) * (Math.PI / 2);
    const color = tint(COLORS[kind], 1 - share ** 3);
    over.add(atlas.marks.chevron, x - Math.cos(angle) * gap, y - Math.sin(angle) * gap, side, side, color, angle);
  }
}
