import type { Files, Game, Problem } from '../../client/state.js';
import { Analysis, FUNCTIONS, memoryFiles, readScript } from '../../composition/workbench.js';
import { MAIN_SCRIPT } from '../../game-folder.js';
import { INTERFACE_FILE, parseInterface } from '../../interface/parse.js';

/** Each draft is an item under this, its game and its path. Another version would take another prefix. */
const STORAGE_PREFIX = 'tercio/drafts/1/';

/** As an editor holds it. */
const plain = (text: string | undefined): string | undefined => text?.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Drafts belong to the scripts that they began from, so those that were since changed on disk are not hidden by them. */
function identify(original: Files): string {
  const paths = Object.keys(original).filter((path) => path.endsWith('.sgl') || path === INTERFACE_FILE);
  const text = paths.sort().reduce((all, path) => all + path + plain(original[path]), '');
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return `${text.length}-${hash}`;
}

/** The user's versions of the game's files, applied or not. They outlast a reload. */
export class Drafts {
  /** Why the last edit could not be kept for a reload. */
  trouble: string | undefined;
  private game: Game;
  private id = '';
  /** Null for a file to delete. */
  private readonly edits = new Map<string, string | null>();
  private checked: { analysis: Analysis; problems?: readonly Problem[] } | undefined;

  constructor(game: Game) {
    this.follow((this.game = game));
  }

  /** Returns whether it is another game altogether. */
  follow(game: Game): boolean {
    const id = identify(game.original);
    const isNew = id !== this.id;
    [this.game, this.id, this.checked] = [game, id, undefined];
    if (isNew) {
      this.edits.clear();
      const prefix = this.keyOf('');
      this.store((storage) => {
        for (const key of Object.keys(storage))
          if (key.startsWith(prefix)) this.edits.set(key.slice(prefix.length), storage.getItem(key));
      });
    }
    for (const [path, text] of this.edits) if (this.isRedundant(path, text)) this.set(path, text);
    return isNew;
  }

  get paths(): string[] {
    const all = new Set([...Object.keys(this.game.files), ...this.edits.keys()]);
    return [...all].filter((path) => this.text(path) !== undefined);
  }

  text(path: string): string | undefined {
    return this.edits.has(path) ? (this.edits.get(path) ?? undefined) : this.running(path);
  }

  running(path: string): string | undefined {
    return plain(this.game.files[path]);
  }

  set(path: string, text: string | null): void {
    const isKept = !this.isRedundant(path, text);
    if (isKept) this.edits.set(path, text);
    else this.edits.delete(path);
    this.checked = undefined;
    const key = this.keyOf(path);
    this.store((storage) => (isKept && text !== null ? storage.setItem(key, text) : storage.removeItem(key)));
  }

  /** The files that differ from the running ones. */
  get unapplied(): string[] {
    return [...this.edits.keys()].filter((path) => this.text(path) !== this.running(path));
  }

  /** The files that differ from those that the game came with. */
  get modified(): string[] {
    const { original } = this.game;
    return [...new Set([...this.paths, ...Object.keys(original)])].filter(
      (path) => this.text(path) !== plain(original[path]),
    );
  }

  revert(): void {
    for (const path of this.modified) this.set(path, plain(this.game.original[path]) ?? null);
  }

  /** As it is saved: an edited file keeps its original's line endings. */
  saved(path: string): string | null {
    const [text, original] = [this.text(path), this.game.original[path]];
    if (text === plain(original)) return original ?? null;
    return (original?.includes('\r\n') ? text?.replaceAll('\n', '\r\n') : text) ?? null;
  }

  get analysis(): Analysis {
    if (!this.checked) {
      const scripts = this.paths.filter((path) => path.endsWith('.sgl')).map((path) => [path, this.text(path)!]);
      // Only the imports are read through the port, so that the compiler reports a main script that is too long.
      const { options } = readScript(memoryFiles({ ...Object.fromEntries(scripts), [MAIN_SCRIPT]: '' }), MAIN_SCRIPT);
      this.checked = { analysis: new Analysis(this.text(MAIN_SCRIPT) ?? '', { ...options, functions: FUNCTIONS }) };
    }
    return this.checked.analysis;
  }

  /** The compiler's, and once the scripts compile, the interface's. */
  get problems(): readonly Problem[] {
    const { program, diagnostics } = this.analysis;
    const text = this.text(INTERFACE_FILE);
    return (this.checked!.problems ??= [
      ...diagnostics,
      ...(program && text !== undefined ? parseInterface(text, program).diagnostics : []),
    ]);
  }

  private isRedundant(path: string, text: string | null): boolean {
    return [this.running(path), plain(this.game.original[path])].every((other) => (other ?? null) === text);
  }

  private keyOf(path: string): string {
    return `${STORAGE_PREFIX}${this.id}/${path}`;
  }

  private store(work: (storage: Storage) => void): void {
    try {
      work(localStorage);
    } catch {
      this.trouble = 'This browser has no room for your edits, so a reload would lose them. Download them first.';
    }
  }
}
