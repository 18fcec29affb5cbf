import type { AddressInfo } from 'node:net';
import { badSetting } from '../errors.js';
import { limitsOf, LOAD_TEST_LIMITS, type Limits } from '../limits.js';
import { DEFAULT_HOST, type App, type HttpOptions } from './app.js';
import { LOOPBACK } from './origins.js';

const DEFAULT_PORT = 8080;

export interface LimitOptions {
  readonly limits?: Partial<Limits>;
  /** Lifts the limits on an address, and makes passwords cheap to hash. It is refused unless the server is private. */
  readonly loadTest?: boolean;
}

export function guardedLimits(options: HttpOptions & LimitOptions): Limits {
  const { host = DEFAULT_HOST, loadTest, origins = [], trustProxy } = options;
  // Node would take an empty host for every address of the machine.
  if (host.trim() === '') throw badSetting('Expected an address to listen on, such as 127.0.0.1 or 0.0.0.0.');
  if (loadTest && (!LOOPBACK.test(host) || origins.length > 0 || trustProxy))
    throw badSetting('A load test lifts the limits that guard a server, so it runs only on loopback, with no proxy.');
  return limitsOf({ ...(loadTest && LOAD_TEST_LIMITS), ...options.limits });
}

export async function listen(app: App, { host = DEFAULT_HOST, port = DEFAULT_PORT }: HttpOptions): Promise<string> {
  await app.ready();
  try {
    await app.listen({ host, port, listenTextResolver: (address) => `listening at ${address}` });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw badSetting(`Cannot listen on ${host}, port ${port}: ${code === 'EADDRINUSE' ? 'it is in use' : message}.`);
  }
  const { address, family, port: chosen } = app.server.address() as AddressInfo;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${chosen}`;
}
