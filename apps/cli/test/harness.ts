import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { main } from '../src/main.js';

export const EXAMPLES = path.resolve(import.meta.dirname, '../../../examples');

/** A game with a field of every type. */
export const ZOO = `
enum Kind { Knight, Archer }
global Score { State: int points = 7; }
class Wall { State: vec3 corner; }
class Unit {
  State:
    string name; bool alive = true; int level; number health = 100; Kind kind; vec2 pos;
    Unit target; Set<int> squads; Set<Kind> fears; Set<Wall> walls; Set<number> marks;
}
`;

/** A scratch folder that holds these files, and the tercio command, in which `@name` is a file of that folder. */
export function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tercio-cli-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const at = (name) => path.join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  const read = (name) => fs.readFileSync(at(name), 'utf8');

  async function tercio(line, screen = {}) {
    const args = typeof line === 'string' ? line.split(' ').filter(Boolean) : line;
    const printed = { stdout: '', stderr: '' };
    const stream = (name) => ({
      ...screen,
      write: (text) => (printed[name] += text.replaceAll(folder + path.sep, '')),
    });
    const code = await main(
      args.map((arg) => (arg.startsWith('@') ? at(arg.slice(1)) : arg)),
      { stdout: stream('stdout'), stderr: stream('stderr') },
    );
    return { code, ...printed };
  }

  /** The state that a run, which must succeed, ends in. */
  async function stateAfter(line) {
    const { code, stderr } = await tercio(`${line} --out @out.json`);
    expect(code, stderr).toBe(0);
    return JSON.parse(read('out.json'));
  }

  return { at, read, tercio, stateAfter };
}

export function expectError({ code, stdout, stderr }, place, cause) {
  expect(stderr.slice(0, place.length + 2), stderr).toBe(`${place}: `);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  expect(stdout).toBe('');
  expect([1, 2]).toContain(code);
}

/** Splits a text in which ‸ marks a place into the text and that place. */
export function marked(text) {
  const lines = text.slice(0, text.indexOf('‸')).split(/\r\n|\n|\r/);
  return { text: text.replace('‸', ''), place: `${lines.length}:${lines.at(-1).length + 1}` };
}
