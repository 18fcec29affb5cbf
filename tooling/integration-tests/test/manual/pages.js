import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../packaging/published.js';

const inFolders = (parent) => fs.readdirSync(path.join(ROOT, parent)).map((name) => `${parent}/${name}/README.md`);

/** Every page of prose, by its path from the root. */
export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'examples/README.md',
  ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`),
  ...['packages', 'apps', 'examples'].flatMap(inFolders),
]
  .filter((page) => page.endsWith('.md') && fs.existsSync(path.join(ROOT, page)))
  .map((page) => ({ page, text: fs.readFileSync(path.join(ROOT, page), 'utf8').replaceAll('\r\n', '\n') }));

export const FENCED = /^```(\w*)\n([^]*?)^```/gm;

export const LISTINGS = PAGES.flatMap(({ page, text }) =>
  Array.from(text.matchAll(FENCED), ({ 1: language, 2: code, index }) => ({
    page,
    language,
    code,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
  })),
);

/** The one listing of a page in docs/ that holds these words. */
export function listing(name, words) {
  const found = LISTINGS.filter(({ page, code }) => page === `docs/${name}.md` && code.includes(words));
  if (found.length !== 1)
    throw new Error(`Expected one listing with ${words} in ${name}.md, but found ${found.length}.`);
  return found[0];
}

/** What a listing says that it prints: the comment after each `console.log`. */
export const printedBy = (code) => Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line);
