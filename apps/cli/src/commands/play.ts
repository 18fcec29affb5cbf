import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { rtsSite } from '../composition.js';
import { openGame } from '../input/game.js';
import { FlagError, InputError, refuse, startOf, type Terminal } from '../report.js';
import { untilSignal } from '../signals.js';

export interface PlayFlags {
  readonly port?: number;
  readonly host: string;
}

/** A browser keeps saves by port, so the page should be found at the same one whenever it can. */
export const PLAY_PORT = 5170;
const PORTS_TRIED = 20;
const BROKER_PATH = 'broker';
const ANY_HOST = ['0.0.0.0', '::'];

/** Compiles the game, and makes sure that the page will be given each of its scripts. */
function checkedFolder(target: string, list: (folder: string) => readonly string[], terminal: Terminal): string {
  const { file, sources } = openGame(target, {}, terminal);
  if (path.basename(file) !== 'game.sgl')
    refuse(startOf(file), 'The page plays a folder. Put this script in one as game.sgl, and give that folder.');
  const folder = path.dirname(file);
  const served = new Set(list(folder).map((name) => path.resolve(folder, name).normalize()));
  for (const source of sources.keys()) {
    if (!served.has(path.resolve(source).normalize()))
      refuse(
        startOf(source),
        `The page is given only the .sgl files inside ${folder}, and no links. Copy this one there.`,
      );
  }
  return folder;
}

async function listen(server: http.Server, { port, host }: PlayFlags): Promise<void> {
  const usual = Array.from({ length: PORTS_TRIED }, (_, i) => PLAY_PORT + i);
  for (const candidate of port === undefined ? [...usual, 0] : [port]) {
    try {
      return void (await once(server.listen(candidate, host), 'listening'));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'EADDRINUSE' && port === undefined) continue;
      if (code === 'EADDRINUSE')
        throw new FlagError('--port', `Port ${port} is in use. Choose another, or leave --port out.`);
      throw new FlagError(code === 'EACCES' ? '--port' : '--host', `Cannot listen there: ${message}.`);
    }
  }
}

function addressesOf({ address, port }: AddressInfo): string[] {
  const interfaces = ANY_HOST.includes(address) ? Object.values(os.networkInterfaces()).flat() : [];
  const hosts = interfaces.flatMap((found) => (found?.family === 'IPv4' ? found.address : []));
  return (hosts.length > 0 ? hosts : [address]).map((host) => `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`);
}

/** Serves the page, a game's files and a broker for matches, on one port, until a signal comes. */
export async function play(target: string | undefined, flags: PlayFlags, terminal: Terminal): Promise<void> {
  const { broker, GAME_FOLDER, gameManifest, PAGE_FOLDER, serveGame, servePage } = await rtsSite();
  function list(folder: string): readonly string[] {
    try {
      return gameManifest(folder).files;
    } catch (error) {
      return refuse(startOf(folder), (error as Error).message);
    }
  }
  // Node would take an empty host for every address of the machine.
  if (flags.host.trim() === '') throw new FlagError('--host', 'Expected an address, such as 127.0.0.1 or 0.0.0.0.');
  const folder = target === undefined ? GAME_FOLDER : checkedFolder(target, list, terminal);
  if (!fs.existsSync(PAGE_FOLDER)) throw new InputError('The page has not been built. Run npm run build.');

  const [game, page] = [serveGame(folder, { broker: BROKER_PATH }), servePage()];
  const server = http.createServer((request, response) =>
    game(request, response, () => page(request, response, () => response.writeHead(404).end('Not found.'))),
  );
  await listen(server, flags);
  const rooms = await broker({ server, path: `/${BROKER_PATH}` });
  const addresses = addressesOf(server.address() as AddressInfo).join(' or ');
  await untilSignal(async (signalled) => {
    terminal.stdout.write(`Open ${addresses} to play ${target ?? 'Knights and Archers'}. Ctrl-C stops the server.\n`);
    await signalled;
    await rooms.close();
    server.close().closeAllConnections();
  });
}
