import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { PUBLISHED, ROOT } from './published.js';

/** A user's shell has none of the settings and tools that `npm test` gives its children. */
const USERS_ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle)_|npm_config_(local_)?prefix|NODE_(ENV|PATH)$|INIT_CWD|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(path.delimiter),
};

/** Runs a program in a folder, and returns what it prints. It rejects unless the exit code is 0. */
export async function runIn(folder, program, args, env) {
  const options = { cwd: folder, env: { ...USERS_ENVIRONMENT, ...env }, timeout: 600_000 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** Packs every package into a folder, as publishing would. Returns the path of each tarball by its short name. */
export async function packAll(folder) {
  const pnpm = path.join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs');
  const filters = PUBLISHED.map(({ manifest }) => `--filter=${manifest.name}`);
  await runIn(ROOT, process.execPath, [pnpm, ...filters, 'pack', '--pack-destination', folder]);
  return Object.fromEntries(
    PUBLISHED.map(({ name, manifest }) => [name, path.join(folder, `tercio-${name}-${manifest.version}.tgz`)]),
  );
}

export const npmInstall = (folder, specifiers = [], env) =>
  runIn(folder, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...specifiers], env);

/** Makes a project of these files, and installs into it with plain npm. */
export async function newProject(folder, specifiers, files = {}, env) {
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files }))
    fs.writeFileSync(path.join(folder, name), text);
  await npmInstall(folder, specifiers, env);
  return folder;
}

export const commandIn = (project) => path.join(project, 'node_modules/.bin/tercio');

/** Checks that a project's `tercio` runs a battle to the checkout's own result, and serves the RTS. */
export async function expectWorkingCommand(project) {
  fs.cpSync(path.join(ROOT, 'examples/battle'), path.join(project, 'battle'), { recursive: true });
  const hashOf = async (...command) => {
    const [program, ...args] = [...command, 'run', 'battle', '--ticks', '2', '--threads', '2', '--json'];
    return JSON.parse(await runIn(project, program, args)).hash;
  };
  expect(await hashOf(commandIn(project))).toBe(
    await hashOf(process.execPath, path.join(ROOT, 'apps/cli/bin/tercio.js')),
  );

  const server = spawn(commandIn(project), ['play', '--port', '0'], { cwd: project, env: USERS_ENVIRONMENT });
  try {
    let printed = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (printed += text));
    const address = /http:\/\/127\.0\.0\.1:\d+\/?/;
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(address);
    const get = (file) => fetch(new URL(file, address.exec(printed)[0]));
    const page = await get('./');
    expect(page.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
    expect((await get(script)).headers.get('content-type')).toContain('javascript');
    expect(await (await get('game/game.sgl')).text()).toBe(
      fs.readFileSync(path.join(ROOT, 'apps/rts/game/game.sgl'), 'utf8'),
    );
  } finally {
    server.kill();
  }
}

const typeCheck = (folder, ...flags) =>
  runIn(folder, process.execPath, [path.join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags]).catch(
    (error) => error.stdout || error.message,
  );

/** Checks every entry point's declarations, and all that they import, in a project that has every package. */
export async function expectStrictTypes(project) {
  const entries = PUBLISHED.flatMap(({ manifest }) =>
    Object.keys(manifest.exports).map((subpath) => path.posix.join(manifest.name, subpath)),
  );
  const needsOptionalPeer = (entry) => /codemirror|vite-plugin/.test(entry);
  const lines = entries.flatMap((entry, i) => (needsOptionalPeer(entry) ? [] : `export * as m${i} from '${entry}';`));
  fs.writeFileSync(path.join(project, 'entries.ts'), lines.join('\n'));
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node'];
  expect(await typeCheck(project, ...flags, 'entries.ts')).toBe('');
}

/** Checks that a project's `tercio new` makes a game that installs, builds and has sound types. */
export async function expectNewGame(project, game) {
  await runIn(project, commandIn(project), ['new', game]);
  await npmInstall(game);
  await runIn(game, 'npm', ['run', 'build']);
  expect(fs.readFileSync(path.join(game, 'dist/index.html'), 'utf8')).toContain('/assets/');
  expect(await typeCheck(game)).toBe('');
}
