import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { Analysis, diskFiles, FILE_LIMITS, gameFiles, type AnalysisOptions } from '../composition.js';

/** The compiler's name for a document: its path, or the address of one that is not a file. */
export const nameOf = (uri: string): string => (/^file:\/\/\//i.test(uri) ? fileURLToPath(uri) : uri);

/** Each `game.sgl` in the file's folder and those above it. */
function gamesAbove(file: string): string[] {
  const folder = path.dirname(file);
  if (!path.isAbsolute(file) || folder === file) return [];
  return [path.join(folder, 'game.sgl'), ...gamesAbove(folder)];
}

/** The games of the open documents, at one moment. An open document stands in for its file. */
export class Workspace {
  private readonly open: ReadonlyMap<string, TextDocument>;
  private readonly options: AnalysisOptions;
  private readonly analyses = new Map<string, Analysis | undefined>();

  constructor(documents: readonly TextDocument[], options: AnalysisOptions) {
    this.open = new Map(documents.map((document) => [nameOf(document.uri), document]));
    this.options = options;
  }

  uriOf(name: string): string {
    return this.open.get(name)?.uri ?? pathToFileURL(name).href;
  }

  /** The compiler's columns begin after a byte-order mark, which an editor may have kept. */
  marksIn(name: string): number {
    return Number(this.open.get(name)?.getText().startsWith('\uFEFF') ?? false);
  }

  /** A file may use what its importer declares, so it is read as part of the largest game known to import it. */
  gameOf(name: string): Analysis {
    const roots = [name, ...gamesAbove(name), ...this.open.keys()];
    const games = roots.flatMap((root) => this.analyse(root) ?? []).filter(({ sources }) => sources.has(name));
    return games.reduce((best, each) => (each.sources.size > best.sources.size ? each : best));
  }

  /** The games that hold the open documents. */
  games(): Set<Analysis> {
    return new Set([...this.open.keys()].map((name) => this.gameOf(name)));
  }

  private read(name: string): string {
    const text = this.open.get(name)?.getText();
    // Reading a pipe would never end.
    if (text === undefined && fs.existsSync(name) && !fs.statSync(name).isFile()) throw new Error('it is not a file');
    return text ?? gameFiles.readText(diskFiles, name, FILE_LIMITS.scriptBytes);
  }

  private analyse(root: string): Analysis | undefined {
    if (this.analyses.has(root)) return this.analyses.get(root);
    const readImport = (imported: string, from: string) => {
      if (!path.isAbsolute(from)) throw new Error('this document is not saved yet');
      const file = path.resolve(path.dirname(from), imported);
      return { file, text: this.read(file) };
    };
    let text;
    try {
      text = this.read(root);
    } catch {
      // Most folders have no game.sgl.
    }
    const analysis = text === undefined ? undefined : new Analysis(text, { ...this.options, file: root, readImport });
    this.analyses.set(root, analysis);
    return analysis;
  }
}
