// The plan's terms, for someone who has never seen a query plan.
import type { Position } from '@tercio/core';
import type { Form, PlanOperator, Rewrite } from '../../composition/workbench.js';

export const KINDS: Readonly<Record<PlanOperator['kind'], { readonly name: string; readonly about: string }>> = {
  scan: { name: 'All rows', about: 'Takes every row of a class. The steps after it work on all of them at once.' },
  select: { name: 'Filter', about: 'Lets through the rows that meet a condition, as an if does.' },
  extend: { name: 'Compute', about: 'Works out values for the steps after it to use.' },
  aggregate: { name: 'Search', about: 'Finds the rows that match, and counts them, adds them up or picks the best.' },
  join: { name: 'Pair up', about: 'Pairs each row with the rows that match it, for the body of an over.' },
  combine: { name: 'Give effect', about: 'Gives a value to an effect. All values given to one effect become one.' },
  output: { name: 'Output', about: 'Spawns a row or emits an event.' },
  update: { name: 'Update', about: 'Runs the rules, which turn the old state and the effects into the new state.' },
};

export const FORMS: Readonly<Record<Form, string>> = {
  answers: 'The index gives the total without visiting the rows that match.',
  nearest: 'The index looks outward, and stops at the nearest rows.',
  candidates: 'The index gives the rows in range, and each of those is tested.',
};

export const REWRITES: Readonly<Record<Rewrite, string>> = {
  'fuse-aggregates': 'Several questions about the same rows share one search.',
  'partition-equal': 'Rows are grouped beforehand, so == picks a group.',
  'partition-unequal': 'Rows are grouped beforehand, so != picks the other groups.',
  'partition-membership': 'It goes straight to the members of the set.',
  'bound-region': 'Comparisons became a box or a disc that an index can search.',
  'guard-branch': 'It runs only for the rows that reach its branch.',
  hoist: 'What is the same for every me is worked out once.',
  'nearest-search': 'The least distance is found by searching outward.',
  'argmin-from-min': 'Finding the least value and then its row became one search.',
  'invert-effect': 'Receivers gather the effect, so here me is the receiver.',
  'fold-effect': 'Many values for one row became one total.',
};

/** Where an operator stands, and then where else it came from. */
export const placesOf = ({ at, origins }: PlanOperator): Position[] =>
  [at, ...origins.map((each) => each.at)].flatMap((place) => place ?? []);

/** An operator's own text is the script with its names expanded, which past this length nobody reads at a glance. */
const MAX_GLANCED_LENGTH = 60;

/** A few words by which a designer knows the operator: its own, or else the line that it came from. */
export function gistOf({ kind, text, origins }: PlanOperator, quote: (at: Position) => string): string {
  const at = origins[0]?.at;
  if (!at) return text;
  const line = quote(at).replace(/^\}\s*|\s*\{$/g, '');
  if (kind === 'aggregate' || kind === 'join') return line;
  const isObscure = text.length > MAX_GLANCED_LENGTH || text.includes('#');
  return kind === 'select' && isObscure && /^(if|else|while|wait)\b/.test(line) ? line : text;
}

export const placeName = ({ file, line }: Position): string => `${file}:${line}`;
