import type { IndexContext } from '../ports/index-plugin.js';
import type { Arena } from './arena.js';
import { Scratch } from './scratch.js';

export interface IndexContextOptions {
  /** What the plugin is told. Slices still run one after another, on the calling thread. */
  readonly threads?: number;
  /** Holds what the plugin allocates. Pass one to free that memory between the rounds of a benchmark. */
  readonly scratch?: Scratch;
}

/** A context that checks nothing and costs nothing, for benchmarks and examples. */
export function indexContext(
  arena: Arena,
  { threads = 1, scratch = new Scratch(arena) }: IndexContextOptions = {},
): IndexContext {
  return {
    memory: arena,
    threads,
    floats: (count) => scratch.floats(count),
    ints: (count) => scratch.ints(count),
    run(task, input, slices) {
      for (let slice = 0; slice < slices; slice++) task(arena, input, slice, slices);
    },
  };
}
