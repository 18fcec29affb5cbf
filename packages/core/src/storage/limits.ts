/** docs/persistence.md explains these. */
export const STORAGE_LIMITS = {
  slotNameLength: 200,
  /** One input, such as a `load` or a `restore`, as the log holds it. PostgreSQL sends it back as hexadecimal text. */
  inputBytes: 200_000_000,
  /** Commands that are submitted and wait for their tick. */
  submissions: 1_000_000,
} as const;
