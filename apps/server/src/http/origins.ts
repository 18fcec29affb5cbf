import type { FastifyRequest } from 'fastify';
import { badSetting, ServerError } from '../errors.js';

export const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i;

function originOf(typed: string): URL {
  const url = URL.parse(typed.trim());
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw badSetting(`Expected an origin such as https://play.example.com, but got ${JSON.stringify(typed)}.`);
}

/**
 * A hook that refuses requests from other sites' pages. Programs send no origin, and pass. A server on loopback also
 * answers only to its own names, since any site can point a name of its own at 127.0.0.1.
 */
export function originCheck(host: string, typed: readonly string[]) {
  const urls = typed.map(originOf);
  return async (request: FastifyRequest): Promise<void> => {
    const name = request.hostname.toLowerCase();
    if (LOOPBACK.test(host) && !LOOPBACK.test(name) && !urls.some(({ hostname }) => hostname === name))
      throw new ServerError(
        403,
        'host',
        'The server does not answer to that name. Its operator can add it with --origin.',
      );
    const { origin } = request.headers;
    if (origin === undefined || urls.some((url) => url.origin === origin)) return;
    if (origin !== `${request.protocol}://${request.host}`)
      throw new ServerError(
        403,
        'origin',
        'Pages of that origin may not use this server. Its operator can add it with --origin.',
      );
  };
}
