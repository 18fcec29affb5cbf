import { KEY_SLOT } from '@tercio/core/executor';
import { correlates, uses, usesOnly, type Selection, type Term } from '../terms/term.js';
import type { Terms } from '../terms/terms.js';
import { distanceOf, Regions, type Axis, type Distance } from './region.js';

/** A condition that compares a term of the row alone with one of the probe alone. */
export interface Match {
  readonly condition: Term;
  readonly row: Term;
  readonly probe: Term;
}

/** How the conditions on a table's rows can be served without testing every row against every probe. */
export interface Access {
  /** Conditions on the row alone, tested once for each row. */
  readonly rowFilter: readonly Term[];
  /** `==`: rows are partitioned by these. */
  readonly keys: readonly Match[];
  /** `!=`: a probe takes the other partitions. */
  readonly split?: Match;
  /** `u != x`: one row is left out. */
  readonly skip?: Match;
  /** The round axes come first. */
  readonly axes: readonly Axis[];
  readonly distance?: Distance;
  readonly radiusSquared?: Term;
  /** The conditions that gave the axes and the radius. */
  readonly regionConditions: readonly Term[];
  /** Conditions that a row may still fail when it meets all the above. */
  readonly residual: readonly Term[];
}

/** The probe's terms that bound its region. */
export function accessTerms({ axes, radiusSquared }: Access): Term[] {
  return [
    ...axes.flatMap(({ low, high }) => [low ?? [], high ?? []].flat()),
    ...(radiusSquared ? [radiusSquared] : []),
  ];
}

function match(condition: Term, comparison: Term, variable: Term, op: 'eq' | 'has'): Match | undefined {
  if (comparison.op !== op) return undefined;
  const [row, probe] = (uses(comparison.args[0]!, variable) ? comparison.args : [...comparison.args].reverse()) as [
    Term,
    Term,
  ];
  return uses(row, variable) && usesOnly(row, variable) && !uses(probe, variable)
    ? { condition, row, probe }
    : undefined;
}

const isKeyOf = (term: Term, variable: Term): boolean =>
  term.op === 'load' && term.value === KEY_SLOT && term.args[0] === variable;

function mergeAxes(terms: Terms, axes: readonly Axis[]): Axis[] {
  const merged = new Map<Term, Axis>();
  const tighter = (op: 'min' | 'max', a?: Term, b?: Term): Term | undefined =>
    a && b ? terms.apply(op, a, b) : (a ?? b);
  for (const { coordinate, low, high } of axes) {
    const earlier = merged.get(coordinate);
    merged.set(coordinate, {
      coordinate,
      low: tighter('max', earlier?.low, low),
      high: tighter('min', earlier?.high, high),
    });
  }
  return [...merged.values()];
}

/** `nearest` is the distance that rows are ranked by, if any. `pivot` is the `!=` to split by, if it matters which. */
export function analyse(
  terms: Terms,
  variable: Term,
  where: readonly Term[],
  nearest?: Distance,
  pivot?: Term,
): Access {
  const regions = new Regions(terms, variable);
  const [keys, axes, regionConditions, residual]: [Match[], Axis[], Term[], Term[]] = [[], [], [], []];
  let split: Match | undefined, skip: Match | undefined, radiusSquared: Term | undefined;
  let distance = nearest;
  for (const condition of where.filter((term) => correlates(term, variable))) {
    const equal = match(condition, condition, variable, 'eq');
    const unequal = condition.op === 'not' ? match(condition, condition.args[0]!, variable, 'eq') : undefined;
    const upper = regions.upperBound(condition);
    const disc = upper && distanceOf(upper.value, variable);
    if (equal) keys.push(equal);
    else if (unequal && !skip && isKeyOf(unequal.row, variable) && condition !== pivot) skip = unequal;
    else if (unequal && !split && (pivot ?? condition) === condition) split = unequal;
    else if (disc && (distance ?? disc).squared === disc.squared) {
      distance = disc;
      radiusSquared = radiusSquared ? terms.apply('min', radiusSquared, upper.limit) : upper.limit;
      regionConditions.push(condition);
    } else {
      const bounds = regions.bounds(condition);
      axes.push(...bounds.axes);
      if (bounds.axes.length > 0) regionConditions.push(condition);
      if (!bounds.exact) residual.push(condition);
    }
  }
  const round = distance?.coordinates.map((coordinate) => ({ coordinate })) ?? [];
  const rowFilter = where.filter((condition) => usesOnly(condition, variable));
  return {
    rowFilter,
    keys,
    split,
    skip,
    axes: mergeAxes(terms, [...round, ...axes]),
    distance,
    radiusSquared,
    regionConditions,
    residual,
  };
}

