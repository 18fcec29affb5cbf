import { FOLDER_LIMITS, isGameFile } from '../game-folder.js';
import type { Files } from './state.js';

/** Reads the game's own files among those that a folder picker gave. */
export async function readFolder(picked: Iterable<File>): Promise<Files> {
  const found = Array.from(picked, (file) => ({
    file,
    path: file.webkitRelativePath ? file.webkitRelativePath.replace(/^[^/]*\//, '') : file.name,
  })).filter(({ path }) => isGameFile(path));
  const { files, bytes } = FOLDER_LIMITS;
  if (found.length > files || found.reduce((total, { file }) => total + file.size, 0) > bytes)
    throw new Error(`A game may have up to ${files} files and ${bytes >> 20} MiB, and this folder has more.`);
  return Object.fromEntries(await Promise.all(found.map(async ({ path, file }) => [path, await file.text()])));
}
