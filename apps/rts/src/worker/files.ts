import type { Files } from '../client/state.js';
import { memoryFiles, readSource } from '../composition/simulation.js';
import { FOLDER_LIMITS, MANIFEST_VERSION, type Manifest } from '../game-folder.js';
import type { Changes } from '../replay-file.js';

export function changesBetween(before: Files, after: Files): Changes {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return Object.fromEntries(paths.map((path) => [path, after[path] ?? null]));
}

/** Decodes files as the `tercio` command does. */
export async function readBlobs(blobs: Readonly<Record<string, Blob>>): Promise<Files> {
  const entries = Object.entries(blobs);
  const { files: mostFiles, bytes: mostBytes } = FOLDER_LIMITS;
  if (entries.length > mostFiles || entries.reduce((total, [, { size }]) => total + size, 0) > mostBytes)
    throw new Error(`A game may have up to ${mostFiles} files and ${mostBytes >> 20} MiB, and this one has more.`);
  const read = async ([path, blob]: [string, Blob]) => {
    const source = memoryFiles({ [path]: new Uint8Array(await blob.arrayBuffer()) });
    return [path, readSource(source, path, 'file', mostBytes).text] as const;
  };
  return Object.fromEntries(await Promise.all(entries.map(read)));
}

/** Rejects only if the server cannot be reached. */
export function request(address: URL, method?: string): Promise<Response> {
  return fetch(address, { method, cache: 'no-cache' }).catch(() => {
    throw new Error(`Cannot fetch ${address.pathname}: the server does not answer.`);
  });
}

export async function download(address: URL, method?: string): Promise<Response> {
  const response = await request(address, method);
  if (!response.ok) throw new Error(`Cannot fetch ${address.pathname}: the server answers ${response.status}.`);
  return response;
}

export function socketAddress(address: string, page: string): string {
  return new URL(address, page).href.replace(/^http/, 'ws');
}

/** The game beside a page. */
export interface Served {
  readonly files: Files;
  readonly broker?: string;
}

export async function fetchGame(page: string): Promise<Served> {
  const inGame = (path: string): URL => new URL(`game/${path.split('/').map(encodeURIComponent).join('/')}`, page);
  const response = await download(inGame('manifest.json'));
  const { version, files, broker } = ((await response.json().catch(() => null)) ?? {}) as Manifest;
  if (version !== MANIFEST_VERSION || !Array.isArray(files))
    throw new Error(
      `Expected game/manifest.json to list the game's files in version ${MANIFEST_VERSION} of its format.`,
    );
  const blobs = await Promise.all(files.map(async (path) => [path, await (await download(inGame(path))).blob()]));
  return { files: await readBlobs(Object.fromEntries(blobs)), broker: broker && socketAddress(broker, page) };
}
