// Compiles a package's assembly/index.ts to src/kernels.generated.ts, which is checked in so that a build needs no
// compiler. Usage: node scripts/build-wasm.js packages/NAME…
import fs from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';

// What core's `wasmModule` asks for: the arena as the only import, and no runtime that would keep data in it.
const FLAGS = [
  ...['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  ...['--runtime', 'stub', '--noAssert', '--use', 'abort=', '--enable', 'simd'],
  ...['--optimizeLevel', '3', '--shrinkLevel', '0'],
];

export const generatedFile = (folder) => path.join(folder, 'src/kernels.generated.ts');

/** The form that core's memory/wasm-module.ts explains and reads. */
export const denseText = (bytes) =>
  Array.from(bytes, (byte) => ['', '}', '~'][Math.floor(byte / 90)] + String.fromCharCode(35 + (byte % 90))).join('');

/** The text of a package's generated file. */
export async function generate(folder) {
  const files = new Map();
  const { error, stderr } = await asc.main(
    ['assembly/index.ts', '--baseDir', folder, '--outFile', 'binary', '--textFile', 'text.wat', ...FLAGS],
    { writeFile: (name, contents) => void files.set(name, contents) },
  );
  if (error) throw new Error(`${folder}: ${error.message}\n${stderr}`);
  if (/^ \(data /m.test(files.get('text.wat'))) {
    throw new Error(
      `${folder}: the module has static data, which would overwrite the arena. Use no arrays or strings.`,
    );
  }
  const text = JSON.stringify(denseText(files.get('binary')));
  return `// Generated from ../assembly by scripts/build-wasm.js.\nexport const KERNELS: string =\n  ${text};\n`;
}

if (process.argv[1] === import.meta.filename) {
  for (const folder of process.argv.slice(2)) fs.writeFileSync(generatedFile(folder), await generate(folder));
}
