import { Arena } from '../memory/arena.js';
import type {
  IndexPlugin,
  IndexProbes,
  IndexRows,
  QueryShape,
  QueryStatistics,
  RowOrder,
} from '../ports/index-plugin.js';
import { checkAnswers, checkCandidates, checkNearest, checkOrder } from './index-brute-force.js';
import { drawProbes, drawRows, drawShape, LAYOUTS, measure, mislead, times } from './index-data.js';
import type { Layout, MethodName, Probe, Row } from './index-data.js';
import { Dice } from './index-dice.js';
import { plainCopy, StrictContext } from './index-strict-context.js';

export interface ConformanceCheck {
  readonly name: string;
  /** Throws if the plugin breaks its port's contract. */
  run(): void;
}

export interface IndexConformanceOptions {
  readonly seed?: number;
  /** How many random queries each check tries. */
  readonly rounds?: number;
}

interface Query {
  readonly shape: QueryShape;
  readonly statistics: QueryStatistics;
  readonly rows: readonly Row[];
  readonly groups: number;
  /** The index is probed once with each. */
  readonly batches: readonly (readonly Probe[])[];
}

const METHODS: readonly MethodName[] = ['answers', 'candidates', 'nearest'];
/** A plugin that serves only one offer in a hundred should still be tried in nearly every round. */
const MAX_SHAPES_PER_ROUND = 1000;
/** After so many sets of data whose statistics it declines, a plugin gets the made-up ones that it accepted. */
const MAX_DRAWS_PER_ROUND = 5;
const TYPICAL = { rows: 5000, probes: 5000, groups: 2 };

/** Checks of an index plugin against brute force, for any test runner. */
export function indexConformance(
  plugin: IndexPlugin,
  { seed = 1, rounds = 10 }: IndexConformanceOptions = {},
): ConformanceCheck[] {
  const methods = METHODS.filter((method) => plugin[method]);
  const servesSomething = () => {
    const dice = new Dice(seed);
    const served = (method: MethodName) => LAYOUTS.some((layout) => drawQuery(plugin, method, layout, 1, dice));
    if (methods.length === 0) throw new Error(`${plugin.name} needs one of ${METHODS.join(', ')}, but has none.`);
    const idle = methods.find((method) => !served(method));
    if (idle) throw new Error(`${plugin.name} declines every query for ${idle}, so nothing was checked.`);
  };
  const checks = methods.flatMap((method) =>
    LAYOUTS.map((layout, place) => ({
      name: `${method} agree with brute force for ${layout.name}`,
      run() {
        const arena = new Arena();
        for (let round = 0; round < rounds; round++) {
          const dice = new Dice(Math.imul(seed, 1_000_003) + place * 10_007 + round);
          const query = drawQuery(plugin, method, layout, round, dice);
          if (!query) continue;
          const context = new StrictContext(arena, plugin, dice);
          try {
            tryQuery(plugin, method, query, context, dice);
          } catch (cause) {
            const where = `${plugin.name}, ${method}, ${layout.name}, seed ${seed}, round ${round}`;
            const size = `${query.rows.length} rows, ${query.groups} groups, ${context.threads} threads`;
            const problem = cause instanceof Error ? cause.message : String(cause);
            throw new Error(`${problem}\n${where}: ${size}, ${JSON.stringify(query.shape)}`, { cause });
          }
        }
      },
    })),
  );
  return [{ name: 'every method accepts some query', run: servesSomething }, ...checks];
}

function accepts(plugin: IndexPlugin, method: MethodName, shape: QueryShape, statistics: QueryStatistics): boolean {
  const cost = plugin[method]!.estimate(shape, statistics);
  if (cost && !(cost.timeNs >= 0 && (cost.candidates ?? 0) >= 0)) {
    const came = `timeNs ${cost.timeNs} and candidates ${cost.candidates}`;
    throw new Error(`A cost must be 0 or more, but ${method} gave ${came} for ${JSON.stringify([shape, statistics])}.`);
  }
  return cost !== undefined;
}

