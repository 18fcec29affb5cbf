import type { QueryShape, QueryStatistics } from '../ports/index-plugin.js';
import type { Dice } from './index-dice.js';

export type MethodName = 'answers' | 'candidates' | 'nearest';

export interface Row {
  readonly group: number;
  readonly point: readonly number[];
  readonly sums: readonly number[];
  readonly leasts: readonly number[];
}

export interface Probe {
  /** One group for each pick. */
  readonly groups: readonly number[];
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly centre: readonly number[];
  readonly radiusSquared: number;
  readonly skip: number;
}

export interface Layout {
  readonly name: string;
  /** A length over which the layout has some neighbours. Ranges are multiples of it. */
  readonly unit: number;
  readonly maxRows?: number;
  point(dice: Dice, axes: number, row: number): number[];
}

export const times = <Item>(count: number, make: (place: number) => Item): Item[] =>
  Array.from({ length: count }, (_, place) => make(place));

const spread = (dice: Dice, axes: number) => times(axes, () => dice.fraction() * 100 - 30);
const MAGNITUDES = [0, 5e-324, 1e-310, 1e-170, 1e-9, 1, 1e9, 1e23, 1e170, 1e308, Number.MAX_VALUE];

export const LAYOUTS: readonly Layout[] = [
  { name: 'no rows', unit: 1, maxRows: 0, point: spread },
  { name: 'a single row', unit: 20, maxRows: 1, point: spread },
  { name: 'evenly spread rows', unit: 2, point: spread },
  { name: 'coincident rows', unit: 1, point: (dice, axes) => times(axes, () => (dice.chance(0.01) ? 8 : 7)) },
  { name: 'rows on a diagonal', unit: 1, point: (dice, axes) => Array<number>(axes).fill(dice.below(400) / 4) },
  {
    name: 'rows along the axes',
    unit: 1,
    point: (dice, axes, row) => spread(dice, axes).map((value, axis) => (axis === (row >> 11) % axes ? value : 3)),
  },
  {
    name: 'lattice points on the edges of ranges',
    unit: 1,
    point: (dice, axes) => times(axes, () => dice.below(13) * dice.oneOf([1, -1])),
  },
  {
    name: 'a lattice of tenths, which round',
    unit: 0.1,
    point: (dice, axes) => times(axes, () => dice.below(40) * 0.1),
  },
  {
    name: 'tight clusters far apart',
    unit: 0.05,
    point: (dice, axes, row) => times(axes, (axis) => ((row + axis) % 3) * 1e4 + dice.fraction() * dice.fraction()),
  },
  {
    name: 'one row at 1e23',
    unit: 2,
    point: (dice, axes, row) => (row === 1 ? times(axes, () => dice.oneOf([1e23, 1e23, -1e23])) : spread(dice, axes)),
  },
  {
    name: 'rows near the largest double',
    unit: 1e306,
    point: (dice, axes) =>
      times(axes, () => dice.oneOf([1, -1]) * Math.min(1, dice.fraction() * 1.1) * Number.MAX_VALUE),
  },
  {
    name: 'denormal coordinates',
    unit: 5e-324,
    point: (dice, axes) => times(axes, () => (dice.below(41) - 20) * 5e-324),
  },
  {
    name: 'rows a few roundings apart',
    unit: 1,
    point: (dice, axes) => times(axes, () => Number.MAX_SAFE_INTEGER - 20 + dice.below(60)),
  },
  {
    name: 'coordinates of every magnitude',
    unit: 1,
    point: (dice, axes) => times(axes, () => dice.oneOf(MAGNITUDES) * dice.oneOf([1, -1, dice.fraction()])),
  },
];

export function drawShape(dice: Dice, method: MethodName): QueryShape {
  const axes = dice.oneOf([1, 2, 2, 2, 2, 2, 3, 3, 4, 5]);
  const answers = method === 'answers';
  const leasts = answers ? dice.oneOf([0, 0, 0, 1, 2]) : 0;
  const round = method === 'nearest' || dice.chance(0.4);
  return {
    axes,
    roundAxes: round ? dice.oneOf([axes, axes, 1 + dice.below(axes)]) : 0,
    boxed: dice.chance(method === 'nearest' ? 0.5 : 0.9),
    skips: dice.chance(0.4),
    sums: answers && (leasts === 0 || dice.chance(0.5)) ? 1 + dice.below(dice.oneOf([4, 9])) : 0,
    leasts,
    picks: dice.oneOf([1, 1, 2, 2, 3]),
  };
}

/** Sizes by round, so that even a few rounds reach the paths that only large inputs take. */
const SIZE_LIMITS = [12, 300, 4000, 70, 1200];

export function drawRows(dice: Dice, shape: QueryShape, layout: Layout, round: number) {
  const limit = SIZE_LIMITS[round % SIZE_LIMITS.length]!;
  const count = Math.min(layout.maxRows ?? limit, limit - dice.below(limit * 0.7));
  const groups = dice.oneOf([1, 1, 2, 2, 2, 3, 7, 40, Math.max(count, 1)]);
  const unused = dice.chance(0.25) && groups > 1 ? dice.below(groups) : -1;
  const leftOut = dice.oneOf([0, 0, 0, 0.1, 0.1, 0.8]);
  const lopsided = dice.chance(0.2);
  // Terms are multiples of 2^-20, and the largest use most of the exact range.
  const termLimits = times(shape.sums, () => dice.oneOf([3, 1e9, Math.floor(4e15 / (count + 1))]));
  const leastLimits = times(shape.leasts, () => dice.oneOf([1, 4, 1e6]));
  const oddLeasts = dice.oneOf([0, 0.2, 1]);
  const rows = times(count, (row): Row => {
    const group = groups === count ? row : lopsided && dice.chance(0.9) ? 0 : dice.below(groups);
    const absent = group === unused || dice.chance(leftOut);
    const spoil = (values: number[]) => (absent ? values.map(() => NaN) : values);
    const least = (top: number) =>
      dice.chance(oddLeasts) ? dice.oneOf([NaN, Infinity, -Infinity, -0]) : dice.below(top);
    return {
      group: absent ? -1 : group,
      point: spoil(layout.point(dice, shape.axes, row)),
      sums: spoil(termLimits.map((top) => ((dice.below(top) + 1) * dice.oneOf([1, 1, -1])) / 0x10_0000)),
      leasts: spoil(leastLimits.map(least)),
    };
  });
  return { rows, groups };
}

