import { serialize } from 'cookie';
import type { FastifyReply } from 'fastify';
import { networkOf } from '../http/addresses.js';
import type { App } from '../http/app.js';
import { TOKEN_COOKIE } from '../http/guards.js';
import type { Limits } from '../limits.js';
import type { Accounts, SignIn } from './accounts.js';

const HOUR_MS = 3_600_000;
const TEXT = { type: 'string', maxLength: 1024 } as const;
const CREDENTIALS = {
  type: 'object',
  required: ['name', 'password'],
  properties: { name: TEXT, password: TEXT },
} as const;
const NEW_PASSWORD = {
  type: 'object',
  required: ['password', 'newPassword'],
  properties: { password: TEXT, newPassword: TEXT },
} as const;
const NAMED = { type: 'object', required: ['name'], properties: { name: TEXT } } as const;

function setCookie(reply: FastifyReply, token: string, lifeMs: number): FastifyReply {
  const { protocol, headers } = reply.request;
  const secure = protocol === 'https' || headers.origin?.startsWith('https:');
  const options = { path: '/', httpOnly: true, sameSite: 'strict', secure, maxAge: Math.ceil(lifeMs / 1000) } as const;
  return reply.header('set-cookie', serialize(TOKEN_COOKIE, token, options));
}

export function accountRoutes(app: App, accounts: Accounts, limits: Limits): void {
  function signedIn(reply: FastifyReply, signIn: SignIn, what: string): SignIn {
    reply.log.info({ account: signIn.account.id }, what);
    setCookie(reply, signIn.token, limits.tokenMs);
    return signIn;
  }
  const signedOut = (reply: FastifyReply) => setCookie(reply, '', 0).code(204).send();
  const rateLimit = { max: limits.registrationsPerHour, timeWindow: HOUR_MS };

  app.post(
    '/api/accounts',
    { config: { access: 'public', rateLimit }, schema: { body: CREDENTIALS } },
    async ({ body }, reply) => {
      const signIn = await accounts.register(body.name, body.password);
      return signedIn(reply.code(201), signIn, 'registered');
    },
  );

  app.post('/api/session', { config: { access: 'public' }, schema: { body: CREDENTIALS } }, async (request, reply) => {
    const { name, password } = request.body;
    return signedIn(reply, await accounts.signIn(name, password, networkOf(request)), 'signed in');
  });

  app.get('/api/session', { config: { access: 'player' } }, ({ account }) => ({ account }));

  app.delete('/api/session', { config: { access: 'player' } }, async ({ token }, reply) => {
    await accounts.revoke(token);
    return signedOut(reply);
  });

  app.delete('/api/sessions', { config: { access: 'player' } }, async ({ account }, reply) => {
    await accounts.revokeAll(account.id);
    return signedOut(reply);
  });

  app.put('/api/password', { config: { access: 'player' }, schema: { body: NEW_PASSWORD } }, async (request, reply) => {
    const { account, body } = request;
    const signIn = await accounts.changePassword(account.name, body.password, body.newPassword, networkOf(request));
    return signedIn(reply, signIn, 'changed password');
  });

  app.post('/api/revocations', { config: { access: 'operator' }, schema: { body: NAMED } }, async (request, reply) => {
    const { id } = await accounts.named(request.body.name);
    await accounts.revokeAll(id);
    request.log.info({ account: id, operator: request.account.id }, 'revoked');
    return reply.code(204).send();
  });
}
