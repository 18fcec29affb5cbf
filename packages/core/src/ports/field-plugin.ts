import type { FloatColumn, IntColumn } from '../memory/arena.js';
import type { Operator } from '../program/expression.js';
import type { IndexContext, TaskModule } from './index-plugin.js';

/**
 * One step of a kernel, which is a formula of a distance. `squared` is `dx * dx + dy * dy + …`, from left to right. An
 * operator means what it does in the IR, and its `args` are places of earlier steps. A condition is 0 or 1.
 */
export type KernelStep =
  | { readonly kind: 'squared' }
  | { readonly kind: 'parameter'; readonly index: number }
  | { readonly kind: 'apply'; readonly operator: Operator; readonly args: readonly number[] };

/** What stays the same about a field from tick to tick. */
export interface FieldShape {
  /** The last step gives its value. */
  readonly kernel: readonly KernelStep[];
  /** Whether each term is a vector: the kernel times the row's position less the probe's. */
  readonly directed: boolean;
  /** The error allowed, as a share of the sum of the terms' magnitudes. A vector's magnitude is its length. */
  readonly share: number;
  /**
   * A row matches only if its distance (if `rooted`, else the square) is below the probe's `reach` (if `strict`, else at
   * most that). With a `parameter`, that is the reach of every probe.
   */
  readonly cutoff?: { readonly rooted: boolean; readonly strict: boolean; readonly parameter?: number };
  /** False if probes will always come one at a time, so that work shared between neighbours would be wasted. */
  readonly batched: boolean;
}

/** What is known of each row, or of each probe. The two agree on how many columns they have. Any value may be NaN. */
export interface FieldValues<Column> {
  /** Two or three coordinates. */
  readonly position: readonly Column[];
  /** A row's weight multiplies its term, and a probe's its total. */
  readonly weight: Column;
  /** A row matches only if each of its `keys` is `==` the probe's, and its `side` is `!=` the probe's. */
  readonly keys: readonly Column[];
  readonly side?: Column;
  /** A row matches only if its `id` is not the probe's. The rows' ids ascend, those that are left out included. */
  readonly id?: Column;
  /** Probes have it if there is a cutoff with no `parameter`. */
  readonly reach?: Column;
}

/** Columns of `count` entries, which the plugin must not change. */
export interface FieldPoints extends FieldValues<FloatColumn> {
  readonly count: number;
  /** 0, or -1 for an entry to leave out, whose other columns hold anything. */
  readonly state: IntColumn;
}

/**
 * The algorithm behind `SUM(…) within`. For each probe it totals `row.weight * kernel` over the matching rows, to within
 * the shape's share. A total of zero stays zero; any other is multiplied by the probe's weight. A result is never -0, and
 * is NaN if it, or any term, is not finite.
 *
 * Every executor calls it, so its bits are the definition. They may depend on the shape, the parameters, the rows in
 * their order, and the probe itself. They must not depend on the other probes, the threads, or rows that are left out,
 * nor on keys, sides and ids beyond which of them are equal.
 */
export interface FieldPlugin<Field = unknown> extends TaskModule {
  readonly kind: 'field';
  /** Part of the fingerprint. Change it whenever any result changes. */
  readonly version: number;
  /** Why it cannot bound this kernel, if so, as a clause for a warning. The sum is then taken pair by pair. */
  decline(shape: FieldShape): string | undefined;
  /** The rows' columns last as long as the field. It stays on the calling thread, and may be probed many times. */
  build(context: IndexContext, shape: FieldShape, parameters: readonly number[], rows: FieldPoints): Field;
  /** `results` has one column, or one for each coordinate if the shape is directed. They arrive holding zero. */
  probe(context: IndexContext, field: Field, probes: FieldPoints, results: readonly FloatColumn[]): void;
}
