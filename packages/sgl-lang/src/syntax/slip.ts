// Finds the first syntax error in a text, and what the grammar would have taken there.
import type { Tree } from '@lezer/common';
import type { Reporter } from '../diagnostics/reporter.js';
import { SOURCE_LIMITS } from '../limits.js';
import { parser } from './parser.generated.js';
import type { SourceFile } from './source-file.js';
import { copyTree, ERROR, isContainer, isUnit, type Node } from './tree.js';

export const SECTION_WORDS = ['State', 'Effects', 'Update'];
// prettier-ignore
export const DECLARATION_WORDS = [
  'import', 'const', 'tickrate', 'enum', 'class', 'global', 'script', 'function', 'action', 'command', 'event', 'start',
  'on', 'behavior', 'aggregate', 'main', 'SELECT', 'rename', 'remove', 'view',
];

/** `0` stands for any value, `x` for a name, `""` for a string and `+` for an operator. */
const PROBES = ['0', 'x', '""', '+', '.', ',', ':', '=', ';', '(', ')', '{', '}', '>', 'in', 'when', '=>', ']', 'to'];

/** Text that puts the parser in each container. */
const OPENERS: Readonly<Record<string, string>> = {
  Program: '',
  Block: 'start{',
  ClassBody: 'class C{',
  StateSection: 'class C{State:',
  EffectsSection: 'class C{Effects:',
  UpdateSection: 'class C{Update:',
};

/** It also takes what the grammar does not: open strings, and other languages' operators. */
const TOKEN =
  /(\s+|\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$))|"(?:[^"\\\r\n]|\\[^\r\n])*"?|[\p{L}\d_][\p{L}\p{M}\d_]*|[=!]==?|[<>+\-*/]=|<>|=>|&&|\|\||\+\+|--|\*\*|[^]/uy;

export interface Token {
  readonly text: string;
  readonly from: number;
  readonly to: number;
}

/** The tokens from an offset on. The last has no text. */
export function* tokensFrom(text: string, from: number): Generator<Token, undefined> {
  const pattern = new RegExp(TOKEN);
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!match[1]) yield { text: match[0], from: match.index, to: pattern.lastIndex };
  }
  yield { text: '', from: text.length, to: text.length };
}

export interface Slip {
  /** The token that cannot stand where it does, and the one before it. */
  readonly found: Token;
  readonly previous: Token;
  /** Those of `PROBES` that could. */
  readonly accepted: ReadonlySet<string>;
  /** The type of the innermost open container, and where its `{` is. */
  readonly container: string;
  readonly braceFrom: number;
  /** The unfinished unit in that container, if the slip is not between units, and its innermost `if` or `over`. */
  readonly unit: Node | undefined;
  readonly head: Node | undefined;
  /** The types of the unfinished nodes from the slip out to that unit. */
  readonly open: readonly string[];
  /** The token before the unit and its first two. With no unit, `first` is `found`. */
  readonly beforeFirst: Token;
  readonly first: Token;
  readonly second: Token;
  /** Where the declaration that holds the slip starts. All before it is sound. */
  readonly declarationFrom: number;
}

export class SlipFinder {
  private readonly strict = parser.configure({ strict: true });
  private readonly file: SourceFile;
  private readonly reporter: Reporter;
  private parsedLength = 0;
  private slips = 0;

  constructor(file: SourceFile, reporter: Reporter) {
    this.file = file;
    this.reporter = reporter;
  }

  /** The tree, or the offset of the first token that does not fit. */
  parse(text: string): Tree | number {
    try {
      return this.strict.parse(text);
    } catch (error) {
      // Lezer gives the offset only in its message.
      const offset = error instanceof SyntaxError && /^No parse at (\d+)/.exec(error.message);
      if (!offset) throw error;
      this.parsedLength += Number(offset[1]);
      return Number(offset[1]);
    }
  }

  /** Whether more text could make this a program. */
  isPrefix(text: string): boolean {
    const result = this.parse(text);
    return typeof result !== 'number' || result >= text.length;
  }

  /** Describes the slip at `offset`, in text that is sound from the start of a declaration at `start` to there. */
  describe(text: string, start: number, offset: number): Slip {
    this.parsedLength += offset - start;
    if (this.parsedLength > SOURCE_LIMITS.parsedLength || ++this.slips > SOURCE_LIMITS.errors) {
      const at = Math.min(offset, this.file.text.length);
      this.reporter.stop(
        this.file.span({ from: at, to: at }),
        'There are too many syntax errors to go on.',
        'Mend these, and compile again.',
      );
    }
    // The tolerant parser closes whatever is open at the end of this text, and leaves an error node in each.
    const program = copyTree(parser.parse(text.slice(start, offset)), start, this.file, this.reporter);
    const isUnfinished = (node: Node): boolean => node.type === ERROR || node.children.some(isUnfinished);
    const path = [program];
    for (let last = lastPart(program); last && (isUnfinished(last) || isOpenSection(last)); last = lastPart(last))
      path.push(last);
    const depth = path.findLastIndex((node) => isContainer(node) && isOpened(node));
    const container = path[depth]!;
    const open = path.slice(depth + 1).reverse();
    const unit = path[depth + 1];

    const unitFrom = unit?.from ?? offset;
    const tokens = tokensFrom(text, unitFrom);
    const first = tokens.next().value!;
    const second = tokens.next().value ?? first;
    let previous: Token = { text: '', from: start, to: start };
    let [found, beforeFirst] = [previous, previous];
    for (found of tokensFrom(text, start)) {
      if (found.to > offset || found.text === '') break;
      previous = found;
      if (found.to <= unitFrom) beforeFirst = found;
    }
    const sound = `${OPENERS[container.type]}${text.slice(unitFrom, offset)}\n`;
    return {
      found,
      previous,
      accepted: new Set(PROBES.filter((probe) => this.isPrefix(sound + probe))),
      container: container.type,
      braceFrom: path.findLast((node, i) => i <= depth && /^(Program|Block|ClassBody)$/.test(node.type))!.from,
      unit,
      head: open.find((node) => isUnit(node)),
      open: open.map(({ type }) => type),
      beforeFirst,
      first,
      second,
      declarationFrom: path[1]?.from ?? offset,
    };
  }
}

/** The last child that holds any text. */
const lastPart = ({ children }: Node): Node | undefined => children.findLast(({ from, to }) => to > from);

/** A section has no end of its own: it lasts as long as its class. */
const isOpenSection = ({ type }: Node): boolean => type.endsWith('Section');

const isOpened = ({ type, children }: Node): boolean =>
  type === 'Program' || children.some((child) => child.type === '{' || child.type === ':');
