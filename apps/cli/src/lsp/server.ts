import type { Position } from '@tercio/core';
import { TextDocument } from 'vscode-languageserver-textdocument';
import * as lsp from 'vscode-languageserver/node';
import { format, FUNCTIONS, slowQueryFinder, type Diagnostic, type SymbolKind } from '../composition.js';
import { nameOf, Workspace } from './workspace.js';

/** How long typing must pause before errors are looked for. */
const PAUSE_MS = 120;

const { CompletionItemKind: Kind } = lsp;
// prettier-ignore
const KINDS: Record<SymbolKind, lsp.CompletionItemKind> = {
  keyword: Kind.Keyword, type: Kind.Struct, class: Kind.Class, enum: Kind.Enum, member: Kind.EnumMember, constant: Kind.Constant,
  variable: Kind.Variable, field: Kind.Field, effect: Kind.Property, function: Kind.Function, event: Kind.Event,
};

/** A comment is text, and must not become a link or an image. */
const escaped = (text: string): string => text.replace(/[\\`*_[\]<>#|~&]/g, '\\$&');

class Server {
  private readonly connection: lsp.Connection;
  private readonly documents = new lsp.TextDocuments(TextDocument);
  private readonly options;
  private current: Workspace | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** The documents for which the editor holds diagnostics, or has been told that there are none. */
  private told = new Set<string>();
  private client: lsp.ClientCapabilities = {};

  constructor(connection: lsp.Connection, warnings: Awaited<ReturnType<typeof slowQueryFinder>>) {
    this.connection = connection;
    this.options = { functions: FUNCTIONS, warnings };
  }

  listen(): void {
    const { connection, documents } = this;
    connection.onInitialize(({ capabilities }) => {
      this.client = capabilities;
      return {
        serverInfo: { name: 'tercio' },
        capabilities: {
          textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
          completionProvider: { triggerCharacters: ['.'] },
          hoverProvider: true,
          definitionProvider: true,
          documentFormattingProvider: true,
        },
      };
    });
    connection.onInitialized(() => {
      if (!this.client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
      const watchers = [{ globPattern: '**/*.sgl' }];
      // An editor that declines still sends each edit and save.
      connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers }).catch(() => undefined);
    });
    for (const event of [documents.onDidChangeContent, documents.onDidSave, documents.onDidClose])
      event(() => this.changed());
    connection.onDidChangeWatchedFiles(() => this.changed());
    connection.onCompletion((place) => this.complete(place));
    connection.onHover((place) => this.hover(place));
    connection.onDefinition((place) => this.definition(place));
    connection.onDocumentFormatting(({ textDocument }) => this.format(textDocument.uri));
    connection.onShutdown(() => clearTimeout(this.timer));
    documents.listen(connection);
    connection.listen();
  }

  private get workspace(): Workspace {
    return (this.current ??= new Workspace(this.documents.all(), this.options));
  }

  private changed(): void {
    this.current = undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        this.publish();
      } catch (error) {
        // A fault in one version of one text must not end the editor's server.
        this.connection.console.error(`tercio: internal error: ${(error as Error).stack}`);
      }
    }, PAUSE_MS);
  }

  private publish(): void {
    const { workspace } = this;
    const byUri = new Map(this.documents.keys().map((uri) => [uri, new Map<string, lsp.Diagnostic>()]));
    for (const game of workspace.games()) {
      for (const each of game.diagnostics) {
        const uri = workspace.uriOf(each.at.file);
        const diagnostic = this.diagnosticOf(each, game.sources.get(each.at.file)!);
        // Two games may import one file.
        byUri.set(uri, (byUri.get(uri) ?? new Map()).set(JSON.stringify(diagnostic), diagnostic));
      }
    }
    for (const uri of new Set([...this.told, ...byUri.keys()])) {
      const diagnostics = [...(byUri.get(uri)?.values() ?? [])];
      void this.connection.sendDiagnostics({ uri, version: this.documents.get(uri)?.version, diagnostics });
    }
    this.told = new Set(byUri.keys());
  }

  private diagnosticOf({ severity, message, fix, at, length }: Diagnostic, source: string): lsp.Diagnostic {
    return {
      range: this.rangeOf(at, length, source),
      severity: severity === 'error' ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
      source: 'tercio',
      message: fix ? `${message} ${fix}` : message,
    };
  }

  private rangeOf({ file, line, column }: Position, length: number, source = ''): lsp.Range {
    const mark = this.workspace.marksIn(file);
    const text = TextDocument.create(file, 'sgl', 0, ' '.repeat(mark) + source);
    const from = text.offsetAt({ line: line - 1, character: column - 1 + (line === 1 ? mark : 0) });
    return { start: text.positionAt(from), end: text.positionAt(from + length) };
  }

  private cursorAt({ textDocument, position }: lsp.TextDocumentPositionParams) {
    const document = this.documents.get(textDocument.uri);
    if (!document) return undefined;
    const file = nameOf(document.uri);
    const mark = this.workspace.marksIn(file);
    return {
      file,
      game: this.workspace.gameOf(file),
      offset: Math.max(document.offsetAt(position) - mark, 0),
      rangeOf: ({ from, to }: { from: number; to: number }) => ({
        start: document.positionAt(from + mark),
        end: document.positionAt(to + mark),
      }),
    };
  }

  private complete(place: lsp.TextDocumentPositionParams): lsp.CompletionItem[] {
    const cursor = this.cursorAt(place);
    const found = cursor?.game.complete(cursor.offset, cursor.file);
    if (!cursor || !found) return [];
    const range = cursor.rangeOf(found);
    return found.suggestions.map(({ name, kind, signature, about }, place) => ({
      label: name,
      kind: KINDS[kind],
      detail: signature,
      documentation: about,
      // The nearest names come first.
      sortText: String(place).padStart(6, '0'),
      textEdit: { range, newText: name },
    }));
  }

  private hover(place: lsp.TextDocumentPositionParams): lsp.Hover | null {
    const cursor = this.cursorAt(place);
    const found = cursor?.game.hover(cursor.offset, cursor.file);
    if (!cursor || !found) return null;
    const { signature, about = '' } = found;
    const contents: lsp.MarkupContent = this.client.textDocument?.hover?.contentFormat?.includes('markdown')
      ? { kind: 'markdown', value: `\`\`\`sgl\n${signature}\n\`\`\`\n${escaped(about)}`.trimEnd() }
      : { kind: 'plaintext', value: `${signature}\n${about}`.trimEnd() };
    return { contents, range: cursor.rangeOf(found) };
  }

  private definition(place: lsp.TextDocumentPositionParams): lsp.Location | null {
    const cursor = this.cursorAt(place);
    const found = cursor?.game.definition(cursor.offset, cursor.file);
    if (!cursor || !found) return null;
    const { at, length } = found;
    return { uri: this.workspace.uriOf(at.file), range: this.rangeOf(at, length, cursor.game.sources.get(at.file)) };
  }

  private format(uri: string): lsp.TextEdit[] {
    const document = this.documents.get(uri);
    if (!document) return [];
    const old = document.getText();
    const { text = old } = format(old);
    return text === old
      ? []
      : [{ range: { start: document.positionAt(0), end: document.positionAt(old.length) }, newText: text }];
  }
}

/** Serves the Language Server Protocol. The process ends when the editor says so, or closes the input. */
export async function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): Promise<void> {
  const warnings = await slowQueryFinder();
  new Server(lsp.createConnection(input, output), warnings).listen();
}
