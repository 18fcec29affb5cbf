import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { Reporter } from '../diagnostics/reporter.js';
import { checkLength, emptyGame } from '../syntax/load.js';
import { parseWithRepairs } from '../syntax/repair.js';
import { SourceFile, textOf } from '../syntax/source-file.js';
import type { Node } from '../syntax/tree.js';
import { Breaks, commentLevel, levelOf, needsSpace } from './layout.js';

export interface Formatted {
  /** Present unless there is a syntax error. */
  readonly text?: string;
  readonly diagnostics: readonly Diagnostic[];
}

const INDENT = '  ';
const LINE_BREAK = /\r\n?|\n/g;
const COMMENT = /(\/\/[^\r\n]*|\/\*[^]*?\*\/)/;

function* tokensOf({ children }: Node): Generator<Node> {
  for (const child of children) {
    if (child.children.length > 0) yield* tokensOf(child);
    else yield child;
  }
}

/** Prints the tokens and comments as they were written, and decides only the space between them. */
class Printer {
  private readonly parts: string[] = [];
  private readonly lines = new Map<number, { level: number; isFirst: boolean }>();
  private readonly breaks = new Breaks();
  private level = 0;

  print(program: Node): string {
    const { text } = program.file;
    let previous: Node | undefined;
    for (const token of tokensOf(program)) {
      const isFirst = this.gap(text.slice(previous?.to ?? 0, token.from), previous, token);
      this.lines.set(token.from, { level: this.level, isFirst });
      this.parts.push(textOf(token));
      previous = token;
    }
    this.gap(text.slice(previous?.to ?? 0), previous, undefined);
    const printed = this.parts.length > 0 ? `${this.parts.join('')}\n` : '';
    return printed.replace(LINE_BREAK, /\r?\n/.exec(text)?.[0] ?? '\n');
  }

  /** Prints the comments before a token, and the space that leads to it. Returns whether the token starts a line. */
  private gap(text: string, previous: Node | undefined, token: Node | undefined): boolean {
    const pieces = text.split(COMMENT);
    const breaksIn = (piece: number): number => pieces[piece]!.match(LINE_BREAK)?.length ?? 0;
    const level = (): number => (token ? levelOf(token, this.lines) : 0);
    let opens = /^[{([]$/.test(previous?.type ?? '');
    let hasBroken = !previous;
    for (let piece = 1; piece < pieces.length; piece += 2) {
      const breaks = breaksIn(piece - 1);
      if (breaks > 0) this.newLine(token ? commentLevel(token, level()) : 0, breaks > 1 && !opens);
      else if (this.parts.length > 0) this.parts.push(' ');
      this.parts.push(pieces[piece]!.trimEnd());
      hasBroken ||= breaks > 0;
      opens &&= breaks === 0;
    }
    if (!token) return false;
    const written = breaksIn(pieces.length - 1);
    const hasComments = pieces.length > 1;
    const rule = previous ? this.breaks.before(token, previous) : 'as written';
    if (written > 0 ? rule !== 'never' || hasComments : rule === 'always' && !hasBroken) {
      this.newLine(level(), written > 1 && !opens && !/^[})\]]$/.test(token.type));
      return true;
    }
    if (hasComments ? !/^[,;)\]]$/.test(token.type) : previous && needsSpace(previous, token)) this.parts.push(' ');
    return !previous;
  }

  private newLine(level: number, skipsLine: boolean): void {
    this.level = level;
    if (this.parts.length > 0) this.parts.push(skipsLine ? '\n\n' : '\n', INDENT.repeat(level));
  }
}

/** Lays out one file in the standard way. It reads no import and checks no name, so only a syntax error stops it. */
export function format(source: string, { file: name = 'game.sgl' }: { readonly file?: string } = {}): Formatted {
  const file = new SourceFile(name, source);
  const reporter = new Reporter();
  const parsed = reporter.attempt(() => {
    checkLength(file.text.length, file, reporter);
    return parseWithRepairs(file, emptyGame(), reporter);
  });
  return { ...(parsed && { text: new Printer().print(parsed.program) }), diagnostics: reporter.diagnostics([file]) };
}
