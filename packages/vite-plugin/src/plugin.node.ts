import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import type { Conflict, FieldPlugin, FunctionSignature } from '@tercio/core';
import type { Plugin } from 'vite';
import type { Compiler, Diagnostic } from './compiler.js';
import { FOLLOW_DECLARATION, FOLLOW_EDITS, FOLLOW_NOTHING, REFUSED } from './hot-reload.js';

export type { Compiler, Diagnostic };

export interface TercioOptions {
  /** `import * as compiler from '@tercio/sgl-lang'`. */
  readonly compiler: Compiler;
  /** The function plugins that scripts call. */
  readonly functions?: readonly (FunctionSignature | FieldPlugin)[];
  /** Whether to write `game.sgl.d.ts` beside each `game.sgl` that is imported. The default is true. */
  readonly declarations?: boolean;
}

const NAME = 'tercio';

/** `?raw` and `?url` are left to Vite. */
const SCRIPT = /^[^?]*\.sgl$/;

/** As Vite spells a path. Its own helper is out of reach where this package is linked into a project, as `tercio new` may do. */
const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');

const placed = ({ at, message }: Conflict): string => (at ? `${at.file}:${at.line}:${at.column}: ${message}` : message);

function readText(file: string): string {
  const bytes = fs.readFileSync(file);
  if (!isUtf8(bytes)) throw new Error(`${path.basename(file)} is not UTF-8 text; save it as UTF-8`);
  return new TextDecoder().decode(bytes);
}

/** Leaves an unchanged file alone, so that watchers stay quiet. */
function writeIfChanged(file: string, text: string): void {
  if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
}

/** Lets a Vite project import `.sgl` files as compiled programs. */
export function tercio(options: TercioOptions): Plugin {
  if (typeof options?.compiler?.compile !== 'function')
    throw new TypeError(
      "tercio() needs a compiler: import * as compiler from '@tercio/sgl-lang', and pass { compiler }.",
    );
  const { compiler, functions, declarations = true } = options;
  let root = '';
  let isServing = false;
  /** For each script whose last compilation failed, the files that it read or could not find. */
  const broken = new Map<string, Set<string>>();

  /** Positions ship with the game, so they name no folder of the machine that built it. */
  const nameOf = (file: string): string => withSlashes(path.relative(root, file));

  function logOf(diagnostics: readonly Diagnostic[]) {
    const [{ at, excerpt }] = diagnostics as [Diagnostic];
    const id = withSlashes(path.resolve(root, at.file));
    const message = diagnostics.map((each) => `${placed(each)} ${each.fix ?? ''}`.trimEnd()).join('\n');
    return { message, id, loc: { file: id, line: at.line, column: at.column }, frame: excerpt, stack: '' };
  }

  return {
    name: NAME,
    // A production build bundles each worker with plugins of its own, by default in a format with no top-level `await`.
    config: ({ worker }) => ({ worker: { format: worker?.format ?? 'es', plugins: () => [tercio(options)] } }),
    configResolved(config) {
      root = config.root;
      isServing = config.command === 'serve';
    },
    configureServer({ environments: { client }, config }) {
      client.hot.on(REFUSED, (conflicts: readonly Conflict[]) => {
        const message = ['The world goes on under the old script.', ...conflicts.map(placed)].join('\n');
        config.logger.error(message, { timestamp: true });
        client.hot.send({ type: 'error', err: { plugin: NAME, message, stack: '' } });
      });
    },
    // Vite learns what a module depends on only when it loads, so it would miss the edit that mends a broken one.
    hotUpdate({ file, modules }) {
      const { moduleGraph, hot } = this.environment;
      const mended = [...broken].flatMap(([id, files]) =>
        files.has(file) ? (moduleGraph.getModuleById(id) ?? []) : [],
      );
      if (mended.length === 0) return undefined;
      // A page that never had the script has no world to keep.
      if (mended.some(({ isSelfAccepting }) => !isSelfAccepting)) hot.send({ type: 'full-reload' });
      return [...new Set([...modules, ...mended])];
    },
    load: {
      filter: { id: SCRIPT },
      handler(id) {
        const files = new Set([id]);
        broken.set(id, files);
        const { program, diagnostics } = compiler.compile(readText(id), {
          file: nameOf(id),
          functions,
          readImport: (imported, from) => {
            const file = path.resolve(root, path.dirname(from), imported);
            files.add(withSlashes(file));
            this.addWatchFile(file);
            return { file: nameOf(file), text: readText(file) };
          },
        });
        if (!program) return this.error(logOf(diagnostics.filter(({ severity }) => severity === 'error')));
        broken.delete(id);
        for (const warning of diagnostics) this.warn(logOf([warning]));
        if (declarations && !id.includes('/node_modules/'))
          writeIfChanged(`${id}.d.ts`, compiler.emitDeclarations(program) + FOLLOW_DECLARATION);
        const code = compiler.emitModule(program) + (isServing ? FOLLOW_EDITS : FOLLOW_NOTHING);
        return { code, map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}
