/** What the command line refuses, beside the limits of the packages. docs/limits.md lists them. */
export const CLI_LIMITS = {
  ticks: 10_000_000,
  threads: 64,
  /** Faults that `--on-fault keep` prints. One rule can fault for every row in every tick. */
  reportedFaults: 100,
  /** Items of each list that `why` and `query` print without `--all`. */
  listed: 20,
  /** As `ZONE_LIMITS.zones`, which only a cluster's commands load. */
  zones: 64,
  /** Zone processes that `cluster` starts. */
  processes: 128,
  /** Times that `cluster` replaces each of them with no tick in between. */
  restarts: 5,
  /** How long `cluster` waits for a tick. */
  silenceMs: 600_000,
  /** Of a zones.json. */
  settingsBytes: 100_000,
} as const;
