import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, test } from 'vitest';
import { expectWorkingCommand, newProject, runIn } from './packaging/npm.js';
import { ROOT } from './packaging/published.js';
import { temporaryFolder } from './support/index.js';

test('installed from a git URL, tercio runs a battle and serves the RTS', { timeout: 900_000 }, async () => {
  const { folder, close } = temporaryFolder();
  onTestFinished(close, 120_000);
  // A repository of the files as they are now, committed or not.
  const repository = path.join(folder, 'tercio.git');
  const git = (...args) => runIn(ROOT, 'git', [`--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args]);
  await runIn(folder, 'git', ['init', '--bare', repository]);
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '--message=All');

  // The checkout has just built the same sources, so its results are lent.
  const shared = await runIn(ROOT, 'git', ['rev-parse', '--path-format=absolute', '--git-common-dir']).catch(() => '');
  const cache = path.join(shared.trim() || path.join(ROOT, '.git'), '../.turbo/cache');
  const env = fs.existsSync(cache) ? { TURBO_CACHE_DIR: cache } : {};
  await expectWorkingCommand(
    await newProject(path.join(folder, 'user'), [`git+${pathToFileURL(repository)}`], {}, env),
  );
});
