import { isFieldPlugin } from '../fields/field-sum.js';
import type { WorldPlugin } from '../ports/function-plugin.js';
import { Hasher } from '../snapshot/hasher.js';
import { isRecord } from '../state/codec.js';
import type { Program } from './program.js';

/** Covers all but the state and the seed that decides a world's future. Moving text about does not change it. */
export function fingerprint(program: Program, policy: string, functions: readonly WorldPlugin[]): string {
  const called = new Set<unknown>();
  let approximates = false;
  const text = JSON.stringify({ ...program, changes: undefined }, (property, value: unknown) => {
    if (property === 'at') return undefined;
    if (!isRecord(value)) return value;
    if (value.op === 'call') called.add(value.name);
    if (value.op === 'aggregate' && value.within !== undefined) approximates = true;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  const versions = functions
    .filter((plugin) => (isFieldPlugin(plugin) ? approximates : called.has(plugin.name)))
    .map(({ name, version }) => `${name} ${version}`);
  return new Hasher().text(text).text(policy).text(versions.sort().join()).digest();
}
