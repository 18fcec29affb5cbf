import { isGameFile } from '../game-folder.js';

/** The game's own files among those that a folder picker gave, by their paths inside the folder. */
export function gameFilesAmong(picked: Iterable<File>): Record<string, File> {
  const pathOf = ({ webkitRelativePath, name }: File): string => webkitRelativePath?.replace(/^[^/]*\//, '') || name;
  return Object.fromEntries(
    Array.from(picked, (file) => [pathOf(file), file] as const).filter(([path]) => isGameFile(path)),
  );
}
