import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { World } from '@tercio/core';
import { causeOf, refuse, startOf } from '../report.js';

const CHUNK_LENGTH = 1 << 16;

/** The world as a JSON start, a row to a line, in pieces: a large world never becomes one string or one list of rows. */
function* chunksOf(world: World): Generator<string> {
  const keysOf = new Map(world.peek().tables.map(({ name, keys }) => [name, keys]));
  let chunk = '{';
  for (const [place, { name, global }] of world.program.classes.entries()) {
    chunk += `${place > 0 ? ',' : ''}\n  ${JSON.stringify(name)}: `;
    if (global) {
      chunk += JSON.stringify(world.global(name));
      continue;
    }
    const keys = keysOf.get(name)!;
    chunk += '[';
    for (let row = 0; row < keys.length; row++) {
      chunk += `${row > 0 ? ',' : ''}\n    ${JSON.stringify(world.row(name, keys[row]!))}`;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
    chunk += keys.length > 0 ? '\n  ]' : ']';
  }
  yield `${chunk}\n}\n`;
}

/** Does something to the file, given its `stats` if it exists, and reports any failure as the file's. */
async function attempt(
  file: string,
  what: string,
  work: (stats: fs.Stats | undefined) => Promise<void>,
): Promise<void> {
  try {
    await work(fs.statSync(file, { throwIfNoEntry: false }));
  } catch (error) {
    refuse(startOf(file), `Cannot write ${what} here: ${causeOf(error)}.`);
  }
}

/** Lends a name beside the file that `file` is or links to. A rename between the two is atomic. */
async function withDraft(file: string, work: (draft: string, target: string) => Promise<void>): Promise<void> {
  const target = fs.existsSync(file) ? fs.realpathSync(file) : file;
  const draft = path.join(path.dirname(target), `.tercio-${randomUUID()}.tmp`);
  try {
    await work(draft, target);
  } finally {
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/** Finds a bad path before the run, and not after it. `inputs` are files that the state must not replace. */
export function checkStateFile(file: string, inputs: readonly string[]): Promise<void> {
  return attempt(file, 'the state', async (stats) => {
    if (stats?.isDirectory() || /[/\\]$|^$/.test(file)) throw new Error('expected the name of a file, not a folder');
    if (/\.xml$/i.test(file)) throw new Error('the state is JSON, so name a .json file');
    if (stats) fs.accessSync(file, fs.constants.W_OK);
    if (stats && !stats.isFile()) return;
    const isTarget = (input: string) =>
      fs.existsSync(input) && fs.statSync(input).isFile() && fs.realpathSync(input) === fs.realpathSync(file);
    if (stats && inputs.some(isTarget)) throw new Error('it would replace a script or the commands of this run');
    await withDraft(file, (draft) => fs.promises.writeFile(draft, '', { flag: 'wx' }));
  });
}

export const writeStateFile = (file: string, world: World): Promise<void> => writeChunks(file, chunksOf(world));

/** A file that exists is replaced only once the new one is whole and on disk. */
export function writeChunks(file: string, chunks: Iterable<string>, what = 'the state'): Promise<void> {
  return attempt(file, what, async (stats) => {
    // A pipe or a device cannot be replaced, and has nothing to lose.
    if (stats && !stats.isFile()) return fs.promises.writeFile(file, chunks);
    if (stats) fs.accessSync(file, fs.constants.W_OK);
    await withDraft(file, async (draft, target) => {
      await fs.promises.writeFile(draft, chunks, { flag: 'wx', flush: true, mode: stats?.mode });
      fs.renameSync(draft, target);
    });
  });
}
