import type { OperatorProfile, Plan, PlanOperator } from '../plan/plan.js';

export interface MeasuredOperator extends PlanOperator {
  /** Of the last tick in which a row reached it, with its mean time a tick. Absent if it never ran as a kernel of its own. */
  readonly measured?: Omit<OperatorProfile, 'operator'>;
}

/** The ticks' time together. The slowest tenth, where warming and collections fall, count as the mean of the rest. */
function totalMs(profiles: readonly OperatorProfile[]): number {
  const times = Float64Array.from(profiles, ({ timeMs }) => timeMs).sort();
  const kept = times.subarray(0, Math.max(1, Math.floor(times.length * 0.9)));
  return kept.reduce((sum, timeMs) => sum + (timeMs * times.length) / kept.length, 0);
}

/** The plan's operators, with what the planner's `profile` was told of each in these ticks. */
export function measure({ operators }: Plan, ticks: readonly (readonly OperatorProfile[])[]): MeasuredOperator[] {
  const profiles = operators.map((): OperatorProfile[] => []);
  for (const tick of ticks) for (const profile of tick) profiles[profile.operator]!.push(profile);
  return operators.map((operator) => {
    const own = profiles[operator.id]!;
    if (own.length === 0) return operator;
    // A search that runs only every few ticks is idle in most, and yet may cost more than any other.
    const [busy, idle] = [own.filter(({ probes }) => probes > 0), own.filter(({ probes }) => probes === 0)];
    const { operator: _id, ...last } = busy.at(-1) ?? idle.at(-1)!;
    return { ...operator, measured: { ...last, timeMs: (totalMs(busy) + totalMs(idle)) / own.length } };
  });
}
