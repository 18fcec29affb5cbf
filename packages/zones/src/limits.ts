/** Every limit of a cluster. docs/cluster.md explains them. */
export const ZONE_LIMITS = {
  zones: 64,
  /** Characters in a cluster's name. */
  nameLength: 64,
  /** One submitted command, as JSON. */
  commandBytes: 500_000,
  /** Commands that one party has submitted and that have not yet run. */
  submissions: 100_000,
  /** Submitted commands in one tick, as JSON. The rest wait for the next. */
  ordersBytes: 4_000_000,
  /** How long the reports of ticks are kept for those who follow a cluster. */
  reportsMs: 600_000,
} as const;
