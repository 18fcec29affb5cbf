import { compareNumbers, ExactSum, KEY_SLOT, product } from '@tercio/core/executor';
import type { Value, WorldState } from '@tercio/core/executor';
import type { Census } from '../reach/census.js';
import type { Trade, Trading } from './packet.js';
import { Sieve } from './sieve.js';

/** One zone's share of a census, for one row of its host. */
interface Share {
  readonly count: number;
  /** For each lane, values that stand for all of the zone's. */
  readonly lanes: readonly (readonly number[])[];
  /** For ARGMIN and ARGMAX: the row that has each of those values. */
  readonly keys: readonly number[];
}

const exactSum = (terms: readonly number[]): ExactSum => terms.reduce((sum, term) => sum.add(term), new ExactSum());

/** The same share in as few values as keep it exact. */
function condense(census: Census, { count, lanes, keys }: Share): Share {
  const values = lanes[0]!;
  switch (census.function) {
    case 'count':
      return { count, lanes: [[]], keys: [] };
    case 'sum':
    case 'avg':
      return { count, lanes: lanes.map((terms) => exactSum(terms).terms()), keys: [] };
    case 'min':
      return { count, lanes: [[values.reduce((a, b) => Math.min(a, b), Infinity)]], keys: [] };
    case 'max':
      return { count, lanes: [[values.reduce((a, b) => Math.max(a, b), -Infinity)]], keys: [] };
    case 'product':
      return { count, lanes, keys: [] };
    default: {
      if (keys.length === 0) return { count, lanes, keys };
      const sign = census.function === 'argmin' ? 1 : -1;
      const isBefore = (a: number, b: number): boolean =>
        (compareNumbers(sign * values[a]!, sign * values[b]!) || keys[a]! - keys[b]!) < 0;
      const best = keys.reduce((best, _, i) => (isBefore(i, best) ? i : best), 0);
      return { count, lanes: [[values[best]!]], keys: [keys[best]!] };
    }
  }
}

function shareOf(state: WorldState, census: Census, hostKey: number): Share {
  const table = state.tables.get(census.class)!;
  const sieve = new Sieve(table, census.variable, { actor: { state, keys: [hostKey] }, path: [] });
  const rows = sieve.rows(census.where);
  if (census.function === 'count') return condense(census, { count: rows.length, lanes: [], keys: [] });
  const keys = census.function.startsWith('arg') ? rows.map((row) => table.at(KEY_SLOT, row)) : [];
  const lanes = census.fields.map((_, lane) => rows.map(sieve.lane(census.value, lane)));
  return condense(census, { count: rows.length, lanes, keys });
}

/** What each of the census's fields holds. */
function total(census: Census, shares: readonly Share[]): Value[] {
  const { count, lanes, keys } = condense(census, {
    count: shares.reduce((sum, share) => sum + share.count, 0),
    lanes: census.fields.map((_, lane) => shares.flatMap((share) => share.lanes[lane]!)),
    keys: shares.flatMap((share) => share.keys),
  });
  if (census.function.startsWith('arg')) return [keys[0] ?? 0];
  const results: Partial<Record<Census['function'], (values: readonly number[]) => number>> = {
    count: () => count,
    sum: (terms) => exactSum(terms).value,
    avg: (terms) => exactSum(terms).value / Math.max(count, 1),
    product,
  };
  return lanes.map((values) => {
    const result = results[census.function]?.(values) ?? values[0]!;
    return Number.isFinite(result) ? [result, 1] : [Math.sign(result) || 0, 0];
  });
}

/** Takes the censuses, those that others read first, and writes each result in every zone. */
export function* takeCensuses(state: WorldState, censuses: readonly Census[], trade: Trade): Trading {
  for (const round of [...new Set(censuses.map((census) => census.round))].sort((a, b) => a - b)) {
    const due = censuses
      .filter((census) => census.round === round)
      .flatMap((census) => {
        const table = state.tables.get(census.host)!;
        return Array.from(table.view(KEY_SLOT), (key, row) => ({ census, table, key, row }));
      });
    const own = due.map(({ census, key }) => shareOf(state, census, key));
    const shares = (yield* trade((packet) => packet.json(own), { isSame: true })).map((packet) =>
      packet.json<Share[]>(),
    );
    due.forEach(({ census, table, row }, i) => {
      const values = total(
        census,
        shares.map((zone) => zone[i]!),
      );
      census.fields.forEach(({ name, type }, lane) =>
        table.write(type, table.layout.fields.get(name)!.slot, row, values[lane]!),
      );
    });
  }
}
