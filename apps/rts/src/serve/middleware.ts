import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import sirv from 'sirv';
import type { Manifest } from '../game-folder.js';
import { gameManifest, PAGE_FOLDER } from './folders.js';

/** With these a page may share memory between threads. Its scripts need them too. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
} as const;

export type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

const GAME_PATH = '/game/';

/** Plain text by default, so that a browser does not take a game's XML for a page. */
function answer(
  response: ServerResponse,
  status: number,
  body: string | Buffer,
  type = 'text/plain; charset=utf-8',
): void {
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
}

/** Answers all under `/game/`: the manifest and the files that it lists, as they are on disk at that moment. */
export function serveGame(folder: string, options?: Pick<Manifest, 'broker'>): Middleware {
  return (request, response, next) => {
    const [address = ''] = (request.url ?? '').split('?');
    if (!address.startsWith(GAME_PATH)) return next();
    try {
      const manifest = gameManifest(folder, options);
      const file = decodeURIComponent(address.slice(GAME_PATH.length));
      if (file === 'manifest.json') return answer(response, 200, JSON.stringify(manifest), 'application/json');
      if (!manifest.files.includes(file)) return answer(response, 404, 'The game has no such file.');
      answer(response, 200, fs.readFileSync(path.join(folder, file)));
    } catch (error) {
      answer(response, error instanceof URIError ? 400 : 500, (error as Error).message);
    }
  };
}

/** Serves the page at `/`, with the isolation headers. */
export function servePage(folder = PAGE_FOLDER): Middleware {
  return sirv(folder, {
    dev: true,
    etag: true,
    setHeaders(response) {
      for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    },
  });
}
