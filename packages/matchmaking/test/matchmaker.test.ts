import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MATCHMAKING_LIMITS, matchmaker } from '../src/index.js';

function rig(options = {}) {
  let nowMs = 0;
  const queue = matchmaker({ clock: { nowMs: () => nowMs }, ...options });
  const join = (id, mu = 25, more = {}) => queue.join({ id, rating: { mu, sigma: 3 }, ...more });
  const at = (seconds, most?) => ((nowMs = seconds * 1000), queue.update(most));
  const idsAt = (seconds, most?) =>
    at(seconds, most).matches.map(({ teams }) =>
      teams
        .flat()
        .map(({ id }) => id)
        .sort()
        .join(''),
    );
  return { queue, join, at, idsAt };
}
const likes = (...map) => ({ preferences: { map } });
const totalOf = (team) => team.reduce((sum, { rating }) => sum + rating.mu, 0);

describe('the search', () => {
  test('pairs the nearest in skill, not the first to come', () => {
    const { join, idsAt } = rig({ skill: { start: 50 } });
    for (const [id, mu] of Object.entries({ a: 10, b: 30, c: 31, d: 12 })) join(id, mu);
    expect(idsAt(0)).toEqual(['ad', 'bc']);
  });

  test('widens as a player waits, up to its limit', () => {
    const { join, idsAt, queue } = rig({ skill: { start: 1, perSecond: 1, max: 20 } });
    for (const [id, mu] of Object.entries({ a: 20, b: 26, c: 60, d: 81 })) join(id, mu);
    expect([idsAt(4.9), idsAt(5), idsAt(1000)]).toEqual([[], ['ab'], []]);
    expect(queue.status('c')).toMatchObject({ waitedMs: 1e6, skill: 20, keepsPreferences: false });
  });

  test('lets one who has waited long take a newcomer', () => {
    const { join, idsAt } = rig();
    join('a', 45);
    idsAt(100);
    join('b');
    join('c');
    expect(idsAt(100)).toEqual(['ac']);
  });

  test('passes over a slow link at first, and picks the region that suits the slowest', () => {
    const { join, at, idsAt } = rig();
    join('a', 25, { latencyMs: { east: 20, west: 50 } });
    join('b', 25, { latencyMs: { east: 200, west: 180 } });
    join('c', 25, { latencyMs: { east: 58, west: 30 } });
    expect(at(0).matches).toMatchObject([{ teams: [[{ id: 'a' }], [{ id: 'c' }]], region: 'west' }]);
    join('d', 25, { latencyMs: { east: 10 } });
    join('e', 25, { latencyMs: { south: 10 } });
    expect([idsAt(29), idsAt(30)]).toEqual([[], ['bd']]);
  });

  test('never joins players with no region in common', () => {
    const { join, idsAt } = rig({ latencyMs: { start: Infinity } });
    join('a', 25, { latencyMs: { east: 1 } });
    join('b', 25, { latencyMs: { west: 1 } });
    expect(idsAt(1e6)).toEqual([]);
  });

  test("holds each player's preferences until that player has waited, or for ever if they insist", () => {
    const { join, at, idsAt } = rig();
    join('a', 25, likes('hill'));
    join('b', 25, likes('ford'));
    expect([idsAt(29), idsAt(30)]).toEqual([[], ['ab']]);
    join('c', 25, likes('hill'));
    at(100);
    join('d', 25, likes('ford'));
    expect(at(100).matches[0].choices).toEqual({ map: 'ford' });
    join('e', 25, { ...likes('hill'), insists: true });
    join('f', 25, { ...likes('ford'), insists: true });
    expect(idsAt(1e6)).toEqual([]);
  });

  test('chooses what all accept and like best, under any name', () => {
    const { join, at } = rig({ teams: 3 });
    join('a', 25, likes('hill', 'ford', 'wood'));
    join('b', 25, likes('wood', 'ford'));
    join('c', 25, { preferences: JSON.parse('{ "map": ["wood", "ford"], "__proto__": ["x"], "mode": [] }') });
    expect(Object.entries(at(0).matches[0].choices)).toEqual([
      ['map', 'wood'],
      ['__proto__', 'x'],
    ]);
  });
});

