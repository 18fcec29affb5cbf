import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import { ServerError } from '../errors.js';
import type { Limits } from '../limits.js';

const PASSWORD_LENGTH = { least: 8, most: 256 };
const [BLOCK_SIZE, SALT_BYTES, KEY_BYTES] = [8, 16, 32];
const BUSY_RETRY_MS = 5000;
/** The PHC string format. */
const STORED = /^\$scrypt\$ln=(\d+),r=8,p=1\$([^$]+)\$([^$]+)$/;

const base64 = (bytes: Buffer): string => bytes.toString('base64').replace(/=+$/, '');

export function checkPassword(password: string): void {
  const { least, most } = PASSWORD_LENGTH;
  const { length } = [...password.normalize('NFKC')];
  if (length < least || length > most)
    throw new ServerError(400, 'bad-password', `A password has ${least} to ${most} characters.`);
}

/** scrypt, a few at a time, since each takes much memory and one of the threads that files are read on. */
export class Passwords {
  private readonly limits: Limits;
  private readonly limit: LimitFunction;

  constructor(limits: Limits) {
    this.limits = limits;
    this.limit = pLimit(limits.hashesAtOnce);
  }

  async hash(password: string): Promise<string> {
    const [cost, salt] = [this.limits.passwordCost, randomBytes(SALT_BYTES)];
    return `$scrypt$ln=${cost},r=${BLOCK_SIZE},p=1$${base64(salt)}$${base64(await this.derive(password, salt, cost))}`;
  }

  /** With nothing stored it takes as long, and fails. */
  async verify(password: string, stored: string | undefined): Promise<boolean> {
    const [, cost, salt = '', key] = STORED.exec(stored ?? '') ?? [];
    const derived = await this.derive(password, Buffer.from(salt, 'base64'), Number(cost ?? this.limits.passwordCost));
    return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64'));
  }

  isWeak(stored: string): boolean {
    return Number(STORED.exec(stored)?.[1]) < this.limits.passwordCost;
  }

  private derive(password: string, salt: Buffer, cost: number): Promise<Buffer> {
    if (this.limit.pendingCount >= this.limits.hashesWaiting)
      throw new ServerError(503, 'busy', 'Too many people are signing in. Try again soon.', BUSY_RETRY_MS);
    const N = 2 ** cost;
    const options = { N, r: BLOCK_SIZE, p: 1, maxmem: 256 * (N + 2) * BLOCK_SIZE };
    return this.limit(
      () =>
        new Promise((resolve, reject) =>
          scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
            error ? reject(error) : resolve(key),
          ),
        ),
    );
  }
}
