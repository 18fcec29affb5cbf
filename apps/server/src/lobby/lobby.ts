import type { HostedGame } from '../game.js';
import type { Limits } from '../limits.js';
import { readMonitorPlan } from '../monitoring/read-plan.js';
import { Recorder } from '../monitoring/recorder.js';
import { monitorRoutes } from '../monitoring/routes.js';
import type { Services } from '../server.js';
import { servePages } from './pages.js';
import { Queue } from './queue.js';
import { rateMatch } from './ratings.js';
import { lobbyRoutes } from './routes.js';
import { readLobbySettings } from './settings.js';

/** What stands round the games. */
export interface Lobby {
  readonly queue: Queue;
  readonly recorder: Recorder;
}

/** Reads the game's lobby.yaml and monitor.yaml, and the scenarios on offer, so that a mistake shows before any player comes. */
export async function prepareLobby(game: HostedGame, worldScenario: string | null, limits: Limits) {
  const [settings, plan] = [readLobbySettings(game, worldScenario, limits), readMonitorPlan(game.opened)];
  for (const { scenario } of settings.offers) await game.scenario(scenario);

  return async function openLobby(services: Services): Promise<Lobby> {
    const [queue, recorder] = [new Queue(services, settings), new Recorder(services, plan)];
    services.app.addHook('onClose', async () => void (await Promise.all([queue.close(), recorder.close()])));
    services.matches.onResult(rateMatch);
    lobbyRoutes(services, settings, queue);
    monitorRoutes(services, plan);
    await servePages(services.app);
    return { queue, recorder };
  };
}
