import { TercioError, type Memory } from '@tercio/core';
import type { HostFunction, Kernel } from '../loops/loop-ir.js';
import { FUNCTIONS } from '../terms/term.js';
import { printJavaScript } from './javascript.js';
import { printWasm } from './wasm/module.js';

export const BACKENDS = ['wasm', 'js'] as const;
export type Backend = (typeof BACKENDS)[number];

/** Runs a slice of a kernel's work, with the register file at this address. */
export type KernelFunction = (registers: number, from: number, to: number) => number;
export type HostFunctions = Record<HostFunction, (a: number, b: number, c: number) => number | boolean>;

/** A program's kernels in a form that can be posted to a worker. */
export type KernelCode = string | WebAssembly.Module;

/** Engines refuse a function with more than 50,000 locals, and printing in pairs can triple a kernel's. */
const MAX_WASM_LOCALS = 12_000;

export async function buildKernels(kernels: readonly Kernel[], backend: Backend, shared: boolean): Promise<KernelCode> {
  if (backend === 'js' || kernels.some(({ locals }) => locals.length > MAX_WASM_LOCALS))
    return printJavaScript(kernels);
  return WebAssembly.compile(printWasm(kernels, shared));
}

function evaluate(code: string): (memory: Memory, imports: object) => unknown {
  try {
    return new Function('memory', 'imports', code) as ReturnType<typeof evaluate>;
  } catch (error) {
    if (!(error instanceof EvalError)) throw error;
    const cause = `They are JavaScript when backend is "js", or when one needs more than ${MAX_WASM_LOCALS} variables`;
    const fix = `Use the "wasm" backend and split so large a script, or allow 'unsafe-eval'`;
    throw new TercioError(`The Content-Security-Policy forbids JavaScript kernels. ${cause}. ${fix}.`, {
      code: 'usage',
    });
  }
}

export function loadKernels(code: KernelCode, memory: Memory, host: Partial<HostFunctions>): KernelFunction[] {
  const imports = { ...FUNCTIONS, ...host };
  if (typeof code === 'string') return evaluate(code)(memory, imports) as KernelFunction[];
  const { exports } = new WebAssembly.Instance(code, { env: { ...imports, memory: memory.memory } });
  return Object.values(exports) as KernelFunction[];
}
