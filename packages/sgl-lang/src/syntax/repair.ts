// The compiler's recovery from syntax errors. Lezer's own suits an editor, but may close the wrong block and so make up
// errors or hide them. This mends or blanks one statement at a time and parses again. No repair moves any text.
import type { Reporter } from '../diagnostics/reporter.js';
import type { Game } from './ast.js';
import { describeToken, explain } from './explain-error.js';
import { DECLARATION_WORDS, SECTION_WORDS, SlipFinder, tokensFrom, type Slip, type Token } from './slip.js';
import type { SourceFile } from './source-file.js';
import { childOf, copyTree, type Node } from './tree.js';

export interface Repaired {
  /** It holds no error nodes. */
  readonly program: Node;
  /** Where an `if` stands in for a head that could not be read, so that its blocks are still checked. */
  readonly brokenHeads: ReadonlySet<number>;
}

const STAND_IN = 'if(0)';

export function parseWithRepairs(file: SourceFile, game: Game, reporter: Reporter): Repaired {
  return new Repairer(file, game, reporter).run();
}

class Repairer {
  private readonly file: SourceFile;
  private readonly game: Game;
  private readonly reporter: Reporter;
  private readonly finder: SlipFinder;
  private readonly brokenHeads = new Set<number>();
  private text: string;

  constructor(file: SourceFile, game: Game, reporter: Reporter) {
    this.file = file;
    this.game = game;
    this.reporter = reporter;
    this.finder = new SlipFinder(file, reporter);
    this.text = file.text;
  }

  run(): Repaired {
    for (let start = 0; ;) {
      const result = this.finder.parse(this.text.slice(start));
      if (typeof result === 'number') {
        const slip = this.finder.describe(this.text, start, start + result);
        this.repair(slip);
        start = Math.min(slip.declarationFrom, slip.found.from);
      } else if (start > 0) start = 0;
      else return { program: copyTree(result, 0, this.file, this.reporter), brokenHeads: this.brokenHeads };
    }
  }

  private report(from: number, to: number, message: string, fix: string): void {
    const end = this.file.text.length;
    this.reporter.error(this.file.span({ from: Math.min(from, end), to: Math.min(to, end) }), message, fix);
  }

  private repair(slip: Slip): void {
    const { found, previous, first, unit, accepted } = slip;
    const startsAnew = /^(let|if|\}|)$/.test(found.text) || (this.startsLine(found) && /^[\p{L}_]/u.test(found.text));
    if (unit && accepted.has(';') && startsAnew) {
      const message = `Expected \`;\`, but found ${describeToken(found.text)}.`;
      this.report(previous.to, previous.to, message, `Add \`;\` after ${describeToken(previous.text)}.`);
      if (this.insert(';', previous, found)) return;
    } else if (this.lacksBrace(slip)) {
      const before =
        first.text === ''
          ? 'at the end of the file'
          : `before \`${first.text}\` on line ${this.file.position(first.from).line}`;
      this.report(
        slip.braceFrom,
        slip.braceFrom + 1,
        'This `{` is never closed.',
        `Add the missing \`}\`, here or in a block inside, ${before}.`,
      );
      if (this.insert('}', slip.beforeFirst, first)) return;
    } else {
      const { message, fix } = explain(slip);
      const { from, to } = found.text === '' ? { from: previous.to, to: previous.to } : found;
      this.report(from, to, message, fix);
      if (this.replaceHead(slip)) return;
    }
    if (first.text === 'import' && slip.container === 'Program') this.game.incomplete = true;
    this.blank(first.from, this.endOfUnit(slip));
  }

  private startsLine({ from }: Token): boolean {
    const { column } = this.file.position(from);
    return this.text.slice(from - column + 1, from).trim() === '';
  }

  private lacksBrace({ container, first, found }: Slip): boolean {
    if (container === 'Program') return false;
    if (first.text === '') return true;
    const isOutdented = this.file.position(first.from).column === 1;
    return (
      isOutdented &&
      DECLARATION_WORDS.includes(first.text) &&
      this.finder.isPrefix(this.text.slice(first.from, found.to))
    );
  }

  /** Puts a token in place of the space and comments between two others, if there is room. */
  private insert(token: string, after: Token, before: Token): boolean {
    const hasRoom = before.from > after.to || before.text === '';
    if (hasRoom) this.write(after.to, before.from, token);
    return hasRoom;
  }

  private write(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text.padEnd(to - from) + this.text.slice(to);
  }

  private blank(from: number, to: number, standIn = ''): void {
    for (const token of tokensFrom(this.text.slice(from, to), 0)) this.game.damagedNames.add(token.text.normalize());
    this.write(from, to, standIn);
  }

  private replaceHead({ head, container, found }: Slip): boolean {
    if (!head || container !== 'Block' || childOf(head, 'Block')?.children.some(({ type }) => type === '{'))
      return false;
    let before = '';
    for (const { text, from } of tokensFrom(this.text, head.from)) {
      if (text === ';' || (before === '' && !/^(if|over|for|foreach|while|when)$/.test(text))) break;
      // A brace after an operator starts a set.
      if (text === '{' && from >= found.from && !/^([(,=?:]|[=!]=|in|union|setminus|intersect)$/i.test(before)) {
        if (from - head.from < STAND_IN.length) break;
        this.blank(head.from, from, STAND_IN);
        this.brokenHeads.add(head.from);
        return true;
      }
      before = text;
    }
    return false;
  }

  /** Where the next thing that can be read probably starts. */
  private endOfUnit({ container, first, second, found }: Slip): number {
    const inClass = container !== 'Program' && container !== 'Block';
    const isSectionLost =
      inClass && (container === 'ClassBody' || second.text === ':' || SECTION_WORDS.includes(first.text));
    let depth = 0;
    let before = first;
    for (const token of tokensFrom(this.text, first.from)) {
      const { text, from, to } = token;
      const isPast = from >= found.from && from > first.from;
      const endsUnit = /^[;}]$/.test(before.text);
      if (isPast && DECLARATION_WORDS.includes(text)) {
        const isOutdented = this.file.position(from).column === 1;
        if (container === 'Program' && (isOutdented || (depth <= 0 && (endsUnit || this.startsLine(token)))))
          return from;
      }
      if (container !== 'Program' && isPast && depth === 0) {
        if (text === '}' || (inClass && SECTION_WORDS.includes(text) && this.text[to] === ':')) return from;
        const followsBlock =
          before.text === '}' && /^[\p{L}_]/u.test(text) && !/^(else|abort|union|setminus|intersect|by)$/i.test(text);
        const followsEnd =
          before.from >= found.from && (before.text === ';' || followsBlock || /^"[^"]*$/.test(before.text));
        if (!isSectionLost && text !== 'else' && (followsEnd || (/^(let|if)$/.test(text) && this.startsLine(token))))
          return from;
      }
      depth += text === '{' ? 1 : text === '}' ? -1 : 0;
      before = token;
    }
    return this.text.length;
  }
}
