import fs from 'node:fs';
import path from 'node:path';
import { findInitdb } from '@tercio/persist-postgres/testing';
import { findNatsServer } from '@tercio/pubsub/nats-server';

/** For each outside program: the setting that names it, what it is called on the PATH, and Debian's package. */
const PROGRAMS = {
  chromium: { setting: 'TERCIO_CHROMIUM', names: ['chromium', 'chromium-browser', 'google-chrome'], from: 'chromium' },
  firefox: { setting: 'TERCIO_FIREFOX', names: ['firefox-esr', 'firefox'], from: 'firefox-esr' },
  postgres: { setting: 'TERCIO_INITDB', names: ['initdb'], from: 'postgresql' },
  nats: { setting: 'TERCIO_NATS_SERVER', names: ['nats-server'], from: 'nats-server' },
  jsc: { setting: 'TERCIO_JSC', names: ['jsc'], from: 'libjavascriptcoregtk-4.0-bin' },
};
/** Programs that Debian keeps off the PATH. */
const FINDERS = { postgres: findInitdb, nats: findNatsServer };

/**
 * The path of an outside program, for `describe.skipIf(!path)`. If there is none, it says that `what` is skipped; under CI,
 * or when the setting names no file, it throws.
 */
export function findProgram(program: keyof typeof PROGRAMS, what: string, env = process.env): string | undefined {
  const { setting, names, from } = PROGRAMS[program];
  const chosen = env[setting];
  if (chosen && !fs.existsSync(chosen)) throw new Error(`${setting} names ${chosen}, which does not exist.`);
  const folders = (env.PATH ?? '').split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = FINDERS[program] ? FINDERS[program](env) : chosen || candidates.find((file) => fs.existsSync(file));
  if (found) return found;
  const advice = `${program} is not on the PATH. Install Debian's ${from}, or set ${setting}.`;
  if (env.CI) throw new Error(`CI may not skip ${what}: ${advice}`);
  // The test runner holds back the console of a file whose tests are all skipped.
  process.stderr.write(`Skipped ${what}: ${advice}\n`);
  return undefined;
}
