/** A request or a setting that is refused. Its message is fit to show to whoever made it. */
export class ServerError extends Error {
  override readonly name = 'ServerError';
  readonly statusCode: number;
  /** A word that programs may rely on, such as `name-taken`. */
  readonly code: string;
  readonly retryAfterMs: number | undefined;

  constructor(statusCode: number, code: string, message: string, retryAfterMs?: number) {
    super(message);
    this.statusCode = statusCode;
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

export const badSetting = (message: string): ServerError => new ServerError(400, 'setting', message);
