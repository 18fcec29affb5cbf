import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { causeOf, FlagError, refuse, startOf, type Terminal } from '../report.js';

const HOME = path.resolve(import.meta.dirname, '../..');
const UNRELEASED = '0.0.0';

/** npm leaves a file of this name out of a package, so a template cannot hold it. */
const GITIGNORE = 'node_modules/\ndist/\n*.sgl.d.ts\n';

type Ranges = Record<string, string>;

const own = JSON.parse(fs.readFileSync(path.join(HOME, 'package.json'), 'utf8')) as {
  version: string;
  dependencies: Ranges;
};

function installedFolder(name: string): string {
  if (name === '@tercio/cli') return HOME;
  const places = createRequire(import.meta.url).resolve.paths(name)!;
  return fs.realpathSync(places.map((place) => path.join(place, name)).find(fs.existsSync)!);
}

/** All packages are released under one version. A command that is no release links to the packages beside it. */
function needs(...packages: string[]): Ranges {
  const isRelease = own.version !== UNRELEASED && !own.dependencies['@tercio/core']!.startsWith('workspace:');
  const rangeOf = (name: string): string => (isRelease ? `^${own.version}` : `file:${installedFolder(name)}`);
  return Object.fromEntries(packages.map((name) => [`@tercio/${name}`, rangeOf(`@tercio/${name}`)]));
}

const quoted = (word: string): string =>
  /^[\p{L}\p{N}_./\\:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

const TEMPLATES = {
  game: {
    manifest: () => ({
      private: true,
      scripts: { dev: 'vite', build: 'vite build', test: 'tercio check .' },
      dependencies: needs('core', 'index-grid', 'index-kd-tree', 'index-range-tree', 'planner'),
      devDependencies: { ...needs('cli', 'sgl-lang', 'vite-plugin'), vite: '^8.4.0' },
    }),
    opening: 'Its rules are in game.sgl. To play it in a browser',
    steps: ['npm run dev'],
    closing: (folder: string) => `To run it here, with nothing to install: tercio run ${folder}`,
  },
  plugin: {
    manifest: () => ({
      version: '0.1.0',
      exports: './index.js',
      files: ['index.js'],
      scripts: { test: 'node --test conformance.js', bench: 'node bench.js' },
      peerDependencies: { '@tercio/core': `>=${own.version}` },
      devDependencies: needs('cli', 'core', 'index-grid', 'index-range-tree', 'planner', 'sgl-lang'),
    }),
    opening: 'Its code is in index.js. To test it and time it',
    steps: ['npm test', 'npm run bench'],
    closing: (folder: string) => `To use it in a game: tercio run GAME --plugin ${folder}`,
  },
};

function packageName(folder: string): string | undefined {
  const plain = path.basename(path.resolve(folder)).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/[a-z\d]+/g)?.join('-');
}

/** `new FOLDER` makes a game, and `new plugin FOLDER` an index plugin. */
export function create(first: string, second: string | undefined, terminal: Terminal): void {
  const kind = first === 'plugin' ? 'plugin' : 'game';
  if (kind === 'game' && second !== undefined)
    throw new FlagError(second, 'Expected one folder, or the word plugin and a folder.');
  const folder = second ?? first;
  const { manifest, opening, steps, closing } = TEMPLATES[kind];
  let present;
  try {
    fs.mkdirSync(folder, { recursive: true });
    present = fs.readdirSync(folder).find((name) => !/^\.(git|DS_Store)$/.test(name));
    if (present === undefined) {
      const text = JSON.stringify({ name: packageName(folder) ?? kind, type: 'module', ...manifest() }, undefined, 2);
      fs.cpSync(path.join(HOME, 'templates', kind), folder, { recursive: true });
      fs.writeFileSync(path.join(folder, 'package.json'), `${text}\n`);
      fs.writeFileSync(path.join(folder, '.gitignore'), GITIGNORE);
    }
  } catch (error) {
    refuse(startOf(folder), `Cannot make a ${kind} here: ${causeOf(error)}.`);
  }
  if (present !== undefined)
    refuse(startOf(folder), `This folder already holds ${present}. Name an empty or a new one.`);
  const lines = [`cd ${quoted(folder)}`, 'npm install', ...steps].slice(folder === '.' ? 1 : 0);
  terminal.stdout.write(
    `Made a ${kind} in ${folder}. ${opening}:\n\n  ${lines.join('\n  ')}\n\n${closing(quoted(folder))}\n`,
  );
}
