/** docs/navigation.md lists these. The first three shape results, so changing one needs new versions of the functions. */
export const NAVIGATION_LIMITS = {
  /** Cells in the box round the walls. Past this, or with a wall past `coordinate`, every route is NaN. */
  cells: 1 << 22,
  /** A goal further out counts as this far, and a longer step is cut to it. */
  coordinate: 1 << 30,
  /** A route for a larger disc is the route for this one. */
  radius: 16,
  /** Cells of fields that are kept for one grid, at up to 9 bytes each. */
  keptCells: 1 << 23,
  keptRadii: 8,
} as const;
