// Apart from the connection, so that a user's compiler needs no types for pg.
export interface PostgresOptions {
  /** How long to wait for a connection or an answer before the server counts as unavailable. The default is 30 s. */
  readonly timeoutMs?: number;
}
