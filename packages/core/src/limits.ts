/** Every limit that core enforces. docs/limits.md explains them. */
export const LIMITS = {
  /** Expressions and statements inside one another, once functions and actions are inlined. */
  nesting: 200,
  /** The longest chain of operations, followed through `let`s and temporary columns. */
  chain: 1000,
  /** Expressions and statements in a program, once functions and actions are inlined. */
  programNodes: 100_000,
  /** Items of all lists in a program. Lists may be shared, so a small object can hold a vast number of declarations. */
  programItems: 1_000_000,
  /** Rows in one world. */
  rows: 4_000_000,
  /** The greatest key. */
  key: Number.MAX_SAFE_INTEGER,
  /** Members of one `range`. An expression cannot fail, so a longer one stops here; spawning that many is a fault. */
  range: 4_194_304,
  /** Members of all stored sets together. */
  setElements: 16_000_000,
  /** Items in a list that a field, an effect, a column or an argument holds. */
  listCapacity: 64,
  /** Items in a list that is being worked out. Joining two lists keeps no more. */
  joinedCapacity: 256,
  /** The least error that a sum's `within` may allow, as a share. */
  leastShare: 0.000001,
  /** UTF-16 code units in one string. */
  stringLength: 65_536,
  /** Events in one tick. */
  events: 4_000_000,
  /** Bytes of one binary snapshot. */
  snapshotBytes: 2_147_483_640,
} as const;
