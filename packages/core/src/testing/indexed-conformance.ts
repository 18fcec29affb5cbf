import { Arena, type FloatColumn } from '../memory/arena.js';
import type { FunctionArgument, FunctionPlugin } from '../ports/function-plugin.js';
import type { SieveRequest } from '../ports/indexed-function.js';
import { laneCount, type DataValue, type Type } from '../program/types.js';
import { expectSame, shown } from './expectations.js';
import type { ConformanceCheck } from './index-conformance.js';
import { times } from './index-data.js';
import { Dice } from './index-dice.js';
import { StrictContext } from './index-strict-context.js';

/** Draws a value of a type. A `stored` one is finite. */
type DrawValue = (type: Type, dice: Dice, stored: boolean) => DataValue;

const ROW_COUNTS = [0, 1, 3, 8, 30, 120];
const CALLS_PER_INDEX = 40;
const MAX_RESULT_LANES = 3;

const lanesOf = (value: DataValue): number[] => [value].flat().map(Number);

/** Random rows under an index, in a context of its own. */
function drawIndex(plugin: FunctionPlugin, arena: Arena, dice: Dice, draw: DrawValue) {
  const indexed = plugin.indexed!;
  const context = new StrictContext(arena, indexed, dice);
  const fields = plugin.parameters.flatMap((parameter) => (parameter.kind === 'rows' ? parameter.fields : []));
  const rows = times(dice.oneOf(ROW_COUNTS), () =>
    Object.fromEntries(fields.map(({ name, type }) => [name, draw(type, dice, true)])),
  );
  const lanes = fields.flatMap(({ name, type }) =>
    times(laneCount(type), (lane) =>
      context.inputFloats(
        name,
        rows.map((row) => lanesOf(row[name]!)[lane]!),
      ),
    ),
  );
  const index = indexed.build(context, { count: rows.length, lanes });
  const types = plugin.parameters.filter((parameter): parameter is Type => parameter.kind !== 'rows');
  const argumentsOf = (values: readonly DataValue[]): FunctionArgument[] => {
    const rest = [...values];
    return plugin.parameters.map(({ kind }) => (kind === 'rows' ? rows : rest.shift()!));
  };
  const describe = (values: readonly DataValue[]): string =>
    `${plugin.name}(${argumentsOf(values).map(shown).join(', ')})`;
  return { context, index, types, describe, evaluate: (values: DataValue[]) => plugin.evaluate(argumentsOf(values)) };
}

function checkCalls(plugin: FunctionPlugin, arena: Arena, dice: Dice, draw: DrawValue): void {
  const { context, index, types, describe, evaluate } = drawIndex(plugin, arena, dice, draw);
  const at = context.floats(types.reduce((total, type) => total + laneCount(type), MAX_RESULT_LANES));
  for (let call = 0; call < CALLS_PER_INDEX; call++) {
    const values = types.map((type) => draw(type, dice, false));
    arena.f64.set(values.flatMap(lanesOf), at);
    plugin.indexed!.call(arena, index, at);
    const expected = lanesOf(evaluate(values));
    expectSame([...arena.f64.subarray(at, at + expected.length)], expected, `The indexed ${describe(values)}`);
  }
  context.checkFences();
}

/** Returns how many probes were settled. */
function checkSieve(plugin: FunctionPlugin, arena: Arena, dice: Dice, draw: DrawValue): number {
  const { context, index, types, describe, evaluate } = drawIndex(plugin, arena, dice, draw);
  const counts = { probe: dice.oneOf([1, 2, 9]), row: dice.oneOf([1, 7, 40, 150]) };
  const parameters = types.map((type) => {
    const of = dice.oneOf(['probe', 'row'] as const);
    const isStored = dice.chance(0.8);
    return { of, type, values: times(counts[of], () => draw(type, dice, isStored)) };
  });
  const args = parameters.flatMap(({ of, type, values }) =>
    times(laneCount(type), (lane) => ({
      of,
      column: context.inputFloats(
        'an argument',
        values.map((value) => lanesOf(value)[lane]!),
      ),
    })),
  );
  // Probes go in pairs, and each pair has every row, in two runs.
  const order = dice.shuffled(counts.row);
  const [visits, cut] = [Math.ceil(counts.probe / 2), dice.below(counts.row + 1)];
  const ints = (values: number[]): number => context.inputInts('the candidates', values);
  const settled = context.ints(counts.probe);
  arena.i32.fill(0, settled, settled + counts.probe);
  const none: FloatColumn[] = [];
  const request: SieveRequest = {
    args,
    order: { order: ints(order), count: counts.row },
    candidates: {
      visits,
      probes: ints(times(2 * visits, (probe) => (probe < counts.probe ? probe : -1))),
      spans: ints(times(visits, () => [0, 2]).flat()),
      runs: ints([cut, counts.row, 0, cut]),
    },
    shape: { axes: 0, roundAxes: 0, boxed: false, skips: false, sums: 0, leasts: 0, picks: 1 },
    coordinates: none,
    probes: { count: counts.probe, low: none, high: none, centre: none, radiusSquared: 0, skip: 0 },
    settled,
  };
  const sifted = plugin.indexed!.sieve!(context, index, request);
  context.checkFences();
  if (!sifted) return 0;

  const { i32 } = arena;
  const kept = times(counts.probe, () => times(counts.row, () => 0));
  for (let entry = 0; entry < 2 * sifted.visits; entry++) {
    const [probe, span] = [i32[sifted.probes + entry]!, sifted.spans + (entry & -2)];
    for (let run = i32[span]!; run < i32[span + 1]! && probe >= 0; run++) {
      for (const row of order.slice(i32[sifted.runs + 2 * run], i32[sifted.runs + 2 * run + 1])) kept[probe]![row]!++;
    }
  }
  kept.forEach((ofRows, probe) =>
    ofRows.forEach((copies, row) => {
      const values = parameters.map(({ of, values }) => values[of === 'row' ? row : probe]!);
      const isRight = evaluate(values) ? copies === 1 : copies <= 1 - i32[settled + probe]!;
      if (!isRight) throw new Error(`The sieve kept a row ${copies} times for ${describe(values)}.`);
    }),
  );
  return i32.subarray(settled, settled + counts.probe).reduce((total, flag) => total + flag, 0);
}

/** Checks of a function's `indexed` form against its `evaluate`. */
export function indexedChecks(
  plugin: FunctionPlugin,
  seed: number,
  rounds: number,
  draw: DrawValue,
): ConformanceCheck[] {
  const { indexed } = plugin;
  if (!indexed) return [];
  const calls = (): void => {
    if (!Object.values(indexed.tasks).includes(indexed.call)) throw new Error('call must be one of the tasks.');
    const [arena, dice] = [new Arena(), new Dice(seed)];
    for (let round = 0; round < rounds / 10; round++) checkCalls(plugin, arena, dice, draw);
  };
  const sifts = (): void => {
    const [arena, dice] = [new Arena(), new Dice(seed)];
    const settled = times(Math.ceil(rounds / 3), () => checkSieve(plugin, arena, dice, draw));
    if (!settled.some(Boolean)) throw new Error('The sieve settled no probe, so nothing was checked.');
  };
  return [
    { name: 'gives the same results from its index', run: calls },
    ...(indexed.sieve ? [{ name: 'sifts exactly the rows for which it is true', run: sifts }] : []),
  ];
}
