import { inChild } from '../frame/child.js';
import { duration, table, times } from '../frame/format.js';
import type { Section } from '../frame/section.js';
import type { Pathfinder, PathResult, Terrain } from '../trials/paths.js';

const TRIAL = new URL('../trials/paths.js', import.meta.url);
const TERRAINS: Readonly<Record<Terrain, string>> = {
  open: 'Open ground',
  rocks: 'One cell in five blocked',
  rooms: 'Rooms with doors',
};
const PATHFINDERS: readonly Pathfinder[] = ['aStar', 'jumpPoint', 'findPath', 'waypoint', 'flow'];
const TOLERANCE = 1e-6;

type Row = { readonly terrain: Terrain } & Record<Pathfinder, number>;

export const paths: Section<Row[]> = {
  name: 'paths',

  async measure(run) {
    const size = run.mode === 'quick' ? { side: 32, units: 20 } : { side: 256, units: 1000 };
    const rows: Row[] = [];
    for (const terrain of Object.keys(TERRAINS) as Terrain[]) {
      const row = { terrain } as Row;
      let wanted: readonly number[] | undefined;
      for (const pathfinder of PATHFINDERS) {
        const { timeMs, lengths } = await inChild<PathResult>(TRIAL, 'runPathTrial', { terrain, pathfinder, ...size });
        run.log(`paths, ${terrain}, ${pathfinder}: ${duration(timeMs)}`);
        row[pathfinder] = timeMs;
        wanted ??= lengths;
        const wrong = wanted.filter((length, i) => !(Math.abs(length - lengths[i]!) < TOLERANCE)).length;
        if (wrong > 0) run.fail(`On ${terrain} ground, ${wrong} of ${pathfinder}'s lengths differ from those of A*.`);
      }
      rows.push(row);
    }
    return rows;
  },

  render(rows) {
    const header = [
      'Map',
      'PathFinding.js A*',
      'PathFinding.js jump point',
      '`findPath`',
      'Gain',
      '`waypoint`',
      'Gain',
      '`flow`',
      'Gain',
    ];
    const cells = rows.map(({ terrain, aStar, jumpPoint, findPath, waypoint, flow }) => [
      TERRAINS[terrain],
      ...[aStar, jumpPoint].map(duration),
      ...[findPath, waypoint, flow].flatMap((timeMs) => [duration(timeMs), times(Math.min(aStar, jumpPoint) / timeMs)]),
    ]);
    return { markdown: table(header, cells) };
  },
};
