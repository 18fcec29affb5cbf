import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { FOLDER_LIMITS, isGameFile, isSkippedFolder, MANIFEST_VERSION, type Manifest } from '../game-folder.js';

/** The built page. It may be served under any path that ends with a slash. */
export const PAGE_FOLDER = fileURLToPath(new URL('../../dist/page', import.meta.url));

/** Knights and Archers. */
export const GAME_FOLDER = fileURLToPath(new URL('../../game', import.meta.url));

function* filesIn(folder: string, inside: readonly string[]): Generator<string> {
  for (const entry of fs.readdirSync(path.join(folder, ...inside), { withFileTypes: true })) {
    const parts = [...inside, entry.name];
    if (entry.isFile() && isGameFile(parts.join('/'))) yield parts.join('/');
    if (entry.isDirectory() && !isSkippedFolder(entry.name) && parts.length < FOLDER_LIMITS.depth)
      yield* filesIn(folder, parts);
  }
}

/** React's components end in .tsx as Tiled's tilesets do, so only those that a map or a template names are kept. */
function withoutComponents(folder: string, files: readonly string[]): string[] {
  if (!files.some((file) => file.endsWith('.tsx'))) return [...files];
  const maps = files.filter((file) => /\.tm?[xj]$/.test(file));
  const texts = maps.map((file) => fs.readFileSync(path.join(folder, file), 'utf8'));
  return files.filter((file) => !file.endsWith('.tsx') || texts.some((text) => text.includes(path.basename(file))));
}

/** Lists a game's own files: scripts, starts, scenarios, maps and its interface. It follows no symbolic link. */
export function gameManifest(folder: string, { broker }: Pick<Manifest, 'broker'> = {}): Manifest {
  const files = [];
  for (const file of filesIn(folder, [])) {
    if (files.push(file) > FOLDER_LIMITS.files)
      throw new Error(`${folder} has more than ${FOLDER_LIMITS.files} game files. Give the folder of one game.`);
  }
  return { version: MANIFEST_VERSION, files: withoutComponents(folder, files).sort(), broker };
}