describe('teams', () => {
  test('of any size and number cannot be made fairer by a swap', () => {
    const shapes = fc.record({ teams: fc.integer({ min: 2, max: 5 }), teamSize: fc.integer({ min: 1, max: 6 }) });
    const skills = fc.array(fc.integer({ min: -50, max: 500 }), { minLength: 30, maxLength: 30 });
    const property = fc.property(shapes, skills, (shape, mus) => {
      const { join, at } = rig({ ...shape, skill: { start: Infinity } });
      for (let id = 0; id < shape.teams * shape.teamSize; id++) join(id, mus[id] / 10);
      const [{ teams }] = at(0).matches;
      expect(teams.map((team) => team.length)).toEqual(Array(shape.teams).fill(shape.teamSize));
      const gains = teams.flatMap((a) =>
        teams.flatMap((b) => {
          const lead = totalOf(a) - totalOf(b);
          return a.flatMap((x) => b.map((y) => Math.abs(lead) - Math.abs(lead - 2 * (x.rating.mu - y.rating.mu))));
        }),
      );
      expect(Math.max(...gains)).toBeLessThan(1e-6);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('give the stronger player each side equally often', () => {
    const { join, at } = rig();
    for (let id = 0; id < 40; id++) join(id, 10 * Math.floor(id / 2) + (id % 2) / 2);
    expect(at(0).matches.filter(({ teams }) => totalOf(teams[0]) > totalOf(teams[1]))).toHaveLength(10);
  });
});

describe('the queue', () => {
  test('keeps one ticket for an id, and forgets one that left', () => {
    const { join, idsAt, queue } = rig();
    expect([join('a'), join('a', 90), idsAt(0)]).toEqual(['joined', 'waiting', []]);
    expect([queue.leave('a'), queue.leave('a'), queue.status('a')]).toEqual([true, false, undefined]);
    join('b');
    expect([idsAt(0), join('a'), idsAt(0), queue.size]).toEqual([[], 'joined', ['ab'], 0]);
  });

  test('expires a ticket that nobody asks about, before it can be matched', () => {
    const { join, at, queue } = rig({ expiryMs: 10_000 });
    join('a', 25);
    join('b', 28);
    at(6);
    queue.status('a');
    expect(at(10)).toMatchObject({ matches: [], expired: [{ id: 'b' }] });
    expect(at(16).expired).toMatchObject([{ id: 'a' }]);
  });

  test('serves the longest waiting first when room is short', () => {
    const { join, idsAt } = rig();
    for (const [id, mu] of Object.entries({ a: 1, b: 50, c: 9, d: 9, e: 50 })) join(id, mu);
    expect([idsAt(0, 0), idsAt(0, 1)]).toEqual([[], ['be']]);
    join('f', 1);
    expect([idsAt(0, 1), idsAt(0, 1)]).toEqual([['af'], ['cd']]);
  });

  test('bounds its work among players who suit nobody, and still finds the pair behind them', () => {
    const { join, at } = rig({ workPerUpdate: 5000 });
    for (let id = 0; id < 300; id++) join(id, 25, likes(`map ${id}`));
    join('a', 24.5, likes('hill'));
    join('b', 25.5, likes('hill'));
    const rounds = Array.from({ length: 20 }, () => at(0));
    expect(Math.max(...rounds.map(({ work }) => work))).toBeLessThanOrEqual(5000 + 302 + 4);
    expect(rounds.flatMap(({ matches }) => matches)).toMatchObject([{ choices: { map: 'hill' } }]);
  });

  test('is full at its limit, and then drains with work in proportion', () => {
    const { join, at, queue } = rig();
    for (let id = 0; id < MATCHMAKING_LIMITS.tickets; id++) join(id);
    expect(join('late')).toBe('full');
    const work = [at(0), at(0), at(0), at(0)].reduce((sum, round) => sum + round.work, 0);
    expect([queue.size, work]).toEqual([0, 3 * MATCHMAKING_LIMITS.tickets]);
  });

  test('agrees with a plain model through any joins, leaves and waits', () => {
    const step = fc.record({
      id: fc.nat(12),
      act: fc.constantFrom('join', 'join', 'join', 'leave', 'wait'),
      mu: fc.integer({ min: 15, max: 35 }),
      timeMs: fc.nat(200),
      map: fc.subarray(['hill', 'ford', 'wood']),
    });
    let matched = 0;
    const property = fc.property(fc.array(step, { size: 'large' }), (steps) => {
      const { join, at, queue } = rig({ preferencesMs: 12_000 });
      const waiting = new Map();
      let now = 0;
      const accepts = (player, map) => now - player.since >= 12 || player.map.length === 0 || player.map.includes(map);
      const fit = (a, b) => {
        const waited = now - Math.min(a.since, b.since);
        const isNear = Math.abs(a.mu - b.mu) <= 1 + waited / 4 && Math.abs(a.timeMs - b.timeMs) <= 40 + 5 * waited;
        return isNear && ['hill', 'ford', 'wood'].some((map) => accepts(a, map) && accepts(b, map));
      };
      for (const { id, act, mu, timeMs, map } of steps) {
        if (act === 'leave') expect(queue.leave(id)).toBe(waiting.delete(id));
        if (act === 'join' && join(id, mu, { latencyMs: { here: timeMs }, ...likes(...map) }) === 'joined')
          waiting.set(id, { mu, timeMs, map, since: now });
        if (act !== 'wait') continue;
        for (const { teams, choices } of at((now += 4)).matches) {
          const [a, b] = teams.map(([ticket]) => waiting.get(ticket.id));
          expect([fit(a, b), accepts(a, choices.map), accepts(b, choices.map)]).toEqual([true, true, true]);
          for (const [ticket] of teams) waiting.delete(ticket.id);
          matched++;
        }
        const left = [...waiting.values()];
        expect([queue.size, left.some((a) => left.some((b) => a !== b && fit(a, b)))]).toEqual([left.length, false]);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 80 });
    expect(matched).toBeGreaterThan(150);
  });
});

test.each([
  [{ teams: 1 }, /teams to be a whole number from 2, but got 1/],
  [{ teamSize: 1.5 }, /teamSize/],
  [{ teams: 20, teamSize: 20 }, /at most 128 players/],
  [{ skill: { start: NaN } }, /skill.start to be at least 0, but got NaN/],
  [{ latencyMs: { perSecond: Infinity } }, /finite latencyMs.perSecond/],
  [{ clock: undefined }, /a clock/],
])('the option %o is refused', (options, message) => {
  expect(() => rig(options)).toThrow(message);
});

test.each([
  [{ id: null }, /ticket's id/],
  [{ rating: { mu: 25, sigma: 0 } }, /sigma above 0/],
  [{ latencyMs: 40 }, /an object of regions, but got 40/],
  [{ latencyMs: { east: -1 } }, /round trip to east/],
  [{ preferences: { map: 'hill' } }, /a list of choices for map/],
  [likes(...Array(65).fill('x')), /at most 64 choices/],
])('the ticket %# is refused, and nothing is queued', (more, message) => {
  const { join, queue } = rig();
  expect(() => join('a', 25, more)).toThrow(message);
  expect(queue.size).toBe(0);
});
