/** Every limit that the compiler enforces. Core's `LIMITS` then apply to the program that it makes. */
export const SOURCE_LIMITS = {
  /** UTF-16 code units in a file and its imports together. */
  sourceLength: 500_000,
  /** Files imported, directly or not. */
  imports: 256,
  /** Brackets, blocks and operators inside one another as written. Each link of `a + b + c` or `else if` is a level. */
  nesting: 200,
  /** Calls inside calls. */
  inliningDepth: 64,
  /** The same as `nesting`, but followed into functions, actions, constants and the `let`s of `Update:`. */
  inlinedNesting: 400,
  /** Expressions and statements visited, counting a function or action again at each call. */
  inliningSteps: 500_000,
  /** Steps taken to work out all constants and defaults. */
  constantSteps: 1_000_000,
  /** Characters of one file parsed, counting again those parsed after each syntax error. */
  parsedLength: 2_000_000,
  /** Errors reported before the compiler gives up. */
  errors: 500,
} as const;
