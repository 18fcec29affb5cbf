import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import type { JsonSchemaToTsProvider } from '@fastify/type-provider-json-schema-to-ts';
import Fastify, { type FastifyError, type FastifyReply, type FastifyRequest } from 'fastify';
import { badSetting, ServerError } from '../errors.js';
import type { Limits } from '../limits.js';
import { networkOf } from './addresses.js';
import { guardUpgrades, limitConnections, PlainMessage } from './connections.js';
import { originCheck } from './origins.js';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface HttpOptions {
  /** The default is 127.0.0.1, which only this machine can reach. */
  readonly host?: string;
  /** The default is 8080. 0 takes any free port. */
  readonly port?: number;
  /** The addresses at which players' browsers see the server, such as `https://play.example.com`. */
  readonly origins?: readonly string[];
  /** The proxies whose `X-Forwarded-*` headers are believed: addresses or CIDR ranges, with commas between. */
  readonly trustProxy?: string;
  /** The default is `info`. */
  readonly logLevel?: (typeof LOG_LEVELS)[number];
  /** Takes each line of the log, which is JSON. The default is standard output. */
  readonly logStream?: { write(line: string): void };
}

export const DEFAULT_HOST = '127.0.0.1';

// The planner compiles kernels, and its threads share memory.
const PAGE_POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'", "'unsafe-eval'", 'blob:'],
  connectSrc: ["'self'", 'data:', 'blob:'],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

const LOG_FORM = {
  formatters: { level: (level: string) => ({ level }) },
  // No route takes a secret in its query, but a form or a mistaken client may put one there.
  serializers: {
    req: ({ method, url, ip }: FastifyRequest) => ({ method, url: url.split('?')[0], remoteAddress: ip }),
  },
};

function sendError(error: FastifyError | ServerError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { statusCode = 500, message } = error;
  if (error instanceof ServerError) {
    if (error.retryAfterMs) reply.header('retry-after', Math.ceil(error.retryAfterMs / 1000));
    return reply.code(statusCode).send({ code: error.code, message });
  }
  if (statusCode < 500) return reply.code(statusCode).send({ code: 'bad-request', message });
  request.log.error({ err: error }, 'request failed');
  return reply.code(500).send({ code: 'internal', message: 'The server failed. Its log says why.' });
}

function newApp({ trustProxy, logLevel = 'info', logStream }: HttpOptions, limits: Limits) {
  try {
    return Fastify({
      logger: { level: logLevel, stream: logStream, base: null, ...LOG_FORM },
      bodyLimit: limits.bodyBytes,
      requestTimeout: limits.requestMs,
      connectionTimeout: limits.requestMs,
      trustProxy: trustProxy ?? false,
      http: { IncomingMessage: PlainMessage },
      // A malformed address reaches no route, and so no hook.
      frameworkErrors(error, request, reply) {
        reply.raw.once('finish', () => request.headers.upgrade && request.socket.destroy());
        sendError(error, request, reply);
      },
    }).withTypeProvider<JsonSchemaToTsProvider>();
  } catch (error) {
    throw badSetting(`Cannot start: ${(error as Error).message}.`);
  }
}

export type App = ReturnType<typeof newApp>;

/** An HTTP server with the limits, headers and form of errors that every route shares. */
export async function createApp(
  options: HttpOptions,
  limits: Limits,
  { checksOrigin = true, hasZones = false } = {},
): Promise<App> {
  // A page reaches zones at addresses of their own, which change as nodes come and go.
  const connectSrc = [...PAGE_POLICY.connectSrc, ...(hasZones ? ['ws:', 'wss:'] : [])];
  const app = newApp(options, limits);
  app.server.maxConnections = limits.connections;
  // Behind a proxy, every connection is the proxy's.
  if (!options.trustProxy) limitConnections(app, limits.connectionsPerAddress);
  app.removeContentTypeParser('text/plain');
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: { ...PAGE_POLICY, connectSrc } },
    crossOriginEmbedderPolicy: true,
    referrerPolicy: { policy: 'same-origin' },
    // That is for whoever has the certificate to promise.
    strictTransportSecurity: false,
  });
  await app.register(rateLimit, {
    max: limits.requestsPerMinute,
    timeWindow: 60_000,
    keyGenerator: networkOf,
    errorResponseBuilder: (_request, { after, ttl }) =>
      new ServerError(429, 'too-many-requests', `Too many requests. Try again in ${after}.`, ttl),
  });
  if (checksOrigin) app.addHook('onRequest', originCheck(options.host ?? DEFAULT_HOST, options.origins ?? []));
  app.addHook('onRequest', async ({ url }, reply) => {
    if (url.startsWith('/api/')) reply.header('cache-control', 'no-store');
  });
  guardUpgrades(app);
  app.setNotFoundHandler({ preHandler: app.rateLimit() }, () => {
    throw new ServerError(404, 'not-found', 'There is no such page.');
  });
  app.setErrorHandler(sendError);
  return app;
}
