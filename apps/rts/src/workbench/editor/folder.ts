import { strToU8, zipSync } from 'fflate';
import { FOLDER_LIMITS, isGameFile, isSkippedFolder } from '../../game-folder.js';
import type { Drafts } from './drafts.js';

/** A drop of a folder with more entries than this is a mistake, such as a home folder. */
const MAX_ENTRIES = 20_000;

export function zipOf(drafts: Drafts): Blob {
  const files = drafts.paths.map((path) => [`game/${path}`, strToU8(drafts.saved(path)!)] as const);
  return new Blob([zipSync(Object.fromEntries(files))], { type: 'application/zip' });
}

/** The game's files among a dropped folder or dropped files, named as a folder picker names them. */
export async function droppedFiles(dropped: readonly FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  let seen = 0;

  async function readFolder(folder: FileSystemDirectoryEntry, prefix: string): Promise<void> {
    const reader = folder.createReader();
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next())
      for (const entry of batch) await read(entry, prefix);
  }

  async function read(entry: FileSystemEntry, prefix: string): Promise<void> {
    if (++seen > MAX_ENTRIES) throw new Error("That folder holds too much to be a game's. Drop the one with game.sgl.");
    const path = prefix + entry.name;
    if (entry.isDirectory && !isSkippedFolder(entry.name) && path.split('/').length < FOLDER_LIMITS.depth)
      await readFolder(entry as FileSystemDirectoryEntry, `${path}/`);
    if (!entry.isFile || !isGameFile(path)) return;
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    files.push(Object.defineProperty(file, 'webkitRelativePath', { value: `game/${path}` }));
  }

  if (dropped.length === 1 && dropped[0]!.isDirectory) await readFolder(dropped[0] as FileSystemDirectoryEntry, '');
  else for (const entry of dropped) await read(entry, '');
  return files;
}
