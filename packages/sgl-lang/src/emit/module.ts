import type { Program, WorldData } from '@tercio/core';

/** The first line of each emitted file, by which a tool knows that it may replace one. */
export const GENERATED = '// Made by Tercio from an SGL script. Edit the script, not this file.';

/**
 * Data as an expression. Engines parse JSON quicker than a literal, and no name in it can set a prototype. `<` is escaped
 * for a module that is put inline in a page.
 */
function embed(data: unknown): string {
  return `/* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(data)).replaceAll('<', '\\u003c')})`;
}

/** An ES module that imports nothing. Its default export is the program, and `start` is the first rows, if given. */
export function emitModule(program: Program, start?: WorldData): string {
  const rows = start ? `export const start = ${embed(start)};\n` : '';
  return `${GENERATED}\nexport default ${embed(program)};\n${rows}`;
}
