import type { FunctionPlugin } from '../ports/function-plugin.js';
import { Hasher } from '../snapshot/hasher.js';
import { isRecord } from '../state/codec.js';
import type { Program } from './program.js';

/** Covers all but the state and the seed that decides a world's future. Moving text about does not change it. */
export function fingerprint(program: Program, policy: string, functions: readonly FunctionPlugin[]): string {
  const called = new Set<unknown>();
  const text = JSON.stringify({ ...program, changes: undefined }, (property, value: unknown) => {
    if (property === 'at') return undefined;
    if (!isRecord(value)) return value;
    if (value.op === 'call') called.add(value.name);
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  const versions = functions.filter(({ name }) => called.has(name)).map(({ name, version }) => `${name} ${version}`);
  return new Hasher().text(text).text(policy).text(versions.sort().join()).digest();
}
