import type { Query } from '@tercio/core/debug';

export const MONITOR_LIMITS = {
  /** Queries and events in one file. */
  metrics: 32,
  audiences: 8,
  queryLength: 4000,
  rangeLength: 1024,
  /** Of one sample. The rest are added together. */
  series: 64,
  labelLength: 100,
  /** The share of a live game's time that its queries may take, and how much of that they may save up. */
  timeShare: 0.05,
  savedMs: 1000,
} as const;

export const [OPERATORS, PLAYERS] = ['operators', 'players'];
/** What a live game reports of itself, to operators. No metric of a file can have these names. */
export const TICK_TIME = 'tercio.tick-time';
export const PROBLEMS = 'tercio.problems';

/** How records become series. Those that agree in `by` are added up, for each of `values`, or else counted. */
export interface Shape {
  readonly by: readonly string[];
  readonly values: readonly string[];
}

interface Named extends Shape {
  readonly name: string;
  readonly title: string;
  readonly audiences: readonly string[];
  readonly everyTicks: number;
}

export type QueryMetric = Named & { readonly query: Query };
export type EventMetric = Named & { readonly event: string };

/** A compiled monitor.yaml. It is plain data. */
export interface MonitorPlan {
  readonly queries: readonly QueryMetric[];
  readonly events: readonly EventMetric[];
  /** The metric whose labels make up each player's army. */
  readonly mix: string | undefined;
}

/** One value of one series. `tick` counts the ticks that had run, and `player` is 0 for nobody. */
export interface Sample {
  readonly name: string;
  readonly tick: number;
  readonly player: number;
  readonly label: string;
  readonly value: number;
}

export const metricsOf = ({ queries, events }: MonitorPlan): (QueryMetric | EventMetric)[] => [...queries, ...events];

export const audiencesOf = (plan: MonitorPlan): string[] => [
  ...new Set([OPERATORS, ...metricsOf(plan).flatMap(({ audiences }) => audiences)]),
];

/** The streams that a sample of this name belongs to. */
export const streamsOf = (plan: MonitorPlan, name: string): readonly string[] =>
  metricsOf(plan).find((metric) => metric.name === name)?.audiences ?? [OPERATORS];
