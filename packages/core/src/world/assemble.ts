import { Arena } from '../memory/arena.js';
import type { Execution } from '../ports/executor.js';
import { checkProgram } from '../program/check.js';
import { fingerprint } from '../program/fingerprint.js';
import type { Program } from '../program/program.js';
import { WorldState } from '../state/world-state.js';
import type { FaultPolicy, WorldOptions } from './api.js';
import type { Setup } from './journal.js';

export type Plugins = Required<Pick<WorldOptions, 'executor' | 'functions'>>;

/** The parts of a world that depend on its program. A new program replaces them together. */
export interface Assembly {
  readonly state: WorldState;
  readonly execution: Execution;
}

export async function assemble(given: Program, { executor, functions }: Plugins): Promise<Assembly> {
  checkProgram(given, functions);
  // A copy cannot be changed by the caller, and has no statement in two places, so each can be numbered.
  const program = JSON.parse(JSON.stringify(given)) as Program;
  const state = new WorldState(program, new Arena({ shared: executor.sharesMemory }), functions);
  return { state, execution: await executor.prepare(state) };
}

export function setupOf(program: Program, onFault: FaultPolicy, { functions }: Plugins): Setup {
  const versions = functions.map(({ name, version }) => ({ name, version }));
  return { program, onFault, functions: versions, fingerprint: fingerprint(program, onFault, functions) };
}
