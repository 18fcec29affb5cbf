/** What the command line refuses, beside the limits of core and of the compiler. docs/limits.md lists them. */
export const CLI_LIMITS = {
  /** A file is read as one string, and V8's longest has about 536 million characters. */
  startBytes: 500_000_000,
  commandBytes: 64_000_000,
  /** JSON lists and objects inside one another. A good file needs four. */
  nesting: 16,
  /** JSON lists and objects in one file. Each costs far more memory than its two characters. */
  containers: 16_000_000,
  /** A map, or one of its tilesets or templates. */
  mapBytes: 64_000_000,
  /** XML elements in one of those. */
  mapElements: 5_000_000,
  /** Tiles in all of a map's layers. */
  mapTiles: 32_000_000,
  /** Edges round a map's blocked cells, and again of its shapes. */
  mapWalls: 1_000_000,
  /** Of all its solid shapes' edges, in tiles. */
  mapWallLength: 2_000_000,
  ticks: 10_000_000,
  threads: 64,
  /** Faults that `--on-fault keep` prints. One rule can fault for every row in every tick. */
  reportedFaults: 100,
  /** Items of each list that `why` and `query` print without `--all`. */
  listed: 20,
} as const;
