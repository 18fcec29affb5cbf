import type { AttributeValue, Comparison, RangeCondition, RangeOperator, RangeRow } from '@tercio/core/network';
import { badData, shown } from '../errors.js';
import { PUBSUB_LIMITS } from '../limits.js';
import { Attributes, type AttributeTypes } from './attributes.js';
import { Grid, type AxisOptions, type Span } from './grid.js';
import { MIRRORED, parseCondition } from './parse.js';

export interface SchemaOptions<Types extends AttributeTypes = AttributeTypes> {
  readonly attributes: Types;
  /** The attributes by which rows are routed. With none, every row meets every subscription's filter. */
  readonly cells?: { readonly [Name in keyof NoInfer<Types>]?: AxisOptions };
}

/** A checked condition, and the cells in which its matches lie. */
export interface Filter {
  readonly condition: RangeCondition;
  readonly comparisons: readonly Comparison[];
  readonly span: Span;
  readonly cells: readonly number[];
}

function holds(own: AttributeValue, operator: RangeOperator, value: AttributeValue): boolean {
  switch (operator) {
    case '<':
      return own < value;
    case '<=':
      return own <= value;
    case '>':
      return own > value;
    case '>=':
      return own >= value;
    case '==':
      return own === value;
    case '!=':
      return own !== value;
  }
}

export function matches({ comparisons }: Filter, row: RangeRow): boolean {
  for (const each of comparisons) if (!holds(row[each[0]] as AttributeValue, each[1], each[2])) return false;
  return true;
}

export class Schema {
  readonly attributes: Attributes;
  readonly grid: Grid;

  constructor({ attributes, cells = {} }: SchemaOptions) {
    this.attributes = new Attributes(attributes);
    this.grid = new Grid(cells as Record<string, AxisOptions>, this.attributes);
  }

  filterOf(condition: RangeCondition): Filter {
    const comparisons =
      typeof condition === 'string' ? parseCondition(condition, this.attributes) : this.checked(condition);
    const span = this.grid.spanOf(comparisons);
    return { condition, comparisons, span, cells: this.grid.cellsIn(span) };
  }

  /** The cells in which no row can match one of these filters and not the other, so that a move need not look at them. */
  unmoved(old: Filter, filter: Filter): Span | undefined {
    const { axes } = this.grid;
    const moved = new Set<string>();
    if (old.comparisons.length !== filter.comparisons.length) return undefined;
    for (const [i, [name, operator, value]] of old.comparisons.entries()) {
      const other = filter.comparisons[i]!;
      if (other[0] !== name || other[1] !== operator) return undefined;
      if (other[2] === value) continue;
      if (operator === '!=' || !axes.some((axis) => axis.name === name && axis.isOrdered)) return undefined;
      moved.add(name);
    }
    return old.span.map(([first, last], axis) => {
      const edge = moved.has(axes[axis]!.name) ? 1 : 0;
      return [Math.max(first, filter.span[axis]![0]) + edge, Math.min(last, filter.span[axis]![1]) - edge];
    });
  }

  private checked(comparisons: readonly Comparison[]): Comparison[] {
    const most = PUBSUB_LIMITS.comparisons;
    if (!Array.isArray(comparisons) || comparisons.length > most)
      badData(
        [],
        `Expected a condition as text or a list of at most ${most} comparisons, but got ${shown(comparisons)}.`,
      );
    return Array.from(comparisons, (comparison: Comparison, i) => {
      if (!Array.isArray(comparison) || comparison.length !== 3)
        badData([i], `Expected a comparison such as ['x', '<', 200], but got ${shown(comparison)}.`);
      const [name, operator, value] = comparison;
      if (!MIRRORED.has(operator)) badData([i], `Expected one of < <= > >= == !=, but got ${shown(operator)}.`);
      const mistake = this.attributes.whyUnknown(name) ?? this.attributes.whyIncomparable(name, operator, value);
      return mistake ? badData([i], mistake) : [name, operator, value];
    });
  }
}
