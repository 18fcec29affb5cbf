import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { IndexPlugin } from '@tercio/core';
import { resolve } from 'import-meta-resolve';
import { diskFiles } from '../composition.js';
import { FlagError } from '../report.js';

const METHODS = ['answers', 'candidates', 'nearest'] as const;

/** A file, a package's folder, or the name of a package that is installed for the working directory. */
function urlOf(named: string): string {
  const kind = diskFiles.kindOf(named);
  if (kind === 'file') return pathToFileURL(named).href;
  const manifest = path.resolve(kind ? named : '.', 'package.json');
  if (!kind) return resolve(named, pathToFileURL(manifest).href);
  const require = createRequire(manifest);
  const { name, exports } = (diskFiles.kindOf(manifest) ? require(manifest) : {}) as Record<string, string | undefined>;
  // A package with `exports` is reached through its own name.
  return name && exports ? resolve(name, pathToFileURL(manifest).href) : pathToFileURL(require.resolve('./')).href;
}

/** What keeps a value from being an index plugin. */
function lackOf(value: Partial<IndexPlugin> | undefined): string | undefined {
  if (typeof value?.name !== 'string') return 'a name';
  if (!METHODS.some((method) => value[method])) return `one of ${METHODS.join(', ')}`;
  if (typeof value.module !== 'string') return '`module: import.meta.url`, by which threads load it';
  return value.tasks ? undefined : '`tasks`';
}

async function loadPlugin(named: string): Promise<IndexPlugin[]> {
  const refuse = (cause: string): never => {
    throw new FlagError(named, `Cannot load the plugin ${named}: ${cause}.`);
  };
  let given: unknown;
  try {
    const exported: unknown = ((await import(urlOf(named))) as { default?: unknown }).default;
    given = typeof exported === 'function' ? await exported() : exported;
  } catch (error) {
    refuse((error instanceof Error ? error.message : String(error)).split('\n', 1)[0]!.replace(/\.$/, ''));
  }
  if (given === undefined) refuse('its default export must be an index plugin, or a function that returns one');
  const plugins = [given].flat() as IndexPlugin[];
  for (const lack of plugins.map(lackOf)) if (lack) refuse(`an index plugin needs ${lack}`);
  return plugins;
}

/** The index plugins of the modules that `--plugin` names. */
export async function loadPlugins(named: readonly string[] = []): Promise<IndexPlugin[]> {
  return (await Promise.all(named.map(loadPlugin))).flat();
}
