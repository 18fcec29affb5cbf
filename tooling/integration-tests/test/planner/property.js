import { planProgram } from '@tercio/planner';
import { compileGame, departure, play } from './compare.js';
import { gameOf, magnitudes } from './extremes.js';
import { randomGame } from './games.js';
import { FUNCTIONS } from './schema.js';
import { Executors, setupsFor } from './setups.js';
import { shrink } from './shrink.js';

/** The seeds from TERCIO_SEED on, TERCIO_COUNT of them. */
export function chosenSeeds(defaultCount) {
  const read = (name, otherwise) => {
    const value = Number(process.env[name] ?? otherwise);
    if (Number.isSafeInteger(value) && value >= 0) return value;
    throw new Error(`${name} must be a whole number, but got ${JSON.stringify(process.env[name])}.`);
  };
  const first = read('TERCIO_SEED', 0);
  return Array.from({ length: read('TERCIO_COUNT', defaultCount) }, (_, i) => first + i);
}

/** Checks random games against the reference executor, and records what they exercised. */
export class Property {
  executors = new Executors();
  rewrites = new Set();
  /** The compiler's message for each generated program that it refused. */
  refused = [];

  constructor(shrinkMs) {
    this.shrinkMs = shrinkMs;
  }

  /** A report on the first setup under which this seed's game goes wrong, if there is one. */
  async check(seed, traits = {}) {
    const game = randomGame(seed, traits);
    let program;
    try {
      program = compileGame(game);
    } catch (error) {
      this.refused.push(`Seed ${seed}: ${error.message}`);
      return undefined;
    }
    const expected = await play(game, program);
    for (const setup of setupsFor(seed)) {
      const executor = await this.executors.get(setup);
      if (await departure(game, program, executor, expected)) return this.report(game, setup, executor);
    }
    for (const { rewrites } of planProgram(program, FUNCTIONS).operators)
      for (const rewrite of rewrites) this.rewrites.add(rewrite);
    return undefined;
  }

  /** The same for this seed's world of sums that lie about a power of two. */
  async checkSums(seed) {
    const game = gameOf([magnitudes(seed)], 2);
    const program = compileGame(game);
    const expected = await play(game, program);
    for (const setup of setupsFor(seed)) {
      const found = await departure(game, program, await this.executors.get(setup), expected);
      if (found) return `The sums of TERCIO_SEED=${seed} TERCIO_COUNT=1 fail with ${JSON.stringify(setup)}.\n${found}`;
    }
    return undefined;
  }

  async report(failing, setup, executor) {
    const fails = async (game) => {
      let program, expected;
      try {
        expected = await play(game, (program = compileGame(game)));
      } catch {
        return undefined;
      }
      return departure(game, program, executor, expected);
    };
    const game = await shrink(failing, fails, this.shrinkMs);
    return [
      `TERCIO_SEED=${game.seed} TERCIO_COUNT=1 fails with ${JSON.stringify(setup)} and onFault "${game.onFault}".`,
      (await fails(game)) ?? 'It passed when run again, so it depends on timing.',
      game.source,
      `start: ${JSON.stringify(game.start)}`,
      `steps: ${JSON.stringify(game.steps)}`,
    ].join('\n');
  }
}
