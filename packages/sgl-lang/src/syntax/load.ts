import type { Reporter } from '../diagnostics/reporter.js';
import { SOURCE_LIMITS } from '../limits.js';
import type { Game, Name } from './ast.js';
import { readDeclarations } from './read-declarations.js';
import { parseWithRepairs } from './repair.js';
import { SourceFile } from './source-file.js';

/** Finds `path` relative to the file `from`, or throws an `Error`. One file must always get the same `file`. */
export type ReadImport = (path: string, from: string) => { file: string; text: string };

export const emptyGame = (): Game => ({
  declarations: [],
  damagedNames: new Set(),
  columnNames: new Set(),
  incomplete: false,
});

export function checkLength(length: number, file: SourceFile, reporter: Reporter): void {
  if (length <= SOURCE_LIMITS.sourceLength) return;
  reporter.stop(
    file.span({ from: 0, to: 0 }),
    `The source has ${length} characters, but the limit is ${SOURCE_LIMITS.sourceLength}, imports included.`,
    'Move data to a start file.',
  );
}

/** Reads the one file in `files` and all that it imports, adding those. An import stands for its file's declarations. */
export function load(files: Map<string, SourceFile>, readImport: ReadImport | undefined, reporter: Reporter): Game {
  const game = emptyGame();
  let length = 0;

  function open({ text: path, span }: Name): SourceFile | undefined {
    let found: ReturnType<ReadImport>;
    try {
      if (!readImport) throw new Error('no way to read files was given');
      found = readImport(path, span.file.name);
    } catch (error) {
      const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
      const fix = readImport ? 'Check the path, which is relative to this file.' : 'Pass `readImport` to `compile`.';
      reporter.error(span, `Cannot import ${JSON.stringify(path)}: ${reason}.`, fix);
      game.incomplete = true;
      return undefined;
    }
    if (files.has(found.file)) return undefined;
    if (files.size > SOURCE_LIMITS.imports) {
      reporter.stop(span, `The game imports more than ${SOURCE_LIMITS.imports} files.`, 'Join some of them.');
    }
    const file = new SourceFile(found.file, found.text);
    files.set(file.name, file);
    return file;
  }

  function read(file: SourceFile): void {
    length += file.text.length;
    checkLength(length, file, reporter);
    for (const declaration of readDeclarations(parseWithRepairs(file, game, reporter), game, reporter)) {
      if (declaration.kind !== 'import') game.declarations.push(declaration);
      const imported = declaration.kind === 'import' && open(declaration.path);
      if (imported) read(imported);
    }
  }

  read([...files.values()][0]!);
  return game;
}
