import { inChild } from '../frame/child.js';
import type { Run } from '../frame/section.js';
import type { Choice } from '../trials/choice.js';
import type { ContenderName } from '../trials/contenders.js';
import { runHeat, type Heat } from '../trials/heat.js';
import { climb, targetRows, type Game } from '../trials/ladder.js';
import { bestOfRounds } from '../trials/rounds.js';
import type { Scene } from '../trials/trial.js';

const CHOICE = new URL('../trials/choice.js', import.meta.url);
const MEMORY = new URL('../trials/memory.js', import.meta.url);
const TINY_ROWS = 10;
const SETTINGS = {
  quick: { choiceRows: 300, fourAxesRows: 300, ticks: 4, tinyTicks: 200, particleTicks: 20, budgetMs: 200 },
  full: { choiceRows: 20_000, fourAxesRows: 10_000, ticks: 80, tinyTicks: 20_000, particleTicks: 1000, budgetMs: 1200 },
  long: {
    choiceRows: 100_000,
    fourAxesRows: 10_000,
    ticks: 80,
    tinyTicks: 200_000,
    particleTicks: 5000,
    budgetMs: 10_000,
  },
};

type Bytes = Scene & { readonly bytes: number };

export interface TargetFigures {
  readonly races: readonly Heat[];
  readonly growths: readonly { readonly small: Heat; readonly large: Heat }[];
  readonly fourAxes: readonly (Bytes & { readonly force?: string })[];
  readonly particles: Heat;
  readonly tiny: readonly Heat[];
  readonly choices: readonly Choice[];
  readonly allocations: readonly Bytes[];
}

/** One at a time, since measurements must not share the processor. */
async function inTurn<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

export async function measureTargets(run: Run): Promise<TargetFigures> {
  const { choiceRows, fourAxesRows, ticks, tinyTicks, particleTicks, budgetMs } = SETTINGS[run.mode];
  const { race, growth } = targetRows(run.mode);
  const spread = (workload: Game['workload']): Game => ({ workload, layout: 'spread' });
  const rung = async (game: Game, rows: number) => (await climb(run, game)).find((heat) => heat.rows === rows)!;
  const heat = (scene: Scene, rivals: readonly ContenderName[], most: number) =>
    bestOfRounds(run.mode, () => runHeat(run, scene, { rivals, ticks: most, budgetMs: () => budgetMs }));
  const bytesOf = async <Input>(name: string, input: Input) => ({
    ...input,
    bytes: await inChild<number>(MEMORY, name, input),
  });
  const [battle, flock, particles] = [spread('battle'), spread('flock'), spread('particles')];
  const densities = [battle, flock].flatMap((game) =>
    (['sparse', 'spread', 'dense', 'massed'] as const).map((layout) => ({ ...game, layout, rows: choiceRows })),
  );

  return {
    races: await inTurn<Game, Heat>([battle, { ...battle, layout: 'massed' }, flock], (game) => rung(game, race)),
    growths: await inTurn([battle, flock], async (game) => ({
      small: await rung(game, race),
      large: await rung(game, growth),
    })),
    fourAxes: await inTurn([{}, { force: 'range-tree' }], (setup) =>
      bytesOf('arenaFootprint', { ...spread('armour'), rows: fourAxesRows, ...setup }),
    ),
    particles: await heat({ ...particles, rows: race }, ['bitecs', 'viewed'], particleTicks),
    tiny: await inTurn([particles, battle], (game) => heat({ ...game, rows: TINY_ROWS }, ['hand'], tinyTicks)),
    choices: await inTurn(densities, (scene) => inChild<Choice>(CHOICE, 'compareChoice', { ...scene, ticks })),
    allocations: await inTurn([particles, battle, flock], (game) =>
      bytesOf('allocationPerTick', { ...game, rows: race }),
    ),
  };
}
