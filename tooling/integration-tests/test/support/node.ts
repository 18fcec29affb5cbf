import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** A process that would hang is ended, and its test fails. */
const PROCESS_TIMEOUT_MS = 360_000;

/** Runs a program to its end. It rejects unless the exit code is 0. The promise's `child` is the process. */
export function runProgram(program: string, args: readonly string[]) {
  return promisify(execFile)(program, args, { timeout: PROCESS_TIMEOUT_MS, killSignal: 'SIGKILL' });
}

/** Runs a script under plain Node, and so on the built packages, and returns the JSON that it prints. */
export async function runNode(...args: string[]) {
  return JSON.parse((await runProgram(process.execPath, args)).stdout);
}
