import fs from 'node:fs';
import path from 'node:path';
import { causeOf, refuse, startOf, type Terminal } from '../report.js';

const HOME = path.resolve(import.meta.dirname, '../..');
const RUNTIME = ['core', 'index-grid', 'index-kd-tree', 'index-range-tree', 'planner'];
const TOOLS = ['cli', 'sgl-lang', 'vite-plugin'];

/** npm leaves a file of this name out of a package, so the template cannot hold it. */
const GITIGNORE = 'node_modules/\ndist/\n*.sgl.d.ts\n';

type Manifest = { readonly version: string } & Record<'dependencies' | 'devDependencies', Record<string, string>>;

/** A released command names the releases that it was made with. One in a clone links to the clone's packages. */
function manifestFor(folder: string): object {
  const own = JSON.parse(fs.readFileSync(path.join(HOME, 'package.json'), 'utf8')) as Manifest;
  const ranges: Record<string, string> = {
    ...own.dependencies,
    ...own.devDependencies,
    '@tercio/cli': `^${own.version}`,
  };
  const isClone = ranges['@tercio/core']!.startsWith('workspace:');
  const linkTo = (name: string): string => `file:${name === 'cli' ? HOME : path.join(HOME, '../../packages', name)}`;
  const needs = (names: readonly string[]) =>
    Object.fromEntries(names.map((name) => [`@tercio/${name}`, isClone ? linkTo(name) : ranges[`@tercio/${name}`]]));
  const words = path
    .basename(path.resolve(folder))
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return {
    name: words?.join('-') ?? 'game',
    private: true,
    type: 'module',
    scripts: { dev: 'vite', build: 'vite build', test: 'tercio check .' },
    dependencies: needs(RUNTIME),
    devDependencies: { ...needs(TOOLS), vite: '^8.4.0' },
  };
}

const quoted = (word: string): string =>
  /^[\p{L}\p{N}_./\\:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function create(folder: string, terminal: Terminal): void {
  let present;
  try {
    fs.mkdirSync(folder, { recursive: true });
    present = fs.readdirSync(folder).find((name) => !/^\.(git|DS_Store)$/.test(name));
    if (present === undefined) {
      fs.cpSync(path.join(HOME, 'template'), folder, { recursive: true });
      fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifestFor(folder), undefined, 2)}\n`);
      fs.writeFileSync(path.join(folder, '.gitignore'), GITIGNORE);
    }
  } catch (error) {
    refuse(startOf(folder), `Cannot make a game here: ${causeOf(error)}.`);
  }
  if (present !== undefined)
    refuse(startOf(folder), `This folder already holds ${present}. Name an empty or a new one.`);
  const steps = [`cd ${quoted(folder)}`, 'npm install', 'npm run dev'].slice(folder === '.' ? 1 : 0);
  terminal.stdout.write(
    `Made a game in ${folder}. Its rules are in game.sgl. To play it in a browser:\n\n  ${steps.join('\n  ')}\n\n` +
      `To run it here, with nothing to install: tercio run ${quoted(folder)}\n`,
  );
}
