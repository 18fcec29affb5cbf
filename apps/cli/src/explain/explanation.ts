import type { OperatorProfile, Plan, PlanOperator } from '../composition.js';
import { median } from '../report.js';

export interface MeasuredOperator extends PlanOperator {
  /** Of the last tick in which it ran, with the median time of all. Absent if it never ran as a kernel of its own. */
  readonly measured?: Omit<OperatorProfile, 'operator'>;
}

/** What `explain --json` prints. */
export interface Explanation {
  readonly file: string;
  readonly rows: Readonly<Record<string, number>>;
  readonly tickMs: readonly number[];
  readonly operators: readonly MeasuredOperator[];
}

export const quadraticCause = ({ quadratic, measured }: MeasuredOperator): string | undefined =>
  quadratic ?? measured?.quadratic;

export const quadraticWarning = (cause: string): string => `warning: This query is quadratic: ${cause}.`;

export function measure({ operators }: Plan, ticks: readonly (readonly OperatorProfile[])[]): MeasuredOperator[] {
  const profiles = operators.map((): OperatorProfile[] => []);
  for (const tick of ticks) for (const profile of tick) profiles[profile.operator]!.push(profile);
  return operators.map((operator) => {
    const own = profiles[operator.id]!;
    if (own.length === 0) return operator;
    const { operator: _id, ...last } = own.at(-1)!;
    return { ...operator, measured: { ...last, timeMs: median(own.map(({ timeMs }) => timeMs)) } };
  });
}
