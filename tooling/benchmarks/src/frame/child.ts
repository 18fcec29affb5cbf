import { fork } from 'node:child_process';

const DEFAULT_TIMEOUT_MS = 180_000;

export interface ChildCall {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
}

export type ChildReply = { readonly result: unknown } | { readonly error: string };

/**
 * Calls a module's exported function in a fresh process, so that no measurement inherits another's compiled code or
 * heap. The input and the result are JSON. The process has `gc()`.
 */
export function inChild<Result>(
  module: string | URL,
  name: string,
  input: unknown,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Result> {
  const call: ChildCall = { module: String(module), name, input };
  const child = fork(new URL('./child-entry.js', import.meta.url), [JSON.stringify(call)], {
    execArgv: ['--expose-gc'],
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve, reject) => {
    let reply: ChildReply | undefined;
    child.on('message', (message) => (reply = message as ChildReply));
    child.on('error', reject);
    // Waiting for the end keeps one process's teardown out of the next one's timings.
    child.on('close', (code, signal) => {
      if (reply && 'error' in reply) reject(new Error(reply.error));
      else if (reply) resolve(reply.result as Result);
      else if (child.killed) reject(new Error(`It gave no result within ${timeoutMs / 1000} s.`));
      else reject(new Error(`Its process ended with ${signal ?? `code ${code}`} and gave no result.`));
    });
  });
}
