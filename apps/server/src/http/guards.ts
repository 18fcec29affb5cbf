import { timingSafeEqual } from 'node:crypto';
import { parse } from 'cookie';
import type { FastifyRequest } from 'fastify';
import { hashToken, type Account, type Accounts } from '../accounts/accounts.js';
import { ServerError } from '../errors.js';
import type { App } from './app.js';

/** Who may use a route. `player` is anyone signed in, and `metrics` is an operator or the holder of the metrics token. */
export type Access = 'public' | 'player' | 'operator' | 'metrics';

export interface Route {
  readonly method: string;
  readonly url: string;
  readonly access: Access;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** These two are there only if the route's access is `player` or `operator`. */
    account: Account;
    token: string;
  }
}

export const TOKEN_COOKIE = 'tercio_token';

export const tokenOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? parse(headers.cookie ?? '')[TOKEN_COOKIE];

const sameSecret = (a: string, b: string): boolean =>
  timingSafeEqual(Buffer.from(hashToken(a)), Buffer.from(hashToken(b)));

/** Enforces each route's `config.access`, before its body is read. A route that has none stops the server from starting. */
export function guardRoutes(app: App, accounts: Accounts, metricsToken: string | undefined): readonly Route[] {
  const routes: Route[] = [];
  app.decorateRequest('account');
  app.decorateRequest('token', '');
  app.addHook('onRoute', ({ method, url, config }) => {
    const access = config?.access;
    if (!access) throw new Error(`The route ${method} ${url} must say who may use it, in config.access.`);
    for (const each of [method].flat()) routes.push({ method: each, url, access });
  });
  // The rate limit is a route's own `onRequest` hook, and comes first.
  app.addHook('preParsing', async (request) => {
    const { access } = request.routeOptions.config;
    if (request.is404 || access === 'public') return;
    const token = tokenOf(request);
    if (access === 'metrics' && token && metricsToken && sameSecret(token, metricsToken)) return;
    const account = token && (await accounts.authenticate(token));
    if (!account) throw new ServerError(401, 'signed-out', 'Sign in first.');
    if (access !== 'player' && account.role !== 'operator')
      throw new ServerError(403, 'not-operator', 'Only an operator may do that.');
    Object.assign(request, { account, token });
  });
  return routes;
}