/** Where a loop inside a kernel gets its rows. The loop still tests every condition but those `served`. */
export type Source = { readonly served: readonly Term[] } & (
  | { readonly kind: 'values' | 'scan' }
  /** The one row with this key, or the rows in this set. */
  | { readonly kind: 'row' | 'set'; readonly term: Term }
  | {
      readonly kind: 'partition';
      readonly rowFilter: readonly Term[];
      readonly keys: readonly Match[];
      /** A last key, of which the row or the probe has a whole set. */
      readonly membership?: Match & { readonly setIn: 'row' | 'probe' };
    }
);

/** `repeats` says whether the loop runs often enough for a partition to pay. */
export function chooseSource({ variable, source, where }: Selection, repeats: boolean): Source {
  if (source) return { kind: 'values', served: [] };
  const matches = (op: 'eq' | 'has'): Match[] =>
    where.flatMap((condition) => match(condition, condition, variable, op) ?? []);
  const setIn = ({ condition, row }: Match): 'row' | 'probe' => (condition.args[0] === row ? 'row' : 'probe');
  const varies = ({ probe }: Match): boolean => probe.free.length > 0;
  const single = matches('eq').find(({ row }) => isKeyOf(row, variable));
  if (single) return { kind: 'row', term: single.probe, served: [single.condition] };
  const listed = matches('has').find(
    (found) => setIn(found) === 'probe' && isKeyOf(found.row, variable) && (varies(found) || !repeats),
  );
  if (listed) return { kind: 'set', term: listed.probe, served: [listed.condition] };
  const rowFilter = where.filter((condition) => usesOnly(condition, variable));
  const keys = matches('eq').filter(varies);
  const member = matches('has').find(varies);
  if (!repeats || (rowFilter.length === 0 && keys.length === 0 && !member)) return { kind: 'scan', served: [] };
  const served = [...rowFilter, ...[...keys, ...(member ? [member] : [])].map(({ condition }) => condition)];
  return { kind: 'partition', rowFilter, keys, membership: member && { ...member, setIn: setIn(member) }, served };
}

/** The access for a loop that tests every condition on each candidate, and so needs no exact edges. */
export const forCandidates = (terms: Terms, variable: Term, access: Access): Access =>
  access.distance ? access : { ...access, axes: new Regions(terms, variable).closeOpenAxes(access.axes) };

export const isBoxed = ({ axes, radiusSquared }: Access): boolean =>
  radiusSquared !== undefined || axes.some(({ low, high }) => low && high);

/** Whether following a reference or a set beats an index, which would have to test membership row by row. */
export function prefersLoop(terms: Terms, selection: Selection): boolean {
  const source = chooseSource(selection, true);
  if (source.kind !== 'partition') return source.kind !== 'scan';
  return source.membership !== undefined && !isBoxed(analyse(terms, selection.variable, selection.where));
}

/** The `==` that ties the row to one other row by its key, so that all the probes together meet each row about once. */
export function referenceJoin(variable: Term, where: readonly Term[]): Term | undefined {
  return where.find((condition) => {
    const equal = match(condition, condition, variable, 'eq');
    const other = equal?.probe.free[0];
    return other && (isKeyOf(equal.row, variable) || isKeyOf(equal.probe, other));
  });
}

/** Whether each probe can expect to meet only a small part of the table. */
export function isSelective(terms: Terms, variable: Term, where: readonly Term[]): boolean {
  const access = analyse(terms, variable, where);
  return access.keys.length > 0 || isBoxed(access) || prefersLoop(terms, { variable, where });
}
