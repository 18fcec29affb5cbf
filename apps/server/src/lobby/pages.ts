import fs from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App } from '../http/app.js';
import { serveFolder } from '../http/files.js';

/** They are built, so the source too serves them from there. */
const FOLDER = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const PAGES = { '/': 'index.html', '/operator': 'operator.html' };
/** With trusted types required and none allowed, no string can become markup or script. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors', 'trusted-types'].map((name) => `${name} 'none'`),
  "require-trusted-types-for 'script'",
].join('; ');

/** The pages hold no data, so anyone may load them. Each shows a sign-in form to a stranger. */
export async function servePages(app: App): Promise<void> {
  await app.register(async (scope) => {
    scope.addHook('onRequest', async (_request, reply) => void reply.header('content-security-policy', POLICY));
    for (const [url, file] of Object.entries(PAGES))
      scope.get(url, { config: { access: 'public' } }, async (_request, reply) =>
        reply
          .type('text/html; charset=utf-8')
          .header('cache-control', 'no-cache')
          .send(await fs.readFile(path.join(FOLDER, file))),
      );
    await serveFolder(scope as App, '/lobby/', FOLDER);
  });
}
