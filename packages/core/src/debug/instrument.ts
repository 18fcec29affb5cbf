// A question about a world is asked as a program: one that emits the answer as events. The world's own executor runs it,
// so it is planned and indexed like the game, where the reference would take n² steps.
import { migrate } from '../change/migrate.js';
import type { Command } from '../ports/simulation.js';
import type { ClassDefinition, Program } from '../program/program.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { TickResult, World } from '../world/api.js';

/** The class with no rule or `on remove`, so that a tick of it changes nothing and cannot fault. */
export const withoutUpdate = ({ name, global, fields, effects, scripts }: ClassDefinition): ClassDefinition => ({
  name,
  global,
  fields,
  effects,
  scripts,
  lets: [],
  rules: [],
  onRemove: [],
});

/** Lends a world of another program in the state of the snapshot. */
export async function withCopy<Result>(
  world: World,
  snapshot: Snapshot,
  program: Program,
  work: (copy: World) => Result,
): Promise<Result> {
  const copy = await world.sibling({ ...program, changes: undefined });
  try {
    copy.restore(migrate(snapshot, copy.program).snapshot);
    if (!snapshot.started) copy.load();
    return work(copy);
  } finally {
    copy.close();
  }
}

export function stepCopy(
  world: World,
  snapshot: Snapshot,
  program: Program,
  commands: readonly Command[] = [],
): Promise<TickResult> {
  return withCopy(world, snapshot, program, (copy) => copy.step(commands, { origins: true }));
}
