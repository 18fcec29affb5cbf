import type { SyntaxNode, Tree } from '@lezer/common';
import type { Position, Program } from '@tercio/core';
import { translate, type Compilation, type CompileOptions } from '../compile.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { SOURCE_LIMITS } from '../limits.js';
import { parser } from '../syntax/parser.generated.js';
import { DECLARATION_WORDS } from '../syntax/slip.js';
import type { SourceFile } from '../syntax/source-file.js';
import { Notes } from './notes.js';
import { NAME_NODES, probe, unitOf } from './probe.js';
import { Resolver } from './resolver.js';
import { commentOn, word, type Meaning, type SymbolKind } from './symbols.js';
import { BETWEEN_VALUES, IN_EXPRESSIONS, IN_UPDATE, SECTIONS, STATEMENTS } from './vocabulary.js';

export interface AnalysisOptions extends CompileOptions {
  /** Finds what to warn of in a program with no error, as `quadraticQueries` of `@tercio/planner` does. */
  readonly warnings?: (program: Program) => readonly { readonly message: string; readonly at?: Position }[];
}

/** Offsets count UTF-16 code units, after any byte-order mark. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export interface Suggestion {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly signature?: string;
  readonly about?: string;
}

/** The range is that of the word that a suggestion replaces. */
export interface Completion extends Range {
  readonly suggestions: readonly Suggestion[];
}

export interface Hover extends Range {
  readonly signature: string;
  readonly about?: string;
}

export interface Definition {
  readonly at: Position;
  readonly length: number;
}

const LETTER = /[\p{L}\p{N}_]/u;

/** The keywords that may stand where a name does. */
function keywordsAt(node: SyntaxNode): readonly string[] {
  const unit = unitOf(node);
  if (unit.from < node.from) return node.name === 'VariableName' ? IN_EXPRESSIONS : [];
  if (unit.name === 'FieldDeclaration') return SECTIONS;
  return unit.name === 'Rule' ? [...IN_UPDATE, ...SECTIONS] : STATEMENTS;
}

/** The keywords that may stand where no name can. */
function keywordsIn(node: SyntaxNode): readonly string[] {
  while (node.type.isError) node = node.parent!;
  if (node.name === 'Program') return DECLARATION_WORDS;
  return node.name === 'ClassBody' ? SECTIONS : BETWEEN_VALUES;
}

/** One version of a game's text, compiled so that an editor can ask about it. `file` is by default the game's own. */
export class Analysis {
  /** The compiler's, and then the warnings. */
  readonly diagnostics: readonly Diagnostic[];
  readonly sources: Compilation['sources'];
  /** Present unless there is an error. */
  readonly program: Program | undefined;
  private readonly options: AnalysisOptions;
  private readonly notes = new Notes();
  private readonly translation: ReturnType<typeof translate>;
  private readonly root: SourceFile;
  private readonly trees = new Map<SourceFile, Tree>();

  constructor(source: string, options: AnalysisOptions = {}) {
    this.options = options;
    this.translation = translate(source, options, this.notes);
    const { compilation, files } = this.translation;
    this.root = [...files.values()][0]!;
    this.sources = compilation.sources;
    this.program = compilation.program;
    const warnings = (compilation.program && options.warnings?.(compilation.program)) ?? [];
    this.diagnostics = [...compilation.diagnostics, ...warnings.map(({ message, at }) => this.warning(message, at))];
  }

  hover(offset: number, file?: string): Hover | undefined {
    const [node, meaning] = this.meaningAt(offset, file) ?? [];
    if (!node || !meaning?.signature) return undefined;
    const comment = meaning.span && meaning.kind !== 'variable' ? commentOn(meaning.span) : undefined;
    const about = [comment, meaning.about].filter(Boolean).join('\n\n');
    return { from: node.from, to: node.to, signature: meaning.signature, ...(about && { about }) };
  }

