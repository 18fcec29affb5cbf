// What the monitor's routes answer. The pages share these types.

export interface Series {
  readonly player: number;
  readonly label: string;
  /** One for each of the chart's ticks. Null where nothing was sampled. */
  readonly values: (number | null)[];
}

export interface Chart {
  readonly name: string;
  readonly title: string;
  /** An `event` has the total since the tick before, and a `level` the mean. */
  readonly kind: 'event' | 'level';
  readonly ticks: readonly number[];
  readonly series: readonly Series[];
}

export interface GameCharts {
  readonly tickrate: number;
  readonly players: readonly { readonly player: number; readonly name: string }[];
  readonly charts: readonly Chart[];
  readonly problems: readonly string[];
}

export interface GameSummary {
  readonly id: string;
  readonly scenario: string | null;
  readonly status: string;
  readonly winningTeam: number | null;
  readonly reason: string | null;
  readonly ticks: number;
  readonly createdAtMs: number;
  readonly players: readonly { readonly player: number; readonly team: number; readonly name: string }[];
}

export interface ReplaySummary {
  readonly id: string;
  readonly title: string;
  readonly ticks: number;
  readonly tickrate: number;
  readonly storedAtMs: number;
}

export interface GamesPage {
  readonly games: readonly GameSummary[];
  readonly hasMore: boolean;
  /** The newest that were sampled. Only the first page has them. */
  readonly replays: readonly ReplaySummary[];
}

export interface Outcomes {
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
}

export interface WinRates {
  readonly sides: readonly (Outcomes & { readonly scenario: string | null; readonly team: number })[];
  readonly mixes: readonly (Outcomes & { readonly mix: string })[];
}

export interface StreamReader {
  readonly accountId: number;
  readonly name: string;
  readonly audience: string;
}
