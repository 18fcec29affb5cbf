// A simulated population that queues, plays and is rated. Its true skills are hidden from the matchers.
import { matchmaker, newRating, rateTeams, type Match, type Rating, type Ticket } from '@tercio/matchmaking';
import { generator } from '../workloads/scatter.js';

export type Method = 'firstCome' | 'tercio';

export interface Population {
  readonly players: number;
  readonly teamSize: number;
  readonly arrivalsPerSecond: number;
  /** Played first, and left out of the figures, while the ratings settle. */
  readonly warmUpMatches: number;
  readonly matches: number;
}

export interface Figures {
  readonly medianWaitMs: number;
  readonly p95WaitMs: number;
  /** By true skill, as a mean. A half is even. */
  readonly favouritesChance: number;
  readonly lopsidedShare: number;
  readonly medianSlowestMs: number;
  readonly preferredShare: number;
}

interface Player extends Ticket {
  readonly skill: number;
  readonly latencyMs: Readonly<Record<string, number>>;
  readonly preferences: { readonly map: readonly string[] };
  rating: Rating;
  joinedAtMs: number;
}

const [REGIONS, MAPS] = [
  ['east', 'west', 'south'],
  ['hill', 'ford', 'wood'],
];
/** OpenSkill's own model: skills spread as a new rating does, and a player's form in one game by half that. */
const [SKILL_SPREAD, FORM_SPREAD] = [25 / 3, 25 / 6];
const [UPDATE_MS, LOPSIDED, REMATCHES] = [250, 0.8, 200];

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Fills teams in order of arrival, and then makes the best of the players that it has. */
function firstCome(teamSize: number) {
  const line: Player[] = [];
  const next = (): Match<Player> => {
    const players = line.splice(0, 2 * teamSize);
    const slowestIn = (region: string) => Math.max(...players.map(({ latencyMs }) => latencyMs[region]!));
    const votesFor = (map: string) => players.filter(({ preferences }) => preferences.map.includes(map)).length;
    return {
      teams: [players.slice(0, teamSize), players.slice(teamSize)],
      region: REGIONS.toSorted((a, b) => slowestIn(a) - slowestIn(b))[0],
      choices: { map: MAPS.toSorted((a, b) => votesFor(b) - votesFor(a))[0]! },
    };
  };
  return {
    join: (player: Player) => void line.push(player),
    update: () => ({ matches: Array.from({ length: Math.floor(line.length / (2 * teamSize)) }, next) }),
  };
}

export function simulate(method: Method, population: Population): Figures {
  const { teamSize, arrivalsPerSecond, warmUpMatches, matches } = population;
  // Streams of their own give both methods the same players and the same times of arrival.
  const [random, arrivals] = [generator(1), generator(2)];
  const bell = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const pick = (all: string[]): string => all[Math.floor(random() * all.length)]!;
  const idle = Array.from({ length: population.players }, (_, id): Player => {
    const [home, nearMs] = [pick(REGIONS), 15 + 40 * random()];
    const latencyMs = Object.fromEntries(REGIONS.map((region) => [region, nearMs + (region === home ? 0 : 100)]));
    const preferences = { map: random() < 0.5 ? [] : [pick(MAPS)] };
    return { id, skill: 25 + SKILL_SPREAD * bell(), latencyMs, preferences, rating: newRating(), joinedAtMs: 0 };
  });
  const formOf = (team: readonly Player[]) => team.reduce((sum, { skill }) => sum + skill + FORM_SPREAD * bell(), 0);

  let [nowMs, nextArrivalMs, played] = [0, 0, 0];
  const queue =
    method === 'tercio' ? matchmaker<Player>({ clock: { nowMs: () => nowMs }, teamSize }) : firstCome(teamSize);
  const [waits, chances, slowest, pleased]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (; played < warmUpMatches + matches; nowMs += UPDATE_MS) {
    for (; nextArrivalMs <= nowMs; nextArrivalMs -= (1000 * Math.log(1 - arrivals())) / arrivalsPerSecond)
      for (const player of idle.splice(Math.floor(arrivals() * idle.length), 1)) {
        player.joinedAtMs = nextArrivalMs;
        queue.join(player);
      }
    for (const { teams, region, choices } of queue.update().matches) {
      const firstWins = (): boolean => formOf(teams[0]!) > formOf(teams[1]!);
      const players = teams.flat();
      const after = rateTeams(
        teams.map((team) => team.map(({ rating }) => rating)),
        firstWins() ? [1, 2] : [2, 1],
      ).flat();
      for (const [i, player] of players.entries()) player.rating = after[i]!;
      idle.push(...players);
      if (played++ < warmUpMatches) continue;
      const chance = mean(Array.from({ length: REMATCHES }, () => Number(firstWins())));
      chances.push(Math.max(chance, 1 - chance));
      slowest.push(Math.max(...players.map(({ latencyMs }) => latencyMs[region!]!)));
      for (const { joinedAtMs, preferences } of players) {
        waits.push(nowMs - joinedAtMs);
        if (preferences.map.length > 0) pleased.push(Number(preferences.map.includes(choices.map!)));
      }
    }
  }
  return {
    medianWaitMs: quantile(waits, 0.5),
    p95WaitMs: quantile(waits, 0.95),
    favouritesChance: mean(chances),
    lopsidedShare: mean(chances.map((chance) => Number(chance > LOPSIDED))),
    medianSlowestMs: quantile(slowest, 0.5),
    preferredShare: mean(pleased),
  };
}

/** The longest of ten updates of a queue that starts with this many tickets, who either mix well or all insist on a map of their own. */
export function longestUpdateMs(tickets: number, isStubborn: boolean): number {
  const random = generator(3);
  const queue = matchmaker({ clock: { nowMs: () => 0 } });
  for (let id = 0; id < tickets; id++) {
    const preferences = { map: [isStubborn ? `map ${id}` : MAPS[id % MAPS.length]!] };
    queue.join({ id, rating: { mu: 50 * random(), sigma: 3 }, latencyMs: { east: 100 * random() }, preferences });
  }
  const times = Array.from({ length: 10 }, () => {
    const startMs = performance.now();
    queue.update();
    return performance.now() - startMs;
  });
  return Math.max(...times);
}
