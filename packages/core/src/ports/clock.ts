/** Time as a session or a game loop sees it. `{ nowMs: () => performance.now() }` is one; a test's counter is another. */
export interface Clock {
  /** Milliseconds since any fixed moment. It is finite and never goes back. */
  nowMs(): number;
}
