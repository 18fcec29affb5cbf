// The manual's listings, commands and links. Packages' READMEs are run from their tarballs, in install.slow.js.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { navigation } from '@tercio/navigation';
import { bsp } from '@tercio/index-bsp';
import { compile } from '@tercio/sgl-lang';
import GithubSlugger from 'github-slugger';
import { describe, expect, onTestFinished, test } from 'vitest';
import { main } from '../../../apps/cli/src/main.js';
import { FRAGMENTS } from './manual/fragments.js';
import { IN_BROWSER } from './manual/in-browser.js';
import { FENCED, listing, LISTINGS, PAGES, printedBy } from './manual/pages.js';
import { ROOT } from './packaging/published.js';
import { bundle, findProgram, launchChromium, serve } from './support/index.js';

/** Pages whose listings make one story, which a test of its own follows. */
const STORIES = ['tutorial', 'builder', 'host', 'workbench', 'gateways'].map((name) => `docs/${name}.md`);
const IMPORT = /^import [^;]*;\n/gm;

/** A scratch folder inside a package, so that a listing's imports resolve. */
function scratch(home = path.dirname(import.meta.dirname)) {
  const folder = fs.mkdtempSync(path.join(home, '.snippets-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const write = (name, text) => (fs.writeFileSync(path.join(folder, name), text), path.join(folder, name));
  return { folder, write };
}

const fragments = Object.entries(FRAGMENTS).flatMap(([name, entries]) =>
  Object.entries(entries).map(([words, check]) => ({ ...listing(name, words), check })),
);

test.each(fragments)('the listing at $place does as its page says', async ({ code, check }) => {
  const { folder, write } = scratch();
  const names = Array.from(code.matchAll(/^(?:const|let|function) (?:\[?\{(.*?)\}|(\w+))/gm), ([, a, b]) => a ?? b);
  let runs = 0;
  async function run(given, { without } = {}) {
    const imports = (code.match(IMPORT) ?? []).filter((line) => !without || !line.includes(without));
    const scope = Object.keys(given).filter((name) => !imports.join().includes(` ${name} `));
    const body = `{ ${code.replace(IMPORT, '')}\nreturn { ${names} }; }`;
    const module = `${imports.join('')}export default async ({ ${scope} }) => { ${body} };`;
    return (await import(write(`fragment-${runs++}.ts`, module))).default(given);
  }
  await check(run, { folder, write, importOf: () => import(write('whole.ts', code)) });
});

const claimed = [...fragments, ...IN_BROWSER.flatMap(({ listings }) => listings)].map(({ place }) => place);
const programs = LISTINGS.filter(
  ({ page, language, place }) =>
    /^[jt]s$/.test(language) && !/^packages/.test(page) && !STORIES.includes(page) && !claimed.includes(place),
);

test.each(programs)('the program at $place prints what its comments say', async ({ page, code }) => {
  // An app's README is run where the app can import itself.
  const home = page.startsWith('apps/') ? path.join(ROOT, path.dirname(page)) : undefined;
  const { folder, write } = scratch(home);
  const options = { cwd: folder, timeout: 100_000 };
  const { stdout } = await promisify(execFile)(process.execPath, [write('main.js', code)], options);
  // A comment may go on after the value, as in `5, and 10 the next time`.
  const said = printedBy(code).map((comment) => comment.replace(/, and .*/, ''));
  expect(said.length).toBeGreaterThan(0);
  expect(stdout.trimEnd().split('\n')).toEqual(said);
});

const chromium = findProgram('chromium', "the manual's pages");

describe.skipIf(!chromium)('in Chromium', () => {
  test.each(IN_BROWSER)('$title', async ({ files, says }) => {
    const { folder, write } = scratch();
    for (const [name, text] of Object.entries(files)) write(name, text);
    const index = write(
      'index.html',
      '<link rel="icon" href="data:,"><body><script type="module" src="page.js"></script>',
    );
    const config = files['vite.config.js'] ? (await import(path.join(folder, 'vite.config.js'))).default : {};
    const built = await bundle(index, { ...config, logLevel: 'error', worker: { format: 'es' } });
    const [site, browser] = [await serve(built.folder, { isolated: true }), await launchChromium(chromium)];
    onTestFinished(() => Promise.all([browser.close(), site.close()]).then(built.close));
    const page = await browser.newPage();
    const said = new Promise((resolve, reject) => page.on('console', resolve).on('pageerror', reject));
    await page.goto(site.url);
    expect((await said).text()).toBe(says);
  });
});

test('every script compiles', () => {
  // Declarations of changes name what an older program had.
  const scripts = LISTINGS.filter(
    ({ page, language, code }) => language === 'sgl' && !STORIES.includes(page) && !/^rename/.test(code),
  );
  expect(scripts.length).toBeGreaterThan(10);
  for (const { place, code } of scripts) {
    const { diagnostics } = compile(code, { functions: [...navigation, ...bsp()] });
    expect(
      diagnostics.filter(({ severity }) => severity === 'error'),
      place,
    ).toEqual([]);
  }
});

test('every command that a page types exists, with its flags', async () => {
  const { scripts } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const helps = new Map();
  async function helpOf(words) {
    let printed = '';
    const stream = { write: (text) => (printed += text) };
    await main([...words, '--help'], { stdout: stream, stderr: stream });
    return printed;
  }
  for (const { page, text } of PAGES) {
    for (const [line, command, rest] of text.matchAll(
      /(?:^|[`$] ?|npx |npm run )tercio (?:-- )?([a-z]+)((?:\\\n|[^`#|\n])*)/gm,
    )) {
      const words = [command, ...(/^ (list|copy|delete|plugin)\b/.exec(rest)?.slice(1) ?? [])];
      if (!helps.has(`${words}`)) helps.set(`${words}`, await helpOf(words));
      const help = helps.get(`${words}`);
      expect(help, `${page}: ${line}`).toContain(`Usage: tercio ${command}`);
      for (const flag of rest.match(/(?<=[ [])--[a-z-]+/g) ?? [])
        expect(help, `${page}: ${line}`).toContain(`${flag} `);
    }
    // `dev` is a script of the game that `tercio new` makes.
    for (const [, script] of text.matchAll(/npm run (?!dev)([a-z]+)/g)) expect(scripts, page).toHaveProperty(script);
  }
  expect(helps.size).toBeGreaterThan(10);
});

test('every link leads to a file, and to a heading of it', () => {
  const prose = (text) => text.replace(FENCED, '');
  function anchorsOf(file) {
    const slugger = new GithubSlugger();
    return Array.from(prose(fs.readFileSync(file, 'utf8')).matchAll(/^#+ (.*)/gm), ([, title]) => slugger.slug(title));
  }
  const links = PAGES.flatMap(({ page, text }) =>
    Array.from(prose(text).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g), ([link, to, anchor]) => ({
      where: `${page}: ${link}`,
      file: to ? path.join(ROOT, path.dirname(page), to) : path.join(ROOT, page),
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(
    ({ file, anchor }) => !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ where }) => where)).toEqual([]);
});

test("the README's table has every page of the manual", () => {
  const readme = PAGES[0].text;
  const missing = PAGES.filter(({ page }) => page.startsWith('docs/') && !readme.includes(`](${page})`));
  expect(missing.map(({ page }) => page)).toEqual([]);
});
