import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build, defaultClientConditions, mergeConfig, preview, type InlineConfig, type Plugin } from 'vite';

export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Add it to a Vite configuration to take workspace packages from their TypeScript, with no build. */
export const FROM_SOURCE = { resolve: { conditions: ['tercio-source', ...defaultClientConditions] } };

/** A new folder, removed on `close`. */
export function temporaryFolder(): { folder: string; close(): void } {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-'));
  return { folder, close: () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }) };
}

/**
 * Makes Vite's production build of an entry in a temporary folder. A page keeps its name there, and a script becomes
 * `NAME.js`, with its exports. Workspace packages come from their builds unless `config` is `FROM_SOURCE`.
 */
export async function bundle(entry: string, config: InlineConfig = {}) {
  const output = temporaryFolder();
  const script = { preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } } as const;
  const defaults: InlineConfig = {
    configFile: false,
    logLevel: 'warn',
    root: path.dirname(entry),
    build: {
      outDir: output.folder,
      emptyOutDir: false,
      rolldownOptions: { input: entry, ...(entry.endsWith('.html') ? {} : script) },
    },
  };
  await build(mergeConfig(defaults, config));
  return output;
}

/** Serves a folder on a free port of 127.0.0.1. `url` ends with a slash. Vite plugins may add routes. */
export async function serve(folder: string, { isolated = false, plugins = [] as Plugin[] } = {}) {
  const server = await preview({
    configFile: false,
    logLevel: 'warn',
    appType: 'mpa',
    root: import.meta.dirname,
    plugins,
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, headers: isolated ? ISOLATION_HEADERS : {} },
  });
  return { url: server.resolvedUrls!.local[0]!, close: () => server.close() };
}
