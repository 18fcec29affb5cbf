import { expect, test } from 'vitest';
import { newRating, provenSkill, rateTeams, winChances } from '../src/index.js';

const fresh = (...sizes) => sizes.map((size) => Array.from({ length: size }, newRating));
const mus = (teams) => teams.map((team) => team.map(({ mu }) => mu.toFixed(4)));

test('two new players have mu 27.6354 and 22.3646 after one game, whichever side wins', () => {
  expect(mus(rateTeams(fresh(1, 1), [1, 2]))).toEqual([['27.6354'], ['22.3646']]);
  expect(mus(rateTeams(fresh(1, 1), [2, 1]))).toEqual([['22.3646'], ['27.6354']]);
});

test('a draw between equals moves no mu, but makes both surer', () => {
  const after = rateTeams(fresh(1, 1), [1, 1]);
  expect(mus(after)).toEqual([['25.0000'], ['25.0000']]);
  expect(provenSkill(newRating())).toBe(0);
  expect(provenSkill(after[0][0])).toBeGreaterThan(0.5);
});

test('ratings come back in the order given, for any order of places', () => {
  const teams = [10, 20, 30, 40].map((mu) => [{ mu, sigma: 2 }]);
  for (const winner of teams.keys()) {
    const after = rateTeams(
      teams,
      [...teams.keys()].map((team) => (team === winner ? 1 : 2)),
    );
    for (const [team, [{ mu }]] of after.entries()) expect(Math.abs(mu - teams[team][0].mu)).toBeLessThan(1);
    expect(after[winner][0].mu).toBeGreaterThan(teams[winner][0].mu);
  }
});

test('the stronger team has the better chance', () => {
  expect(winChances(fresh(2, 2))).toEqual([0.5, 0.5]);
  expect(winChances([[{ mu: 35, sigma: 1 }], [{ mu: 25, sigma: 1 }]])[0]).toBeCloseTo(0.95, 2);
});

test.each([
  [fresh(1), [1], /two or more teams/],
  [fresh(1, 0), [1, 2], /none empty/],
  [fresh(1, 1), [1], /a place for each of 2 teams/],
  [fresh(1, 1), [1, NaN], /a place for each/],
  [[[{ mu: NaN, sigma: 1 }], [newRating()]], [1, 2], /finite mu/],
])('a result that makes no sense is refused: %#', (teams, places, message) => {
  expect(() => rateTeams(teams, places)).toThrow(message);
});
