import path from 'node:path';
import { MATCHMAKING_LIMITS, type MatchmakerOptions, type Window } from '../composition.js';
import type { HostedGame } from '../game.js';
import type { Limits } from '../limits.js';
import { readSettings, type Setting } from '../settings-file.js';
import type { Offer } from './shapes.js';

/** What the lobby calls the folder's own start. */
const OWN_START = 'start';
const MAX_SECONDS = 86_400;

export interface LobbySettings {
  readonly title: string;
  /** The first is played when nobody minds. */
  readonly offers: readonly Offer[];
  readonly matchmaker: Omit<MatchmakerOptions, 'clock'> & { readonly teams: number; readonly teamSize: number };
}

function windowOf(setting: Setting | undefined): Partial<Window> {
  const parts = Object.entries(setting?.fields(['start', 'perSecond', 'max']) ?? {});
  return Object.fromEntries(parts.map(([name, value]) => [name, value?.amount()]));
}

/** Reads a game's lobby.yaml. With none, two players meet in any scenario but the world's. */
export function readLobbySettings(game: HostedGame, worldScenario: string | null, limits: Limits): LobbySettings {
  const known = ['title', 'teams', 'teamSize', 'scenarios', 'skill', 'latencyMs', 'preferencesSeconds'] as const;
  const settings = readSettings(path.dirname(game.opened.file), 'lobby.yaml', known);
  const names = [...new Set([OWN_START, ...game.scenarios])];
  const offerOf = (name: string, more?: Setting): Offer => {
    const { title, about } = more?.fields(['title', 'about']) ?? {};
    const scenario = game.scenarios.includes(name) ? name : null;
    return { name, scenario, title: title?.text() ?? name, about: about?.text() ?? '' };
  };
  const offers =
    settings.scenarios?.entries().map(([key, value]) => offerOf(key.oneOf(names, 'scenario'), value)) ??
    names.filter((name) => name !== worldScenario).map((name) => offerOf(name));
  if (offers.length === 0) settings.scenarios?.refuse(`List at least one of ${names.join(', ')}.`);
  const most = MATCHMAKING_LIMITS.playersPerMatch;
  const teams = settings.teams?.whole(2, most) ?? 2;
  const teamSize = settings.teamSize?.whole(1, Math.floor(most / teams)) ?? 1;
  if (teams * teamSize > limits.playersPerMatch)
    (settings.teamSize ?? settings.teams)?.refuse(
      `A match of ${teams} teams of ${teamSize} is past the limit playersPerMatch, which is ${limits.playersPerMatch}.`,
    );
  const patience = settings.preferencesSeconds?.whole(0, MAX_SECONDS);
  const matchmaker = {
    teams,
    teamSize,
    skill: windowOf(settings.skill),
    latencyMs: windowOf(settings.latencyMs),
    preferencesMs: patience === undefined ? undefined : 1000 * patience,
  };
  return { title: settings.title?.text() ?? game.name, offers, matchmaker };
}
