import { dirname, isAbsolute, join, resolve } from 'pathe';
import { grouped } from './report.js';

/** Where a game's files are. */
export interface Files {
  /** The part of `node:path` that says how the files are named. */
  readonly path: {
    dirname(file: string): string;
    isAbsolute(file: string): boolean;
    join(...parts: string[]): string;
    resolve(file: string): string;
  };
  kindOf(file: string): 'file' | 'folder' | undefined;
  /** Throws an error whose message is the bare cause, such as `no such file or directory`. */
  read(file: string, limitBytes: number): Uint8Array;
}

export const tooLarge = (limitBytes: number): Error =>
  new Error(`it is larger than the limit of ${grouped(limitBytes)} bytes`);

/** The file that another one names. */
export const namedBy = ({ path }: Files, from: string, named: string): string =>
  path.isAbsolute(named) ? named : path.join(path.dirname(from), named);

/** Files by their paths, such as `game.sgl` and `rules/combat.sgl`. The folder that holds them is `.`. */
export function memoryFiles(contents: Readonly<Record<string, string | Uint8Array>>): Files {
  // macOS may spell the accents of a file's name otherwise than the script that names it.
  const identify = (file: string): string => join('.', file).normalize();
  const files = new Map(Object.entries(contents).map(([file, content]) => [identify(file), content]));
  return {
    path: { dirname, isAbsolute, join, resolve: (file) => resolve('/', identify(file)) },
    kindOf(file) {
      const name = identify(file).replace(/\/$/, '');
      if (files.has(name)) return 'file';
      return name === '.' || [...files.keys()].some((other) => other.startsWith(`${name}/`)) ? 'folder' : undefined;
    },
    read(file, limitBytes) {
      const content = files.get(identify(file));
      if (content === undefined) throw new Error('no such file or directory');
      const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
      if (bytes.length > limitBytes) throw tooLarge(limitBytes);
      return bytes;
    },
  };
}
