import type { Client } from '../../client/api.js';
import type { Game } from '../../client/state.js';
import type { PlanOperator } from '../../composition/workbench.js';

const plans = new WeakMap<Game, Promise<readonly PlanOperator[]>>();

/** The running program's operators: the same array for as long as its files are. */
export function runningPlan(client: Client): Promise<readonly PlanOperator[]> {
  const game = client.state.game!;
  if (!plans.has(game))
    plans.set(
      game,
      client.workbench.plan().then(({ operators }) => operators),
    );
  return plans.get(game)!;
}
