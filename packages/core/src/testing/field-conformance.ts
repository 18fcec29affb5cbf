import { mapValues } from '../fields/field-sum.js';
import { Arena } from '../memory/arena.js';
import type { FieldPlugin, FieldPoints, FieldShape, FieldValues } from '../ports/field-plugin.js';
import { OPERATORS } from '../reference/operators.js';
import { expectSame } from './expectations.js';
import { drawField, FIELD_LAYOUTS, totalOf, type FieldCase, type FieldLayout, type Point } from './field-data.js';
import type { ConformanceCheck, IndexConformanceOptions } from './index-conformance.js';
import { Dice } from './index-dice.js';
import { StrictContext } from './index-strict-context.js';

/** A plugin that takes only one kernel in ten should still be tried in nearly every round. */
const MAX_DRAWS_PER_ROUND = 50;
/** How many probes of each round are compared with brute force. */
const CHECKED_PROBES = 40;

/** An entry that is undefined is left out, and holds NaN in all but its id. */
function store(
  context: StrictContext,
  like: Point,
  entries: readonly (Point | undefined)[],
  ids?: number[],
): FieldPoints {
  const columns = mapValues(like, (): number[] => []);
  const lists: number[][] = [];
  mapValues(columns, (column) => lists.push(column));
  for (const entry of entries) {
    let place = 0;
    mapValues(entry ?? like, (value) => lists[place++]!.push(entry ? value : NaN));
  }
  const values: FieldValues<number[]> = { ...columns, id: columns.id && (ids ?? columns.id) };
  const state = entries.map((entry) => (entry ? 0 : -1));
  return {
    ...mapValues(values, (column) => context.inputFloats('an input column', column)),
    count: entries.length,
    state: context.inputInts('a state column', state),
  };
}

/** Each batch's results, by probe. With `gaps`, rows that are left out are put among the others. */
function ask(
  plugin: FieldPlugin,
  dice: Dice,
  { shape, parameters, rows, probes }: FieldCase,
  batches: readonly (readonly (Point | undefined)[])[],
  gaps = false,
): number[][][] {
  const context = new StrictContext(new Arena(), plugin, dice);
  const entries = rows.flatMap((row) => (gaps && dice.chance(0.3) ? [row, undefined] : [row]));
  const ids = entries.map((row, i) => row?.id ?? (entries[i - 1]?.id ?? 0) + 1);
  const field = plugin.build(
    context,
    shape,
    parameters,
    store(context, { ...probes[0]!, reach: undefined }, entries, ids),
  );
  return batches.map((batch) => {
    let totals: number[][] = [];
    context.borrow(() => {
      const points = store(context, probes[0]!, batch);
      const results = (shape.directed ? points.position : [0]).map(() => context.floats(batch.length));
      for (const column of results) context.memory.f64.fill(0, column, column + batch.length);
      plugin.probe(context, field, points, results);
      context.checkFences();
      totals = batch.map((_, probe) => results.map((column) => context.memory.f64[column + probe]!));
    });
    return totals;
  });
}

function checkBound(plugin: FieldPlugin, dice: Dice, given: FieldCase): void {
  const [results] = ask(plugin, dice, given, [given.probes]);
  for (const probe of dice.shuffled(given.probes.length).slice(0, CHECKED_PROBES)) {
    const { lanes, magnitude } = totalOf(given, given.probes[probe]!);
    const result = results![probe]!;
    const errors = lanes.map((lane, i) => (lane === result[i] ? 0 : (lane - result[i]!) / magnitude));
    const isRight = Number.isFinite(magnitude)
      ? OPERATORS.length(errors) <= given.shape.share && !result.some((lane) => Object.is(lane, -0))
      : result.some(Number.isNaN);
    if (!isRight)
      throw new Error(
        `Probe ${probe} got ${result}, but the sum is ${lanes}, and its terms' magnitudes total ${magnitude}.`,
      );
  }
}

function checkIndependence(plugin: FieldPlugin, dice: Dice, given: FieldCase): void {
  const [together] = ask(plugin, dice, given, [given.probes]);
  const renamed = (point: Point): Point => ({
    ...point,
    keys: point.keys.map((key) => 7.5 - key),
    side: point.side === undefined ? undefined : -3 * point.side,
  });
  const chosen = dice.shuffled(given.probes.length).slice(0, 1 + dice.below(given.probes.length));
  const places = [
    chosen.map((probe) => (dice.chance(0.1) ? -1 : probe)),
    ...chosen.slice(0, 4).map((probe) => [probe]),
  ];
  const probes = given.probes.map(renamed);
  const batches = places.map((batch) => batch.map((probe) => probes[probe]));
  ask(plugin, dice, { ...given, rows: given.rows.map(renamed) }, batches, true).forEach((results, batch) =>
    results.forEach((result, i) => {
      const probe = places[batch]![i]!;
      expectSame(result, together![probe] ?? result.map(() => 0), `Probe ${probe}, asked another way`);
    }),
  );
}

/** Checks of a field plugin against brute force, for any test runner. */
export function fieldConformance(
  plugin: FieldPlugin,
  { seed = 1, rounds = 10 }: IndexConformanceOptions = {},
): ConformanceCheck[] {
  const accepts = (shape: FieldShape): boolean => plugin.decline(shape) === undefined;

  function run(check: typeof checkBound, layout: FieldLayout, salt: number): void {
    const dice = new Dice(Math.imul(seed, 7919) + salt);
    let tried = 0;
    for (let draw = 0; tried < rounds && draw < rounds * MAX_DRAWS_PER_ROUND; draw++) {
      const given = drawField(dice, layout, accepts);
      if (!given) continue;
      try {
        check(plugin, dice, given);
      } catch (error) {
        const place = `seed ${seed}, round ${tried}, ${given.rows.length} rows, kernel ${given.name}`;
        throw new Error(`${(error as Error).message} (${place})`, { cause: error });
      }
      tried++;
    }
    if (tried === 0) throw new Error(`${plugin.name} declined every kernel.`);
  }

  return FIELD_LAYOUTS.flatMap((layout, i) => [
    { name: `keeps every sum within its share on ${layout} points`, run: () => run(checkBound, layout, 2 * i) },
    {
      name: `gives a probe the same bits whatever else is asked, on ${layout} points`,
      run: () => run(checkIndependence, layout, 2 * i + 1),
    },
  ]);
}
