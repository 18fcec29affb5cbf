import type { Position } from '@tercio/core';
import type { Files } from '../files.js';
import { refuse, startOf } from '../report.js';

/** A file's text, or a part of it that begins at the start of line `firstLine`. */
export interface Source {
  readonly file: string;
  readonly text: string;
  readonly firstLine?: number;
}

export const LINE_BREAK = /\r\n?|\n/;

export function positionAt({ file, text, firstLine = 1 }: Source, offset: number): Position {
  const breaks = new RegExp(LINE_BREAK, 'g');
  let line = firstLine;
  let lineStart = 0;
  while (breaks.test(text) && breaks.lastIndex <= offset) {
    line++;
    lineStart = breaks.lastIndex;
  }
  return { file, line, column: offset - lineStart + 1 };
}

/** UTF-8 text, without a byte-order mark. Throws an error whose message is the bare cause. */
export function readText(files: Files, file: string, limitBytes: number): string {
  const bytes = files.read(file, limitBytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error('it is not UTF-8 text; save it as UTF-8', { cause: error });
  }
}

/** `role` names the file in the `InputError`, as in "Cannot read this start file". */
export function readSource(files: Files, file: string, role: string, limitBytes: number): Source {
  try {
    return { file, text: readText(files, file, limitBytes) };
  } catch (error) {
    return refuse(startOf(file), `Cannot read this ${role}: ${(error as Error).message}.`);
  }
}

/** `readSource` for a file that names no other, in which an accent saved as two characters can therefore become one. */
export function readData(files: Files, file: string, role: string, limitBytes: number): Source {
  return { file, text: readSource(files, file, role, limitBytes).text.normalize() };
}
