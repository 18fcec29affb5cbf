/** Every limit that pubsub enforces. docs/pubsub.md explains them. */
export const PUBSUB_LIMITS = {
  /** The product of the axes' counts. */
  cells: 16_384,
  comparisons: 64,
  /** A condition's text, a key, and an attribute's string. */
  textLength: 4096,
  shards: 64,
  /** One encoded row on a bus. */
  rowBytes: 256 << 10,
  /** What a publisher holds for one keeper that has not acknowledged it. */
  backlogBytes: 64 << 20,
  /** Rows and changes in one answer to a subscriber, who then asks for the rest. A cell's rows are never parted. */
  answerBytes: 1 << 20,
  /** What a keeper holds for repairs. */
  historyBytes: 64 << 20,
  /** Changes that a subscriber holds, for one keeper, behind one that is missing. The rest are asked for again. */
  waitingChanges: 1 << 18,
} as const;
