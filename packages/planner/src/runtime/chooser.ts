import type { IndexCost, IndexPlugin, QueryShape, QueryStatistics } from '@tercio/core';
import type { Form } from '../plan/plan.js';
import { partitionIndex } from './partition-index.js';

export interface Choice<F extends Form = Form> {
  readonly form: F;
  readonly name: string;
  readonly method: NonNullable<IndexPlugin[F]>;
  readonly statistics: QueryStatistics;
  readonly timeNs: number;
  readonly isForced: boolean;
}

/** Picks an index by cost. The choice changes how long a tick takes, and never what it gives. */
export class Chooser {
  private readonly plugins: readonly IndexPlugin[];
  readonly force: string | undefined;

  constructor(plugins: readonly IndexPlugin[], force: string | undefined) {
    this.plugins = [partitionIndex, ...plugins];
    this.force = force;
  }

  /** `total` adds the planner's own work to what a plugin names. */
  best<F extends Form>(
    form: F,
    shape: QueryShape,
    statistics: QueryStatistics,
    total: (cost: IndexCost) => number,
  ): Choice<F> | undefined {
    const choices = this.plugins.map(({ name, [form]: method }): Choice<F> | undefined => {
      const cost = method?.estimate(shape, statistics);
      return cost && { form, name, method: method!, statistics, timeNs: total(cost), isForced: name === this.force };
    });
    return choices.reduce(cheaper);
  }
}

export function cheaper<A extends Choice, B extends Choice>(a: A | undefined, b: B | undefined): A | B | undefined {
  if (!a || !b) return a ?? b;
  if (a.isForced !== b.isForced) return a.isForced ? a : b;
  return b.timeNs < a.timeNs ? b : a;
}