/** A random query that the plugin accepts, if one turns up. */
function drawQuery(plugin: IndexPlugin, method: MethodName, layout: Layout, round: number, dice: Dice) {
  const wanted = method === 'nearest' ? dice.oneOf([1, 1, 1, 2, 5, 20]) : 0;
  for (let attempt = 0, draws = 0; attempt < MAX_SHAPES_PER_ROUND; attempt++) {
    const shape = drawShape(dice, method);
    // Drawing data is slow, so a shape is first offered with made-up statistics.
    const extent = times(shape.axes, () => ({ low: 0, high: 100 }));
    const width = Array<number>(shape.axes).fill(dice.oneOf([5, 5, 0, Infinity]));
    const madeUp = { ...TYPICAL, matches: dice.oneOf([20, 20, 1, 2000]), extent, width, wanted };
    if (!accepts(plugin, method, shape, madeUp)) continue;
    const { rows, groups } = drawRows(dice, shape, layout, round);
    const batches = times(dice.oneOf([1, 2, 2, 3]), () => drawProbes(dice, shape, layout, rows, groups));
    const measured = { ...measure(shape, rows, batches[0]!), groups, wanted };
    const statistics = dice.chance(0.25) ? mislead(dice, measured) : measured;
    if (accepts(plugin, method, shape, statistics)) return { shape, statistics, rows, groups, batches };
    if (++draws === MAX_DRAWS_PER_ROUND) return { shape, statistics: { ...madeUp, groups }, rows, groups, batches };
  }
  return undefined;
}

function tryQuery(plugin: IndexPlugin, method: MethodName, query: Query, context: StrictContext, dice: Dice): void {
  const { shape, statistics, rows } = query;
  const { memory } = context;
  const watched = <Result>(result: Result, name: string) => {
    context.checkFences();
    return plainCopy(result, name);
  };
  const index = watched(plugin[method]!.build(context, shape, statistics, storeRows(context, query)), 'The index');
  const order = index as RowOrder;
  if (method === 'candidates') checkOrder(memory, rows, order);

  const tryBatch = (probes: readonly Probe[]) => {
    const columns = storeProbes(context, shape, probes);
    const picks = times(shape.picks, (pick) => ({
      trial: { memory, rows, probes, pick },
      group: context.inputInts(
        "a pick's groups",
        probes.map((probe) => probe.groups[pick]!),
      ),
    }));
    if (method === 'answers') {
      const request = picks.map(({ group }) => ({ group, ...blankAnswers(context, shape, probes.length) }));
      watched(plugin.answers!.probe(context, index, columns, request), 'The result');
      picks.forEach(({ trial }, pick) => checkAnswers(trial, request[pick]!));
      return;
    }
    for (const { trial, group } of picks) {
      if (method === 'candidates') {
        const runs = plugin.candidates!.probe(context, order, columns, { group });
        checkCandidates(trial, order, watched(runs, 'The result'));
      } else {
        const request = { group, wanted: statistics.wanted, rooted: dice.chance(0.5) };
        checkNearest(trial, request, watched(plugin.nearest!.probe(context, index, columns, request), 'The result'));
      }
    }
  };
  for (const probes of query.batches) context.borrow(() => tryBatch(probes));
}

/** Stores the first `count` entries of each item's list as columns. */
function storeColumns(context: StrictContext, name: string, count: number, lists: (readonly number[])[]) {
  return times(count, (column) => {
    const values = lists.map((list) => list[column]!);
    return context.inputFloats(name, values);
  });
}

function storeRows(context: StrictContext, { shape, rows, groups }: Query): IndexRows {
  const field = <Name extends keyof Row>(name: Name) => rows.map((row) => row[name]);
  return {
    count: rows.length,
    groups,
    group: context.inputInts("the rows' groups", field('group')),
    coordinates: storeColumns(context, "the rows' coordinates", shape.axes, field('point')),
    sums: storeColumns(context, "the rows' sums", shape.sums, field('sums')),
    leasts: storeColumns(context, "the rows' leasts", shape.leasts, field('leasts')),
  };
}

function storeProbes(context: StrictContext, shape: QueryShape, probes: readonly Probe[]): IndexProbes {
  const field = <Name extends keyof Probe>(name: Name) => probes.map((probe) => probe[name]);
  // Without boxes their columns must not be read, so they are swapped, which would hold no row.
  const [low, high] = shape.boxed ? [field('low'), field('high')] : [field('high'), field('low')];
  return {
    count: probes.length,
    low: storeColumns(context, "the probes' lows", shape.axes, low),
    high: storeColumns(context, "the probes' highs", shape.axes, high),
    centre: storeColumns(context, "the probes' centres", shape.roundAxes, field('centre')),
    radiusSquared: context.inputFloats("the probes' radii", field('radiusSquared')),
    // Without skips the column must not be read, so it names rows that would be missed.
    skip: context.inputInts("the probes' skips", shape.skips ? field('skip') : probes.map((_, place) => place)),
  };
}

function blankAnswers(context: StrictContext, shape: QueryShape, count: number) {
  const sums = times(shape.sums, () => context.floats(count));
  const leasts = times(shape.leasts, () => context.ints(count));
  for (const at of sums) context.memory.f64.fill(0, at, at + count);
  for (const at of leasts) context.memory.i32.fill(-1, at, at + count);
  return { sums, leasts };
}
