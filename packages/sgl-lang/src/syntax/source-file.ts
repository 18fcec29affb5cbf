import type { Position } from '@tercio/core';
import { SOURCE_LIMITS } from '../limits.js';

const MAX_EXCERPT_LENGTH = 160;

/** Offsets into a file's text. */
export interface Span {
  readonly file: SourceFile;
  readonly from: number;
  readonly to: number;
}

export const positionOf = ({ file, from }: Span): Position => file.position(from);
/** The same for all spans of one piece of text. */
export const keyOf = ({ file, from, to }: Span): string => `${from} ${to} ${file.name}`;

export const textOf = ({ file, from, to }: Span): string => file.text.slice(from, to);

export class SourceFile {
  readonly name: string;
  readonly text: string;
  private lineStarts: number[] | undefined;

  constructor(name: string, text: string) {
    this.name = name;
    this.text = text.replace(/^\uFEFF/, '');
  }

  span({ from, to }: { readonly from: number; readonly to: number }): Span {
    return { file: this, from, to };
  }

  spanAt({ line, column }: Position): Span {
    const from = this.starts()[line - 1]! + column - 1;
    return this.span({ from, to: Math.min(from + 1, this.text.length) });
  }

  position(offset: number): Position {
    const starts = this.starts();
    let line = 0;
    for (let end = starts.length; end - line > 1;) {
      const middle = (line + end) >> 1;
      if (starts[middle]! <= offset) line = middle;
      else end = middle;
    }
    return { file: this.name, line: line + 1, column: offset - starts[line]! + 1 };
  }

  /** The line that holds `from`, cut short if it is long, with carets under the span. */
  excerpt(from: number, to: number): string {
    const lineStart = from - this.position(from).column + 1;
    const start = from - lineStart > MAX_EXCERPT_LENGTH * 0.75 ? from - MAX_EXCERPT_LENGTH / 2 : lineStart;
    const window = this.text.slice(start, start + MAX_EXCERPT_LENGTH + 1).split(/[\r\n]/)[0]!;
    // Control characters would act on a terminal. Tabs stay, in both lines, so that the carets line up.
    const line = window.slice(0, MAX_EXCERPT_LENGTH).replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
    const before = (start > lineStart ? '…' : '') + line.slice(0, from - start);
    const after = line.slice(from - start) + (window.length > line.length ? '…' : '');
    const carets = '^'.repeat(Math.max(1, Math.min(to - from, after.length)));
    return `${before}${after}\n${before.replace(/[^\t]/gu, ' ')}${carets}`;
  }

  private starts(): number[] {
    // No position lies past the size limit, so a huge file is refused without a scan.
    this.lineStarts ??= [
      0,
      ...Array.from(
        this.text.slice(0, SOURCE_LIMITS.sourceLength).matchAll(/\r\n?|\n/g),
        (end) => end.index + end[0].length,
      ),
    ];
    return this.lineStarts;
  }
}
