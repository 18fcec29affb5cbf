import fastifyStatic from '@fastify/static';
import type { App } from './app.js';

/** Serves a folder to anyone, under a prefix that starts and ends with a slash. */
export async function serveFolder(app: App, prefix: string, root: string): Promise<void> {
  await app.register(async (scope) => {
    await scope.register(fastifyStatic, { root, serve: false, dotfiles: 'ignore' });
    scope.get<{ Params: { '*': string } }>(
      `${prefix}*`,
      // One page asks for dozens of files.
      { config: { access: 'public', rateLimit: false }, logLevel: 'warn' },
      ({ params }, reply) => reply.sendFile(params['*'] || 'index.html'),
    );
  });
}
