import type { Executor } from '@tercio/core';
import { INDEX_NAMES, plannedExecutor, type Backend, type PlannerSettings } from './composition.js';
import { loadPlugins } from './input/plugins.js';
import { FlagError } from './report.js';

export interface PlannerFlags {
  readonly backend?: Backend;
  readonly threads?: number;
  readonly index?: string;
  readonly plugin?: readonly string[];
}

export interface ExecutorFlags extends PlannerFlags {
  readonly executor: 'planned' | 'reference';
}

export async function plannerFor(flags: PlannerFlags, profile?: PlannerSettings['profile']): Promise<Executor> {
  const { backend, threads, index: force } = flags;
  const plugins = await loadPlugins(flags.plugin);
  const names = [...INDEX_NAMES, ...plugins.map(({ name }) => name)];
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated) throw new FlagError('--plugin', `Two indices are called ${repeated}; each needs a name of its own.`);
  if (force !== undefined && !names.includes(force))
    throw new FlagError('--index', `Expected one of ${names.join(', ')} for --index, but got ${force}.`);
  return plannedExecutor({ backend, threads, force, profile }, plugins);
}

/** The reference executor is the default, and so is given as undefined. */
export async function executorFor(flags: ExecutorFlags): Promise<Executor | undefined> {
  if (flags.executor === 'planned') return plannerFor(flags);
  const given = (['index', 'plugin'] as const).find((flag) => flags[flag] !== undefined);
  if (given) throw new FlagError(`--${given}`, `--${given} needs the planned executor: the reference uses no index.`);
  return undefined;
}
