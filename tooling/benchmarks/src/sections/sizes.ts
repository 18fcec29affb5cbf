import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { size, table } from '../frame/format.js';
import type { Section } from '../frame/section.js';

const PACKAGES = path.join(import.meta.dirname, '../../../../packages');
const ENTRY = 'virtual:entry';
const TARGET_BYTES = 80_000;
const INDICES = { grid: 'index-grid', rangeTree: 'index-range-tree', kdTree: 'index-kd-tree' };
/** These run only on Node, so their libraries are installed and never downloaded. */
const FOR_NODE = ['persist-postgres', 'persist-sqlite', 'vite-plugin', 'zones'];

interface Sizes {
  readonly games: readonly { readonly name: string; readonly bytes: number; readonly targetBytes?: number }[];
  readonly packages: readonly { readonly name: string; readonly bytes: number; readonly withLibraries?: number }[];
}

function exporting(names: string, from: string, entry = '.'): string {
  const manifest = fs.readFileSync(path.join(PACKAGES, from, 'package.json'), 'utf8');
  const { exports } = JSON.parse(manifest) as { exports: Record<string, { default: string }> };
  return `export ${names} from ${JSON.stringify(path.join(PACKAGES, from, exports[entry]!.default))};`;
}

async function gzippedBytes(code: string, external: (id: string) => boolean = () => false): Promise<number> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      { name: 'entry', resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? code : null) },
    ],
    build: { write: false, rolldownOptions: { input: ENTRY, preserveEntrySignatures: 'strict', external } },
  })) as Rolldown.RolldownOutput;
  return output.reduce((bytes, file) => bytes + gzipSync(file.type === 'chunk' ? file.code : file.source).length, 0);
}

export const sizes: Section<Sizes> = {
  name: 'sizes',

  async measure() {
    const core = exporting('{ createWorld }', 'core');
    const planned = core + exporting('{ planner }', 'planner');
    const [grid, ...trees] = Object.entries(INDICES).map(([name, from]) => exporting(`{ ${name} }`, from));
    const indices = grid + trees.join('');
    const games = [
      { name: 'Core alone', bytes: await gzippedBytes(core) },
      { name: 'Core and the planner', bytes: await gzippedBytes(planned) },
      { name: 'Core, the planner and the grid', bytes: await gzippedBytes(planned + grid) },
      {
        name: 'Core, the planner and the three spatial indices',
        bytes: await gzippedBytes(planned + indices),
        targetBytes: TARGET_BYTES,
      },
      {
        name: 'Those five, and `withThreads`',
        bytes: await gzippedBytes(planned + indices + exporting('{ withThreads }', 'planner', './worker')),
      },
      {
        name: 'Those five, and `planProgram`',
        bytes: await gzippedBytes(planned + indices + exporting('{ planProgram }', 'planner')),
      },
    ];

    const isOurs = (id: string) => id.startsWith('@tercio/') || isBuiltin(id);
    const isLibrary = (id: string) => id !== ENTRY && !/^[.#\0]/.test(id) && !path.isAbsolute(id);
    const packages = [];
    for (const name of fs.readdirSync(PACKAGES)) {
      const code = exporting('*', name);
      const whole = FOR_NODE.includes(name) ? {} : { withLibraries: await gzippedBytes(code, isOurs) };
      packages.push({ name, bytes: await gzippedBytes(code, isLibrary), ...whole });
    }
    return { games, packages };
  },

  render({ games, packages }) {
    const verdict = ({ bytes, targetBytes }: Sizes['games'][number]) =>
      targetBytes ? `under ${size(targetBytes)}: ${bytes < targetBytes ? 'met' : '**missed**'}` : '';
    const tables = [
      table(
        ['A game that imports', 'Size', 'Target'],
        games.map((game) => [game.name, size(game.bytes), verdict(game)]),
      ),
      table(
        ['Package', 'Its own code', 'With its libraries'],
        packages.map(({ name, bytes, withLibraries }) => [
          `\`@tercio/${name}\``,
          size(bytes),
          withLibraries === undefined ? 'Node only' : size(withLibraries),
        ]),
      ),
    ];
    return { markdown: tables.join('\n\n') };
  },
};
