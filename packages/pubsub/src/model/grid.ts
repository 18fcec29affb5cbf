import { siteKey } from '@tercio/core/executor';
import type { AttributeValue, Comparison, RangeRow } from '@tercio/core/network';
import { misuse, shown, whole } from '../errors.js';
import { PUBSUB_LIMITS } from '../limits.js';
import type { Attributes } from './attributes.js';

/**
 * How one attribute is cut up. Numbers from `from` to `to` make `count` equal steps, and those outside go to the first or
 * the last. Strings are hashed into `count` steps, and bools make two.
 */
export interface AxisOptions {
  readonly from?: number;
  readonly to?: number;
  readonly count: number;
}

interface Axis {
  readonly name: string;
  readonly count: number;
  /** Whether a greater value never has a lesser step. */
  readonly isOrdered: boolean;
  stepOf(value: AttributeValue): number;
}

/** The first and last step on each axis. */
export type Span = readonly (readonly [first: number, last: number])[];

function axisOf(name: string, options: AxisOptions, attributes: Attributes): Axis {
  const unknown = attributes.whyUnknown(name);
  if (unknown) misuse(unknown);
  const count = whole(`cells.${name}.count`, options?.count, 1, PUBSUB_LIMITS.cells);
  const type = attributes.types.get(name);
  if (type === 'string') return { name, count, isOrdered: false, stepOf: (value) => siteKey(value as string) % count };
  if (type === 'bool') return { name, count, isOrdered: false, stepOf: (value) => Number(value) % count };
  const { from = NaN, to = NaN } = options;
  if (!(Number.isFinite(from) && Number.isFinite(to - from) && to > from))
    misuse(`cells.${name} needs a from and a greater to, but got ${shown(options.from)} and ${shown(options.to)}.`);
  // Each operation here keeps order, so rounding can never put a match outside its condition's span.
  const stepOf = (value: AttributeValue): number =>
    Math.max(0, Math.min(count - 1, Math.floor((((value as number) - from) * count) / (to - from))));
  return { name, count, isOrdered: true, stepOf };
}

const bits = new DataView(new ArrayBuffer(8));

/** The greatest number that is less, so that `x < 200` does not take in the cell that starts at 200. */
function justBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  bits.setFloat64(0, value);
  bits.setBigInt64(0, bits.getBigInt64(0) + (value > 0 ? -1n : 1n));
  return bits.getFloat64(0);
}

/** Cuts the attributes' space into numbered cells. It only prunes: a condition is always tested as written. */
export class Grid {
  readonly axes: readonly Axis[];
  readonly size: number;

  constructor(cells: Readonly<Record<string, AxisOptions>>, attributes: Attributes) {
    this.axes = Object.keys(cells)
      .sort()
      .map((name) => axisOf(name, cells[name]!, attributes));
    this.size = this.axes.reduce((size, { count }) => size * count, 1);
    if (this.size > PUBSUB_LIMITS.cells)
      misuse(`The axes make ${this.size} cells; the limit is ${PUBSUB_LIMITS.cells}.`);
  }

  cellOf(row: RangeRow): number {
    let cell = 0;
    for (const { name, count, stepOf } of this.axes) cell = cell * count + stepOf(row[name] as AttributeValue);
    return cell;
  }

  spanOf(comparisons: readonly Comparison[]): Span {
    return this.axes.map(({ name, count, isOrdered, stepOf }) => {
      let [first, last] = [0, count - 1];
      for (const [attribute, operator, value] of comparisons) {
        if (attribute !== name || operator === '!=' || (operator !== '==' && !isOrdered)) continue;
        const step = stepOf(operator === '<' ? justBelow(value as number) : value);
        if (operator[0] !== '<') first = Math.max(first, step);
        if (operator[0] !== '>') last = Math.min(last, step);
      }
      return [first, last];
    });
  }

  cellsIn(span: Span): number[] {
    let cells = [0];
    span.forEach(([first, last], axis) => {
      const longer: number[] = [];
      for (const cell of cells)
        for (let step = first; step <= last; step++) longer.push(cell * this.axes[axis]!.count + step);
      cells = longer;
    });
    return cells;
  }

  isIn(span: Span, cell: number): boolean {
    for (let axis = span.length - 1; axis >= 0; axis--) {
      const { count } = this.axes[axis]!;
      if (cell % count < span[axis]![0] || cell % count > span[axis]![1]) return false;
      cell = Math.floor(cell / count);
    }
    return true;
  }
}
