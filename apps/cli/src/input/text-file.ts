import fs from 'node:fs';
import type { Position } from '@tercio/core';
import { causeOf, grouped, refuse, startOf } from '../report.js';

/** A file's text, or a part of it that begins at the start of line `firstLine`. */
export interface Source {
  readonly file: string;
  readonly text: string;
  readonly firstLine?: number;
}

export const STANDARD_INPUT = '<standard input>';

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

function readBytes(file: string, limitBytes: number): Buffer {
  const descriptor = file === STANDARD_INPUT ? 0 : fs.openSync(file, 'r');
  try {
    const stats = fs.fstatSync(descriptor);
    const tooLarge = () => new Error(`it is larger than the limit of ${grouped(limitBytes)} bytes`);
    if (stats.size > limitBytes) throw tooLarge();
    if (stats.isFile()) return fs.readFileSync(descriptor);
    // A pipe tells no size and may never end. Pages of the buffer that stay unwritten cost no memory.
    const bytes = Buffer.allocUnsafe(limitBytes + 1);
    let length = 0;
    for (let read; (read = fs.readSync(descriptor, bytes, length, bytes.length - length, null)) > 0;) {
      if ((length += read) > limitBytes) throw tooLarge();
    }
    return bytes.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Throws an error whose message is the bare cause. */
export function readText(file: string, limitBytes: number): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readBytes(file, limitBytes));
  } catch (error) {
    const undecodable = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw new Error(undecodable ? 'it is not UTF-8 text; save it as UTF-8' : causeOf(error), { cause: error });
  }
}

export function readSource(file: string, role: string, limitBytes: number): Source {
  try {
    return { file, text: readText(file, limitBytes) };
  } catch (error) {
    return refuse(startOf(file), `Cannot read this ${role}: ${(error as Error).message}.`);
  }
}
