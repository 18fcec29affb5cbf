/** What the command line refuses, beside the limits of the packages. docs/limits.md lists them. */
export const CLI_LIMITS = {
  ticks: 10_000_000,
  threads: 64,
  /** Faults that `--on-fault keep` prints. One rule can fault for every row in every tick. */
  reportedFaults: 100,
  /** Items of each list that `why` and `query` print without `--all`. */
  listed: 20,
} as const;
