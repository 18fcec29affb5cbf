import fs from 'node:fs';
import { planProgram } from '@tercio/planner';
import { compileGame } from './compare.js';
import { FUNCTIONS } from './schema.js';

export const readScript = (name) => fs.readFileSync(new URL(`scripts/${name}.sgl`, import.meta.url), 'utf8');

export const planOf = (source) => planProgram(compileGame({ source }), FUNCTIONS).operators;

/** The operators that look at more rows than `me`. */
export const searchesOf = (source) =>
  planOf(source).filter(({ kind, quadratic }) => kind === 'aggregate' || kind === 'join' || quadratic);

/** What decides a script's speed: each search's form, partitions, region and guard, whatever its spelling. */
export function shapeOf(source) {
  return searchesOf(source)
    .map(({ kind, form, details, rewrites, quadratic }) => {
      const region = details.map((line) => /^(box|disc) on (.*?):/.exec(line)).find(Boolean);
      return [
        `${kind} ${form ?? 'in a loop'}`,
        region && `${region[1]} of ${region[2].split(', ').length} axes`,
        ...rewrites.filter((name) => /^(partition|guard)/.test(name)).sort(),
        details.some((line) => line.startsWith('each candidate')) && 'filtered',
        quadratic && 'quadratic',
      ]
        .filter(Boolean)
        .join(', ');
    })
    .sort();
}
