import { TercioError } from '../errors.js';
import type { Memory } from './arena.js';

/** How a binary spells the import `env.memory`, up to the flags of its limits. */
const MEMORY_IMPORT = '\x03env\x06memory\x02';
const HAS_MAXIMUM = 1;
const IS_SHARED = 2;

const FIRST_DIGIT = 35;
const BASE = 90;

/**
 * The bytes of a module's text, one in each character. The dense form is for Tercio's own packages, and begins with `#`:
 * a byte is a digit in base 90, counted from `#`, with `}` before it to add 90 or `~` to add 180. Most bytes of a module
 * are small, so gzip makes this an eighth smaller than hexadecimal.
 */
function decode(text: string): string {
  if (!text.startsWith('#')) return text.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
  return text.replace(/([}~]?)(.)/g, (_, carry: string, digit: string) =>
    String.fromCharCode(BASE * ['', '}', '~'].indexOf(carry) + digit.charCodeAt(0) - FIRST_DIGIT),
  );
}

/**
 * Lets a plugin bring its own WebAssembly. The module must import `env.memory`, with a minimum of 1 page and a maximum of
 * 65,536, and nothing else, and must keep no data in it. The result gives the module's exports over any arena, shared or
 * not, compiling on first use; so a task can call it on whichever thread it runs. The binary comes in hexadecimal, which
 * gzip makes a fifth smaller than base64.
 */
export function wasmModule<Exports>(hex: string): (memory: Memory) => Exports {
  const modules = new Map<boolean, WebAssembly.Module>();
  const instances = new WeakMap<WebAssembly.Memory, Exports>();

  function compile(shared: boolean): WebAssembly.Module {
    const binary = decode(hex);
    const flags = binary.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    if (flags < MEMORY_IMPORT.length || (binary.charCodeAt(flags) & HAS_MAXIMUM) === 0) {
      throw new TercioError(
        'A plugin’s WebAssembly must be in hexadecimal, and import env.memory with a maximum of 65536 pages.',
        {
          code: 'usage',
        },
      );
    }
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    bytes[flags] = HAS_MAXIMUM | (shared ? IS_SHARED : 0);
    return new WebAssembly.Module(bytes);
  }

  return ({ memory }) => {
    let exports = instances.get(memory);
    if (!exports) {
      const shared = !(memory.buffer instanceof ArrayBuffer);
      if (!modules.has(shared)) modules.set(shared, compile(shared));
      exports = new WebAssembly.Instance(modules.get(shared)!, { env: { memory } }).exports as Exports;
      instances.set(memory, exports);
    }
    return exports;
  };
}
