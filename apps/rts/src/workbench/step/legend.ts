// What each role of a row is called at each kind of operator, and its colour on the field.
import type { PlanOperator } from '../../composition/workbench.js';
import { grouped } from '../dom.js';
import type { Role, Tally, Trace } from '../worker/steps.js';

/** A row in several roles takes the colour of the last. */
export const COLORS: Readonly<Record<Role, number>> = {
  reached: 0x9aa7b8,
  matched: 0x45e0d0,
  picked: 0xff6ad5,
  given: 0xff6ad5,
  passed: 0xffe14a,
};

/** In the order in which they happen. */
const ROLES: readonly Role[] = ['reached', 'passed', 'matched', 'picked', 'given'];

type Labels = { readonly [Name in Role]?: string };

const SEARCH: Labels = { reached: 'searched', passed: 'found something', matched: 'were found', picked: 'were picked' };

const LABELS: Readonly<Record<PlanOperator['kind'], Labels>> = {
  scan: { passed: 'set out' },
  select: { reached: 'were tested', passed: 'went on', matched: 'met the condition for them' },
  extend: { passed: 'were worked out', matched: 'were read' },
  aggregate: SEARCH,
  join: SEARCH,
  combine: { passed: 'gave a value', given: 'received one' },
  output: { passed: 'did this' },
  update: { reached: 'ran the rules', passed: 'changed' },
};

/** The roles worth showing, with their words. */
export function legendOf({ kind, form }: PlanOperator, tally: Tally) {
  return ROLES.flatMap((role) => {
    const [rows, label] = [tally[role], LABELS[kind][role]];
    // A nearest search finds just what it picks.
    if (!rows || !label || (role === 'matched' && form === 'nearest')) return [];
    return { role, ...rows, label: rows.count === 1 ? label.replace('were', 'was') : label };
  });
}

/** Such as `600 → 412`. */
export function throughput({ reached, passed, matched }: Tally): string {
  if (!reached) return matched ? grouped(matched.count) : 'once';
  return [...new Set([reached.count, passed!.count])].map(grouped).join(' → ');
}

/** Whether any row has to do with the operator. What is computed once is no part of one row's way. */
const isBusy = ({ reached, matched }: Tally, isOneRow: boolean): boolean =>
  reached ? reached.count > 0 : !isOneRow && matched !== undefined;

/** Whether the operator finds, does or parts something. For one row, the filters that it passes are its way. */
function isEventful({ kind }: PlanOperator, { reached, passed }: Tally, isOneRow: boolean): boolean {
  if (!passed?.count || kind === 'scan' || kind === 'extend') return false;
  return kind !== 'select' || isOneRow || passed.count < reached!.count;
}

/** Where a walk stops: at every operator that some row reaches, or else at the first and the eventful ones. */
export function stopsOf(operators: readonly PlanOperator[], trace: Trace, isEveryStep: boolean): PlanOperator[] {
  const isOneRow = trace.row !== undefined;
  const tallyOf = ({ id }: PlanOperator): Tally => trace.operators[id]!.whole;
  return operators
    .filter((operator) => isBusy(tallyOf(operator), isOneRow))
    .filter((operator, i) => isEveryStep || i === 0 || isEventful(operator, tallyOf(operator), isOneRow));
}
