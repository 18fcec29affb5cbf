import fs from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { tooLarge, type Files } from './files.js';

/** The name under which `diskFiles` reads standard input. */
export const STANDARD_INPUT = '<standard input>';

/** Why a file system call failed, without the call's name and path. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

function readBytes(file: string, limitBytes: number): Buffer {
  const descriptor = file === STANDARD_INPUT ? 0 : fs.openSync(file, 'r');
  try {
    const stats = fs.fstatSync(descriptor);
    if (stats.size > limitBytes) throw tooLarge(limitBytes);
    if (stats.isFile()) return fs.readFileSync(descriptor);
    // A pipe tells no size and may never end. Pages of the buffer that stay unwritten cost no memory.
    const bytes = Buffer.allocUnsafe(limitBytes + 1);
    let length = 0;
    for (let read; (read = fs.readSync(descriptor, bytes, length, bytes.length - length, null)) > 0;) {
      if ((length += read) > limitBytes) throw tooLarge(limitBytes);
    }
    return bytes.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** This machine's files, by paths from the working directory. */
export const diskFiles: Files = {
  path,
  kindOf: (file) => (!fs.existsSync(file) ? undefined : fs.statSync(file).isDirectory() ? 'folder' : 'file'),
  read(file, limitBytes) {
    try {
      return readBytes(file, limitBytes);
    } catch (error) {
      throw new Error(causeOf(error), { cause: error });
    }
  },
};
