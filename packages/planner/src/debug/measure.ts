import type { OperatorProfile, Plan, PlanOperator } from '../plan/plan.js';

export interface MeasuredOperator extends PlanOperator {
  /** Of the last tick in which it ran, with the median time of all. Absent if it never ran as a kernel of its own. */
  readonly measured?: Omit<OperatorProfile, 'operator'>;
}

/** The plan's operators, with what the planner's `profile` was told of each in these ticks. */
export function measure({ operators }: Plan, ticks: readonly (readonly OperatorProfile[])[]): MeasuredOperator[] {
  const profiles = operators.map((): OperatorProfile[] => []);
  for (const tick of ticks) for (const profile of tick) profiles[profile.operator]!.push(profile);
  return operators.map((operator) => {
    const own = profiles[operator.id]!;
    if (own.length === 0) return operator;
    const { operator: _id, ...last } = own.at(-1)!;
    const times = Float64Array.from(own, ({ timeMs }) => timeMs).sort();
    return {
      ...operator,
      measured: { ...last, timeMs: (times[own.length >> 1]! + times[(own.length - 1) >> 1]!) / 2 },
    };
  });
}