  definition(offset: number, file?: string): Definition | undefined {
    const [source, tree] = this.open(file) ?? [];
    const node = tree?.resolveInner(offset, 1);
    if (node?.name === 'String' && node.parent!.name === 'ImportDeclaration') return this.imported(source!, node);
    const span = this.meaningAt(offset, file)?.[1]?.span;
    return span && { at: span.file.position(span.from), length: span.to - span.from };
  }

  /** Everything that may stand at the cursor. The editor narrows the list to what has been typed. */
  complete(offset: number, file?: string): Completion | undefined {
    const [source, tree] = this.open(file) ?? [];
    if (!source || !tree) return undefined;
    const { text } = source;
    let [from, to] = [offset, offset];
    while (LETTER.test(text[from - 1] ?? '')) from--;
    while (LETTER.test(text[to] ?? '')) to++;
    const inner = tree.resolveInner(offset, -1);
    const isInText = inner.name === 'LineComment' || (/^(String|BlockComment)$/.test(inner.name) && offset < inner.to);
    if (
      isInText ||
      inner.name === 'Number' ||
      /(?<![\p{L}\p{N}_])\d+\.$/u.test(text.slice(Math.max(from - 32, 0), from))
    )
      return undefined;

    const found = probe(text, tree, from, to);
    if (found?.node.name === 'Definition') return undefined;
    const names = found ? this.withText(source, found.text).resolver(source.name)?.candidates(found.node) : undefined;
    const keywords = found
      ? keywordsAt(found.node)
      : keywordsIn(parser.parse(text.slice(0, from).padEnd(to) + text.slice(to)).resolve(from));
    const meanings = new Map<string, Suggestion>();
    for (const { span: _span, ...each } of [...(names ?? []), ...keywords.map((name) => word(name))])
      if (!meanings.has(each.name) && !each.name.includes('#')) meanings.set(each.name, each);
    return { from, to, suggestions: [...meanings.values()] };
  }

  private open(name = this.root.name): [SourceFile, Tree] | undefined {
    const file = this.translation.files.get(name);
    if (!file || file.text.length > SOURCE_LIMITS.sourceLength) return undefined;
    if (!this.trees.has(file)) this.trees.set(file, parser.parse(file.text));
    return [file, this.trees.get(file)!];
  }

  private resolver(name = this.root.name): Resolver | undefined {
    const { schema, files } = this.translation;
    const file = files.get(name);
    return schema && file && new Resolver(schema, this.notes, file);
  }

  /** The name at the offset, or else one that ends there. */
  private meaningAt(offset: number, file: string | undefined): [SyntaxNode, Meaning | undefined] | undefined {
    const [, tree] = this.open(file) ?? [];
    const node = ([1, -1] as const)
      .map((side) => tree?.resolve(offset, side))
      .find((each) => NAME_NODES.test(each?.name ?? ''));
    return node && [node, this.resolver(file)?.meaningOf(node)];
  }

  private imported(source: SourceFile, path: SyntaxNode): Definition | undefined {
    try {
      const found = this.options.readImport?.(JSON.parse(source.text.slice(path.from, path.to)) as string, source.name);
      return found && { at: { file: found.file, line: 1, column: 1 }, length: 0 };
    } catch {
      // The diagnostics say why it cannot be read.
      return undefined;
    }
  }

  private withText(changed: SourceFile, text: string): Analysis {
    const { readImport } = this.options;
    return new Analysis(changed === this.root ? text : this.root.text, {
      ...this.options,
      warnings: undefined,
      readImport:
        readImport &&
        ((path, from) => {
          const found = readImport(path, from);
          return found.file === changed.name ? { ...found, text } : found;
        }),
    });
  }

  /** Marks the expression that starts at the position, or the head of the statement. */
  private warning(message: string, at = this.root.position(0)): Diagnostic {
    const [file, tree] = this.open(at.file)!;
    const { from } = file.spanAt(at);
    let node = tree.resolve(from, 1);
    while (!/(Expression|Statement|Rule)$/.test(node.name) && node.parent?.from === from) node = node.parent;
    const to = Math.max(node.getChild('Block')?.prevSibling?.to ?? node.to, from);
    return { severity: 'warning', message, at, length: to - from, excerpt: file.excerpt(from, to) };
  }
}
