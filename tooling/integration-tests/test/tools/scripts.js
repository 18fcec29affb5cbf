import fs from 'node:fs';
import path from 'node:path';
import { compile } from '@tercio/sgl-lang';

const ROOT = path.resolve(import.meta.dirname, '../../../..');

// prettier-ignore
const FILES = [
  'packages/sgl-lang/test/every-form.sgl', 'tooling/integration-tests/test/tools/other-forms.sgl',
  'tooling/integration-tests/test/builder/designer-forms.sgl', 'apps/cli/test/cases/sql-forms/game.sgl',
  'apps/cli/test/cases/behavior/game.sgl', 'apps/cli/templates/game/game.sgl',
];

export const readScript = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** Scripts that between them use the whole language, as `[name, text]`. */
export const SCRIPTS = FILES.map((file) => [file, readScript(file)]);

/** The program without its positions. */
export function meaningOf(text) {
  const { program, diagnostics } = compile(text);
  if (!program) throw new Error(`${diagnostics[0].message}\n${diagnostics[0].excerpt}`);
  return JSON.stringify(program, (name, value) => (name === 'at' ? undefined : value));
}
