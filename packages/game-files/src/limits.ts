/** What the readers refuse, beside the limits of core and of the compiler. docs/limits.md lists them. */
export const FILE_LIMITS = {
  /** The compiler's limit counts UTF-16 units, and one of those takes up to three bytes. */
  scriptBytes: 1_500_000,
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
  /** Cells in the box round a map and its walls: as many as navigation can route over. */
  mapCells: 1 << 22,
  /** How far from the origin that box may reach, for the same reason. */
  mapCoordinate: 1 << 30,
  /** Edges round a map's blocked cells, and again of its shapes. */
  mapWalls: 1_000_000,
  /** Of all its solid shapes' edges, in tiles. */
  mapWallLength: 2_000_000,
} as const;
