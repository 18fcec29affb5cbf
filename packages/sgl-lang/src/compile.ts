import {
  checkProgram,
  isFieldPlugin,
  namedFunctions,
  readSums,
  TercioError,
  type FieldPlugin,
  type FunctionSignature,
  type Program,
} from '@tercio/core';
import { expand } from '@tercio/core/expand';
import { SglError, type Diagnostic } from './diagnostics/diagnostic.js';
import { Reporter, Stopped } from './diagnostics/reporter.js';
import { lowerProgram } from './lower/program.js';
import { Schema } from './lower/schema.js';
import type { Watcher } from './lower/scope.js';
import { load, type ReadImport } from './syntax/load.js';
import { resolveQueries } from './syntax/queries.js';
import { SourceFile } from './syntax/source-file.js';

export interface CompileOptions {
  /** The name that positions carry and that imports start from. The default is `game.sgl`. */
  readonly file?: string;
  readonly readImport?: ReadImport;
  /** The functions that plugins add. A field plugin among them is asked which sums with `within` it can bound. */
  readonly functions?: readonly (FunctionSignature | FieldPlugin)[];
}

export interface Compilation {
  /** Present unless there is an error. */
  readonly program?: Program;
  /** By file, in the order read, and then by position. */
  readonly diagnostics: readonly Diagnostic[];
  /** The text of each file read, without a byte-order mark. */
  readonly sources: ReadonlyMap<string, string>;
}

/** Compiles SGL text. Whatever is wrong with the text comes back as diagnostics, and is never thrown. */
export function compile(source: string, options: CompileOptions = {}): Compilation {
  return translate(source, options).compilation;
}

/** `compile`, for tools that also need the declarations. Those are absent if a limit stopped it early. */
export function translate(source: string, options: CompileOptions, watcher?: Watcher) {
  const { file = 'game.sgl', readImport, functions = [] } = options;
  const root = new SourceFile(file, source);
  const files = new Map([[file, root]]);
  const reporter = new Reporter();
  let program: Program | undefined;
  let schema: Schema | undefined;
  try {
    const game = load(files, readImport, reporter);
    resolveQueries(game, reporter);
    schema = new Schema(game, namedFunctions(functions), reporter, watcher);
    const draft = lowerProgram(schema);
    if (!reporter.failed) {
      const lowered = expand(draft);
      checkProgram(lowered, functions);
      // Inlining shares nodes, and executors may tell nodes apart by identity. This also drops undefined properties.
      program = JSON.parse(JSON.stringify(lowered)) as Program;
      for (const { at, reason } of readSums(program, functions.find(isFieldPlugin)).pairwise) {
        const fix =
          'Write its value as a weight times a formula of `dist`, or give it a short range and leave out `within`.';
        reporter.warn(files.get(at!.file)!.spanAt(at!), `This sum is taken pair by pair: ${reason}.`, fix);
      }
    }
  } catch (error) {
    if (error instanceof TercioError && error.problem.code === 'program') {
      const { at = root.position(0) } = error.problem;
      // Only core's limits are left to fail here, and each of their messages ends with a fix.
      const [message, fix] = error.message.split(/[.;] /);
      reporter.error(
        files.get(at.file)!.spanAt(at),
        fix ? `${message}.` : error.message,
        fix?.replace(/^./, (letter) => letter.toUpperCase()),
      );
    } else if (!(error instanceof Stopped)) throw error;
  }
  const sources = new Map([...files].map(([name, { text }]) => [name, text]));
  const diagnostics = reporter.diagnostics([...files.values()]);
  const compilation: Compilation = { ...(program && { program }), diagnostics, sources };
  return { compilation, schema, files };
}

/** Like `compile`, but throws an `SglError` that lists every error. */
export function compileOrThrow(source: string, options?: CompileOptions): Program {
  const { program, diagnostics } = compile(source, options);
  if (!program) throw new SglError(diagnostics);
  return program;
}
