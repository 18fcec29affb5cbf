import type { Simulation } from '../ports/simulation.js';
import { expectSame, type AsyncConformanceCheck } from './expectations.js';

export interface SimulationConformanceOptions<Input> {
  /** The inputs of a tick, always the same for one tick number. They must change the state. */
  inputs(tick: number): readonly Input[];
  /** How far each check looks ahead. The default is 10. */
  readonly ticks?: number;
}

/** Checks that a simulation can be rolled back and replayed. `create` gives a new one, always in the same state. */
export function simulationConformance<State, Input>(
  create: () => Simulation<State, Input> | Promise<Simulation<State, Input>>,
  { inputs, ticks = 10 }: SimulationConformanceOptions<Input>,
): AsyncConformanceCheck[] {
  type Subject = Simulation<State, Input>;

  /** The tick count and the hash, now and after each step. */
  function future(simulation: Subject, given = inputs): string[] {
    const mark = (): string => `${simulation.tick}: ${simulation.hash()}`;
    return [mark(), ...Array.from({ length: ticks }, () => (simulation.step(given(simulation.tick)), mark()))];
  }

  const checks: Record<string, (first: Subject, second: Subject) => void> = {
    'each step counts one tick'(first) {
      const before = first.tick;
      future(first);
      expectSame(first.tick, before + ticks, `The tick after ${ticks} steps`);
    },
    'the same inputs give the same hashes'(first, second) {
      expectSame(future(second), future(first), 'The hashes of a second run');
    },
    'other inputs give another hash'(first, second) {
      if (future(first).at(-1) === future(second, () => []).at(-1))
        throw new Error('The hash is the same with the inputs as with none.');
    },
    'taking a snapshot changes nothing'(first, second) {
      const saving = (tick: number) => (second.snapshot(), inputs(tick));
      expectSame(future(second, saving), future(first), 'The hashes of a run that takes snapshots');
    },
    'a snapshot brings back the same future, again and again, and in another simulation'(first, second) {
      future(first);
      const saved = first.snapshot();
      const expected = future(first);
      for (const simulation of [first, first, second]) {
        simulation.restore(saved);
        expectSame(future(simulation), expected, 'The hashes after a restore');
      }
    },
  };
  return Object.entries(checks).map(([name, check]) => ({
    name,
    run: async () => check(await create(), await create()),
  }));
}
