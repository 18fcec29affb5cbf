import fs from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../../../..');

/** Each workspace that goes to the registry: its folder, its manifest, and its name without the scope. */
export const PUBLISHED = ['packages', 'apps']
  .flatMap((parent) => fs.readdirSync(path.join(ROOT, parent)).map((name) => path.join(ROOT, parent, name)))
  .filter((folder) => fs.existsSync(path.join(folder, 'package.json')))
  .map((folder) => ({
    folder,
    name: path.basename(folder),
    manifest: JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8')),
  }));
