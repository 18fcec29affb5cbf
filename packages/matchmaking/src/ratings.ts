import { ordinal, predictWin, rate, rating } from 'openskill';
import { expect } from './limits.js';

/** A belief about a player's skill: about `mu`, give or take `sigma`. */
export interface Rating {
  readonly mu: number;
  readonly sigma: number;
}

type Teams = readonly (readonly Rating[])[];

export function checkRating(value: Rating): Rating {
  const isSound = Number.isFinite(value?.mu) && Number.isFinite(value.sigma) && value.sigma > 0;
  expect(isSound, 'a rating with a finite mu and a sigma above 0', value);
  return { mu: value.mu, sigma: value.sigma };
}

function checkTeams(teams: Teams): Rating[][] {
  const sizes = teams.map((team) => team.length);
  expect(sizes.length >= 2 && !sizes.includes(0), 'the sizes of two or more teams, none empty', sizes);
  return teams.map((team) => team.map(checkRating));
}

/** That of a player who has not played: mu is 25, and sigma a third of it. */
export const newRating = (): Rating => rating();

/** The skill that a player almost surely has, mu - 3 sigma. It starts at 0, and is what a leaderboard should sort by. */
export const provenSkill = (value: Rating): number => ordinal(checkRating(value));

/** Each team's chance of winning. They total 1. */
export const winChances = (teams: Teams): number[] => predictWin(checkTeams(teams));

/** The ratings after a game, in the same order. `places` has one for each team: the least won, and equals drew. */
export function rateTeams(teams: Teams, places: readonly number[]): Rating[][] {
  const isWhole = places.length === teams.length && places.every(Number.isFinite);
  expect(isWhole, `a place for each of ${teams.length} teams`, places);
  return rate(checkTeams(teams), { rank: [...places] });
}