/** Brute force takes rows times probes, so most large cases get fewer probes than rows. */
const USUAL_MAX_PROBES = 300;
const RADII = [0, 1, 2, 5, 5, 13, 60];

export function drawProbes(dice: Dice, shape: QueryShape, layout: Layout, rows: readonly Row[], groups: number) {
  const usual = 1 + dice.below(Math.min(3 * rows.length + 5, USUAL_MAX_PROBES));
  const count = dice.chance(0.15) ? dice.oneOf([0, 1, Math.min(rows.length, 1500), 1100]) : usual;
  const style = dice.oneOf(['same', 'same', 'same', 'varied', 'varied', 'open', 'between rows']);
  const sharedRadius = dice.oneOf(RADII) * layout.unit;
  const leftOut = dice.oneOf([0, 0, 0.1, 0.6]);
  const unbounded = dice.chance(0.35);
  const somePoint = (row: number) =>
    rows[row] && rows[row].group >= 0 ? rows[row].point : layout.point(dice, shape.axes, 0);
  return times(count, (probe): Probe => {
    const home = dice.chance(0.85) ? probe % rows.length : -1;
    const point = somePoint(home);
    const homeGroup = rows[home]?.group ?? -1;
    const picked = times(shape.picks, () => {
      if (dice.chance(leftOut)) return -1;
      return homeGroup >= 0 && dice.chance(0.4) ? homeGroup : dice.below(groups);
    });
    const radius = style === 'same' ? sharedRadius : dice.oneOf([...RADII, 1e-3, 1e5, Infinity]) * layout.unit;
    const low = point.map((value) => (shape.boxed ? value - radius : -Infinity));
    const high = point.map((value) => (shape.boxed ? value + radius : Infinity));
    for (let axis = 0; shape.boxed && axis < shape.axes; axis++) {
      if (style === 'between rows') {
        const other = somePoint(dice.below(rows.length))[axis]!;
        low[axis] = Math.min(point[axis]!, other);
        high[axis] = Math.max(point[axis]!, other);
      } else if (style === 'open') {
        if (dice.chance(0.4)) low[axis] = -Infinity;
        if (dice.chance(0.4)) high[axis] = Infinity;
        if (dice.chance(0.03)) low[axis] = high[axis] = dice.oneOf([Infinity, -Infinity]);
      }
    }
    const absent = picked.every((group) => group < 0);
    const spoil = (values: number[]) => (absent ? values.map(() => NaN) : values);
    const skip = rows.length > 0 ? dice.oneOf([home, home, -1, dice.below(rows.length)]) : -1;
    return {
      groups: picked,
      low: spoil(low),
      high: spoil(high),
      centre: spoil(point.slice(0, shape.roundAxes)),
      radiusSquared: absent || shape.roundAxes === 0 ? NaN : unbounded ? Infinity : radius * radius,
      skip: absent ? 0x7fff_fff0 : shape.skips ? skip : -1,
    };
  });
}

/** The value that `share` of the values lie below, or 0 if there are none. */
function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? 0;
}

export function measure(shape: QueryShape, allRows: readonly Row[], allProbes: readonly Probe[]) {
  const rows = allRows.filter((row) => row.group >= 0);
  const probes = allProbes.filter((probe) => probe.groups.some((group) => group >= 0));
  const sample = probes.slice(0, 8);
  const inBox = (probe: Probe, row: Row) =>
    probe.groups.includes(row.group) &&
    row.point.every((at, axis) => probe.low[axis]! <= at && at <= probe.high[axis]!);
  const matches = sample.reduce((total, probe) => total + rows.filter((row) => inBox(probe, row)).length, 0);
  return {
    rows: rows.length,
    probes: probes.length,
    matches: matches / Math.max(1, sample.length * shape.picks),
    extent: times(shape.axes, (axis) => {
      const values = rows.map((row) => row.point[axis]!);
      return { low: quantile(values, 0.02), high: quantile(values, 0.98) };
    }),
    width: times(shape.axes, (axis) => {
      const widths = probes.map((probe) => probe.high[axis]! - probe.low[axis]! || 0);
      return quantile(widths, 0.5);
    }),
  };
}

export function mislead(dice: Dice, statistics: QueryStatistics): QueryStatistics {
  return {
    ...statistics,
    rows: dice.oneOf([0, 1, statistics.rows, 20_000]),
    probes: dice.oneOf([0, 1, statistics.probes, 20_000]),
    matches: dice.oneOf([0, 3, 1e4]),
    extent: statistics.extent.map(() => {
      const low = dice.oneOf([0, -5, 1e6, -1e308]);
      return { low, high: low + dice.oneOf([0, 1e-9, 10, 1e308]) };
    }),
    width: statistics.width.map(() => dice.oneOf([0, 1e-12, 1, 1e9, Infinity])),
  };
}
