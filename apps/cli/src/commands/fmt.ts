import fs from 'node:fs';
import path from 'node:path';
import { diskFiles, FILE_LIMITS, format, formatDiagnostic, gameFiles, STANDARD_INPUT } from '../composition.js';
import { writeChunks } from '../output/state-file.js';
import { causeOf, counted, FlagError, InputError, located, refuse, startOf, type Terminal } from '../report.js';

/** A folder's scripts, less those of hidden folders, of node_modules and behind links. */
function scriptsIn(target: string): string[] {
  if (target === '-') return [STANDARD_INPUT];
  if (!fs.existsSync(target) || !fs.statSync(target).isDirectory()) return [target];
  let entries;
  try {
    entries = fs.readdirSync(target, { withFileTypes: true });
  } catch (error) {
    return refuse(startOf(target), `Cannot read this folder: ${causeOf(error)}.`);
  }
  return entries
    .filter((entry) =>
      entry.isDirectory() ? !/^(\.|node_modules$)/.test(entry.name) : entry.isFile() && /\.sgl$/i.test(entry.name),
    )
    .flatMap(({ name }) => scriptsIn(path.join(target, name)))
    .sort();
}

/** Returns whether it rewrote the file. */
async function formatFile(file: string, isCheck: boolean, { stdout }: Terminal): Promise<boolean> {
  const source = gameFiles.readSource(diskFiles, file, 'script', FILE_LIMITS.scriptBytes);
  const { text, diagnostics } = format(source.text, { file });
  if (text === undefined) throw new InputError(diagnostics.map(formatDiagnostic).join('\n'));
  if (isCheck && text !== source.text)
    throw new InputError(located(startOf(file), 'This script is not formatted. Run `tercio fmt`.'));
  if (file === STANDARD_INPUT && !isCheck) stdout.write(text);
  if (file === STANDARD_INPUT || text === source.text) return false;
  await writeChunks(file, [text], 'the script');
  return true;
}

/** A file that cannot be formatted is left as it is, and the others are still done. */
export async function fmt(
  paths: readonly string[],
  { check = false }: { check?: boolean },
  terminal: Terminal,
): Promise<void> {
  if (paths.length > 1 && paths.includes('-'))
    throw new FlagError('-', 'Standard input cannot be formatted together with files.');
  const files = [...new Set(paths.flatMap(scriptsIn))];
  if (files.length === 0) refuse(startOf(paths[0]!), 'There is no .sgl file in this folder.');
  const errors: string[] = [];
  let changed = 0;
  for (const file of files) {
    try {
      if (!(await formatFile(file, check, terminal))) continue;
      changed++;
      terminal.stdout.write(`Formatted ${file}.\n`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error.message);
    }
  }
  if (errors.length > 0) throw new InputError(errors.join('\n'));
  if (changed === 0 && files[0] !== STANDARD_INPUT)
    terminal.stdout.write(`${counted(files.length, 'script is', 'scripts are')} already formatted.\n`);
}
