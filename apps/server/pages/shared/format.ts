import type { Offer } from '../../src/lobby/shapes.js';
import type { GameSummary } from '../../src/monitoring/shapes.js';
import { element, playerName, type Child } from './dom.js';

/** Such as 3:07, or 1:03:07. */
export function clockTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

export const dateTime = (atMs: number): string =>
  new Date(atMs).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;

export const scenarioTitle = (offers: readonly Offer[], scenario: string | null): string =>
  offers.find((offer) => offer.scenario === scenario)?.title ?? scenario ?? 'start';

export function pointsChange(change: number): HTMLElement {
  return element('span', change < 0 ? 'change bad' : 'change good', `${change < 0 ? '−' : '+'}${Math.abs(change)}`);
}

/** The names, with commas within a team and `v` between teams. */
export function lineUp(players: GameSummary['players'], winningTeam?: number | null): HTMLElement {
  const parts = players
    .toSorted((a, b) => a.team - b.team)
    .flatMap(({ name, team }, i, all): Child[] => [
      i > 0 && element('span', 'dim', all[i - 1]!.team === team ? ', ' : ' v '),
      element(team === winningTeam ? 'strong' : 'span', {}, playerName(name)),
    ]);
  return element('span', 'line-up', ...parts);
}
